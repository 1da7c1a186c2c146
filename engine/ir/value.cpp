#include "ir/value.h"

#include <algorithm>

namespace orrery::ir {

bool known(const Dims& dims) { return std::find(dims.begin(), dims.end(), kUnknown) == dims.end(); }

std::int64_t elementCount(const Dims& dims) {
  // Saturates, so that a check against a limit cannot be defeated by overflow.
  constexpr std::int64_t kCeiling = INT64_C(1) << 31;
  std::int64_t count = 1;
  for (const int size : dims) count = std::min(count, kCeiling) * size;
  return count;
}

}  // namespace orrery::ir
