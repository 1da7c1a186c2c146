#include "codegen/system/inventory.h"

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

void listDifferentiated(SystemProgram& program) {
  if (program.crossings.empty() && program.samples.empty()) return;
  const symbolic::Graph& graph = program.graph();
  std::vector<bool> mayJump(program.system().variables.size());
  for (const structure::ClockPartition& clock : program.sorted->clocks) {
    for (const int variable : clock.variables) mayJump[variable] = true;
  }
  for (const structure::State& state : program.sorted->states) mayJump[state.variable] = true;
  std::vector<NodeId> sides;
  for (const flat::scalar::Equation& equation : program.system().equations)
    sides.insert(sides.end(), {equation.left, equation.right});
  symbolic::visit(graph, sides, [&](NodeId id) {
    if (graph.op(id) == symbolic::Op::Der && graph.op(graph.operand(id, 0)) == symbolic::Op::Variable) {
      const int variable = graph[graph.operand(id, 0)].index;
      const std::optional<Reading> reading = program.reading(variable, 0);
      const int holder = reading ? reading->slot - program.variables : -1;
      if (holder >= 0 && holder < std::ssize(mayJump) && !mayJump[holder])
        program.differentiated.push_back({variable, *reading});
    }
    return graph.variability(id) > ir::Variability::Parameter;
  });
}

}  // namespace orrery::codegen
