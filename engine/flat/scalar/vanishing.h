#pragma once

#include "flat/scalar/system.h"

namespace orrery::flat::scalar {

/// Drops each term `c*der(x)` whose coefficient a function computes, and would make zero whatever its varying
/// arguments are: the capacitance of a transistor that was given none. Left in, it would make x a state whose
/// derivative no equation can give. The parameter values that make it so become assumptions.
void dropVanishingRates(System& system);

}  // namespace orrery::flat::scalar
