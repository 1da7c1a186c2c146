#include <cvode/cvode.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/integration/starter.h"

namespace orrery::runtime {

namespace {

class Cvode : public SundialsMethod {
 public:
  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    require(CVodeReInit(memory(), 0, states_.get()));
    require(CVodeSetInitStep(memory(), firstStep));
  }

  bool step(double limit) override {
    return CVodeSetStopTime(memory(), limit) >= 0 && CVode(memory(), limit, states_.get(), &elapsed_, CV_ONE_STEP) >= 0;
  }

  void interpolate(double elapsed, double* x) override { require(CVodeGetDky(memory(), elapsed, 0, view(x))); }

  std::int64_t setbacks() const override {
    long count = 0;
    CVodeGetNumStepSolveFails(memory(), &count);
    return count;
  }

 protected:
  Cvode(Ode& ode, const Tolerances& tolerances, int formula, int highestOrder)
      : SundialsMethod(ode, tolerances), memory_(allocated(CVodeCreate(formula, context_.get()))) {
    require(CVodeSetMaxOrd(memory(), highestOrder));
    require(CVodeInit(memory(), rates, 0, states_.get()), CV_MEM_FAIL);
    require(CVodeSetUserData(memory(), userData()));
    require(CVodeWFtolerances(memory(), weights));
    require(CVodeSetMaxErrTestFails(memory(), kMostFailures));
    require(CVodeSetMaxConvFails(memory(), kMostFailures));
    require(CVodeSetMaxHnilWarns(memory(), -1));
  }

  void* memory() const { return memory_.get(); }

  // CVODE borrows these, so they outlive its memory.
  Owned<SUNNonlinearSolver, SUNNonlinSolFree> fixedPoint_;
  std::unique_ptr<NewtonMatrix> newton_;

 private:
  Owned<void*, CVodeFree> memory_;
};

/// With functional iteration.
class Adams final : public Cvode {
 public:
  Adams(Ode& ode, const Tolerances& tolerances) : Cvode(ode, tolerances, CV_ADAMS, kHighestOrder) {
    fixedPoint_.reset(allocated(SUNNonlinSol_FixedPoint(states_.get(), 0, context_.get())));
    require(CVodeSetNonlinearSolver(memory(), fixedPoint_.get()));
  }

 private:
  static constexpr int kHighestOrder = 12;
};

/// With Newton's method.
class Bdf final : public Cvode {
 public:
  Bdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder)
      : Cvode(ode, tolerances, CV_BDF, highestOrder), jacobian_(jacobian) {
    // CVODE's detection of the stability limit stays off: it moves from order 5 to 4, which for a barely damped
    // oscillation is the less stable. `Integrator` has spells at order 2 instead.
    newton_ = std::make_unique<NewtonMatrix>(ode.sparsity(), states_.get());
    require(CVodeSetLinearSolver(memory(), newton_->solver(), newton_->matrix()), CVLS_MEM_FAIL);
    if (newton_->matrix() == nullptr) return;
    require(CVodeSetLinSysFn(memory(), setUpNewton));
    if (highestOrder == Starter::kOrder) starter_ = std::make_unique<Starter>(ode, tolerances, jacobian, *newton_);
  }

  void restart(double time, const double* x, double firstStep) override {
    Cvode::restart(time, x, firstStep);
    phase_ = Phase::Cold;
    pace_ = 0;
    jacobianIsNew_ = false;
  }

  void resume(double time, const double* x, double firstStep) override {
    // Switches that throw each other back and forth need the short first steps, which show where each is heading.
    constexpr double kHardlyBegun = 0.01;
    const bool chatters = phase_ == Phase::Started && time - origin_ < kHardlyBegun * elapsed_;
    if (!starter_ || phase_ == Phase::Cold || chatters) return restart(time, x, firstStep);
    if (phase_ != Phase::Resumed) readHistory(memory(), history_);
    history_.time -= time - origin_;
    begin(time, x);
    phase_ = Phase::Resumed;
  }

  bool step(double limit) override {
    if (phase_ == Phase::Resumed && takeStarterStep(limit)) return true;
    const double before = elapsed_;
    const bool stepped = Cvode::step(limit);
    phase_ = stepped ? Phase::Running : Phase::Cold;
    pace_ = elapsed_ < limit ? elapsed_ - before : std::max(pace_, elapsed_ - before);
    return stepped;
  }

  void interpolate(double elapsed, double* x) override {
    Cvode::interpolate(elapsed, x);
    if (phase_ == Phase::Started) starter_->addTransient(elapsed, x);
  }

 private:
  enum class Phase : std::uint8_t {
    Cold,     ///< There is no history.
    Resumed,  ///< The history is from before an event.
    Started,  ///< The last step was the starter's.
    Running
  };

  /// If that fails, it leaves CVODE restarted.
  bool takeStarterStep(double limit) {
    const std::vector<double> x(states(), states() + size_);
    std::vector<double> f(size_);
    const bool linearized = derivatives(0, x.data(), f.data()) && jacobian_.refresh(origin_, x.data(), f.data());
    const bool stepped = linearized && starter_->step({origin_, x.data(), f.data(), pace_, limit}, history_);
    if (stepped) {
      elapsed_ = history_.time;
      writeHistory(memory(), history_, elapsed_);
      std::ranges::copy(history_.terms.front(), NV_DATA_S(states_));
      pace_ = elapsed_ < limit ? history_.step : std::max(pace_, history_.step);
      phase_ = Phase::Started;
    } else {
      restart(origin_, x.data(), 0);
    }
    jacobianIsNew_ = linearized;
    return stepped;
  }

  static int setUpNewton(double elapsed, N_Vector x, N_Vector f, SUNMatrix /*matrix*/, sunbooleantype reuse,
                         sunbooleantype* updated, double gamma, void* data, N_Vector /*scratch*/, N_Vector /*scratch*/,
                         N_Vector /*scratch*/) {
    auto& method = static_cast<Bdf&>(self(data));
    const double time = method.origin_ + elapsed;
    // After a cold start, CVODE asks for the Jacobian that the starter has just had.
    const bool fromStarter = std::exchange(method.jacobianIsNew_, false) && method.phase_ == Phase::Cold;
    // Steps that grow quickly may owe it to a Jacobian from a stiffness that has passed.
    const bool doubtful = gamma > 2 * method.trustedGamma_;
    const bool fits =
        (reuse != 0 || fromStarter) && (!doubtful || method.jacobian_.holds(time, NV_DATA_S(x), NV_DATA_S(f), gamma));
    if (!fits || doubtful || gamma < method.trustedGamma_) method.trustedGamma_ = gamma;
    *updated = fits && !fromStarter ? SUNFALSE : SUNTRUE;
    if (!fits && !method.jacobian_.update(time, NV_DATA_S(x), NV_DATA_S(f))) return 1;
    method.newton_->assemble(method.jacobian_, 1, -gamma);
    return 0;
  }

  Jacobian& jacobian_;
  std::unique_ptr<Starter> starter_;
  Nordsieck history_;
  Phase phase_ = Phase::Cold;
  double pace_ = 0;          ///< The length of the last step that was not cut short.
  double trustedGamma_ = 0;  ///< The least since the Jacobian was last found to hold.
  bool jacobianIsNew_ = false;
};

}  // namespace

std::unique_ptr<Method> makeAdams(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<Adams>(ode, tolerances);
}

std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder) {
  return std::make_unique<Bdf>(ode, jacobian, tolerances, highestOrder);
}

}  // namespace orrery::runtime
