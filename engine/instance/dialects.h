#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_set>

#include "instance/typer.h"

namespace orrery::instance {

/// The rules of Modia and Engee that need lookup or types, and so cannot be applied to the text alone. It answers the
/// marks of syntax/julia/marks.h. Its parts are in `dialects_*.cpp`.
class Dialects {
 public:
  explicit Dialects(Typer& typer);
  Dialects(const Dialects&) = delete;
  Dialects& operator=(const Dialects&) = delete;
  ~Dialects();

  // dialects_declarations.cpp
  /// The type and sizes of a variable, from its value, its start value or an equation; else a Real scalar.
  ir::Type deduce(Instance& variable);
  /// Engee's `name_2`, for the second element of the array `name`. Null if there is none.
  Instance* numberedElement(Instance& owner, Name name);
  /// A value that Engee text gives is in the unit of the variable that receives it, unless it has units already.
  const ir::Expr* inSi(const ir::Expr& value, const Modifier& modifier, const Instance& variable);

  // dialects_expressions.cpp
  /// Null where Julia and Modelica agree.
  const ir::Expr* expression(const syntax::Expr& expr, const Place& place);
  /// Julia does not declare which of its numbers are whole, so a Real may size or index an array.
  const ir::Expr* integer(const ir::Expr& number);

  // dialects_functions.cpp
  /// A Julia function is compiled once for each combination of argument types.
  const ir::Expr* call(Instance& function, const Arguments& arguments, SourceRange range, const Place& place);

 private:
  class Body;
  class Equations;
  struct Method {
    ir::Function* function = nullptr;
    bool complete = false;
    bool recursive = false;
  };

  const ir::Expr* reference(const syntax::Expr& expr, const Place& place);
  const ir::Expr* binary(const syntax::Expr& expr, const Place& place);
  const ir::Expr* marked(const syntax::Expr& call, const Place& place);
  const ir::Expr* arrayOperation(Name mark, const ir::Exprs& operands, SourceRange range, const Place& place);
  const ir::Expr* stack(ir::Exprs parts, SourceRange range);
  const ir::Expr* forEach(Instance& function, const Arguments& arguments, SourceRange range, const Place& place);
  Method& method(Instance& function, const ir::Exprs& arguments, bool onValues);

  Typer& typer_;
  ir::Module& module_;
  ir::Builder& builder_;
  std::unordered_set<const Instance*> deducing_;
  int attempts_ = 0;
  std::map<std::pair<const Instance*, std::string>, Method> methods_;
  int depth_ = 0;
};

}  // namespace orrery::instance
