#pragma once

#include "flat/scalar/expander.h"

namespace orrery::flat::scalar {

/// Numbers the scalars, decides which parameters fold, and expands bindings and attributes.
void declareVariables(System& system, Expander& expander, const Options& options);

}  // namespace orrery::flat::scalar
