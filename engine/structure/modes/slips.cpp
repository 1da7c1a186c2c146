#include "structure/modes/slips.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/disjoint_sets.h"
#include "structure/general_point.h"
#include "structure/graph/basis.h"
#include "structure/modes/surfaces.h"
#include "symbolic/derivative.h"
#include "symbolic/steps.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// Of these equations, those that are left over when each variable that is no store has been given one.
std::vector<EquationId> constraintsAmong(Analysis& analysis, const std::vector<EquationId>& equations,
                                         ByVariable<bool>& defined) {
  GeneralPoint point(analysis, 0.5);
  Scanner scan(analysis, Phase::Simulation);
  std::vector<std::vector<Coefficient>> rows;
  for (const EquationId position : equations) {
    const Equation& equation = analysis.model.equations[position];
    std::vector<Coefficient>& row = rows.emplace_back();
    for (const Occurrence& occurrence : scan(equation)) {
      const VariableId variable = analysis.variableOf(occurrence.symbol);
      if (!occurrence.solvable || defined[variable]) continue;
      const NodeId slope = symbolic::partial(analysis.graph, analysis.residual(equation), occurrence.symbol);
      if (slope == Graph::kZero) continue;
      const double value = slope ? point(slope) : 0;
      row.push_back({variable.index, std::isnormal(value) ? value : scatter(position.index + variable.index),
                     slope && analysis.graph.variability(slope) < ir::Variability::Continuous});
    }
    std::ranges::sort(row, {}, &Coefficient::column);
  }
  const Basis basis = chooseBasis(std::move(rows), std::vector<Reluctance>(defined.size()));
  for (const VariableId variable : defined.ids()) defined[variable] = defined[variable] || basis.chosen[variable.index];
  std::vector<EquationId> constraints;
  constraints.reserve(basis.dependentRows.size());
  for (const int row : basis.dependentRows) constraints.push_back(equations[row]);
  return constraints;
}

}  // namespace

void giveStepsEvents(Analysis& analysis) {
  Graph& graph = analysis.graph;
  std::set<NodeId> steps;
  for (const Equation& derivative : analysis.model.equations) {
    if (!derivative.source || derivative.tick) continue;
    const Equation& equation = analysis.model.equations[derivative.source];
    symbolic::visit(graph, std::array{equation.left, equation.right}, symbolic::kChoices, [&](NodeId id) {
      if (graph.variability(id) != ir::Variability::Continuous) return false;
      if (graph.op(id) == Op::Sign) steps.insert(id);
      if (graph.op(id) != Op::If || symbolic::hasDomain(graph, graph.operands(id))) return true;
      symbolic::visit(graph, graph.operands(id).first(1), [&](NodeId part) {
        if (isInequality(graph.op(part)) && !graph[part].events) steps.insert(part);
        return graph.op(part) >= Op::Not && graph.op(part) <= Op::Or;
      });
      return true;
    });
  }
  if (steps.empty()) return;
  symbolic::Rewriter rewrite(
      graph, symbolic::kChoices, symbolic::Rewriter::Symbols::Atomic, {}, [&](NodeId old, NodeId id) {
        return steps.contains(old) && graph.op(old) == graph.op(id) ? withEvents(graph, id, graph.range(id)) : id;
      });
  for (Equation& equation : analysis.model.equations) {
    if (equation.tick || equation.assigns) continue;
    equation.left = rewrite(equation.left);
    equation.right = rewrite(equation.right);
  }
}

std::vector<Store> listStores(const Analysis& analysis) {
  const Graph& graph = analysis.graph;
  std::vector<NodeId> sides;
  for (const Equation& equation : analysis.model.equations) {
    for (const NodeId side : {equation.left, equation.right}) {
      if (!equation.tick && graph.holds(side, symbolic::kDerivatives)) sides.push_back(side);
    }
  }
  std::vector<Store> stores;
  symbolic::visit(graph, sides, symbolic::kDerivatives, [&](NodeId id) {
    if (graph.op(id) != Op::Der) return true;
    Store store;
    for (id = graph.operand(id, 0); graph.op(id) == Op::Der; id = graph.operand(id, 0)) ++store.derivative;
    store.variable = analysis.variableOf(id);
    if (store.variable) stores.push_back(store);
    return true;
  });
  return stores;
}

void dropLostStores(const Analysis& analysis, std::vector<Store>& stores) {
  std::erase_if(stores, [&](const Store& store) {
    NodeId value = analysis.traits[store.variable].alias;
    if (value && analysis.graph.op(value) == Op::Negate) value = analysis.graph.operand(value, 0);
    const VariableId holder = value ? analysis.variableOf(value) : store.variable;
    return holder && analysis.variable(holder).role == Role::Continuous && !analysis.traits[holder].differentiated;
  });
}

void addStoresOfFamilies(const Analysis& analysis, std::vector<Store>& stores) {
  if (analysis.differentiations.empty()) return;
  for (const VariableId index : analysis.written) {
    if (analysis.variable(index).inFamily && analysis.traits[index].differentiated) stores.push_back({index});
  }
}

std::vector<VariableId> listLooseStores(const Analysis& analysis, std::span<const VariableId> assumed) {
  if (assumed.empty() || analysis.differentiations.empty()) return {};
  const Graph& graph = analysis.graph;
  DisjointSets groups(analysis.variableCount());
  ByVariable<bool> settled(analysis.variableCount());  // Its group keeps what initialization has found.
  std::set<VariableId> stores;
  for (const Differentiation& constraint : analysis.differentiations) {
    VariableId first;
    for (const NodeId symbol : symbolic::symbols(graph, analysis.residual(constraint.original))) {
      const VariableId variable = analysis.variableOf(symbol);
      if (!variable || graph.variability(symbol) != ir::Variability::Continuous) continue;
      if (!first) first = variable;
      groups.join(first.index, variable.index);
      // The start of a position that depends on others is a guess.
      if (constraint.derivatives.size() > 1) settled[variable] = true;
    }
    stores.insert(constraint.constrained.begin(), constraint.constrained.end());
  }
  std::erase_if(stores, [&](VariableId store) { return bool(analysis.traits[store].alias); });
  const std::set<VariableId> assumedOnes(assumed.begin(), assumed.end());
  std::vector<bool> open(analysis.variableCount());  // By group.
  for (const VariableId store : stores) {
    const bool isAssumed = assumedOnes.contains(store);
    if (isAssumed) open[groups.find(store.index)] = true;
    settled[store] = settled[store] || analysis.startOf(store) != Graph::kZero ||
                     analysis.traits[store].startDoubt == kFixedStart ||
                     (analysis.traits[store].status == Status::State && !isAssumed);
  }
  for (const VariableId variable : settled.ids()) {
    if (settled[variable]) open[groups.find(variable.index)] = false;
  }
  std::erase_if(stores, [&](VariableId store) { return !open[groups.find(store.index)]; });
  return {stores.begin(), stores.end()};
}

std::vector<Slip> addSlips(Analysis& analysis) {
  Equations& equations = analysis.model.equations;
  Table<EquationId, EquationId> derivatives(equations.size());
  Table<EquationId, int> depths(equations.size());  // How often each is differentiated.
  for (EquationId k = equations.nextId(); k.index-- > 0;) {
    if (!equations[k].source) continue;
    derivatives[equations[k].source] = k;
    depths[equations[k].source] = depths[k] + 1;
  }
  ByVariable<bool> defined;
  for (const Traits& traits : analysis.traits) defined.push_back(!traits.derivative || traits.differentiated);

  std::vector<EquationId> constraints;
  for (int depth = depths.empty() ? 0 : std::ranges::max(depths); depth > 0; --depth) {
    std::vector<EquationId> level;
    for (const EquationId k : equations.ids()) {
      if (depths[k] == depth) level.push_back(k);
    }
    for (const EquationId constraint : constraintsAmong(analysis, level, defined)) {
      constraints.push_back(constraint);
      for (EquationId k = constraint; k; k = derivatives[k]) depths[k] = 0;
    }
  }
  std::vector<Slip> slips;
  for (const EquationId constraint : constraints) {
    Slip& slip = slips.emplace_back(Slip{equations[constraint]});
    for (EquationId k = constraint; k; k = derivatives[k]) {
      slip.levels.push_back(analysis.addInput("slip", ir::Variability::Continuous));
      equations[k].right = analysis.graph.add(equations[k].right, analysis.node(slip.levels.back()));
    }
  }
  return slips;
}

}  // namespace orrery::structure
