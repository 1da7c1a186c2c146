#include "runtime/integration/vector_operations.h"

#include <nvector/nvector_serial.h>
#include <sundials/sundials_errors.h>

#include <cmath>

#include "runtime/pair.h"

namespace orrery::runtime {

namespace {

/// z = f(x, y), element by element. Any of them may be the same vector.
template <class Function>
void combineElements(N_Vector x, N_Vector y, N_Vector z, const Function& f) {
  const double* p = NV_DATA_S(x);
  const double* q = NV_DATA_S(y);
  double* result = NV_DATA_S(z);
  const int n = NV_LENGTH_S(z);
  for (int i = 0; i < n - 1; i += 2) storePair(result + i, f(loadPair(p + i), loadPair(q + i)));
  if (n % 2 != 0) result[n - 1] = f(p[n - 1], q[n - 1]);
}

/// The sum of f(x, y) over the elements.
template <class Function>
double sumElements(N_Vector x, N_Vector y, const Function& f) {
  const double* p = NV_DATA_S(x);
  const double* q = NV_DATA_S(y);
  const int n = NV_LENGTH_S(x);
  Pair sum = {n % 2 != 0 ? f(p[n - 1], q[n - 1]) : 0, 0};
  for (int i = 0; i < n - 1; i += 2) sum += f(loadPair(p + i), loadPair(q + i));
  return sum[0] + sum[1];
}

void linearSum(double a, N_Vector x, double b, N_Vector y, N_Vector z) {
  // A difference quotient keeps its digits only if the difference is taken first.
  if (a == -b) return combineElements(x, y, z, [=](auto p, auto q) { return a * (p - q); });
  combineElements(x, y, z, [=](auto p, auto q) { return a * p + b * q; });
}

void scaleVector(double a, N_Vector x, N_Vector z) {
  combineElements(x, x, z, [=](auto p, auto /*same*/) { return a * p; });
}

SUNErrCode linearCombination(int count, double* factors, N_Vector* terms, N_Vector z) {
  scaleVector(factors[0], terms[0], z);
  for (int k = 1; k < count; ++k)
    combineElements(terms[k], z, z, [a = factors[k]](auto p, auto q) { return a * p + q; });
  return SUN_SUCCESS;
}

SUNErrCode scaleAddMany(int count, double* factors, N_Vector x, N_Vector* y, N_Vector* z) {
  for (int k = 0; k < count; ++k)
    combineElements(x, y[k], z[k], [a = factors[k]](auto p, auto q) { return a * p + q; });
  return SUN_SUCCESS;
}

double dotProduct(N_Vector x, N_Vector y) {
  return sumElements(x, y, [](auto p, auto q) { return p * q; });
}

double weightedNorm(N_Vector x, N_Vector weights) {
  return std::sqrt(sumElements(x, weights, [](auto p, auto w) { return (p * w) * (p * w); }) / NV_LENGTH_S(x));
}

}  // namespace

void useSimdOperations(N_Vector vector) {
  N_VEnableFusedOps_Serial(vector, SUNTRUE);
  vector->ops->nvlinearsum = linearSum;
  vector->ops->nvscale = scaleVector;
  vector->ops->nvlinearcombination = linearCombination;
  vector->ops->nvscaleaddmulti = scaleAddMany;
  vector->ops->nvdotprod = dotProduct;
  vector->ops->nvwrmsnorm = weightedNorm;
}

}  // namespace orrery::runtime
