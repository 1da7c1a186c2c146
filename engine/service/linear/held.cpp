#include "service/linear/held.h"

#include <algorithm>

#include "symbolic/walk.h"

namespace orrery::service::linear {
namespace {

using structure::ByVariable;
using structure::VariableId;
using symbolic::NodeId;

/// Which variables are computed from which. A variable and its derivatives are one vertex, as is an array in a loop.
class Dependencies {
 public:
  explicit Dependencies(const structure::SortedSystem& sorted)
      : sorted_(sorted),
        system_(*sorted.system),
        primitives_(sorted.primitives()),
        users_(primitives_.size()),
        sources_(primitives_.size()),
        delayed_(primitives_.size()),
        clocked_(primitives_.size()) {
    for (const VariableId index : sorted.aliases.ids()) {
      if (sorted.aliases[index]) link({index}, {sorted.aliases[index]}, false);
    }
    for (const VariableId index : system_.parameters) link({index}, {system_.variables[index].binding}, false);
    for (const structure::Block& block : sorted.simulation) add(block);
  }

  Held between(std::span<const VariableId> inputs, std::span<const VariableId> outputs) const {
    const ByVariable<bool> driven = reached(inputs, users_);
    const ByVariable<bool> seen = reached(outputs, sources_);
    Held held;
    for (const VariableId index : driven.ids()) {
      const flat::scalar::Variable& variable = system_.variables[index];
      if (!driven[index] || !seen[index] || variable.source < 0) continue;
      if (delayed_[index]) {
        held.delayed.push_back(system_.name(index));
      } else if (clocked_[index] || (variable.role == flat::scalar::Role::Discrete && !sorted_.aliases[index])) {
        held.discrete.push_back(system_.name(index));
      }
    }
    return held;
  }

 private:
  using Edges = ByVariable<std::vector<VariableId>>;

  VariableId vertexOf(VariableId index) const {
    while (primitives_[index]) index = primitives_[index];
    const flat::scalar::Variable& variable = system_.variables[index];
    return variable.inFamily && variable.source >= 0 ? system_.firstElement[variable.source] : index;
  }

  void add(const structure::Block& block) {
    const auto assign = [&](const structure::Assignment& each) {
      link({each.variable}, {each.value}, static_cast<bool>(block.tick));
    };
    if (const auto* assignment = block.assignment()) {
      assign(*assignment);
    } else if (const auto* family = block.family()) {
      link({VariableId((*system_.graph)[family->target].index)}, {family->value}, false);
    } else {
      const auto& loop = *block.loop();
      std::ranges::for_each(loop.inner, assign);
      std::ranges::for_each(loop.discrete, assign);
      std::vector<NodeId> residuals;
      residuals.reserve(loop.residuals.size());
      for (const structure::Residual& residual : loop.residuals) residuals.push_back(residual.value);
      link(loop.unknowns, residuals, static_cast<bool>(block.tick));
    }
  }

  void link(const std::vector<VariableId>& targets, const std::vector<NodeId>& values, bool clocked) {
    const symbolic::Graph& graph = *system_.graph;
    for (const VariableId target : targets) clocked_[vertexOf(target)] = clocked;
    symbolic::visit(graph, values, [&](NodeId id) {
      const symbolic::Op op = graph.op(id);
      for (const VariableId target : targets) {
        if (op == symbolic::Op::Delay || op == symbolic::Op::SpatialDistribution) delayed_[vertexOf(target)] = true;
        if (op != symbolic::Op::Variable && op != symbolic::Op::Element) continue;
        users_[vertexOf(VariableId(graph[id].index))].push_back(vertexOf(target));
        sources_[vertexOf(target)].push_back(vertexOf(VariableId(graph[id].index)));
      }
      return true;
    });
  }

  /// From these variables and from the states.
  ByVariable<bool> reached(std::span<const VariableId> variables, const Edges& edges) const {
    std::vector<VariableId> pending;
    for (const VariableId index : variables) pending.push_back(vertexOf(index));
    for (const structure::State& state : sorted_.states) pending.push_back(vertexOf(state.variable));
    ByVariable<bool> marks(edges.size());
    while (!pending.empty()) {
      const VariableId vertex = pending.back();
      pending.pop_back();
      if (marks[vertex]) continue;
      marks[vertex] = true;
      pending.insert(pending.end(), edges[vertex].begin(), edges[vertex].end());
    }
    return marks;
  }

  const structure::SortedSystem& sorted_;
  const flat::scalar::System& system_;
  ByVariable<VariableId> primitives_;
  Edges users_;
  Edges sources_;
  ByVariable<bool> delayed_;
  ByVariable<bool> clocked_;
};

}  // namespace

Held heldBetween(const structure::SortedSystem& sorted, std::span<const VariableId> inputs,
                 std::span<const VariableId> outputs) {
  return Dependencies(sorted).between(inputs, outputs);
}

}  // namespace orrery::service::linear
