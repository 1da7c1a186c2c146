#include "flat/scalar/equations.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "flat/scalar/families.h"
#include "flat/scalar/matrices.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;

bool isUnknown(const Graph& graph, NodeId id) {
  const Op op = graph.op(id);
  return (op == Op::Variable || op == Op::Element || op == Op::Der) &&
         graph.variability(id) > ir::Variability::Parameter;
}

/// Turns both equations so that an unknown that they share as a whole side is on the left. False if there is none.
bool align(const Graph& graph, Equation& a, Equation& b, bool turning) {
  if (a.left == b.left && (a.kind == Equation::Kind::Assign || isUnknown(graph, a.left))) return true;
  if (!turning) return false;
  for (const NodeId side : {a.left, a.right}) {
    if (!isUnknown(graph, side) || (side != b.left && side != b.right)) continue;
    if (a.left != side) std::swap(a.left, a.right);
    if (b.left != side) std::swap(b.left, b.right);
    return true;
  }
  return false;
}

}  // namespace

void EquationExpander::run(const std::vector<flat::Equation>& section) {
  const Expander::Nested nested(expander_);
  expander_.scope.actions = initial_ ? &system_.written->initialActions : &system_.written->actions;
  if (initial_) expander_.scope.events = Expander::Events::None;
  Equations& equations = initial_ ? system_.written->initialEquations : system_.written->equations;
  equations.reserve(equations.size() + section.size() + section.size() / 8);
  for (const flat::Equation& equation : section) {
    try {
      if (isLarge(equation)) {
        expandLarge(equation, system_, expander_, *this, equations,
                    initial_ ? system_.written->initialFamilies : system_.written->families);
      } else {
        expand(equation, equations);
      }
    } catch (const NotStatic& reason) {
      unsupported(reason.range ? reason.range : equation.origin.range,
                  "an array whose size is not known before the run");
    }
  }
}

Equations EquationExpander::expandAll(const std::vector<flat::Equation>& body) {
  Equations out;
  for (const flat::Equation& equation : body) expand(equation, out);
  return out;
}

void EquationExpander::expand(const flat::Equation& equation, Equations& out) {
  expander_.scope.origin = equation.origin;
  graph_.setPlace(equation.origin.range);
  switch (equation.kind) {
    case flat::Equation::Kind::Equal: return equal(equation, out);
    case flat::Equation::Kind::If:
      for (const Equation& each : conditional(equation.branches, equation.origin)) out.push_back(each);
      return;
    case flat::Equation::Kind::When: return when(equation, out);
    case flat::Equation::Kind::For:
      for (const Tensor values = expander_.expand(*equation.left); const NodeId value : values.items) {
        const Expander::Nested nested(expander_);
        expander_.bind(equation.iterator, value);
        for (const flat::Equation& inner : equation.branches[0].body) expand(inner, out);
      }
      return;
    case flat::Equation::Kind::Action: return expander_.execute(equation.statements);
    case flat::Equation::Kind::Algorithm: return algorithm(equation, out);
  }
}

void EquationExpander::equal(const flat::Equation& equation, Equations& out) {
  if (equation.left->type.isScalar() && equation.right->type.isScalar()) {
    out.push_back({expander_.scalar(*equation.left), expander_.scalar(*equation.right), equation.origin,
                   Equation::Kind::Equal, expander_.scope.clock});
    return;
  }
  const Tensor left = expander_.expand(*equation.left);
  const Tensor right = expander_.expand(*equation.right);
  if (!right.dims.empty() && left.items.size() != right.items.size()) {
    fail("size-mismatch", equation.origin.range,
         fmt::format("one side of this equation has {} elements and the other {}", left.items.size(),
                     right.items.size()));
  }
  for (std::size_t k = 0; k < left.items.size(); ++k) {
    out.push_back({left.items[k], right.at(k), equation.origin, Equation::Kind::Equal, expander_.scope.clock});
  }
}

Equations EquationExpander::conditional(std::span<const Branch> branches, const Origin& origin) {
  if (branches.empty()) return {};
  const Branch& first = branches.front();
  NodeId condition = first.condition == nullptr ? Graph::kTrue : expander_.settle(expander_.scalar(*first.condition));
  if (initial_) condition = symbolic::substitute(graph_, condition, Graph::kInitial, Graph::kTrue);
  if (condition == Graph::kTrue) return expandAll(first.body);
  if (condition == Graph::kFalse) return conditional(branches.subspan(1), origin);
  Equations taken;
  {
    const Expander::Nested nested(expander_);
    expander_.require(condition);
    taken = expandAll(first.body);
  }
  const Expander::Nested nested(expander_);
  expander_.require(graph_.logicalNot(condition));
  return merge(condition, std::move(taken), conditional(branches.subspan(1), origin), origin);
}

// Equations that give the same variable are paired first, so that `v = if ...` can still be solved for v.
Equations EquationExpander::merge(NodeId condition, Equations first, Equations second, const Origin& origin) {
  if (first.size() != second.size()) {
    fail("unbalanced-if", origin.range,
         fmt::format("one branch of this if-equation has {} equations and another {}; they must have as many each, "
                     "unless parameters decide the conditions",
                     first.size(), second.size()));
  }
  std::vector<Equation*> partners(first.size());
  std::vector<bool> used(second.size());
  const auto pair = [&](const auto& fits) {
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (std::size_t step = 0; step < second.size() && partners[i] == nullptr; ++step) {
        const std::size_t k = (i + step) % second.size();
        if (used[k] || !fits(first[i], second[k])) continue;
        used[k] = true;
        partners[i] = &second[k];
      }
    }
  };
  const auto isReal = [&](const Equation& e) {
    return graph_.type(e.left) == ir::Scalar::Real || graph_.type(e.right) == ir::Scalar::Real;
  };
  pair([&](Equation& a, Equation& b) { return align(graph_, a, b, false); });
  pair([&](Equation& a, Equation& b) { return align(graph_, a, b, true); });
  pair([&](Equation& a, Equation& b) { return isReal(a) && isReal(b); });
  for (std::size_t i = 0; i < first.size(); ++i) {
    Equation& a = first[i];
    if (partners[i] == nullptr) {
      fail("unbalanced-if", a.origin.range,
           "another branch of the if-equation gives no value to the discrete variable of this equation");
    }
    a.left = graph_.ifElse(condition, a.left, partners[i]->left);
    a.right = graph_.ifElse(condition, a.right, partners[i]->right);
    if (a.kind != partners[i]->kind || graph_.op(a.left) != Op::Variable) a.kind = Equation::Kind::Equal;
  }
  return first;
}

void EquationExpander::when(const flat::Equation& equation, Equations& out) {
  const Expander::Nested nested(expander_);
  Expander::Scope& scope = expander_.scope;
  if (equation.branches[0].condition->type.scalar == ir::Scalar::Clock) {
    scope.clock = expander_.scalar(*equation.branches[0].condition);
    scope.events = Expander::Events::None;
    for (const flat::Equation& inner : equation.branches[0].body) expand(inner, out);
    return;
  }
  std::vector<const ir::Expr*> conditions;
  for (const Branch& branch : equation.branches) conditions.push_back(branch.condition);
  const std::vector<NodeId> firing = expander_.whenBranches(conditions);
  scope.inWhen = true;
  scope.events = Expander::Events::None;

  std::vector<Equations> bodies;
  for (std::size_t k = 0; k < firing.size(); ++k) {
    {
      const Expander::Nested inner(expander_);
      expander_.require(firing[k]);
      bodies.push_back(expandAll(equation.branches[k].body));
    }
    expander_.require(graph_.logicalNot(firing[k]));
  }
  std::unordered_map<NodeId, NodeId> values;
  for (const Equation& each : bodies[0]) {
    if (graph_.op(each.left) != Op::Variable || !isUnknown(graph_, each.left)) {
      fail("when-left-side", each.origin.range, "inside a when-equation, the left side must be a variable");
    }
    values[each.left] = graph_.pre(each.left);
  }
  for (std::size_t k = bodies.size(); k-- > 0;) {
    const bool same = std::ranges::all_of(bodies[k], [&](const Equation& each) { return values.contains(each.left); });
    if (!same || bodies[k].size() != values.size()) {
      fail("unbalanced-when", equation.origin.range,
           "every branch of a when-equation must give values to the same variables, once each");
    }
    for (const Equation& each : bodies[k]) values[each.left] = graph_.ifElse(firing[k], each.right, values[each.left]);
  }
  for (const Equation& each : bodies[0])
    out.push_back({each.left, values[each.left], each.origin, Equation::Kind::Assign});
}

void EquationExpander::algorithm(const flat::Equation& equation, Equations& out) {
  std::map<int, SourceRange> targets;
  forEachStatement(equation.statements, [&](const ir::Statement& statement) {
    if (statement.kind != ir::Statement::Kind::Assign) return;
    for (const ir::Expr* target : statement.targets) targets.try_emplace(assigned(*target).index, statement.range);
  });
  // Each evaluation starts afresh: a discrete variable from its `pre` value, any other from `start` (MLS 11.1.2).
  Expander::Frame frame;
  for (const auto& [source, range] : targets) {
    if (system_.matrices.contains(source)) throw NeedsScalars{source};
    frame.slotOfVariable[source] = static_cast<int>(frame.slots.size());
    Tensor& value = frame.slots.emplace_back(Tensor{system_.model->variables[source].type.dims, {}});
    for (int k = 0; k < ir::elementCount(value.dims); ++k) {
      const VariableId index = system_.firstElement[source] + k;
      const Role role = system_.variables[index].role;
      if (role == Role::Constant || role == Role::Parameter) {
        fail("assigned-parameter", range,
             fmt::format("{} has a fixed value and cannot be assigned", system_.name(index)));
      }
      const bool remembers = role == Role::Discrete && !initial_;
      value.items.push_back(remembers ? graph_.pre(system_.node(index)) : system_.startOf(index));
    }
  }
  const Expander::Nested nested(expander_);
  expander_.scope.frame = &frame;
  expander_.execute(equation.statements);
  for (const auto& [source, range] : targets) {
    for (int element = 0; const NodeId value : frame.slots[frame.slotOfVariable[source]].items) {
      const VariableId index = system_.firstElement[source] + element++;
      // A continuous result is an equation like any other, which index reduction may differentiate.
      const auto kind =
          system_.variables[index].role == Role::Continuous ? Equation::Kind::Equal : Equation::Kind::Assign;
      out.push_back({system_.node(index), value, {range, equation.origin.component}, kind, expander_.scope.clock});
    }
  }
}

}  // namespace orrery::flat::scalar
