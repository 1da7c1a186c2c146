#include "flat/scalar/vanishing.h"

#include <algorithm>
#include <map>

#include "flat/scalar/expander.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;
using symbolic::Rewriter;

/// A derivative, or the difference of two.
bool isRate(const Graph& graph, NodeId id) {
  const auto isDer = [&](NodeId part) { return graph.op(part) == Op::Der; };
  return isDer(id) || (graph.op(id) == Op::Subtract && std::ranges::any_of(graph.operands(id), isDer));
}

/// Executes the call with everything inlined, and returns those of its outputs that come out as zero.
std::vector<NodeId> vanishingOutputs(System& system, NodeId call, std::vector<NodeId> outputs) {
  Graph& graph = *system.graph;
  const std::size_t assumptions = system.assumptions.size();
  std::vector<Action> ignored;
  Expander trial(system);
  trial.inlining = Expander::Inlining::Everything;
  trial.scope.actions = &ignored;
  const auto values = trial.inlined(call);
  Rewriter withZeros(graph, Rewriter::Symbols::Atomic, [&](NodeId id) {
    if (graph.variability(id) > ir::Variability::Parameter) return NodeId();
    return graph.type(id) == ir::Scalar::Real && trial.presentValue(id) == 0 ? trial.settle(id) : id;
  });
  std::erase_if(outputs, [&](NodeId output) {
    const symbolic::Node node = graph[output];
    return !values || node.element >= std::ssize((*values)[node.index].items) ||
           withZeros((*values)[node.index].items[node.element]) != Graph::kZero;
  });
  if (outputs.empty()) system.assumptions.resize(assumptions);
  return outputs;
}

}  // namespace

void dropVanishingRates(System& system) {
  Graph& graph = *system.graph;
  symbolic::NodeMap<NodeId> definitions(graph);
  for (const Equation& equation : system.written->equations) {
    if (graph.op(equation.right) == Op::Output) definitions.set(equation.left, equation.right);
  }
  const auto computed = [&](NodeId factor) { return definitions.contains(factor) ? definitions.at(factor) : factor; };

  std::vector<std::pair<NodeId, NodeId>> products;  // Each with the Output that is its coefficient.
  std::map<NodeId, std::vector<NodeId>> outputsByCall;
  for (NodeId id(0); id.index < graph.size(); ++id.index) {
    if (!graph.holds(id, symbolic::kDerivatives)) continue;
    for (int side = 0; side < 2 && graph.op(id) == Op::Multiply; ++side) {
      if (!isRate(graph, graph.operand(id, side))) continue;
      const NodeId output = computed(graph.operand(id, 1 - side));
      if (graph.op(output) != Op::Output) continue;
      products.emplace_back(id, output);
      outputsByCall[graph.operand(output, 0)].push_back(output);
    }
  }
  std::vector<NodeId> zeros;
  for (const auto& [call, outputs] : outputsByCall) {
    for (const NodeId output : vanishingOutputs(system, call, outputs)) zeros.push_back(output);
  }
  if (zeros.empty()) return;

  std::ranges::sort(zeros);
  Rewriter rewrite(graph);
  for (const auto& [product, output] : products) {
    if (std::ranges::binary_search(zeros, output)) rewrite.set(product, Graph::kZero);
  }
  for (Equation& equation : system.written->equations) {
    equation.left = rewrite(equation.left);
    equation.right = rewrite(equation.right);
  }
}

}  // namespace orrery::flat::scalar
