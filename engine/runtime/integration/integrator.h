#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/integration/growing_modes.h"
#include "runtime/integration/method.h"
#include "runtime/integration/method_choice.h"
#include "runtime/settings.h"

namespace orrery::runtime {

/// Steps an ODE with the chosen solver, or for `Solver::Auto` with the formula that `MethodChoice` names. It starts
/// afresh when a step fails.
class Integrator {
 public:
  /// `span` is the duration of the run.
  Integrator(Ode& ode, Solver solver, Accuracy accuracy, double span);

  void restart(double time, const double* states);
  /// Takes one step, which ends at `limit` at the latest and is hardly longer than `longest`.
  std::optional<StepFailure> step(double limit, double longest);
  double time() const { return time_; }
  const double* states() const { return states_.data(); }
  /// Whether a growing mode has ever set the length of the steps.
  bool heldByGrowth() const { return heldByGrowth_; }
  /// The states at a time within the last step.
  void interpolate(double time, double* states);
  /// Of the interpolant. Like `interpolate`, it may evaluate the equations elsewhere.
  void slopes(double time, double* result);
  /// How much the last step has missed, in tolerances, if the true `rates` at a time within it held for `duration`.
  double defect(const double* rates, const double* slopes, double duration);

  /// Whether the last step has moved some state by far more than its tolerance.
  bool movedFar() const;

  const Tolerances& tolerances() const { return tolerances_; }
  Solver solver() const;
  std::int64_t steps() const { return steps_; }
  /// Steps that were rejected.
  std::int64_t failures() const { return failures_; }
  std::int64_t jacobians() const { return jacobian_.updates(); }

 private:
  /// Counts since the start of some stretch of steps.
  struct Tally {
    std::int64_t steps = 0;
    std::int64_t failures = 0;
    std::int64_t evaluations = 0;
    double time = 0;
  };

  Tally tally() const { return {steps_, failures_, ode_.evaluations(), time_}; }
  double localTime(double time) const;
  void start(Formula formula);
  void reviewMethod();
  void lookForGrowth();
  bool crawls();
  std::optional<StepFailure> attempt(double limit, double longest);
  void removeUndershoot(double* states) const;
  void reenterDomain();
  std::optional<StepFailure> recover(double limit, double longest, StepFailure failure);

  Ode& ode_;
  Accuracy accuracy_;
  double span_;
  bool automatic_;
  Tolerances tolerances_;
  Jacobian jacobian_;
  SpectralRadius radius_;
  std::optional<MethodChoice> choice_;
  std::optional<GrowingModes> growingModes_;
  std::array<std::unique_ptr<Method>, 6> methods_;
  Method* method_ = nullptr;
  Formula formula_ = Formula::Bdf;

  double origin_ = 0;
  double time_ = 0;
  double stepStart_ = 0;  ///< Since `origin_`.
  double lastStep_ = 0;   ///< The last that was not cut short.
  std::vector<double> states_;
  std::vector<double> earlierStates_;
  std::vector<double> work_;
  std::int64_t steps_ = 0;
  std::int64_t failures_ = 0;

  Window window_;
  Tally windowStart_;
  Tally crawlStart_;
  std::optional<Tally> lastGrowthCheck_;
  std::int64_t jacobiansAtGrowthCheck_ = 0;
  bool heldByGrowth_ = false;
  double growthStep_ = HUGE_VAL;  ///< The longest step that resolves the growing modes.
  int stalledSteps_ = 0;
  int recoveries_ = 0;  ///< With hardly any progress between them.
  double failureTime_ = 0;
};

}  // namespace orrery::runtime
