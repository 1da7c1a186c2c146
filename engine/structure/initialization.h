#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Sorts the system that holds at the start. Its unknowns include states, `pre` values and free parameters. Where it
/// has too few equations, states and `pre` values take their start values; conditions to spare become assertions.
/// It uses up the equations of `analysis`.
void sortInitialization(Analysis& analysis, SortedSystem& sorted);

}  // namespace orrery::structure
