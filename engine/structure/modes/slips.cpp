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
std::vector<int> constraintsAmong(Analysis& analysis, const std::vector<int>& equations, std::vector<bool>& defined) {
  GeneralPoint point(analysis, 0.5);
  Scanner scan(analysis, Phase::Simulation);
  std::vector<std::vector<Coefficient>> rows;
  for (const int position : equations) {
    const Equation& equation = analysis.model.equations[position];
    std::vector<Coefficient>& row = rows.emplace_back();
    for (const Occurrence& occurrence : scan(equation)) {
      const int index = analysis.indexOf(occurrence.symbol);
      if (!occurrence.solvable || defined[index]) continue;
      const NodeId slope = symbolic::partial(analysis.graph, analysis.residual(equation), occurrence.symbol);
      if (slope == Graph::kZero) continue;
      const double value = slope ? point(slope) : 0;
      row.push_back({index, std::isnormal(value) ? value : scatter(position + index),
                     slope && analysis.graph.variability(slope) < ir::Variability::Continuous});
    }
    std::ranges::sort(row, {}, &Coefficient::column);
  }
  const Basis basis = chooseBasis(std::move(rows), std::vector<Reluctance>(defined.size()));
  for (std::size_t index = 0; index < defined.size(); ++index) defined[index] = defined[index] || basis.chosen[index];
  std::vector<int> constraints;
  constraints.reserve(basis.dependentRows.size());
  for (const int row : basis.dependentRows) constraints.push_back(equations[row]);
  return constraints;
}

}  // namespace

void giveStepsEvents(Analysis& analysis) {
  Graph& graph = analysis.graph;
  std::set<NodeId> steps;
  for (const Equation& derivative : analysis.model.equations) {
    if (derivative.source == kNone || derivative.tick) continue;
    const Equation& equation = analysis.model.equations[derivative.source];
    symbolic::visit(graph, std::array{equation.left, equation.right}, [&](NodeId id) {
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
  symbolic::Rewriter rewrite(graph, symbolic::Rewriter::Symbols::Atomic, {}, [&](NodeId old, NodeId id) {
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
    if (!equation.tick) sides.insert(sides.end(), {equation.left, equation.right});
  }
  std::vector<Store> stores;
  symbolic::visit(graph, sides, [&](NodeId id) {
    if (graph.op(id) != Op::Der) return !isInvariant(graph, id);
    Store store;
    for (id = graph.operand(id, 0); graph.op(id) == Op::Der; id = graph.operand(id, 0)) ++store.derivative;
    store.variable = analysis.indexOf(id);
    if (store.variable != kNone) stores.push_back(store);
    return true;
  });
  return stores;
}

void dropLostStores(const Analysis& analysis, std::vector<Store>& stores) {
  std::erase_if(stores, [&](const Store& store) {
    NodeId value = analysis.traits[store.variable].alias;
    if (value && analysis.graph.op(value) == Op::Negate) value = analysis.graph.operand(value, 0);
    const int holder = value ? analysis.indexOf(value) : store.variable;
    return holder != kNone && analysis.variable(holder).role == Role::Continuous &&
           !analysis.traits[holder].differentiated;
  });
}

void addStoresOfFamilies(const Analysis& analysis, std::vector<Store>& stores) {
  for (int index = 0; index < analysis.writtenCount && !analysis.differentiations.empty(); ++index) {
    if (analysis.variable(index).inFamily && analysis.traits[index].differentiated) stores.push_back({index});
  }
}

std::vector<int> listLooseStores(const Analysis& analysis, std::span<const int> assumed) {
  if (assumed.empty() || analysis.differentiations.empty()) return {};
  const Graph& graph = analysis.graph;
  DisjointSets groups(analysis.variableCount());
  std::vector<bool> settled(analysis.variableCount());  // Its group keeps what initialization has found.
  std::set<int> stores;
  for (const Differentiation& constraint : analysis.differentiations) {
    int first = kNone;
    for (const NodeId symbol : symbolic::symbols(graph, analysis.residual(constraint.original))) {
      const int index = analysis.indexOf(symbol);
      if (index == kNone || graph.variability(symbol) != ir::Variability::Continuous) continue;
      if (first == kNone) first = index;
      groups.join(first, index);
      // The start of a position that depends on others is a guess.
      if (constraint.derivatives.size() > 1) settled[index] = true;
    }
    stores.insert(constraint.constrained.begin(), constraint.constrained.end());
  }
  std::erase_if(stores, [&](int store) { return bool(analysis.traits[store].alias); });
  const std::set<int> assumedOnes(assumed.begin(), assumed.end());
  std::set<int> open;
  for (const int store : stores) {
    const bool isAssumed = assumedOnes.contains(store);
    if (isAssumed) open.insert(groups.find(store));
    settled[store] = settled[store] || analysis.startOf(store) != Graph::kZero ||
                     analysis.traits[store].startDoubt == kFixedStart ||
                     (analysis.traits[store].status == Status::State && !isAssumed);
  }
  for (int index = 0; index < analysis.variableCount(); ++index) {
    if (settled[index]) open.erase(groups.find(index));
  }
  std::erase_if(stores, [&](int store) { return !open.contains(groups.find(store)); });
  return {stores.begin(), stores.end()};
}

std::vector<Slip> addSlips(Analysis& analysis) {
  std::vector<Equation>& equations = analysis.model.equations;
  const auto count = static_cast<int>(equations.size());
  std::vector<int> derivatives(count, kNone);
  std::vector<int> depths(count);  // How often each is differentiated.
  for (int k = count - 1; k >= 0; --k) {
    if (equations[k].source == kNone) continue;
    derivatives[equations[k].source] = k;
    depths[equations[k].source] = depths[k] + 1;
  }
  std::vector<bool> defined;
  for (const Traits& traits : analysis.traits) defined.push_back(traits.derivative == kNone || traits.differentiated);

  std::vector<int> constraints;
  for (int depth = count > 0 ? std::ranges::max(depths) : 0; depth > 0; --depth) {
    std::vector<int> level;
    for (int k = 0; k < count; ++k) {
      if (depths[k] == depth) level.push_back(k);
    }
    for (const int constraint : constraintsAmong(analysis, level, defined)) {
      constraints.push_back(constraint);
      for (int k = constraint; k != kNone; k = derivatives[k]) depths[k] = 0;
    }
  }
  std::vector<Slip> slips;
  for (const int constraint : constraints) {
    Slip& slip = slips.emplace_back(Slip{equations[constraint]});
    for (int k = constraint; k != kNone; k = derivatives[k]) {
      slip.levels.push_back(analysis.addInput("slip", ir::Variability::Continuous));
      equations[k].right = analysis.graph.add(equations[k].right, analysis.node(slip.levels.back()));
    }
  }
  return slips;
}

}  // namespace orrery::structure
