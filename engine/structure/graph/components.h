#pragma once

#include <span>

#include "structure/graph/incidence.h"

namespace orrery::structure {

/// Tarjan's strong components of the graph in which a row depends on `rowOf[column]` for each of its columns, unless
/// that is `kNone`. Each row of the result lists one component in rising order, after all that it depends on.
Incidence strongComponents(const Incidence& incidence, std::span<const int> rowOf);

}  // namespace orrery::structure
