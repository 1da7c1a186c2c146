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
        rates_(allocated(N_VClone(states_.get()))),
        newton_(ode.sparsity(), states_.get()),
        memory_(allocated(IDACreate(context_.get()))) {
    N_VConst(0, rates_.get());
    require(IDAInit(memory_.get(), residuals, 0, states_.get(), rates_.get()), IDA_MEM_FAIL);
    require(IDASetUserData(memory_.get(), userData()));
    require(IDAWFtolerances(memory_.get(), weights));
    require(IDASetMaxErrTestFails(memory_.get(), kMostFailures));
    require(IDASetMaxConvFails(memory_.get(), kMostFailures));
    require(IDASetLinearSolver(memory_.get(), newton_.solver(), newton_.matrix()), IDALS_MEM_FAIL);
    if (newton_.matrix() != nullptr) require(IDASetJacFn(memory_.get(), setUpNewton));
  }

  void restart(double time, const double* x, double firstStep) override {
    begin(time, x);
    consistent_ = derivatives(0, x, NV_DATA_S(rates_));
    require(IDAReInit(memory_.get(), 0, states_.get(), rates_.get()));
    require(IDASetInitStep(memory_.get(), firstStep));
  }

  bool step(double limit) override {
    return consistent_ && IDASetStopTime(memory_.get(), limit) >= 0 &&
           IDASolve(memory_.get(), limit, &elapsed_, states_.get(), rates_.get(), IDA_ONE_STEP) >= 0;
  }

  void interpolate(double elapsed, double* x) override { require(IDAGetDky(memory_.get(), elapsed, 0, view(x))); }

  std::int64_t setbacks() const override {
    long count = 0;
    IDAGetNumStepSolveFails(memory_.get(), &count);
    return count;
  }

 private:
  static int residuals(double elapsed, N_Vector x, N_Vector slopes, N_Vector result, void* data) {
    const int flag = rates(elapsed, x, result, data);
    N_VLinearSum(1, result, -1, slopes, result);
    return flag;
  }

  static int setUpNewton(double elapsed, double alpha, N_Vector x, N_Vector slopes, N_Vector residual,
                         SUNMatrix /*matrix*/, void* data, N_Vector f, N_Vector /*scratch*/, N_Vector /*scratch*/) {
    auto& method = static_cast<Ida&>(self(data));
    N_VLinearSum(1, residual, 1, slopes, f);
    if (!method.jacobian_.update(method.origin_ + elapsed, NV_DATA_S(x), NV_DATA_S(f))) return 1;
    method.newton_.assemble(method.jacobian_, -alpha, 1);
    return 0;
  }

  Jacobian& jacobian_;
  OwnedVector rates_;
  NewtonMatrix newton_;
  Owned<void*, IDAFree> memory_;
  bool consistent_ = false;
};

}  // namespace

std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Ida>(ode, jacobian, tolerances);
}

}  // namespace orrery::runtime
