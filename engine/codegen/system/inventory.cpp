#include "codegen/system/inventory.h"

#include <algorithm>
#include <cmath>

#include "symbolic/walk.h"

namespace orrery::codegen {

using flat::scalar::Role;

void listBounds(SystemProgram& program, Layout& layout) {
  constexpr double kUnbounded = 1e60;  // The standard library's `inf`.
  const symbolic::Graph& graph = program.graph();
  for (int v = -1; const flat::scalar::Variable& variable : program.system().variables) {
    ++v;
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
    if (last != nullptr && last->variable + last->count == v && last->slot + last->count == slot &&
        last->attributes == attributes && program.system().variables[last->variable].source == variable.source) {
      ++last->count;
    } else {
      bounds.push_back({v, slot, 1, attributes});
    }
  }
}

void listDependentStores(SystemProgram& program) {
  if (program.crossings.empty() && program.samples.empty() && program.delays.empty()) return;
  const structure::SortedSystem& sorted = *program.sorted;
  const symbolic::Graph& graph = program.graph();
  std::vector<NodeId> constraints;
  for (const structure::Differentiation& each : sorted.differentiations) {
    constraints.insert(constraints.end(), {each.original.left, each.original.right});
    for (const structure::Equation& derivative : std::span(each.derivatives).first(each.derivatives.size() - 1))
      constraints.insert(constraints.end(), {derivative.left, derivative.right});
  }
  bool constraintsSwitch =
      std::ranges::count(sorted.actions, flat::scalar::Action::Kind::Reinit, &flat::scalar::Action::kind) > 0;
  symbolic::visit(graph, constraints, [&](NodeId id) {
    constraintsSwitch =
        constraintsSwitch || graph.variability(id) == ir::Variability::Discrete || graph.op(id) == symbolic::Op::Delay;
    return graph.variability(id) > ir::Variability::Parameter;
  });
  std::vector<bool> listed(program.system().variables.size());
  for (const structure::State& state : sorted.states) listed[state.variable] = true;
  for (const structure::Store& store : sorted.stores) {
    const std::optional<Reading> reading = program.reading(store.variable, store.derivative);
    const int holder = reading && reading->varies ? reading->slot - program.variables : -1;
    if (holder < 0 || listed[holder]) continue;
    listed[holder] = true;
    if (constraintsSwitch || program.system().variables[holder].role == Role::Discrete)
      program.dependentStores.add(reading->slot);
  }
}

}  // namespace orrery::codegen
