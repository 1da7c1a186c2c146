#include <ida/ida.h>

#include "runtime/integration/multistep.h"

namespace orrery::runtime {

namespace {

/// Solves f(t, x) - x' = 0.
class Ida final : public Multistep {
 public:
  Ida(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances)
      : Multistep(ode, jacobian, tolerances),
        rates_(allocated(N_VClone(states_.get()))),
        memory_(allocated(IDACreate(context_.get()))) {
    N_VConst(0, rates_.get());
    require(IDAInit(memory(), residuals, 0, states_.get(), rates_.get()), IDA_MEM_FAIL);
    require(IDASetUserData(memory(), userData()));
    require(IDAWFtolerances(memory(), weights));
    require(IDASetMaxErrTestFails(memory(), kMostFailures));
    require(IDASetMaxConvFails(memory(), kMostFailures));
    makeLinearAlgebra(true);
    require(IDASetLinearSolver(memory(), newton_->solver(), newton_->matrix()), IDALS_MEM_FAIL);
    if (newton_->matrix() != nullptr) require(IDASetJacFn(memory(), setUpNewton));
  }

  std::int64_t setbacks() const override {
    long count = 0;
    IDAGetNumStepSolveFails(memory(), &count);
    return count;
  }

 private:
  void* memory() const { return memory_.get(); }

  void reinitialize(double firstStep) override {
    consistent_ = derivatives(0, states(), NV_DATA_S(rates_));
    require(IDAReInit(memory(), 0, states_.get(), rates_.get()));
    require(IDASetInitStep(memory(), firstStep));
  }

  bool ownStep(double limit) override {
    // IDA scales its first step by this time, blind to curvature, and could stride over a pulse.
    const double scale = elapsed_ == 0 ? 1e-3 * limit : limit;
    return consistent_ && IDASetStopTime(memory(), limit) >= 0 &&
           IDASolve(memory(), scale, &elapsed_, states_.get(), rates_.get(), IDA_ONE_STEP) >= 0;
  }

  int lastOrder() const override {
    int order = 0;
    IDAGetLastOrder(memory(), &order);
    return order;
  }

  void differentiate(double elapsed, int order, N_Vector result) override {
    require(IDAGetDky(memory(), elapsed, order, result));
  }

  void adopt(const Nordsieck& history) override { writeIdaHistory(memory(), history); }

  static int residuals(double elapsed, N_Vector x, N_Vector slopes, N_Vector result, void* data) {
    const int flag = rates(elapsed, x, result, data);
    N_VLinearSum(1, result, -1, slopes, result);
    return flag;
  }

  static int setUpNewton(double elapsed, double alpha, N_Vector x, N_Vector slopes, N_Vector residual,
                         SUNMatrix /*matrix*/, void* data, N_Vector f, N_Vector /*scratch*/, N_Vector /*scratch*/) {
    auto& method = static_cast<Ida&>(self(data));
    N_VLinearSum(1, residual, 1, slopes, f);
    if (!method.jacobian_.refresh(method.origin_ + elapsed, NV_DATA_S(x), NV_DATA_S(f))) return 1;
    method.newton_->assemble(method.jacobian_, -alpha, 1);
    return 0;
  }

  OwnedVector rates_;
  Owned<void*, IDAFree> memory_;
  bool consistent_ = false;
};

}  // namespace

std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances) {
  return std::make_unique<Ida>(ode, jacobian, tolerances);
}

}  // namespace orrery::runtime
