#include "symbolic/walk.h"

#include <algorithm>
#include <utility>

namespace orrery::symbolic {
namespace {

/// Most walks are short, and would otherwise spend much of their time growing their stack.
constexpr std::size_t kUsualStack = 32;

/// Whether a table with a place for every node of the graph is cheaper than hashing so many.
bool coversMuch(const Graph& graph, std::size_t count) {
  constexpr std::size_t kPlacesForOneHash = 256;
  return count * kPlacesForOneHash > static_cast<std::size_t>(graph.size());
}

}  // namespace

void visit(const Graph& graph, std::span<const NodeId> roots, const std::function<bool(NodeId)>& enter) {
  NodeMap<bool> seenFirst;
  std::vector<bool> seen;
  std::vector<NodeId> stack;
  stack.reserve(std::max(kUsualStack, roots.size()));
  stack.assign(roots.rbegin(), roots.rend());
  while (!stack.empty()) {
    const NodeId id = stack.back();
    stack.pop_back();
    if (!id) continue;
    if (seen.empty() && !coversMuch(graph, seenFirst.size() + roots.size())) {
      if (std::exchange(seenFirst[id], true)) continue;
    } else {
      if (id.index >= std::ssize(seen)) seen.resize(graph.size());
      if (seen[id.index] || seenFirst.contains(id)) continue;
      seen[id.index] = true;
    }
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

NodeId Rewriter::resultOf(NodeId id) const {
  if (id.index < std::ssize(results_) && results_[id.index]) return results_[id.index];
  const NodeId* known = firstResults_.find(id);
  return known != nullptr ? *known : NodeId();
}

void Rewriter::set(NodeId from, NodeId to) {
  if (results_.empty() && !coversMuch(graph_, firstResults_.size())) return firstResults_.set(from, to);
  if (from.index >= std::ssize(results_)) results_.resize(graph_.size());
  results_[from.index] = to;
}

NodeId Rewriter::operator()(NodeId root) {
  if (!root) return root;
  if (const NodeId known = resultOf(root)) return known;
  const std::size_t bottom = stack_.size();
  stack_.reserve(kUsualStack);
  stack_.push_back({root});
  std::vector<NodeId> operands;
  while (stack_.size() > bottom) {
    const auto [id, entered] = stack_.back();
    stack_.pop_back();
    if (!entered) {
      if (resultOf(id)) continue;
      if (const NodeId replacement = rule_ ? rule_(id) : NodeId()) {
        set(id, replacement);
        continue;
      }
    }
    const std::span<const NodeId> old =
        symbols_ == Symbols::Atomic && isSymbol(graph_.op(id)) ? std::span<const NodeId>() : graph_.operands(id);
    if (!entered && !old.empty()) {
      stack_.push_back({id, true});
      for (const NodeId operand : old) {
        if (!resultOf(operand)) stack_.push_back({operand});
      }
      continue;
    }
    NodeId rebuilt = id;
    if (std::ranges::any_of(old, [&](NodeId operand) { return resultOf(operand) != operand; })) {
      operands.assign(old.begin(), old.end());
      for (NodeId& operand : operands) operand = resultOf(operand);
      rebuilt = graph_.rebuild(id, operands);
    }
    set(id, finish_ ? finish_(id, rebuilt) : rebuilt);
  }
  return resultOf(root);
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
