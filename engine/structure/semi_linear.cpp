#include "structure/semi_linear.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "structure/aliases.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// `y = x*(if x >= 0 then forward else backward)`, where x has no minus sign.
struct SemiLinear {
  NodeId y;
  NodeId x;
  NodeId forward;
  NodeId backward;
};

std::optional<SemiLinear> match(Graph& graph, NodeId y, NodeId product) {
  if (graph.op(product) == Op::Negate) return match(graph, graph.negate(y), graph.operand(product, 0));
  for (int k = 0; k < 2 && graph.op(product) == Op::Multiply; ++k) {
    const NodeId x = graph.operand(product, k);
    const NodeId choice = graph.operand(product, 1 - k);
    if (graph.op(x) != Op::Variable || graph.op(choice) != Op::If) continue;
    const std::span<const NodeId> parts = graph.operands(choice);
    const bool comparesWithZero =
        symbolic::isRelation(graph.op(parts[0])) && std::ranges::count(graph.operands(parts[0]), Graph::kZero) == 1;
    if (!comparesWithZero || graph[parts[0]].events) continue;
    const NodeId above = symbolic::substitute(graph, parts[0], x, Graph::kOne);
    const NodeId below = symbolic::substitute(graph, parts[0], x, graph.constant(-1));
    const bool ofX = std::ranges::any_of(graph.operands(parts[0]),
                                         [&](NodeId side) { return side == x || side == graph.negate(x); });
    if (ofX && above != below)
      return SemiLinear{y, x, parts[above == Graph::kTrue ? 1 : 2], parts[above == Graph::kTrue ? 2 : 1]};
  }
  return std::nullopt;
}

std::optional<SemiLinear> match(Graph& graph, const Equation& equation) {
  if (equation.assigns || equation.tick) return std::nullopt;
  const std::optional<SemiLinear> form = match(graph, equation.left, equation.right);
  return form ? form : match(graph, equation.right, equation.left);
}

using Links = std::vector<std::pair<Equation*, SemiLinear>>;

void passUpstreamValue(Graph& graph, Links& links) {
  const auto findLink = [&](NodeId SemiLinear::*end, NodeId value) {
    return std::ranges::find_if(links, [&](const auto& link) { return link.second.*end == value; });
  };
  auto link = std::ranges::find_if(
      links, [&](const auto& each) { return findLink(&SemiLinear::backward, each.second.forward) == links.end(); });
  Links chain;
  while (link != links.end()) {
    chain.push_back(*link);
    links.erase(link);
    link = findLink(&SemiLinear::forward, chain.back().second.backward);
  }
  if (chain.size() < 2) return;
  const SemiLinear first = chain.front().second;
  const NodeId flows = graph.apply(Op::GreaterEqual, first.x, Graph::kZero);
  const NodeId upstream = graph.ifElse(flows, first.forward, chain.back().second.backward);
  for (const auto& [equation, form] : chain) {
    const bool isFirst = equation == chain.front().first;
    equation->left = isFirst ? first.y : form.forward;
    equation->right = isFirst ? graph.multiply(first.x, upstream) : upstream;
  }
}

}  // namespace

void eliminateAliasesAroundSemiLinear(Analysis& analysis) {
  Graph& graph = analysis.graph;
  Equations& equations = analysis.model.equations;
  for (Equation& equation : equations) {
    if (const std::optional<SemiLinear> form = match(graph, equation))
      equation.slopeGap = graph.subtract(form->forward, form->backward);
  }
  eliminateAliases(analysis);
  std::map<std::pair<NodeId, NodeId>, Links> groups;
  for (Equation& equation : equations) {
    const NodeId gap = std::exchange(equation.slopeGap, {});
    if (gap && equation.left == equation.right) {
      equation.left = gap;
      equation.right = Graph::kZero;
    } else if (const std::optional<SemiLinear> form = gap ? match(graph, equation) : std::nullopt) {
      groups[{form->y, form->x}].emplace_back(&equation, *form);
    }
  }
  for (auto& [flows, links] : groups) passUpstreamValue(graph, links);
}

}  // namespace orrery::structure
