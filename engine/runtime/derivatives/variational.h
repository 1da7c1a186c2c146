#pragma once

#include <utility>
#include <vector>

#include "runtime/instance.h"
#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

/// A model's equations together with those of the states' derivatives by some parameters: x' = f, s' = J s + df/dp.
/// Its states are x, and then an s for each parameter.
class VariationalEquations final : public Ode {
 public:
  /// There are no more parameters than lanes.
  VariationalEquations(Instance& instance, int parameters);

  /// Takes from the instance's tangent the derivatives of all that stays constant between events.
  void holdSlopes();
  /// Starts the instance's tangent afresh, from those alone.
  void seedHeld();
  /// The same, and from the derivatives of the states in `states`.
  void seed(const double* states);
  /// An s is judged against the size of its x, times the most that its parameter has moved any state so far.
  void rescale(const Tolerances& ofModel, const double* states);

  std::span<const double> nominals() const override { return nominals_; }
  bool derivatives(double time, const double* states, double* rates) override;
  /// It leaves out how J changes with x, which Newton's method can do without (Maly and Petzold, 1996).
  bool differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) override;
  bool measureTerms(double time, std::span<double> sizes) override;
  const Sparsity& sparsity() override;
  std::int64_t evaluations() const override { return evaluations_; }

 private:
  Instance& instance_;
  int n_;
  int parameters_;
  std::vector<bool> varies_;  ///< By slot, between events.
  std::vector<std::pair<int, Lanes>> held_;
  std::vector<double> nominals_;
  Lanes influences_{};
  Sparsity sparsity_;
  std::int64_t evaluations_ = 0;
};

}  // namespace orrery::runtime
