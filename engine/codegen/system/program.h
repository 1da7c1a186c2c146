#pragma once

#include <optional>
#include <vector>

#include "base/hash_map.h"
#include "codegen/builder.h"
#include "structure/sorted_system.h"
#include "vm/system.h"

namespace orrery::codegen {

using flat::scalar::VariableId;
using symbolic::NodeId;

/// The system that the runtime gets, with what ties it to the model. A `source` is the index of a node.
struct SystemProgram : vm::System {
  const structure::SortedSystem* sorted = nullptr;  ///< It outlives the program.

  std::vector<const structure::Loop*> loopSources;  ///< One for each of `loops`.
  std::vector<int> derivativeBlocks;                ///< Positions in `SortedSystem::simulation`.
  HashMap<NodeId, int> hoisted;                     ///< What `constants` computes.
  HashMap<VariableId, int> overridden;              ///< By parameter, a slot that keeps `parameters` from computing it.

  const flat::scalar::System& system() const { return *sorted->system; }
  const symbolic::Graph& graph() const { return *sorted->system->graph; }
  int slot(VariableId variable) const { return variables + variable.index; }
  /// None if the slot holds something else.
  VariableId variableAt(int slot) const {
    return slot >= variables && slot < variables + std::ssize(system().variables) ? VariableId(slot - variables)
                                                                                  : VariableId();
  }
  /// Nothing if that derivative is not computed.
  std::optional<Reading> reading(VariableId variable, int derivative) const;
};

}  // namespace orrery::codegen
