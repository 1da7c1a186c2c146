#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Where the equations of an algebraic loop, each times some expression of what is known there, add up to one without
/// the loop's unknowns, replaces one of them by that sum (the linear combination method of Tan, Nedialkov and Pryce,
/// "Conversion methods for improving structural analysis of differential-algebraic equation systems", 2017). What the
/// outcome owes to the present values of parameters becomes an assumption.
void exposeSingularLoops(Analysis& analysis);

}  // namespace orrery::structure
