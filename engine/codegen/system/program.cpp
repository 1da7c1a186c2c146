#include "codegen/system/program.h"

namespace orrery::codegen {

std::optional<Reading> SystemProgram::reading(VariableId variable, int derivative) const {
  using flat::scalar::Role;
  using symbolic::Op;
  // The usual case needs no node, of which a large grid would make one for each cell.
  if (derivative == 0 && !sorted->aliases[variable] && system().variables[variable].role == Role::Continuous &&
      system().variables[variable].type == ir::Scalar::Real) {
    return Reading{slot(variable), 1, true};
  }
  NodeId node = sorted->valueOf(variable, derivative);
  if (!node || graph().type(node) == ir::Scalar::String) return std::nullopt;
  if (graph().isConstant(node)) return Reading{-1, graph().value(node)};
  if (const int* constant = hoisted.find(node)) return Reading{*constant};
  double sign = 1;
  if (graph().op(node) == Op::Negate) {
    node = graph().operand(node, 0);
    sign = -1;
  }
  if (node == symbolic::Graph::kTime) return Reading{time, sign, true};
  const VariableId holder = system().variableOf(node);
  if (!holder) return std::nullopt;
  const Role role = system().variables[holder].role;
  return Reading{slot(holder), sign, role == Role::Discrete || role == Role::Continuous};
}

}  // namespace orrery::codegen
