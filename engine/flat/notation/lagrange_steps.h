#pragma once

#include "flat/notation/graph_to_ir.h"
#include "flat/notation/lagrange.h"

namespace orrery::flat {

/// An energy that steps where the coordinates cross a boundary would exert an impulse, which Lagrange's equations do
/// not hold. This adds the assertions that end a run at such a step.
void forbidEnergySteps(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, SourceRange range);

}  // namespace orrery::flat
