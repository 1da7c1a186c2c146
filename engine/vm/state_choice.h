#pragma once

#include <span>
#include <utility>
#include <vector>

namespace orrery::vm {

/// The Jacobian of the constraints of a state set. Its columns are the variables that are never states, then the
/// candidates.
struct ConstraintPattern {
  int stateCount = 0;
  int candidateCount = 0;
  int dependentCount = 0;
  std::vector<std::pair<int, int>> entries = {};  ///< Rows and columns.
};

/// `values` are those of the entries. `choice` holds a position among the candidates for each state, or is empty at
/// first. Returns whether it has changed, which it does only for a clearly better one.
bool chooseStates(const ConstraintPattern& set, std::span<const double> values, std::vector<int>& choice);

}  // namespace orrery::vm
