#pragma once

#include "base/source.h"

namespace orrery {

/// One level of a recursion that the input drives. The limits bound each kind of nesting alone, but kinds multiply,
/// and browsers differ in the stack that they give. So this fails with a message when little of it is left.
class StackGuard {
 public:
  explicit StackGuard(SourceRange range);
  StackGuard(const StackGuard&) = delete;
  StackGuard& operator=(const StackGuard&) = delete;
  ~StackGuard();

  /// WebAssembly cannot see the stack that holds its calls, so its embedder supplies a way to ask for room.
  static void setProbe(bool (*hasRoom)());
};

}  // namespace orrery
