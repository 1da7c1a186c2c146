#pragma once

#include <span>

#include "symbolic/graph.h"

/// Where the value of an expression may jump.
namespace orrery::symbolic {

/// Whether this operation may jump with no event: `sign`, a rounding or a branch under `noEvent`, or a function whose
/// annotations promise no derivative.
bool stepsWithoutEvent(const Graph& graph, NodeId id);

/// Whether the expression may jump, at an event or between them.
bool mayStep(const Graph& graph, NodeId root);

/// Whether some part may have no value, so that a condition around it must not be held past its boundary.
bool hasDomain(const Graph& graph, std::span<const NodeId> roots);

}  // namespace orrery::symbolic
