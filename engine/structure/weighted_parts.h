#pragma once

#include "symbolic/graph.h"

namespace orrery::structure {

/// If a term is a sum, a difference or a constant multiple, calls `add` with each operand and its share of `weight`.
/// Gives whether it is one.
template <class Add>
bool addWeightedParts(const symbolic::Graph& graph, symbolic::NodeId term, double weight, const Add& add) {
  using symbolic::Op;
  const std::span<const symbolic::NodeId> parts = graph.operands(term);
  const Op op = graph.op(term);
  if (op == Op::Add || op == Op::Subtract) {
    add(parts[0], weight);
    add(parts[1], op == Op::Add ? weight : -weight);
  } else if (op == Op::Negate) {
    add(parts[0], -weight);
  } else if (op == Op::Multiply && graph.isConstant(parts[0])) {
    add(parts[1], weight * graph.value(parts[0]));
  } else if (op == Op::Divide && graph.isConstant(parts[1]) && parts[1] != symbolic::Graph::kZero) {
    add(parts[0], weight / graph.value(parts[1]));
  } else {
    return false;
  }
  return true;
}

}  // namespace orrery::structure
