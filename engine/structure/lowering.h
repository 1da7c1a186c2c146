#pragma once

#include "structure/analysis.h"

/// Rewrites that take special operators out of the equations.
namespace orrery::structure {

/// Turns `fixed = true` into initial equations, except in families, where it stays a flag.
void lowerFixedStarts(Analysis& analysis);

/// Inlines the calls that index reduction should see through. A `noDerivative` annotation promises a relation among
/// the arguments (that an angular velocity belongs to a rotation matrix) which the structure does not show, and the
/// call hides which elements are zero. It stays only where the argument in question comes from another call.
void inlineBeforeIndexReduction(Analysis& analysis);

/// Replaces each `der(x)` by a variable.
void lowerDerivatives(Analysis& analysis);

/// Gives `initial()` and `homotopy` the meaning that they have after initialization.
void lowerForSimulation(Analysis& analysis);

}  // namespace orrery::structure
