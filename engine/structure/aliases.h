#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Removes the equations that make a variable plus or minus another, or an expression of parameters, and puts the
/// result in its place, until no more such equations appear. The variable that stays takes over the best attributes.
void eliminateAliases(Analysis& analysis);

}  // namespace orrery::structure
