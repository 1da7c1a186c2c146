#include "symbolic/walk.h"

#include <algorithm>
#include <utility>

namespace orrery::symbolic {
namespace {

/// Most walks are short, and would otherwise spend much of their time growing their stack.
constexpr std::size_t kUsualStack = 32;

}  // namespace

void visit(const Graph& graph, std::span<const NodeId> roots, const std::function<bool(NodeId)>& enter) {
  NodeMap<bool> seen;
  std::vector<NodeId> stack;
  stack.reserve(std::max(kUsualStack, roots.size()));
  stack.assign(roots.rbegin(), roots.rend());
  while (!stack.empty()) {
    const NodeId id = stack.back();
    stack.pop_back();
    if (!id || seen.contains(id)) continue;
    seen.set(id, true);
    if (!enter(id)) continue;
    const auto operands = graph.operands(id);
    for (std::size_t k = operands.size(); k-- > 0;) stack.push_back(operands[k]);
  }
}

std::vector<NodeId> reachable(const Graph& graph, std::span<const NodeId> roots) {
  std::vector<NodeId> found;
  visit(graph, roots, [&](NodeId id) {
    found.push_back(id);
    return !isSymbol(graph.op(id));
  });
  std::ranges::sort(found);
  return found;
}

std::vector<NodeId> symbols(const Graph& graph, NodeId root) {
  std::vector<NodeId> found;
  visit(graph, {&root, 1}, [&](NodeId id) {
    if (!isSymbol(graph.op(id))) return true;
    found.push_back(id);
    return false;
  });
  std::ranges::sort(found);
  return found;
}

bool contains(const Graph& graph, NodeId root, NodeId part) {
  bool found = false;
  visit(graph, {&root, 1}, [&](NodeId id) {
    found = found || id == part;
    return !found && id > part && !isSymbol(graph.op(id));
  });
  return found;
}

Rewriter::Rewriter(Graph& graph, Symbols symbols, Rule rule, Finish finish)
    : graph_(graph), symbols_(symbols), rule_(std::move(rule)), finish_(std::move(finish)) {}

NodeId Rewriter::operator()(NodeId root) {
  if (!root) return root;
  if (const NodeId* known = results_.find(root)) return *known;
  struct Visit {
    NodeId id;
    bool entered = false;
  };
  std::vector<Visit> stack;
  stack.reserve(kUsualStack);
  stack.push_back({root});
  std::vector<NodeId> operands;
  while (!stack.empty()) {
    const auto [id, entered] = stack.back();
    const bool atomic = symbols_ == Symbols::Atomic && isSymbol(graph_.op(id));
    if (entered) {
      NodeId rebuilt = id;
      if (!atomic) {
        operands.clear();
        operands.reserve(graph_.operands(id).size());
        for (const NodeId operand : graph_.operands(id)) operands.push_back(results_.at(operand));
        rebuilt = graph_.rebuild(id, operands);
      }
      results_.set(id, finish_ ? finish_(id, rebuilt) : rebuilt);
      stack.pop_back();
    } else if (results_.contains(id)) {
      stack.pop_back();
    } else if (const NodeId replacement = rule_ ? rule_(id) : NodeId()) {
      results_.set(id, replacement);
      stack.pop_back();
    } else {
      stack.back().entered = true;
      if (atomic) continue;
      for (const NodeId operand : graph_.operands(id)) {
        if (!results_.contains(operand)) stack.push_back({operand});
      }
    }
  }
  return results_.at(root);
}

NodeId substitute(Graph& graph, NodeId root, NodeId from, NodeId to) {
  Rewriter rewriter(graph, Rewriter::Symbols::Atomic, [from](NodeId id) { return id < from ? id : NodeId(); });
  rewriter.set(from, to);
  return rewriter(root);
}

NodeId withoutEvents(Graph& graph, NodeId root) {
  const auto finish = [&](NodeId original, NodeId rebuilt) {
    const Node node = graph[rebuilt];
    if (!node.events || !graph[original].events) return rebuilt;
    return graph.apply(node.op, node.operands[0], node.operandCount > 1 ? node.operands[1] : NodeId(), false);
  };
  return Rewriter(graph, Rewriter::Symbols::Atomic, {}, finish)(root);
}

}  // namespace orrery::symbolic
