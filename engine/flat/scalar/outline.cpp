#include "flat/scalar/outline.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <unordered_map>

#include "flat/scalar/expander.h"

namespace orrery::flat::scalar {
namespace {

using ir::Expr;
using Kind = ir::Statement::Kind;

class Outliner {
 public:
  explicit Outliner(ir::Module& module) : module_(module), function_(module.newFunction()) {}

  ir::Statement run(const ir::Statement& statement) {
    function_.name = "algorithm";
    function_.range = statement.range;
    function_.inlining = ir::Inlining::Never;
    std::vector<const Expr*> targets;
    forEachStatement({&statement, 1}, [&](const ir::Statement& inner) {
      if (inner.kind == Kind::When || inner.kind == Kind::Reinit || inner.kind == Kind::Terminate) {
        unsupported(inner.range, "this statement inside a loop whose length is not known before the run");
      }
      for (const Expr* target : inner.targets) {
        if (outputs_.try_emplace(assigned(*target).index).second) targets.push_back(&assigned(*target));
      }
    });
    // The inputs are found while rewriting, so the outputs, which follow them, are numbered by a second pass.
    for (const Expr* target : targets) outputs_[target->index] = input(*target, {ir::Op::Variable, target->index});
    rewrite(statement);
    function_.inputCount = static_cast<int>(function_.locals.size());
    for (const Expr* target : targets) {
      const Expr* initial = outputs_[target->index];
      function_.outputs.push_back(static_cast<int>(function_.locals.size()));
      function_.locals.push_back({fmt::format("y{}", function_.outputs.size()), target->type});
      outputs_[target->index] = module_.local(function_, function_.outputs.back());
      function_.body.push_back({Kind::Assign, statement.range, {outputs_[target->index]}, {initial}});
    }
    rewritten_.clear();
    function_.body.push_back(rewrite(statement));

    const Expr* call = module_.call(function_, arguments_, statement.range);
    if (targets.empty()) return {Kind::Evaluate, statement.range, {}, {call}};
    ir::Statement result{Kind::Assign, statement.range, targets};
    for (int k = 0; k < std::ssize(targets); ++k) {
      result.values.push_back(module_.make(ir::Op::Output, targets[k]->type, {call}, statement.range, k));
    }
    return result;
  }

  const Expr* run(const Expr& expr) {
    function_.name = "expression";
    function_.range = expr.range;
    function_.inlining = ir::Inlining::Never;
    bindsIterators_ = true;
    const Expr* value = rewrite(&expr);
    function_.inputCount = static_cast<int>(function_.locals.size());
    function_.outputs = {function_.inputCount};
    function_.locals.push_back({"y", expr.type});
    function_.body.push_back({Kind::Assign, expr.range, {module_.local(function_, function_.inputCount)}, {value}});
    return module_.make(ir::Op::Output, expr.type, {module_.call(function_, arguments_, expr.range)}, expr.range);
  }

 private:
  /// An operation and the variable that it reads, or Literal and a serial number.
  using Key = std::pair<ir::Op, int>;

  const Expr* input(const Expr& argument, Key key) {
    const Expr*& local = inputs_[key];
    if (local == nullptr) {
      arguments_.push_back(&argument);
      function_.locals.push_back({fmt::format("u{}", arguments_.size()), argument.type});
      local = module_.local(function_, static_cast<int>(function_.locals.size()) - 1);
    }
    return local;
  }

  ir::Statement rewrite(ir::Statement statement) {
    for (const Expr*& target : statement.targets) target = rewrite(target);
    for (const Expr*& value : statement.values) value = rewrite(value);
    for (ir::Branch& branch : statement.branches) {
      branch.condition = rewrite(branch.condition);
      for (ir::Statement& inner : branch.body) inner = rewrite(inner);
    }
    return statement;
  }

  const Expr* rewrite(const Expr* expr) {
    if (expr == nullptr) return nullptr;
    if (const auto known = rewritten_.find(expr); known != rewritten_.end()) return known->second;
    const Expr* result = replace(*expr);
    return rewritten_[expr] = result;
  }

  const Expr* replace(const Expr& expr) {
    if (expr.op == ir::Op::Variable) {
      return outputs_.contains(expr.index) ? outputs_[expr.index] : input(expr, {expr.op, expr.index});
    }
    if (expr.op == ir::Op::Comprehension) ownIterators_.insert(expr.index);
    if (expr.op == ir::Op::Iterator && bindsIterators_ && !ownIterators_.contains(expr.index))
      return input(expr, {expr.op, expr.index});
    if (expr.op == ir::Op::Smooth) return rewrite(expr.operands[0]);
    const bool ofVariable = expr.op == ir::Op::Der || expr.op == ir::Op::Pre || expr.op == ir::Op::Previous;
    if (ofVariable && assigned(*expr.operands[0]).op == ir::Op::Variable) {
      // The operator is applied outside, to the whole variable, since its subscripts may change within the loop.
      const Expr& variable = assigned(*expr.operands[0]);
      const Expr* whole =
          input(*module_.make(expr.op, variable.type, {&variable}, expr.range), {expr.op, variable.index});
      if (expr.operands[0] == &variable) return whole;
      ir::Exprs operands = expr.operands[0]->operands.copy();
      operands[0] = whole;
      for (const Expr*& subscript : std::span(operands).subspan(1)) subscript = rewrite(subscript);
      return module_.withOperands(*expr.operands[0], operands);
    }
    if (expr.op == ir::Op::Time || expr.op >= ir::Op::Der) {
      const int serial = serials_.try_emplace(&expr, static_cast<int>(serials_.size())).first->second;
      return input(expr, {ir::Op::Literal, serial});
    }
    if (expr.op == ir::Op::Call && expr.function->impure) function_.impure = true;
    ir::Exprs operands = expr.operands.copy();
    for (const Expr*& operand : operands) operand = rewrite(operand);
    return module_.withOperands(expr, operands);
  }

  ir::Module& module_;
  ir::Function& function_;
  bool bindsIterators_ = false;  ///< Loops around it may have given some their values.
  std::set<int> ownIterators_;
  std::vector<const Expr*> arguments_;
  std::map<Key, const Expr*> inputs_;
  std::unordered_map<int, const Expr*> outputs_;
  std::unordered_map<const Expr*, int> serials_;
  std::unordered_map<const Expr*, const Expr*> rewritten_;
};

}  // namespace

ir::Statement outline(const ir::Statement& statement, ir::Module& module) { return Outliner(module).run(statement); }
const Expr* outline(const Expr& expr, ir::Module& module) { return Outliner(module).run(expr); }

}  // namespace orrery::flat::scalar
