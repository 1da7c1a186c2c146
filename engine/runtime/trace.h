#pragma once

#include <vector>

#include "vm/system.h"

namespace orrery::runtime {

/// Curves that are wanted far more closely than rows show them.
struct TraceRequest {
  /// A time over which one of the readings is wanted. Both ends become points. It may have no length.
  struct Window {
    int reading = 0;
    double from = 0;
    double to = 0;
  };

  std::vector<vm::Reading> readings;
  /// At least one, and all within the rows' times.
  std::vector<Window> windows;
  /// As in `accuracyAt`, with the result's own accuracy as rung 0.
  int rung = 0;
};

/// Points of the solution. Within its windows, a curve stays within about three millionths of its range from the lines
/// between them, unless that takes over a million points. Each event has two points at one time, and each kink two
/// that all but coincide.
struct Trace {
  std::vector<double> times;
  std::vector<std::vector<double>> values;  ///< For each reading.
};

}  // namespace orrery::runtime
