#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "codegen/builder.h"
#include "structure/sorted_system.h"
#include "symbolic/node_map.h"
#include "vm/system.h"

namespace orrery::codegen {

using symbolic::NodeId;

/// The system that the runtime gets, with what ties it to the model. A `source` is the index of a node.
struct SystemProgram : vm::System {
  const structure::SortedSystem* sorted = nullptr;  ///< It outlives the program.

  std::vector<const structure::Loop*> loopSources;  ///< One for each of `loops`.
  std::vector<int> derivativeBlocks;                ///< Positions in `SortedSystem::simulation`.
  symbolic::NodeMap<int> hoisted;                   ///< What `constants` computes.
  std::unordered_map<int, int> overridden;          ///< By parameter, a slot that keeps `parameters` from computing it.

  const flat::scalar::System& system() const { return *sorted->system; }
  const symbolic::Graph& graph() const { return *sorted->system->graph; }
  int slot(int variable) const { return variables + variable; }
  /// Nothing if that derivative is not computed.
  std::optional<Reading> reading(int variable, int derivative) const;
};

}  // namespace orrery::codegen
