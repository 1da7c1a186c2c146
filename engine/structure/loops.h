#pragma once

#include <span>
#include <vector>

#include "structure/occurrences.h"

namespace orrery::structure {

/// The matrix of so many torn unknowns is best left dense. A loop that needs more is torn so that it stays sparse.
constexpr int kMostDense = 40;

/// An equation, and the variable that it is matched to.
struct Pairing {
  EquationId equation;
  VariableId variable;
};

/// Tears a strong component, and differentiates its residuals.
Loop buildLoop(Analysis& analysis, Scanner& scan, const Equations& equations, std::span<const Pairing> component);

}  // namespace orrery::structure
