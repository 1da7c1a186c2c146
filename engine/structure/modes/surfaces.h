#pragma once

#include <span>

#include "structure/analysis.h"
#include "vm/variant.h"

namespace orrery::structure {

/// A relation or a `sign`, written so that it has events.
NodeId withEvents(Graph& graph, NodeId id, SourceRange place);

/// Fills `Analysis::surfaces` with those of the relations, signs, roundings and calls at these places. Every relation
/// and sign on such a surface then has events, and adds the surface's bias to its argument. The equations as they were
/// `written`, before any switch was fixed, tell which arguments are the same.
void markSurfaces(Analysis& analysis, std::span<const vm::SurfacePlace> places, std::span<const Equation> written);

}  // namespace orrery::structure
