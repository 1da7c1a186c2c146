#pragma once

#include <optional>

#include "runtime/algebra/backoff.h"
#include "runtime/algebra/loop_equations.h"
#include "runtime/algebra/tearing_check.h"

namespace orrery::runtime {

/// The torn and the untorn form of one loop, of which one is in use. The untorn form is slower, and may be needed only
/// for a moment. So the torn one is tried again, ever more seldom.
class LoopForms {
 public:
  using Form = LoopEquations::Form;

  /// `tangent` serves for Jacobians that the compiler has not written out.
  LoopForms(const vm::Loop& code, vm::Machine& machine, Tangent& tangent)
      : code_(code), machine_(machine), tangent_(tangent), torn_(code, machine, tangent, Form::Torn) {
    use(Form::Torn);
  }

  LoopEquations& torn() { return torn_; }
  LoopEquations& untorn() { return untorn_ ? *untorn_ : untorn_.emplace(code_, machine_, tangent_, Form::Untorn); }
  TearingCheck& check() { return check_ ? *check_ : check_.emplace(code_, untorn(), machine_, tangent_); }

  void use(Form form) {
    equations_ = form == Form::Torn ? &torn_ : &untorn();
    matrix_.emplace(size(), equations_->pattern());
  }
  // Of the form in use.
  LoopEquations& equations() const { return *equations_; }
  int size() const { return equations_->slots().size(); }
  LoopMatrix& matrix() { return *matrix_; }

  bool isUntorn() const { return equations_ != &torn_; }
  /// Whether there is any tearing to undo.
  bool canUntear() const { return !isUntorn() && !code_.inner.empty(); }
  /// Whether the tearing is known to have done no harm to the root in the machine. This is quick.
  bool isHarmless() const { return !canUntear() || areResidualsAllowed(code_, machine_); }
  bool isRetryDue() const { return isUntorn() && wait.isOver(); }

  Backoff wait;  ///< Until the torn form may be tried again.

 private:
  const vm::Loop& code_;
  vm::Machine& machine_;
  Tangent& tangent_;
  LoopEquations torn_;
  std::optional<LoopEquations> untorn_;
  std::optional<TearingCheck> check_;
  LoopEquations* equations_ = nullptr;
  std::optional<LoopMatrix> matrix_;
};

}  // namespace orrery::runtime
