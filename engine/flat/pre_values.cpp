#include "flat/pre_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "base/hash_map.h"

namespace orrery::flat {
namespace {

/// The variable that a Pre reads, if that is continuous.
const Variable* continuousIn(const Model& model, const ir::Expr& pre) {
  const ir::Expr* read = pre.operands[0];
  if (read->op == ir::Op::Subscript) read = read->operands[0];
  if (read->op != ir::Op::Variable) return nullptr;
  const Variable& variable = model.variables[read->index];
  return variable.variability == ir::Variability::Continuous ? &variable : nullptr;
}

class PreValueCheck {
 public:
  explicit PreValueCheck(const Model& model) : model_(model) {}

  void check(const Equation& equation) {
    check(equation.left);
    check(equation.right);
    for (const ir::Statement& statement : equation.statements) check(statement);
    checkBranches(equation);
  }

 private:
  void check(const ir::Statement& statement) {
    for (const ir::Expr* target : statement.targets) check(target);
    for (const ir::Expr* value : statement.values) check(value);
    checkBranches(statement);
  }

  /// The condition of a `when` is evaluated between events, and only its body is not.
  template <class Clause>
  void checkBranches(const Clause& clause) {
    for (const auto& branch : clause.branches) {
      check(branch.condition);
      if (clause.kind == Clause::Kind::When) continue;
      for (const Clause& inner : branch.body) check(inner);
    }
  }

  void check(const ir::Expr* expr) {
    if (expr == nullptr || expr->operands.empty()) return;
    const auto hasParts = [](const ir::Expr* operand) { return operand != nullptr && !operand->operands.empty(); };
    if (std::ranges::any_of(expr->operands, hasParts) && std::exchange(seen_[expr], true)) return;
    for (const ir::Expr* operand : expr->operands) check(operand);
    const Variable* continuous = expr->op == ir::Op::Pre ? continuousIn(model_, *expr) : nullptr;
    if (continuous == nullptr) return;
    const Variable& variable = *continuous;
    fail("pre-of-continuous", expr->range,
         fmt::format("'{}' is continuous, so pre, edge and change can read it only in the body of a when",
                     variable.name),
         {{variable.origin.range, "if it changes only at events, declare it 'discrete'"}});
  }

  const Model& model_;
  HashMap<const ir::Expr*, bool> seen_;
};

}  // namespace

void checkPreValues(const Model& model) {
  // Most models have no suspect, and need not be searched.
  if (std::ranges::none_of(model.module->preValues(),
                           [&](const ir::Expr* pre) { return continuousIn(model, *pre) != nullptr; }))
    return;
  PreValueCheck checker(model);
  for (const Equation& equation : model.equations) checker.check(equation);
}

}  // namespace orrery::flat
