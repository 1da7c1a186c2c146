#include "codegen/system/dependencies.h"

#include <algorithm>

#include "symbolic/node_map.h"

namespace orrery::codegen {

using structure::Assignment;
using structure::Block;
using structure::FamilyAssignment;

using symbolic::Graph;
using symbolic::Op;

std::vector<NodeId> expressions(const Block& block, bool withDiscrete) {
  if (const auto* assignment = std::get_if<Assignment>(&block.work)) return {assignment->value};
  if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) return {family->value};
  const auto& loop = std::get<structure::Loop>(block.work);
  std::vector<NodeId> roots;
  for (const Assignment& inner : loop.inner) roots.push_back(inner.value);
  for (const structure::Residual& residual : loop.residuals) roots.push_back(residual.value);
  if (withDiscrete) {
    for (const Assignment& discrete : loop.discrete) roots.push_back(discrete.value);
  }
  return roots;
}

void forEachElement(const flat::scalar::Access& access, std::span<const int> sizes,
                    const std::function<void(int)>& visit) {
  if (std::ranges::find(sizes, 0) != sizes.end()) return;
  std::vector<int> counters(sizes.size());
  int variable = access.first;
  while (true) {
    visit(variable);
    auto k = static_cast<int>(sizes.size()) - 1;
    for (; k >= 0 && ++counters[k] == sizes[k]; --k) {
      variable -= (sizes[k] - 1) * access.strides[k];
      counters[k] = 0;
    }
    if (k < 0) return;
    variable += access.strides[k];
  }
}

namespace {

/// Of a Variable or an Element.
flat::scalar::Access accessOf(const Graph& graph, NodeId symbol, std::span<const int> sizes) {
  if (graph.op(symbol) == Op::Variable) return {graph[symbol].index, std::vector<int>(sizes.size())};
  return flat::scalar::access(graph, symbol, static_cast<int>(sizes.size()));
}

/// The Variables and Elements that evaluating the expressions reads between events.
std::vector<NodeId> symbolsRead(const Graph& graph, std::vector<NodeId> pending) {
  std::vector<NodeId> symbols;
  symbolic::NodeMap<char> seen;
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (seen.contains(node)) continue;
    seen.set(node, 1);
    if (graph.op(node) == Op::Variable || graph.op(node) == Op::Element) symbols.push_back(node);
    for (const NodeId operand : evaluatedOperands(graph, node, true)) pending.push_back(operand);
  }
  return symbols;
}

/// A set of states for each variable, all in one pool.
class StateSets {
 public:
  explicit StateSets(std::size_t variables) : spans_(variables) {}

  void include(int variable) {
    const auto [first, count] = spans_[variable];
    gathered_.insert(gathered_.end(), pool_.begin() + first, pool_.begin() + first + count);
  }
  void includeState(int state) { gathered_.push_back(state); }

  /// Appends all that was included since the last call, and gives where it is.
  std::pair<int, int> flush(std::vector<int>& into) {
    std::ranges::sort(gathered_);
    const auto first = static_cast<int>(into.size());
    std::ranges::unique_copy(gathered_, std::back_inserter(into));
    gathered_.clear();
    return {first, static_cast<int>(into.size()) - first};
  }
  std::pair<int, int> flush() { return flush(pool_); }
  void assign(int variable, std::pair<int, int> span) { spans_[variable] = span; }

 private:
  std::vector<std::pair<int, int>> spans_;
  std::vector<int> pool_;
  std::vector<int> gathered_;
};

}  // namespace

void forEachResult(const Graph& graph, const Block& block, const std::function<void(int)>& visit) {
  if (const auto* assignment = std::get_if<Assignment>(&block.work)) {
    visit(assignment->variable);
  } else if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) {
    forEachElement(accessOf(graph, family->target, family->sizes), family->sizes, visit);
  } else {
    const auto& loop = std::get<structure::Loop>(block.work);
    for (const int unknown : loop.unknowns) visit(unknown);
    for (const Assignment& inner : loop.inner) visit(inner.variable);
    for (const Assignment& discrete : loop.discrete) visit(discrete.variable);
  }
}

std::span<const NodeId> evaluatedOperands(const Graph& graph, NodeId node, bool relationsHeld) {
  const Op op = graph.op(node);
  if (symbolic::isSymbol(op) || op == Op::Sample) return {};
  if (relationsHeld && graph[node].events) return {};
  if (op == Op::Delay) return graph.operands(node).subspan(1, 1);
  if (op == Op::SpatialDistribution) return graph.operands(node).subspan(2, 1);
  return graph.operands(node);
}

Demand::Demand(const structure::SortedSystem& sorted, bool relationsHeld)
    : sorted_(sorted),
      graph_(*sorted.system->graph),
      relationsHeld_(relationsHeld),
      variables_(sorted.system->variables.size()),
      nodes_(graph_.size()) {}

void Demand::need(NodeId expression, std::span<const int> sizes) {
  std::vector<NodeId> pending = {expression};
  // Families share nodes but not domains, so each is walked afresh.
  symbolic::NodeMap<char> seenInFamily;
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (!node || (sizes.empty() ? nodes_[node.index] : seenInFamily.contains(node))) continue;
    nodes_[node.index] = true;
    if (!sizes.empty()) seenInFamily.set(node, 1);
    if (graph_.op(node) == Op::Variable) need(graph_[node].index);
    if (graph_.op(node) == Op::Element) {
      forEachElement(accessOf(graph_, node, sizes), sizes, [&](int variable) { need(variable); });
    }
    if (graph_.op(node) == Op::Pre) pending.push_back(graph_.operand(node, 0));
    for (const NodeId operand : evaluatedOperands(graph_, node, relationsHeld_)) pending.push_back(operand);
  }
}

std::vector<int> Demand::blocks(const std::function<bool(const Block&, bool)>& take) {
  std::vector<int> taken;
  for (auto position = static_cast<int>(sorted_.simulation.size()) - 1; position >= 0; --position) {
    const Block& block = sorted_.simulation[position];
    bool needed = false;
    forEachResult(graph_, block, [&](int variable) { needed = needed || variables_[variable]; });
    if (!take(block, needed)) continue;
    taken.push_back(position);
    const auto* family = std::get_if<FamilyAssignment>(&block.work);
    for (const NodeId root : expressions(block, !relationsHeld_)) {
      need(root, family != nullptr ? std::span<const int>(family->sizes) : std::span<const int>());
    }
  }
  std::ranges::reverse(taken);
  return taken;
}

vm::Sparsity derivativeSparsity(const structure::SortedSystem& sorted, std::span<const int> blocks) {
  const Graph& graph = *sorted.system->graph;
  StateSets sets(sorted.system->variables.size());
  for (std::size_t k = 0; k < sorted.states.size(); ++k) {
    sets.includeState(static_cast<int>(k));
    sets.assign(sorted.states[k].variable, sets.flush());
  }
  for (const int position : blocks) {
    const Block& block = sorted.simulation[position];
    const std::vector<NodeId> symbols = symbolsRead(graph, expressions(block, false));
    if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) {
      std::vector<std::vector<int>> reads(symbols.size());
      for (std::size_t s = 0; s < symbols.size(); ++s) {
        forEachElement(accessOf(graph, symbols[s], family->sizes), family->sizes,
                       [&](int variable) { reads[s].push_back(variable); });
      }
      std::size_t point = 0;
      forEachResult(graph, block, [&](int variable) {
        for (const std::vector<int>& read : reads) sets.include(read[point]);
        sets.assign(variable, sets.flush());
        ++point;
      });
    } else {
      for (const NodeId symbol : symbols) sets.include(graph[symbol].index);
      const std::pair<int, int> all = sets.flush();
      forEachResult(graph, block, [&](int variable) { sets.assign(variable, all); });
    }
  }
  vm::Sparsity pattern = {{0}, {}};
  for (std::size_t k = 0; k < sorted.states.size(); ++k) {
    sets.includeState(static_cast<int>(k));
    sets.include(sorted.states[k].derivative);
    sets.flush(pattern.columns);
    pattern.rowStarts.push_back(static_cast<int>(pattern.columns.size()));
  }
  return pattern;
}

}  // namespace orrery::codegen
