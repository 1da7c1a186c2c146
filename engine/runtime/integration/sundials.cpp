#include "runtime/integration/sundials.h"

#include <sundials/sundials_errors.h>
#include <sundials/sundials_logger.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/diagnostic.h"
#include "runtime/integration/vector_operations.h"

namespace orrery::runtime {

void failForMemory() { failRun("out-of-memory", {}, "the solver needs more memory than there is"); }

void require(int flag, int outOfMemory) {
  if (flag >= 0) return;
  if (flag == outOfMemory) failForMemory();
  internalError("SUNDIALS refused a setting, with code " + std::to_string(flag));
}

SundialsMethod::SundialsMethod(Ode& ode, const Tolerances& tolerances)
    : ode_(ode), size_(ode.size()), tolerances_(tolerances) {
  SUNContext context = nullptr;
  require(SUNContext_Create(SUN_COMM_NULL, &context), SUN_ERR_MALLOC_FAIL);
  context_.reset(allocated(context));
  // Failures are reported through return codes, in the model's terms.
  SUNContext_ClearErrHandlers(context);
  SUNContext_PushErrHandler(
      context, [](int, const char*, const char*, const char*, SUNErrCode, void*, SUNContext) {}, nullptr);
  SUNLogger logger = nullptr;
  SUNContext_GetLogger(context, &logger);
  SUNLogger_SetWarningFilename(logger, "");
  states_.reset(allocated(N_VNew_Serial(size_, context)));
  useSimdOperations(states_.get());
  N_VConst(0, states_.get());
  view_.reset(allocated(N_VCloneEmpty(states_.get())));
}

int SundialsMethod::rates(double elapsed, N_Vector states, N_Vector result, void* data) {
  return self(data).derivatives(elapsed, NV_DATA_S(states), NV_DATA_S(result)) ? 0 : 1;
}

int SundialsMethod::weights(N_Vector states, N_Vector result, void* data) {
  const SundialsMethod& method = self(data);
  const double* scales = method.tolerances_.scales().data();
  const double relative = method.tolerances_.relative();
  const double* x = NV_DATA_S(states);
  double* w = NV_DATA_S(result);
  for (int i = 0, n = method.size_; i < n; ++i) w[i] = 1 / (relative * (std::abs(x[i]) + scales[i]));
  return 0;
}

void SundialsMethod::begin(double time, const double* x) {
  origin_ = time;
  elapsed_ = 0;
  std::copy_n(x, size_, NV_DATA_S(states_));
}

N_Vector SundialsMethod::view(double* data) {
  N_VSetArrayPointer(data, view_.get());
  return view_.get();
}

}  // namespace orrery::runtime
