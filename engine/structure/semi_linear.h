#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Eliminates aliases, and gives values to what `y = semiLinear(x, a, b)` leaves open while x is zero, by the two rules
/// of Modelica 3.6, section 3.7.4.4. Where x and y are always zero, `a = b`. Where such equations share x and y, and
/// pass a value along a chain, each link has the value of the upstream end.
void eliminateAliasesAroundSemiLinear(Analysis& analysis);

}  // namespace orrery::structure
