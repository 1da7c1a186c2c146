#pragma once

#include "structure/analysis.h"

/// Synchronous models (chapter 16 of the specification), in terms of ordinary events.
namespace orrery::structure {

/// Finds the clock of every equation, and rewrites the clock operators away. A clocked equation gets a `tick`, and
/// equations are added that make each tick true for one pass of an event iteration.
void partitionClocks(Analysis& analysis);

/// Replaces the states of clocked partitions by the steps of their solver methods.
void discretizeClockedStates(Analysis& analysis);

}  // namespace orrery::structure
