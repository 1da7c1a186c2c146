#pragma once

#include <vector>

#include "runtime/integration/method.h"

namespace orrery::runtime {

/// The second-order Runge–Kutta–Chebyshev method (Sommeijer, Shampine and Verwer, 1997). With s stages it is stable
/// along 0.65 s² of the negative real axis, so it integrates diffusion on large grids with no linear algebra.
class Chebyshev final : public Method {
 public:
  Chebyshev(Ode& ode, const Tolerances& tolerances);

  void restart(double time, const double* states, double firstStep) override;
  bool step(double limit) override;
  double elapsed() const override { return elapsed_; }
  const double* states() const override { return x_.data(); }
  void interpolate(double elapsed, double* states) override;
  std::int64_t setbacks() const override { return rejections_; }

  /// Of the last step.
  int stages() const { return stages_; }

 private:
  using Vector = std::vector<double>;

  bool estimateRadius();
  double firstStep(double limit);
  /// Leaves the new states in `oldX_` and their rates in `oldF_`, and returns the weighted error.
  double attempt(double h);

  Ode& ode_;
  const Tolerances& tolerances_;
  double origin_ = 0;
  double elapsed_ = 0;
  double nextStep_ = 0;
  double lastStep_ = 0;
  double lastError_ = 0;
  double radius_ = 0;
  int stages_ = 0;
  int stepsSinceRadius_ = 0;
  std::int64_t rejections_ = 0;
  bool defined_ = false;
  Vector x_;
  Vector f_;
  Vector oldX_;
  Vector oldF_;
  Vector earlierStage_;
  Vector dominant_;  ///< The direction that the last estimate of the radius ended with.
};

}  // namespace orrery::runtime
