#include "symbolic/walk.h"

#include <algorithm>
#include <utility>

namespace orrery::symbolic {
namespace {

/// Most walks are short, and would otherwise spend much of their time growing their stack.
constexpr std::size_t kUsualStack = 32;

}  // namespace

void visit(const Graph& graph, std::span<const NodeId> roots, Contents only, FunctionRef<bool(NodeId)> enter) {
  NodeTable seen(graph);
  std::vector<NodeId>& stack = seen.stack();
  for (const NodeId root : roots) {
    if (root && graph.holds(root, only)) stack.push_back(root);
    while (!stack.empty()) {
      const NodeId id = stack.back();
      stack.pop_back();
      if (!seen.insert(id) || !enter(id)) continue;
      const auto operands = graph.operands(id);
      for (std::size_t k = operands.size(); k-- > 0;) {
        if (graph.holds(operands[k], only)) stack.push_back(operands[k]);
      }
    }
  }
}

std::vector<NodeId> reachable(const Graph& graph, std::span<const NodeId> roots, Contents only) {
  std::vector<NodeId> found;
  visit(graph, roots, only, [&](NodeId id) {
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
    : Rewriter(graph, kAnything, symbols, std::move(rule), std::move(finish)) {}

Rewriter::Rewriter(Graph& graph, Contents only, Symbols symbols, Rule rule, Finish finish)
    : graph_(graph),
      only_(only),
      symbols_(symbols),
      rule_(std::move(rule)),
      finish_(std::move(finish)),
      results_(graph) {}

NodeId Rewriter::rewrite(NodeId root) {
  const std::size_t bottom = stack_.size();
  if (stack_.capacity() == 0) stack_.reserve(kUsualStack);
  stack_.push_back({root});
  while (stack_.size() > bottom) {
    const auto [id, entered] = stack_.back();
    stack_.pop_back();
    if (!entered) {
      if (results_.contains(id)) continue;
      if (const NodeId replacement = rule_ ? rule_(id) : NodeId()) {
        set(id, replacement);
        continue;
      }
    }
    const bool isAtom = graph_.operands(id).empty() || (symbols_ == Symbols::Atomic && isSymbol(graph_.op(id)));
    if (entered || isAtom) {
      const NodeId rebuilt = isAtom ? id : rebuild(id);
      set(id, finish_ ? finish_(id, rebuilt) : rebuilt);
      continue;
    }
    stack_.push_back({id, true});
    for (const NodeId operand : graph_.operands(id)) {
      if (!resultOf(operand)) stack_.push_back({operand});
    }
  }
  return resultOf(root);
}

NodeId Rewriter::rebuild(NodeId id) {
  std::vector<NodeId>& operands = results_.stack();
  operands.clear();
  bool changed = false;
  for (const NodeId operand : graph_.operands(id)) {
    operands.push_back(resultOf(operand));
    changed = changed || operands.back() != operand;
  }
  return changed ? graph_.rebuild(id, operands) : id;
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
