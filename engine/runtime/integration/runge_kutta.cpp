#include <arkode/arkode_erkstep.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "runtime/integration/sundials.h"

namespace orrery::runtime {

namespace {

/// The Dormand–Prince pair of orders 5 and 4.
class RungeKutta final : public SundialsMethod {
 public:
  RungeKutta(Ode& ode, const Tolerances& tolerances)
      : SundialsMethod(ode, tolerances),
        memory_(allocated(ERKStepCreate(stageRates, 0, states_.get(), context_.get()))) {
    require(ARKodeSetUserData(memory_.get(), userData()));
    require(ARKodeWFtolerances(memory_.get(), weights));
    require(ERKStepSetTableNum(memory_.get(), ARKODE_DORMAND_PRINCE_7_4_5));
    require(ARKodeSetInterpolantDegree(memory_.get(), 3));
    require(ARKodeSetMaxErrTestFails(memory_.get(), kMostFailures));
    require(ARKodeSetMaxHnilWarns(memory_.get(), -1));
  }

  void restart(double time, const double* x, double pace) override {
    failures_ = errorFailures();
    begin(time, x);
    require(ERKStepReInit(memory_.get(), stageRates, 0, states_.get()));
    require(ARKodeSetInitStep(memory_.get(), pace));
  }

  std::optional<StepFailure> step(double limit, double longest) override {
    stepStart_ = elapsed_;
    quartic_.clear();
    require(ARKodeSetMaxStep(memory_.get(), longest));
    int flag = ARKodeSetStopTime(memory_.get(), stopTime(ARKodeGetCurrentStep, memory_.get(), limit, longest));
    if (flag >= 0)
      flag = ARKodeEvolve(memory_.get(), std::min(limit, elapsed_ + longest), states_.get(), &elapsed_, ARK_ONE_STEP);
    switch (flag) {
      case ARK_ERR_FAILURE: return StepFailure::ErrorTest;
      case ARK_RHSFUNC_FAIL:
      case ARK_FIRST_RHSFUNC_ERR:
      case ARK_REPTD_RHSFUNC_ERR:
      case ARK_UNREC_RHSFUNC_ERR: return StepFailure::Undefined;
      case ARK_MEM_FAIL: failForMemory();
      default: return flag < 0 ? std::optional(StepFailure::Precision) : std::nullopt;
    }
  }

  void interpolate(double elapsed, int order, double* result) override {
    if (quartic_.empty()) fitQuartic(result);
    require(ARKodeGetDky(memory_.get(), elapsed, order, view(result)));
    const double h = elapsed_ - stepStart_;
    const double u = (elapsed - stepStart_) / h;
    const double weight = order == 0 ? u * u * (1 - u) * (1 - u) : 2 * u * (1 - u) * (1 - 2 * u) / h;
    for (int i = 0; i < size_; ++i) result[i] += weight * quartic_[i];
  }

  std::int64_t errorFailures() const override { return failures_ + count(ARKodeGetNumErrTestFails, memory_.get()); }

 private:
  /// ERKStep cannot recover from a stage that has no value, but it does reject a step with a huge error.
  static int stageRates(double elapsed, N_Vector x, N_Vector result, void* data) {
    constexpr double kHugeRate = 1e100;
    if (rates(elapsed, x, result, data) == 0) return 0;
    auto& method = static_cast<RungeKutta&>(self(data));
    method.rejectionSign_ = -method.rejectionSign_;
    N_VConst(method.rejectionSign_ * kHugeRate, result);
    return elapsed > 0 ? 0 : 1;
  }

  /// Finds the multiple of u²(1 - u)² that makes the cubic interpolant meet the equations at a third of the step.
  /// ARKODE's own quartic repeats that evaluation at every call, and has no answer if it fails.
  void fitQuartic(double* scratch) {
    const double h = elapsed_ - stepStart_;
    const double third = stepStart_ + h / 3;
    quartic_.resize(size_);
    require(ARKodeGetDky(memory_.get(), third, 0, view(scratch)));
    const bool defined = derivatives(third, scratch, quartic_.data());
    require(ARKodeGetDky(memory_.get(), third, 1, view(scratch)));
    for (int i = 0; i < size_; ++i) quartic_[i] = defined ? 27.0 / 4 * h * (quartic_[i] - scratch[i]) : 0;
  }

  Owned<void*, ARKodeFree> memory_;
  double rejectionSign_ = 1;
  std::int64_t failures_ = 0;  ///< Before the last restart.
  double stepStart_ = 0;
  std::vector<double> quartic_;  ///< Empty until the last step is interpolated.
};

}  // namespace

std::unique_ptr<Method> makeRungeKutta(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<RungeKutta>(ode, tolerances);
}

}  // namespace orrery::runtime
