#pragma once

#include <map>

#include "runtime/modes/snapshot.h"

namespace orrery::runtime {

/// `origin` has values by slot. The states that it lacks move in the snapshot, so that the variables which follow from
/// them come as near to it as they can. A state on which none of those depends stays as it is.
void fitNewStates(Instance& instance, const std::map<int, double>& origin, Snapshot& snapshot);

}  // namespace orrery::runtime
