#include "symbolic/steps.h"

#include "symbolic/walk.h"

namespace orrery::symbolic {

bool stepsWithoutEvent(const Graph& graph, NodeId id) {
  const Op op = graph.op(id);
  if (graph.variability(id) != Variability::Continuous) return false;
  if (op == Op::If) return graph.variability(graph.operand(id, 0)) == Variability::Continuous;
  return op == Op::Sign || isRounding(op) || (op == Op::Call && graph.callee(id).function->derivatives.empty());
}

bool mayStep(const Graph& graph, NodeId root) {
  bool found = false;
  visit(graph, {&root, 1}, [&](NodeId id) {
    const bool isDiscrete = graph.variability(id) == Variability::Discrete && graph.op(id) != Op::Iterator;
    found = found || isDiscrete || stepsWithoutEvent(graph, id);
    return !found && graph.variability(id) == Variability::Continuous && !isSymbol(graph.op(id));
  });
  return found;
}

bool hasDomain(const Graph& graph, std::span<const NodeId> roots) {
  const auto varies = [&](NodeId id) { return graph.variability(id) > Variability::Parameter; };
  bool found = false;
  visit(graph, roots, [&](NodeId id) {
    const Op op = graph.op(id);
    if (!varies(id)) return false;
    found = found || (op == Op::Divide && varies(graph.operand(id, 1))) ||
            (op == Op::Power && graph.type(graph.operand(id, 1)) != Scalar::Integer) || op == Op::Sqrt ||
            op == Op::Asin || op == Op::Acos || op == Op::Log || op == Op::Log10 || op == Op::Call;
    return true;
  });
  return found;
}

}  // namespace orrery::symbolic
