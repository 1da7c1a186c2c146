#pragma once

#include <vector>

#include "instance/tree.h"
#include "ir/builder.h"

namespace orrery::instance {

class Typer;

struct LoopVariable {
  Name name;
  const ir::Expr* value = nullptr;  ///< A literal where the loop is unrolled, else an Iterator.
  const LoopVariable* outer = nullptr;
};

/// Where an expression stands.
struct Place {
  Scope* scope = nullptr;
  const LoopVariable* loops = nullptr;
  const ir::Expr* end = nullptr;  ///< What `end` means here.
  bool noEvent = false;
  bool inWhen = false;
  bool inLoop = false;    ///< `break` is allowed.
  bool inBranch = false;  ///< Within an `if` or a loop that is decided at run time.
  bool nested = false;    ///< Within any `if` or loop of an algorithm.
  bool initial = false;
  bool inFamily = false;  ///< In a loop that is to stay whole, if its body allows that.

  bool inFunction() const { return scope != nullptr && scope->instance->context == Context::Function; }
  /// Sizes may stay unknown here.
  bool inRoutine() const { return inFunction() || (scope != nullptr && scope->instance->context == Context::Call); }
};

/// One scalar of a primitive component, or the whole of any other.
struct Member {
  Instance* instance = nullptr;
  int offset = 0;
  auto operator<=>(const Member&) const = default;
};

/// What a reference with constant subscripts names, in row-major order.
struct Members {
  ir::Shape dims;
  std::vector<Member> items;
};

/// What the parts of a `Typer` share.
class TyperPart {
 public:
  explicit TyperPart(Typer& typer);
  TyperPart(const TyperPart&) = delete;
  TyperPart& operator=(const TyperPart&) = delete;

 protected:
  ~TyperPart() = default;

  Typer& typer_;
  Tree& tree_;
  ir::Module& module_;
  ir::Builder& builder_;
  Diagnostics& diagnostics_;
};

}  // namespace orrery::instance
