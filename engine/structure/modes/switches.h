#pragma once

#include <vector>

#include "structure/analysis.h"

/// Conditions that decide which unknowns an equation has, as that of an ideal switch or a clutch does.
namespace orrery::structure {

/// Takes the parameters that are zero now out of the equations, and lists those conditions.
std::vector<NodeId> findSwitches(Analysis& analysis);

/// Keeps only the branches that the positions choose. Gives the Boolean variables that go on computing the conditions.
std::vector<int> fixSwitches(Analysis& analysis, const std::vector<bool>& positions);

}  // namespace orrery::structure
