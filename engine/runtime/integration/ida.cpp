#include <ida/ida.h>

#include "runtime/integration/newton_matrix.h"

namespace orrery::runtime {

namespace {

/// Solves f(t, x) - x' = 0.
class Ida final : public SundialsMethod {
 public:
  Ida(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : SundialsMethod(ode, tolerances),
        jacobian_(jacobian),
        newton_(ode.sparsity(), states_.get()),
        rates_(allocated(N_VClone(states_.get()))),
        memory_(allocated(IDACreate(context_.get()))) {
    N_VConst(0, rates_.get());
    require(IDAInit(memory(), residuals, 0, states_.get(), rates_.get()), IDA_MEM_FAIL);
    require(IDASetUserData(memory(), userData()));
    require(IDAWFtolerances(memory(), weights));
    require(IDASetMaxErrTestFails(memory(), kMostFailures));
    require(IDASetMaxConvFails(memory(), kMostFailures));
    require(IDASetLinearSolver(memory(), newton_.solver(), newton_.matrix()), IDALS_MEM_FAIL);
    if (newton_.matrix() != nullptr) require(IDASetJacFn(memory(), setUpNewton));
  }

  void restart(double time, const double* x, double /*pace*/) override {
    failures_ = errorFailures();
    begin(time, x);
    consistent_ = derivatives(0, states(), NV_DATA_S(rates_));
    require(IDAReInit(memory(), 0, states_.get(), rates_.get()));
  }

  std::optional<StepFailure> step(double limit, double longest) override {
    if (!consistent_) return StepFailure::Undefined;
    // IDA scales its first step by this time, blind to curvature.
    const double scale = elapsed_ == 0 ? 1e-3 * std::min(limit, longest) : limit;
    require(IDASetMaxStep(memory(), longest));
    int flag = IDASetStopTime(memory(), stopTime(IDAGetCurrentStep, memory(), limit, longest));
    if (flag >= 0) flag = IDASolve(memory(), scale, &elapsed_, states_.get(), rates_.get(), IDA_ONE_STEP);
    switch (flag) {
      case IDA_ERR_FAIL: return StepFailure::ErrorTest;
      case IDA_CONV_FAIL: return StepFailure::Convergence;
      case IDA_LSETUP_FAIL:
      case IDA_LSOLVE_FAIL: return StepFailure::LinearAlgebra;
      case IDA_REP_RES_ERR: return StepFailure::Undefined;
      case IDA_MEM_FAIL: failForMemory();
      default: return flag < 0 ? std::optional(StepFailure::Precision) : std::nullopt;
    }
  }

  void interpolate(double elapsed, int order, double* result) override {
    require(IDAGetDky(memory(), elapsed, order, view(result)));
  }

  void weigh(double* push) override {
    if (newton_.matrix() == nullptr) return;
    newton_.solveInPlace(push);
    for (int i = 0; i < size_; ++i) push[i] *= -alpha_;
  }

  std::int64_t errorFailures() const override {
    return failures_ + count(IDAGetNumErrTestFails, memory()) + count(IDAGetNumStepSolveFails, memory());
  }

 private:
  void* memory() const { return memory_.get(); }

  static int residuals(double elapsed, N_Vector x, N_Vector slopes, N_Vector result, void* data) {
    const int flag = rates(elapsed, x, result, data);
    N_VLinearSum(1, result, -1, slopes, result);
    return flag;
  }

  static int setUpNewton(double elapsed, double alpha, N_Vector x, N_Vector /*slopes*/, N_Vector /*residual*/,
                         SUNMatrix /*matrix*/, void* data, N_Vector /*scratch*/, N_Vector /*scratch*/,
                         N_Vector /*scratch*/) {
    auto& method = static_cast<Ida&>(self(data));
    if (!method.jacobian_.update(method.origin_ + elapsed, NV_DATA_S(x))) return 1;
    method.alpha_ = alpha;
    method.newton_.assemble(method.jacobian_, -alpha, 1);
    return 0;
  }

  Jacobian& jacobian_;
  NewtonMatrix newton_;
  OwnedVector rates_;
  Owned<void*, IDAFree> memory_;
  double alpha_ = 0;
  std::int64_t failures_ = 0;  ///< Before the last restart.
  bool consistent_ = false;
};

}  // namespace

std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Ida>(ode, jacobian, tolerances);
}

}  // namespace orrery::runtime
