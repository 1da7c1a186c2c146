#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// The dummy derivative method of Mattsson and Söderlind: for each equation that index reduction added, one derivative
/// becomes an ordinary unknown, in the order of `stateSelect`. The variables that are left become states. Where no one
/// choice among equals holds at every point, they form a state set.
void selectStates(Analysis& analysis);

/// The candidates that the state sets would choose at the start values.
std::vector<VariableId> likelyStates(const Analysis& analysis);

}  // namespace orrery::structure
