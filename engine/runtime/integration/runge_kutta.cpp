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

  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    stepStart_ = 0;
    require(ERKStepReInit(memory_.get(), stageRates, 0, states_.get()));
    require(ARKodeSetInitStep(memory_.get(), firstStep));
  }

  bool step(double limit) override {
    constexpr int kMostRetries = 10;
    const double lastStep = elapsed_ - stepStart_;
    stepStart_ = elapsed_;
    start_.assign(states(), states() + size_);
    for (int retries = 0;; ++retries) {
      quartic_.clear();
      const long failures = errorTestFailures();
      if (ARKodeSetStopTime(memory_.get(), limit) < 0 ||
          ARKodeEvolve(memory_.get(), limit, states_.get(), &elapsed_, ARK_ONE_STEP) < 0) {
        return false;
      }
      // The error estimate can vanish by chance in a step that is far too long, so a guessed length is checked again.
      const double h = elapsed_ - stepStart_;
      const bool guessed = retries > 0 || h > 3 * lastStep || errorTestFailures() > failures;
      if (!guessed || retries == kMostRetries || interpolantFits()) return true;
      std::ranges::copy(start_, NV_DATA_S(states_));
      require(ERKStepReInit(memory_.get(), stageRates, stepStart_, states_.get()));
      require(ARKodeSetInitStep(memory_.get(), h / 4));
    }
  }

  void interpolate(double elapsed, double* x) override {
    if (quartic_.empty()) fitQuartic(x);
    require(ARKodeGetDky(memory_.get(), elapsed, 0, view(x)));
    const double u = (elapsed - stepStart_) / (elapsed_ - stepStart_);
    for (int i = 0; i < size_; ++i) x[i] += u * u * (1 - u) * (1 - u) * quartic_[i];
  }
  std::int64_t setbacks() const override { return 0; }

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

  long errorTestFailures() const {
    long count = 0;
    ARKodeGetNumErrTestFails(memory_.get(), &count);
    return count;
  }

  /// Whether the interpolant also meets the equations at this share of the step, within so many tolerances.
  bool fitsAt(double place, double largestDefect) {
    const double h = elapsed_ - stepStart_;
    const double quarticSlope = 2 * place * (1 - place) * (1 - 2 * place);
    std::vector<double> x(size_);
    std::vector<double> f(size_);
    interpolate(stepStart_ + place * h, x.data());
    if (!derivatives(stepStart_ + place * h, x.data(), f.data())) return true;
    require(ARKodeGetDky(memory_.get(), stepStart_ + place * h, 1, view(x.data())));
    for (int i = 0; i < size_; ++i) {
      const double defect = h * (f[i] - x[i]) - quarticSlope * quartic_[i];
      const double size = std::max(std::abs(start_[i]), std::abs(states()[i])) + tolerances_.scales()[i];
      if (std::abs(defect) > largestDefect * std::max(tolerances_.relative(), 1e-13) * size) return false;
    }
    return true;
  }

  /// An event may also set off a pulse that is over before the second stage, and shows only in the curvature.
  bool interpolantFits() {
    constexpr double kLargestDefect = 10;
    constexpr double kLargestCurvature = 1e4;
    const double near = tolerances_.closestProbe();
    return fitsAt(0.75, kLargestDefect) && (stepStart_ > 0 || fitsAt(near, kLargestCurvature * near));
  }

  Owned<void*, ARKodeFree> memory_;
  double rejectionSign_ = 1;
  std::vector<double> start_;  ///< The states at `stepStart_`.
  double stepStart_ = 0;
  std::vector<double> quartic_;  ///< Empty until the last step is interpolated.
};

}  // namespace

std::unique_ptr<Method> makeRungeKutta(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<RungeKutta>(ode, tolerances);
}

}  // namespace orrery::runtime
