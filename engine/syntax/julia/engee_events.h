#pragma once

#include "syntax/julia/lowering.h"

namespace orrery::syntax::julia {

/// Engee's `@when ... @elsewhen ... end`. It may add variables to the model, and their equations to `into`.
void lowerWhen(Lowering& lowering, const Node& node, Class& model, std::vector<Clause>& into);

}  // namespace orrery::syntax::julia
