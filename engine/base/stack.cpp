#include "base/stack.h"

#include <algorithm>
#include <cstdint>

#include "base/diagnostic.h"

namespace orrery {
namespace {

constexpr int kLevelsBetweenChecks = 8;
/// Of the 8 MB that hold local variables.
constexpr std::uintptr_t kMostStackBytes = 6U << 20U;

struct {
  int depth = 0;
  int checkedDepth = kLevelsBetweenChecks;
  std::uintptr_t outermost = 0;
  bool (*hasRoom)() = nullptr;
} recursion;

}  // namespace

StackGuard::StackGuard(SourceRange range) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (recursion.depth == 0) recursion.outermost = here;
  if (recursion.depth >= recursion.checkedDepth + kLevelsBetweenChecks) {
    if (here + kMostStackBytes < recursion.outermost || (recursion.hasRoom != nullptr && !recursion.hasRoom())) {
      fail("limit", range,
           "expressions, calls and definitions are nested here past the limit of the engine's stack; "
           "in a long chain of parameters, declare each after the one that it needs");
    }
    recursion.checkedDepth = recursion.depth;
  }
  ++recursion.depth;
}

StackGuard::~StackGuard() {
  --recursion.depth;
  recursion.checkedDepth = std::min(recursion.checkedDepth, recursion.depth + kLevelsBetweenChecks);
}

void StackGuard::setProbe(bool (*hasRoom)()) { recursion.hasRoom = hasRoom; }

}  // namespace orrery
