#include "codegen/system/dependencies.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "symbolic/node_map.h"

namespace orrery::codegen {

using flat::scalar::variableOf;
using structure::Assignment;
using structure::Block;
using structure::FamilyAssignment;

using symbolic::Graph;
using symbolic::Op;

void forEachExpression(const Block& block, bool withDiscrete, FunctionRef<void(NodeId)> visit) {
  if (const auto* assignment = std::get_if<Assignment>(&block.work)) return visit(assignment->value);
  if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) return visit(family->value);
  const auto& loop = std::get<structure::Loop>(block.work);
  for (const Assignment& inner : loop.inner) visit(inner.value);
  for (const structure::Residual& residual : loop.residuals) visit(residual.value);
  if (!withDiscrete) return;
  for (const Assignment& discrete : loop.discrete) visit(discrete.value);
}

void forEachElement(const flat::scalar::Access& access, std::span<const int> sizes,
                    FunctionRef<void(VariableId)> visit) {
  if (std::ranges::find(sizes, 0) != sizes.end()) return;
  std::vector<int> counters(sizes.size());
  VariableId variable = access.first;
  while (true) {
    visit(variable);
    auto k = static_cast<int>(sizes.size()) - 1;
    for (; k >= 0 && ++counters[k] == sizes[k]; --k) {
      variable.index -= (sizes[k] - 1) * access.strides[k];
      counters[k] = 0;
    }
    if (k < 0) return;
    variable.index += access.strides[k];
  }
}

namespace {

/// Of a Variable or an Element.
flat::scalar::Access accessOf(const Graph& graph, NodeId symbol, std::span<const int> sizes) {
  if (graph.op(symbol) == Op::Variable) return {variableOf(graph, symbol), std::vector<int>(sizes.size())};
  return flat::scalar::access(graph, symbol, static_cast<int>(sizes.size()));
}

/// The Variables and Elements that evaluating the block reads between events.
std::vector<NodeId> symbolsRead(const Graph& graph, const Block& block) {
  std::vector<NodeId> symbols;
  symbolic::NodeTable seen(graph);
  std::vector<NodeId>& pending = seen.stack();
  forEachExpression(block, false, [&](NodeId root) { pending.push_back(root); });
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (!graph.holds(node, symbolic::kVarying) || !seen.insert(node)) continue;
    if (graph.op(node) == Op::Variable || graph.op(node) == Op::Element) symbols.push_back(node);
    for (const NodeId operand : evaluatedOperands(graph, node, true)) pending.push_back(operand);
  }
  return symbols;
}

/// A set of states for each variable, all in one pool.
class StateSets {
 public:
  explicit StateSets(std::size_t variables) : spans_(variables) {}

  void include(VariableId variable) {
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
  void assign(VariableId variable, std::pair<int, int> span) { spans_[variable] = span; }

 private:
  flat::scalar::ByVariable<std::pair<int, int>> spans_;
  std::vector<int> pool_;
  std::vector<int> gathered_;
};

}  // namespace

void forEachResult(const Graph& graph, const Block& block, FunctionRef<void(VariableId)> visit) {
  if (const auto* assignment = std::get_if<Assignment>(&block.work)) {
    visit(assignment->variable);
  } else if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) {
    forEachElement(accessOf(graph, family->target, family->sizes), family->sizes, visit);
  } else {
    const auto& loop = std::get<structure::Loop>(block.work);
    for (const VariableId unknown : loop.unknowns) visit(unknown);
    for (const Assignment& inner : loop.inner) visit(inner.variable);
    for (const Assignment& discrete : loop.discrete) visit(discrete.variable);
  }
}

std::span<const NodeId> evaluatedOperands(const Graph& graph, NodeId node, bool relationsHeld) {
  const Op op = graph.op(node);
  if (symbolic::isSymbol(op) || op == Op::Sample) return {};
  if (relationsHeld && graph.hasEvents(node)) return {};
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
  // Families share nodes but not domains, so each is walked afresh.
  std::optional<symbolic::NodeTable> seenInFamily;
  if (!sizes.empty()) seenInFamily.emplace(graph_);
  const auto reach = [&](NodeId node) {
    const bool isNew = std::exchange(nodes_[node.index], 1) == 0;
    if (seenInFamily ? seenInFamily->insert(node) : isNew) pending_.push_back(node);
  };
  if (expression) reach(expression);
  while (!pending_.empty()) {
    const NodeId node = pending_.back();
    pending_.pop_back();
    const Op op = graph_.op(node);
    if (op == Op::Variable) need(variableOf(graph_, node));
    if (op == Op::Element)
      forEachElement(accessOf(graph_, node, sizes), sizes, [&](VariableId variable) { need(variable); });
    if (op == Op::Pre) reach(graph_.operand(node, 0));
    for (const NodeId operand : evaluatedOperands(graph_, node, relationsHeld_)) reach(operand);
  }
}

std::vector<int> Demand::blocks(FunctionRef<bool(const Block&, bool)> take) {
  std::vector<int> taken;
  for (auto position = static_cast<int>(sorted_.simulation.size()) - 1; position >= 0; --position) {
    const Block& block = sorted_.simulation[position];
    bool needed = false;
    forEachResult(graph_, block, [&](VariableId variable) { needed = needed || needs(variable); });
    if (!take(block, needed)) continue;
    taken.push_back(position);
    const auto* family = std::get_if<FamilyAssignment>(&block.work);
    forEachExpression(block, !relationsHeld_, [&](NodeId root) {
      need(root, family != nullptr ? std::span<const int>(family->sizes) : std::span<const int>());
    });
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
    const std::vector<NodeId> symbols = symbolsRead(graph, block);
    if (const auto* family = std::get_if<FamilyAssignment>(&block.work)) {
      std::vector<std::vector<VariableId>> reads(symbols.size());
      for (std::size_t s = 0; s < symbols.size(); ++s) {
        forEachElement(accessOf(graph, symbols[s], family->sizes), family->sizes,
                       [&](VariableId variable) { reads[s].push_back(variable); });
      }
      std::size_t point = 0;
      forEachResult(graph, block, [&](VariableId variable) {
        for (const std::vector<VariableId>& read : reads) sets.include(read[point]);
        sets.assign(variable, sets.flush());
        ++point;
      });
    } else {
      for (const NodeId symbol : symbols) sets.include(variableOf(graph, symbol));
      const std::pair<int, int> all = sets.flush();
      forEachResult(graph, block, [&](VariableId variable) { sets.assign(variable, all); });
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
