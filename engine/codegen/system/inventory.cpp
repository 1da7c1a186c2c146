#include "codegen/system/inventory.h"

#include <algorithm>
#include <cmath>

#include "symbolic/steps.h"
#include "symbolic/walk.h"

namespace orrery::codegen {

using flat::scalar::Role;

void listBounds(SystemProgram& program, Layout& layout) {
  constexpr double kUnbounded = 1e60;  // The standard library's `inf`.
  const symbolic::Graph& graph = program.graph();
  for (const VariableId v : program.system().variables.ids()) {
    const flat::scalar::Variable& variable = program.system().variables[v];
    if (variable.source < 0 || !(variable.min || variable.max) || variable.type == ir::Scalar::String) continue;
    // An alias has handed its bounds on to the variable that it equals.
    const NodeId alias = program.sorted->aliases[v];
    if (alias && graph.variability(alias) > ir::Variability::Parameter) continue;
    // A parameter is checked before initialization, which its slip may well make fail.
    const bool given = variable.role <= Role::Parameter;
    const auto slotOf = [&](NodeId node) {
      if (!node || (graph.isConstant(node) && std::abs(graph.value(node)) >= kUnbounded)) return kNoSlot;
      return given ? layout.attribute(node) : layout.hoist(node);
    };
    const Attributes attributes{kNoSlot, slotOf(variable.nominal), slotOf(variable.min), slotOf(variable.max)};
    if (attributes.min == kNoSlot && attributes.max == kNoSlot) continue;
    const int slot = alias ? layout.hoist(alias) : program.slot(v);
    std::vector<Bound>& bounds = given ? program.parameterBounds : program.variableBounds;
    Bound* last = bounds.empty() ? nullptr : &bounds.back();
    if (last != nullptr && last->variable + last->count == v.index && last->slot + last->count == slot &&
        last->attributes == attributes &&
        program.system().variables[VariableId(last->variable)].source == variable.source) {
      ++last->count;
    } else {
      bounds.push_back({v.index, slot, 1, attributes});
    }
  }
}

namespace {

/// The sides of an equation that is differentiated, and of its derivatives but the last.
std::vector<NodeId> sidesOf(const structure::Differentiation& constraint) {
  std::vector<NodeId> sides = {constraint.original.left, constraint.original.right};
  for (const structure::Equation& derivative :
       std::span(constraint.derivatives).first(constraint.derivatives.size() - 1))
    sides.insert(sides.end(), {derivative.left, derivative.right});
  return sides;
}

std::vector<NodeId> varyingInConstraints(const SystemProgram& program) {
  std::vector<NodeId> sides;
  for (const structure::Differentiation& constraint : program.sorted->differentiations)
    std::ranges::copy(sidesOf(constraint), std::back_inserter(sides));
  std::vector<NodeId> nodes;
  symbolic::visit(program.graph(), sides, symbolic::kVarying, [&](NodeId id) {
    nodes.push_back(id);
    return true;
  });
  return nodes;
}

}  // namespace

void watchStepsOfStores(SystemProgram& program, const Demand& rates, Demand& monitor) {
  const symbolic::Graph& graph = program.graph();
  const std::vector<NodeId> nodes = varyingInConstraints(program);
  // An angle wraps round although nothing moves.
  if (std::ranges::any_of(nodes, [&](NodeId id) { return graph.op(id) == symbolic::Op::Atan2; })) return;
  program.storesJumpAtKinks = std::ranges::any_of(nodes, [&](NodeId id) { return stepsWithoutEvent(graph, id); });
  if (!program.storesJumpAtKinks) return;
  for (const structure::Differentiation& constraint : program.sorted->differentiations) {
    const std::vector<NodeId> sides = sidesOf(constraint);
    const auto isUnwatched = [&](NodeId id) { return stepsWithoutEvent(graph, id) && !rates.reaches(id); };
    if (std::ranges::none_of(symbolic::reachable(graph, sides), isUnwatched)) continue;
    for (const NodeId side : sides) monitor.need(side);
  }
}

void listDependentStores(SystemProgram& program) {
  const bool hasEvents = !program.crossings.empty() || !program.samples.empty() || !program.delays.empty() ||
                         !program.system().model->inlets.empty();
  if (!hasEvents && !program.storesJumpAtKinks) return;
  const structure::SortedSystem& sorted = *program.sorted;
  const symbolic::Graph& graph = program.graph();
  const auto switches = [&](NodeId id) {
    return graph.variability(id) == ir::Variability::Discrete || graph.op(id) == symbolic::Op::Delay;
  };
  const bool constraintsSwitch =
      program.storesJumpAtKinks || std::ranges::any_of(varyingInConstraints(program), switches) ||
      std::ranges::count(sorted.actions, flat::scalar::Action::Kind::Reinit, &flat::scalar::Action::kind) > 0;
  flat::scalar::ByVariable<bool> listed(program.system().variables.size());
  for (const structure::State& state : sorted.states) listed[state.variable] = true;
  for (const structure::Store& store : sorted.stores) {
    const std::optional<Reading> reading = program.reading(store.variable, store.derivative);
    const VariableId holder = reading && reading->varies ? program.variableAt(reading->slot) : VariableId();
    if (!holder || listed[holder]) continue;
    listed[holder] = true;
    if (constraintsSwitch || program.system().variables[holder].role == Role::Discrete)
      program.dependentStores.add(reading->slot);
  }
}

}  // namespace orrery::codegen
