#pragma once

#include <cstdint>
#include <vector>

#include "structure/sorted_system.h"

namespace orrery::codegen {

/// What is true of a node or of anything below it.
struct Traits {
  bool varies : 1 = false;      ///< It is not a function of parameters alone.
  bool continuous : 1 = false;  ///< It may change between events.
  bool fallible : 1 = false;    ///< It must not be evaluated outside its branch.
  bool events : 1 = false;
  bool counted : 1 = false;  ///< It depends on the counters of a family.
  bool impure : 1 = false;
  bool momentary : 1 = false;    ///< The node itself is a condition that holds only at events, like that of a `when`.
  bool nonzero : 1 = false;      ///< The node itself is assumed not to be zero, which is checked before a run.
  std::uint8_t branchDepth = 0;  ///< It saturates.
};

/// Classifies the nodes and the simulation's blocks.
class Classification {
 public:
  explicit Classification(const structure::SortedSystem& sorted);

  Traits operator[](symbolic::NodeId node) const { return traits_[node.index]; }
  /// Of all the expressions of a block together.
  Traits of(const structure::Block& block) const;
  /// Its results change only at events.
  bool isHeld(const structure::Block& block) const;
  bool isContinuous(structure::VariableId variable) const { return continuous_[variable]; }

 private:
  void classifyNodes();
  bool isMomentary(symbolic::NodeId id) const;
  Traits ownTraits(symbolic::NodeId id) const;

  const structure::SortedSystem& sorted_;
  const symbolic::Graph& graph_;
  structure::ByVariable<bool> continuous_;
  std::vector<Traits> traits_;
};

}  // namespace orrery::codegen
