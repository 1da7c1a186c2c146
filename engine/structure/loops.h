#pragma once

#include <span>
#include <vector>

#include "structure/occurrences.h"

namespace orrery::structure {

/// An equation, by its position in a list, and the variable that it is matched to.
struct Pairing {
  int equation = kNone;
  int variable = kNone;
};

/// Tears a strong component, and differentiates its residuals.
Loop buildLoop(Analysis& analysis, Scanner& scan, std::span<const Equation> equations,
               std::span<const Pairing> component);

}  // namespace orrery::structure
