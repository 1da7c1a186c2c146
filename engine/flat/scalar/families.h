#pragma once

#include "flat/scalar/equations.h"

namespace orrery::flat::scalar {

/// A loop, or an equation between large arrays.
bool isLarge(const flat::Equation& equation);

/// Keeps what it can of a large equation as families, and writes out the rest.
void expandLarge(const flat::Equation& equation, System& system, Expander& expander, EquationExpander& writer,
                 Equations& equations, std::vector<Family>& families);

}  // namespace orrery::flat::scalar
