#include <cvode/cvode.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include <utility>

#include "runtime/integration/newton_matrix.h"

namespace orrery::runtime {

namespace {

class Cvode : public SundialsMethod {
 public:
  void restart(double time, const double* x, double /*pace*/) override {
    errorFailures_ = errorFailures();
    convergenceFailures_ = convergenceFailures();
    begin(time, x);
    require(CVodeReInit(memory(), 0, states_.get()));
  }

  std::optional<StepFailure> step(double limit, double longest) override {
    require(CVodeSetMaxStep(memory(), longest));
    int flag = CVodeSetStopTime(memory(), stopTime(CVodeGetCurrentStep, memory(), limit, longest));
    if (flag >= 0) flag = CVode(memory(), std::min(limit, elapsed_ + longest), states_.get(), &elapsed_, CV_ONE_STEP);
    switch (flag) {
      case CV_ERR_FAILURE: return StepFailure::ErrorTest;
      case CV_CONV_FAILURE: return StepFailure::Convergence;
      case CV_LSETUP_FAIL:
      case CV_LSOLVE_FAIL: return StepFailure::LinearAlgebra;
      case CV_FIRST_RHSFUNC_ERR:
      case CV_REPTD_RHSFUNC_ERR:
      case CV_UNREC_RHSFUNC_ERR: return StepFailure::Undefined;
      case CV_MEM_FAIL: failForMemory();
      default: return flag < 0 ? std::optional(StepFailure::Precision) : std::nullopt;
    }
  }

  void interpolate(double elapsed, int order, double* result) override {
    require(CVodeGetDky(memory(), elapsed, order, view(result)));
  }

  std::int64_t errorFailures() const override { return errorFailures_ + count(CVodeGetNumErrTestFails, memory()); }
  std::int64_t convergenceFailures() const override {
    return convergenceFailures_ + count(CVodeGetNumStepSolveFails, memory());
  }

 protected:
  Cvode(Ode& ode, const Tolerances& tolerances, int formula)
      : SundialsMethod(ode, tolerances), memory_(allocated(CVodeCreate(formula, context_.get()))) {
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
  // Before the last restart.
  std::int64_t errorFailures_ = 0;
  std::int64_t convergenceFailures_ = 0;
};

/// With functional iteration.
class Adams final : public Cvode {
 public:
  Adams(Ode& ode, const Tolerances& tolerances) : Cvode(ode, tolerances, CV_ADAMS) {
    fixedPoint_.reset(allocated(SUNNonlinSol_FixedPoint(states_.get(), 0, context_.get())));
    require(CVodeSetNonlinearSolver(memory(), fixedPoint_.get()));
  }
};

/// With Newton's method.
class Bdf final : public Cvode {
 public:
  Bdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : Cvode(ode, tolerances, CV_BDF), jacobian_(jacobian) {
    newton_ = std::make_unique<NewtonMatrix>(ode.sparsity(), states_.get());
    require(CVodeSetLinearSolver(memory(), newton_->solver(), newton_->matrix()), CVLS_MEM_FAIL);
    if (newton_->matrix() != nullptr) require(CVodeSetLinSysFn(memory(), setUpNewton));
  }

  void restart(double time, const double* x, double pace) override {
    Cvode::restart(time, x, pace);
    trustedGamma_ = 0;
  }

  void weigh(double* push) override { newton_->solveInPlace(push); }

 private:
  static int setUpNewton(double elapsed, N_Vector x, N_Vector f, SUNMatrix /*matrix*/, sunbooleantype reuse,
                         sunbooleantype* updated, double gamma, void* data, N_Vector /*scratch*/, N_Vector /*scratch*/,
                         N_Vector /*scratch*/) {
    auto& method = static_cast<Bdf&>(self(data));
    const double time = method.origin_ + elapsed;
    // Steps that grow quickly may owe it to a Jacobian from a stiffness that has passed.
    const bool doubtful = gamma > 2 * method.trustedGamma_;
    const auto solve = [&](double* right) {
      method.newton_->solveInPlace(right);
      for (int i = 0; i < method.size_; ++i) right[i] *= method.factoredGamma_;
    };
    Jacobian& jacobian = method.jacobian_;
    const bool kept = method.trustedGamma_ == 0
                          ? jacobian.isUnchanged(time, NV_DATA_S(x), NV_DATA_S(f))
                          : reuse != 0 && method.factored() &&
                                (!doubtful || jacobian.serves(time, NV_DATA_S(x), NV_DATA_S(f),
                                                              std::max(gamma / method.factoredGamma_, 1.0), solve));
    if (!kept || doubtful || gamma < method.trustedGamma_) method.trustedGamma_ = gamma;
    *updated = kept ? SUNFALSE : SUNTRUE;
    if (!kept && !jacobian.update(time, NV_DATA_S(x))) return 1;
    method.newton_->assemble(jacobian, 1, -gamma);
    method.factoredGamma_ = gamma;
    return 0;
  }

  bool factored() const { return SUNLinSolLastFlag(newton_->solver()) == SUN_SUCCESS; }

  Jacobian& jacobian_;
  double factoredGamma_ = 0;
  double trustedGamma_ = 0;  ///< The least since the Jacobian was last found to serve; 0 after a restart.
};

}  // namespace

std::unique_ptr<Method> makeAdams(Ode& ode, const Tolerances& tolerances) {
  return std::make_unique<Adams>(ode, tolerances);
}

std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Bdf>(ode, jacobian, tolerances);
}

}  // namespace orrery::runtime
