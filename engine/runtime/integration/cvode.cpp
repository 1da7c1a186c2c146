#include <cvode/cvode.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "runtime/integration/multistep.h"

namespace orrery::runtime {

namespace {

class Cvode : public Multistep {
 public:
  void holdOrder() override { holdsOrder_ = true; }

  std::int64_t setbacks() const override {
    long count = 0;
    CVodeGetNumStepSolveFails(memory(), &count);
    return count;
  }

 protected:
  Cvode(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int formula, int highestOrder)
      : Multistep(ode, jacobian, tolerances), memory_(allocated(CVodeCreate(formula, context_.get()))) {
    require(CVodeSetMaxOrd(memory(), highestOrder));
    require(CVodeInit(memory(), rates, 0, states_.get()), CV_MEM_FAIL);
    require(CVodeSetUserData(memory(), userData()));
    require(CVodeWFtolerances(memory(), weights));
    require(CVodeSetMaxErrTestFails(memory(), kMostFailures));
    require(CVodeSetMaxConvFails(memory(), kMostFailures));
    require(CVodeSetMaxHnilWarns(memory(), -1));
  }

  void* memory() const { return memory_.get(); }

  Owned<SUNNonlinearSolver, SUNNonlinSolFree> fixedPoint_;  ///< CVODE borrows it, so it outlives CVODE's memory.

 private:
  void reinitialize(double firstStep) override {
    holdsOrder_ = false;
    require(CVodeReInit(memory(), 0, states_.get()));
    require(CVodeSetInitStep(memory(), firstStep));
  }

  bool ownStep(double limit) override {
    if (holdsOrder_) holdCvodeOrder(memory());
    return CVodeSetStopTime(memory(), limit) >= 0 && CVode(memory(), limit, states_.get(), &elapsed_, CV_ONE_STEP) >= 0;
  }

  int lastOrder() const override {
    int order = 0;
    CVodeGetLastOrder(memory(), &order);
    return order;
  }

  void differentiate(double elapsed, int order, N_Vector result) override {
    require(CVodeGetDky(memory(), elapsed, order, result));
  }

  void adopt(const Nordsieck& history) override {
    holdsOrder_ = false;
    writeCvodeHistory(memory(), history);
  }

  Owned<void*, CVodeFree> memory_;
  bool holdsOrder_ = false;
};

/// With functional iteration.
class Adams final : public Cvode {
 public:
  Adams(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : Cvode(ode, jacobian, tolerances, CV_ADAMS, kHighestOrder) {
    fixedPoint_.reset(allocated(SUNNonlinSol_FixedPoint(states_.get(), 0, context_.get())));
    require(CVodeSetNonlinearSolver(memory(), fixedPoint_.get()));
    if (size_ <= kMostStatesForStarter) makeLinearAlgebra(true);
  }

 private:
  static constexpr int kHighestOrder = 12;
  /// Beyond this, the starter's Jacobian may cost more than it saves.
  static constexpr int kMostStatesForStarter = 30;
};

/// With Newton's method.
class Bdf final : public Cvode {
 public:
  Bdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder)
      : Cvode(ode, jacobian, tolerances, CV_BDF, highestOrder) {
    // CVODE's detection of the stability limit stays off: it moves from order 5 to 4, which for a barely damped
    // oscillation is the less stable. `Integrator` has spells at order 2 instead.
    makeLinearAlgebra(highestOrder == Starter::kOrder);
    require(CVodeSetLinearSolver(memory(), newton_->solver(), newton_->matrix()), CVLS_MEM_FAIL);
    if (newton_->matrix() != nullptr) require(CVodeSetLinSysFn(memory(), setUpNewton));
  }

 private:
  static int setUpNewton(double elapsed, N_Vector x, N_Vector f, SUNMatrix /*matrix*/, sunbooleantype reuse,
                         sunbooleantype* updated, double gamma, void* data, N_Vector /*scratch*/, N_Vector /*scratch*/,
                         N_Vector /*scratch*/) {
    auto& method = static_cast<Bdf&>(self(data));
    const double time = method.origin_ + elapsed;
    const bool fromStarter = method.takeStarterJacobian();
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

  double trustedGamma_ = 0;  ///< The least since the Jacobian was last found to hold.
};

}  // namespace

std::unique_ptr<Method> makeAdams(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Adams>(ode, jacobian, tolerances);
}

std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder) {
  return std::make_unique<Bdf>(ode, jacobian, tolerances, highestOrder);
}

}  // namespace orrery::runtime
