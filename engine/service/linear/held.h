#pragma once

#include <span>
#include <string>
#include <vector>

#include "structure/sorted_system.h"

namespace orrery::service::linear {

/// The variables that a linearization holds although they matter: each lies on a way from an input or a state to an
/// output or a state.
struct Held {
  std::vector<std::string> delayed;   ///< Those that a delay gives.
  std::vector<std::string> discrete;  ///< Those that change only at events or clock ticks.
};

Held heldBetween(const structure::SortedSystem& sorted, std::span<const structure::VariableId> inputs,
                 std::span<const structure::VariableId> outputs);

}  // namespace orrery::service::linear
