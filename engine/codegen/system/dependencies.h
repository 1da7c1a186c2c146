#pragma once

#include <span>
#include <vector>

#include "base/function_ref.h"
#include "structure/sorted_system.h"
#include "vm/system.h"

namespace orrery::codegen {

using flat::scalar::VariableId;
using symbolic::NodeId;

/// What a block evaluates. Between events, a loop's discrete part is left out.
void forEachExpression(const structure::Block& block, bool withDiscrete, FunctionRef<void(NodeId)> visit);

/// The variable that an Element stands for at each point of a family, the last counter running fastest.
void forEachElement(const flat::scalar::Access& access, std::span<const int> sizes,
                    FunctionRef<void(VariableId)> visit);

void forEachResult(const symbolic::Graph& graph, const structure::Block& block, FunctionRef<void(VariableId)> visit);

/// The operands that are evaluated along with a node. Those of a held relation are not, nor is a delay's input.
std::span<const NodeId> evaluatedOperands(const symbolic::Graph& graph, NodeId node, bool relationsHeld);

/// Finds the blocks of the simulation that some values need, in one sweep from the last block to the first.
class Demand {
 public:
  Demand(const structure::SortedSystem& sorted, bool relationsHeld);

  void need(VariableId variable) { variables_[variable] = 1; }
  /// `sizes` are those of the family that the expression belongs to.
  void need(NodeId expression, std::span<const int> sizes = {});

  /// The positions of the blocks, ascending. `take` is told whether a block's results are needed, and decides.
  std::vector<int> blocks(FunctionRef<bool(const structure::Block&, bool needed)> take);

  bool needs(VariableId variable) const { return variables_[variable] != 0; }
  bool reaches(NodeId node) const { return nodes_[node.index] != 0; }

 private:
  const structure::SortedSystem& sorted_;
  const symbolic::Graph& graph_;
  bool relationsHeld_;
  flat::scalar::ByVariable<char> variables_;
  std::vector<char> nodes_;
  std::vector<NodeId> pending_;
};

/// For each state, the states that its derivative depends on, itself included, as compressed rows.
vm::Sparsity derivativeSparsity(const structure::SortedSystem& sorted, std::span<const int> blocks);

}  // namespace orrery::codegen
