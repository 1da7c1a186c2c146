#pragma once

#include "flat/scalar/expander.h"

namespace orrery::flat::scalar {

/// Numbers the scalars, decides which parameters fold, and expands bindings and attributes.
void declareVariables(System& system, Expander& expander, const Options& options);

/// The start value, or the default for the variable's type.
NodeId startOrDefault(const System& system, int variable);

}  // namespace orrery::flat::scalar
