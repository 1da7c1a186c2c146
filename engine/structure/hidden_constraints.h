#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Where equations add up to one without any unknown, replaces one of them by that sum. A loop of capacitors or a cut
/// through inductors constrains the states in this way, though each equation has an unknown of its own, and so would
/// escape index reduction (Otter and Elmqvist, "Transformation of Differential Algebraic Array Equations to Index One
/// Form", 2017). Sums with literal weights are sought in the whole model, and those with other weights in its loops.
void exposeHiddenConstraints(Analysis& analysis);

}  // namespace orrery::structure
