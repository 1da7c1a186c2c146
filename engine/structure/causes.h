#pragma once

#include <optional>

#include "structure/graph/matching.h"
#include "structure/occurrences.h"

namespace orrery::structure {

/// The physical reason for a singular model, where its faulty parts show a well-known one. They are told apart by
/// which of their variables are flows, and by their units.
std::optional<Note> physicalCause(const Analysis& analysis, const Rows& rows, const Part& over, const Part& under);

/// Fails if a circuit has no ground, or parts of it are connected to nothing.
void requireGround(const flat::Model& model);

}  // namespace orrery::structure
