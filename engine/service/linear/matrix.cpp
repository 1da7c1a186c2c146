#include "service/linear/matrix.h"

namespace orrery::service::linear {

Matrix exponentialLessIdentity(Matrix m) {
  constexpr int kTerms = 6;
  double norm = 0;
  for (const double entry : m.entries) norm += std::abs(entry);
  const int squarings = norm > 0 ? std::max(0, std::ilogb(norm) + 7) : 0;
  m = std::ldexp(1.0, -squarings) * m;
  Matrix sum = m;
  Matrix term = m;
  for (int k = 2; k <= kTerms; ++k) {
    term = (1.0 / k) * (term * m);
    sum = sum + term;
  }
  for (int k = 0; k < squarings; ++k) sum = 2 * sum + sum * sum;
  return sum;
}

}  // namespace orrery::service::linear
