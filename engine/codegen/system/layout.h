#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "codegen/system/program.h"
#include "codegen/system/traits.h"

namespace orrery::codegen {

/// Gives slots to all that has to last from one routine to the next.
class Layout {
 public:
  /// Places the variables, and the pre values, samples, delays and transports that the simulation has.
  Layout(SystemProgram& program, const Classification& classification);

  int pre(VariableId variable) const { return pre_.at(variable); }
  /// The variables that have a pre value, ascending.
  const std::vector<VariableId>& preVariables() const { return preVariables_; }
  /// The position of a Sample, Delay or SpatialDistribution in the program's list of its kind.
  int position(NodeId node) const { return positions_.at(node); }
  Crossing::Kind crossingKind(NodeId node) const;
  Crossing crossing(NodeId node);
  /// The slot where `SystemProgram::constants` leaves an expression of parameters.
  int hoist(NodeId node);
  const std::vector<NodeId>& hoistedNodes() const { return hoistedNodes_; }
  /// The slot where `SystemProgram::starts` leaves an attribute; none for no node.
  int attribute(NodeId node);
  const std::vector<NodeId>& attributeNodes() const { return attributeNodes_; }

  struct Output {
    int slot = 0;
    int count = 0;  ///< Up to the last element that anything reads.
  };
  /// One for each output of a Call.
  const std::vector<Output>& outputs(NodeId call);

  /// The slots for nodes in a row, in which the constants are in place already.
  int array(std::span<const NodeId> elements);
  /// The same for parameters and constants, which `SystemProgram::constants` puts in place.
  int table(std::span<const NodeId> elements);
  /// The first slot of each, by its elements.
  const std::map<std::vector<NodeId>, int>& tables() const { return tables_; }
  /// The value of a Constant or String.
  double literal(NodeId node);
  void preset(int slot, double value);

 private:
  void place(NodeId node);
  void placePre();

  SystemProgram& program_;
  const symbolic::Graph& graph_;
  const Classification& classification_;
  HashMap<VariableId, int> pre_;
  std::vector<VariableId> preVariables_;
  HashMap<NodeId, int> positions_;
  std::vector<NodeId> hoistedNodes_;
  HashMap<NodeId, int> attributeSlots_;
  std::vector<NodeId> attributeNodes_;
  std::unordered_map<NodeId, std::vector<Output>> outputs_;
  std::unordered_map<const NodeId*, int> arrays_;
  std::map<std::vector<NodeId>, int> tables_;
};

}  // namespace orrery::codegen
