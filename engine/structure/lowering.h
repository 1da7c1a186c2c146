#pragma once

#include "structure/analysis.h"

/// Rewrites that take special operators out of the equations.
namespace orrery::structure {

/// Turns `fixed = true` into initial equations, except in families, where it stays a flag.
void lowerFixedStarts(Analysis& analysis);

/// Replaces each `der(x)` by a variable.
void lowerDerivatives(Analysis& analysis);

/// Gives `initial()` and `homotopy` the meaning that they have after initialization.
void lowerForSimulation(Analysis& analysis);

}  // namespace orrery::structure
