#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_set>

#include "instance/typer.h"
#include "syntax/julia/units.h"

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
  /// The unit that `inSi` converts from, if it does.
  std::optional<syntax::julia::Conversion> unitOfValue(const ir::Expr& value, const Scope* from,
                                                       const Instance& variable);
  /// The declaration that a choice stands for.
  const syntax::Element* chosen(const syntax::Element& choice, Scope* scope);

  // dialects_expressions.cpp
  /// Null where Julia and Modelica agree.
  const ir::Expr* expression(const syntax::Expr& expr, const Place& place);
  /// Julia does not declare which of its numbers are whole, so a Real may size or index an array.
  const ir::Expr* integer(const ir::Expr& number);

  // dialects_arrays.cpp
  /// Null where Julia and Modelica agree.
  const ir::Expr* subscripted(const ir::Expr& array, const std::vector<const syntax::Expr*>& written, SourceRange range,
                              const Place& place);
  /// Whether it is a vector of arrays, which here has the type of one array with a dimension more.
  bool isNested(const ir::Expr& value) const;
  /// For `x'`, which here is a matrix of one row, the vector `x`. Otherwise null.
  const ir::Expr* vectorOfRow(const ir::Expr& value) const;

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
    const ir::Expr* result = nullptr;
  };
  using Passed = std::vector<std::pair<Name, Instance*>>;

  const ir::Expr* reference(const syntax::Expr& expr, const Place& place);
  const ir::Expr* binary(const syntax::Expr& expr, const Place& place);
  const ir::Expr* marked(const syntax::Expr& call, const Place& place);
  const ir::Expr* number(const ir::Expr& value);
  const ir::Expr* each(const syntax::Expr& call, const Place& place);
  const ir::Expr* allInstances(const syntax::Expr& call, const Place& place);
  void gatherInstances(Instance& owner, const syntax::Expr& name, const Scope& like, ir::Exprs& values);
  const ir::Expr* callWithFunctions(const syntax::Expr& call, const Place& place);
  bool hasUnit(const ir::Expr& value, int depth = 0);

  const ir::Expr* row(const ir::Expr& vector);
  /// Notes that `made` is a row or is nested if `model` is.
  const ir::Expr* like(const ir::Expr* made, const ir::Expr& model);
  const ir::Expr* length(const ir::Expr& array, SourceRange range);
  const ir::Expr* total(const ir::Expr& array, SourceRange range);
  const ir::Expr* broadcast(const ir::Exprs& operands, SourceRange range,
                            FunctionRef<const ir::Expr*(const ir::Exprs&)> apply);
  const ir::Expr* product(const ir::Expr& a, const ir::Expr& b, SourceRange range, const Place& place);
  const ir::Expr* solve(const ir::Expr& a, const ir::Expr* b, SourceRange range, const Place& place);
  const ir::Expr* arrayOperation(Name mark, const ir::Exprs& operands, SourceRange range, const Place& place);
  const ir::Expr* stack(ir::Exprs parts, SourceRange range);

  Method& method(Instance& function, const ir::Exprs& arguments, const Passed& functions, bool onValues);

  Typer& typer_;
  ir::Module& module_;
  ir::Builder& builder_;
  std::unordered_set<const Instance*> deducing_;
  int attempts_ = 0;
  std::map<std::pair<const Instance*, std::string>, Method> methods_;
  int depth_ = 0;
  int choosing_ = 0;
  Passed passed_;  ///< To the method that is being compiled.
  std::unordered_map<const ir::Expr*, const ir::Expr*> rows_;
  std::unordered_set<const ir::Expr*> nested_;
  std::unordered_set<const Instance*> nestedVariables_;
};

}  // namespace orrery::instance
