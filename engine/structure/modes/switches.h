#pragma once

#include <vector>

#include "structure/analysis.h"

/// Conditions that decide which unknowns an equation has, as that of an ideal switch or a clutch does.
namespace orrery::structure {

/// A change of structure needs an event. So an equation that as a whole chooses between two others with different
/// unknowns gets one, also where it is written `0 = min(a, b)` or under `noEvent`.
void giveSwitchesEvents(Analysis& analysis);

/// Takes the parameters that are zero now out of the equations, and lists those conditions.
std::vector<NodeId> findSwitches(Analysis& analysis);

/// Keeps only the branches that the positions choose. Gives the Boolean variables that go on computing the conditions.
std::vector<VariableId> fixSwitches(Analysis& analysis, const std::vector<bool>& positions);

}  // namespace orrery::structure
