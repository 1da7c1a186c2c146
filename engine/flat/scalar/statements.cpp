// Statements. Where a condition is not known, both branches run on copies of the frame, which are then merged.
#include <fmt/core.h>

#include <algorithm>

#include "base/stack.h"
#include "flat/scalar/box.h"
#include "flat/scalar/expander.h"
#include "flat/scalar/outline.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using Kind = ir::Statement::Kind;
using symbolic::Graph;
using symbolic::Op;

constexpr int kAlgorithmPasses = 20'000;

/// The specification names only `initial()` itself, perhaps in a vector, but libraries also write `initial() or x > 0`.
bool namesInitial(const ir::Expr* condition) {
  const ir::Op op = condition->op;
  const bool joins = op == ir::Op::Array || op == ir::Op::Concatenate || op == ir::Op::Or || op == ir::Op::And;
  return op == ir::Op::Initial || (joins && std::ranges::any_of(condition->operands, namesInitial));
}

}  // namespace

void forEachStatement(std::span<const ir::Statement> block, FunctionRef<void(const ir::Statement&)> visit) {
  for (const ir::Statement& statement : block) {
    visit(statement);
    for (const ir::Branch& branch : statement.branches) forEachStatement(branch.body, visit);
  }
}

void Expander::execute(const ir::Block& block) {
  for (const ir::Statement& statement : block) {
    const Frame* frame = scope.frame;
    if (frame == nullptr) {
      execute(statement);
    } else if (frame->function == nullptr && !scope.inLoop) {
      executeOrOutline(statement);
    } else {
      unlessStopped([&] { execute(statement); });
    }
  }
}

void Expander::executeOrOutline(const ir::Statement& statement) {
  const Frame before = *scope.frame;
  const std::size_t actions = scope.actions->size();
  try {
    const Nested nested(*this);
    scope.passesLeft = kAlgorithmPasses;
    execute(statement);
  } catch (const NotStatic&) {
    *scope.frame = before;
    scope.actions->resize(actions);
    execute(outline(statement, graph_.module()));
  }
}

void Expander::unlessStopped(FunctionRef<void()> body) {
  Frame& frame = *scope.frame;
  const NodeId stopped = graph_.logicalOr(frame.returned, frame.broken);
  branch(
      stopped, [] {},
      [&] {
        frame.returned = frame.broken = Graph::kFalse;
        body();
      });
}

void Expander::branch(NodeId condition, FunctionRef<void()> ifTrue, FunctionRef<void()> ifFalse) {
  if (graph_.isConstant(condition)) return graph_.value(condition) != 0 ? ifTrue() : ifFalse();
  const auto under = [&](NodeId holds, FunctionRef<void()> body) {
    const Nested nested(*this);
    require(holds);
    body();
  };
  Frame& frame = *scope.frame;
  Frame taken = frame;
  under(condition, ifTrue);
  std::swap(frame, taken);
  under(graph_.logicalNot(condition), ifFalse);
  for (std::size_t i = 0; i < frame.slots.size(); ++i) {
    if (frame.slots[i].dims != taken.slots[i].dims) throw NotStatic{scope.origin.range};
    std::vector<NodeId>& items = frame.slots[i].items;
    for (std::size_t k = 0; k < items.size(); ++k) {
      if (items[k] != taken.slots[i].items[k]) items[k] = graph_.ifElse(condition, taken.slots[i].items[k], items[k]);
    }
  }
  frame.returned = graph_.ifElse(condition, taken.returned, frame.returned);
  frame.broken = graph_.ifElse(condition, taken.broken, frame.broken);
}

void Expander::execute(const ir::Statement& statement) {
  const StackGuard guard(statement.range);
  const Nested nested(*this);
  switch (statement.kind) {
    case Kind::Assign: {
      std::vector<Tensor> values;
      for (const ir::Expr* value : statement.values) values.push_back(expand(*value));
      for (std::size_t k = 0; k < values.size(); ++k) store(*statement.targets[k], std::move(values[k]));
      return;
    }
    case Kind::Allocate: {
      const ir::Scalar type = statement.targets[0]->type.scalar;
      Tensor value;
      for (const ir::Expr* size : statement.values) value.dims.push_back(count(*size));
      if (ir::elementCount(value.dims) > kAlgorithmPasses) throw NotStatic{statement.range};
      value.items.assign(ir::elementCount(value.dims), type == ir::Scalar::String ? graph_.string("") : typed(0, type));
      *slot(*statement.targets[0]) = std::move(value);
      return;
    }
    case Kind::If: return executeIf(statement.branches);
    case Kind::When: return executeWhen(statement);
    case Kind::For: return executeFor(statement);
    case Kind::Break: scope.frame->broken = Graph::kTrue; return;
    case Kind::Return: scope.frame->returned = Graph::kTrue; return;
    case Kind::While:
    case Kind::External: throw NotStatic{statement.range};
    default: return executeAction(statement);
  }
}

void Expander::executeIf(std::span<const ir::Branch> branches) {
  if (branches.empty()) return;
  const ir::Branch& first = branches.front();
  branch(
      first.condition == nullptr ? Graph::kTrue : settle(scalar(*first.condition)), [&] { execute(first.body); },
      [&] { executeIf(branches.subspan(1)); });
}

void Expander::executeWhen(const ir::Statement& statement) {
  std::vector<const ir::Expr*> conditions;
  for (const ir::Branch& each : statement.branches) conditions.push_back(each.condition);
  const std::vector<NodeId> firing = whenBranches(conditions);
  scope.inWhen = true;
  scope.events = Events::None;
  const std::function<void(std::size_t)> from = [&](std::size_t k) {
    if (k < firing.size())
      branch(
          firing[k], [&] { execute(statement.branches[k].body); }, [&] { from(k + 1); });
  };
  from(0);
}

void Expander::executeFor(const ir::Statement& statement) {
  const Tensor values = expand(*statement.values[0]);
  const int passes = static_cast<int>(values.items.size());
  if (passes > scope.passesLeft) throw NotStatic{statement.range};
  scope.passesLeft /= std::max(passes, 1);
  scope.inLoop = true;
  for (const NodeId value : values.items) {
    bind(statement.iterator, value);
    execute(statement.branches[0].body);
  }
  scope.frame->broken = Graph::kFalse;
}

void Expander::executeAction(const ir::Statement& statement) {
  Action action{.origin = {statement.range}};
  switch (statement.kind) {
    case Kind::Assert:
      action.value = scalar(*statement.values[0]);
      if (action.value == Graph::kTrue) return;
      {
        const Nested nested(*this);
        scope.events = Events::None;
        require(graph_.logicalNot(action.value));
        action.message = scalar(*statement.values[1]);
      }
      for (const NodeId warns = relation(Op::Equal, scalar(*statement.values[2]), Graph::kOne);
           const bool warning : {true, false}) {
        action.warning = warning;
        action.guard = warning ? warns : graph_.logicalNot(warns);
        act(action);
      }
      return;
    case Kind::Terminate:
      action.kind = Action::Kind::Terminate;
      action.message = scalar(*statement.values[0]);
      return act(action);
    case Kind::Reinit: {
      const Tensor values = expand(*statement.values[0]);
      scope.frame = nullptr;
      const Tensor targets = expand(*statement.targets[0]);
      action.kind = Action::Kind::Reinit;
      for (std::size_t k = 0; k < targets.items.size(); ++k) {
        action.target = targets.items[k];
        action.value = values.at(k);
        if (graph_.op(action.target) != Op::Variable)
          unsupported(statement.range, "reinit of an element chosen at run time");
        act(action);
      }
      return;
    }
    default: {
      const Called& call = called(*statement.values[0]);
      action.kind = Action::Kind::Evaluate;
      action.value = call.call;
      if (!call.outputs) act(action);
    }
  }
}

void Expander::act(Action action) {
  action.guard = graph_.logicalAnd(scope.guard, action.guard);
  if (action.guard == Graph::kFalse) return;
  if (scope.box != nullptr) throw NotUniform{};
  if (!action.origin.range) action.origin.range = scope.origin.range;
  action.origin.component = scope.origin.component;
  action.atEvents = scope.inWhen;
  action.clock = scope.clock;
  scope.actions->push_back(action);
}

NodeId Expander::fires(NodeId condition, bool initially) {
  if (condition == Graph::kInitial) return initially ? condition : Graph::kFalse;
  if (graph_.variability(condition) <= ir::Variability::Parameter) return Graph::kFalse;
  if (!whenHelpers_.contains(condition)) {
    const VariableId helper = system_.addHelper(fmt::format("$when{}", system_.helpers.size() + 1), scope.origin,
                                                ir::Scalar::Boolean, Role::Discrete);
    whenHelpers_.set(condition, system_.node(helper));
    system_.written->equations.push_back({system_.node(helper), condition, scope.origin, Equation::Kind::Assign});
  }
  const NodeId helper = whenHelpers_.at(condition);
  const NodeId edge = graph_.logicalAnd(helper, graph_.logicalNot(graph_.pre(helper)));
  const NodeId atStart = symbolic::substitute(graph_, condition, Graph::kInitial, Graph::kTrue);
  if (!initially || atStart == condition || atStart == Graph::kFalse)
    return graph_.logicalAnd(graph_.logicalNot(Graph::kInitial), edge);
  return graph_.ifElse(Graph::kInitial, atStart, edge);
}

std::vector<NodeId> Expander::whenBranches(std::span<const ir::Expr* const> conditions) {
  std::vector<NodeId> firing;
  for (const ir::Expr* const condition : conditions) {
    NodeId any = Graph::kFalse;
    const auto listed = condition->op == ir::Op::Array ? std::span(condition->operands)
                                                       : std::span<const ir::Expr* const>(&condition, 1);
    for (const ir::Expr* part : listed) {
      for (const Tensor all = expand(*part); const NodeId item : all.items) {
        any = graph_.logicalOr(any, fires(item, namesInitial(part)));
      }
    }
    firing.push_back(any);
  }
  return firing;
}

}  // namespace orrery::flat::scalar
