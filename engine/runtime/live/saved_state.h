#pragma once

#include <map>
#include <utility>
#include <vector>

#include "runtime/live/script.h"
#include "runtime/modes/snapshot.h"
#include "runtime/surfaces/surfaces.h"

namespace orrery::runtime {

/// All that a new pass of the same problem needs to go on where another was.
struct SavedState {
  Change change;  ///< The time, and all that had been set by then.
  Snapshot snapshot;
  vm::Variant variant;
  bool searches = false;  ///< See `Switching`.
  Surfaces surfaces;
  std::map<std::pair<int, int>, DelayLine> delays;
  std::vector<Transport> transports;
};

}  // namespace orrery::runtime
