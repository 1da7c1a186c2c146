#pragma once

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/stack.h"
#include "instance/typer.h"
#include "syntax/scoped.h"

namespace orrery::instance {

[[noreturn]] inline void cyclic(const Instance& component, std::string_view what) {
  fail("cyclic-value", component.range(), "the {} of '{}' depends on itself", what, component.path());
}

/// Counts how deep one demand has led to another, which the stack must hold.
///
/// A trace is paused meanwhile, since it needs only the answer. What a call is given is part of the text that is
/// traced.
class Nesting {
 public:
  /// Typing a function's body takes this many times the stack that a binding does.
  static constexpr int kFunctionWeight = 5;

  Nesting(Typer& typer, const Instance& demanded, int weight = 1)
      : depth_(typer.nesting()),
        weight_(weight),
        guard_(demanded.range()),
        paused_(typer.tree().trace, demanded.context == Context::Call ? typer.tree().trace : nullptr) {
    if (depth_ >= limits::kDependencyDepth) {
      fail("limit", demanded.range(), "definitions depend on each other in a chain past the limit of {}",
           limits::kDependencyDepth / weight);
    }
    depth_ += weight_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { depth_ -= weight_; }

 private:
  int& depth_;
  int weight_;
  StackGuard guard_;
  syntax::Scoped<Trace*> paused_;
};

}  // namespace orrery::instance
