#pragma once

#include <span>

#include "runtime/outcome.h"

namespace orrery::runtime {

struct Mode;

/// Follows a pass from its start to its end. It must leave the mode's values as it found them.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The parameters and start values are computed, and the initial equations are yet to be solved.
  virtual void prepared(Mode& mode) = 0;
  /// The integrator has taken a step that ends at this time.
  virtual void stepped(double time) = 0;
  /// The mode has been evaluated just before a kink, or just after it.
  virtual void reachedKink(Mode& mode, bool beyond) = 0;
  /// An event is about to be iterated, and its causes are set. Of a crossing, the negative `margins` tell which.
  virtual void triggered(Mode& mode, Event::Cause cause, std::span<const double> margins) = 0;
  /// The event is over.
  virtual void resumed(Mode& mode) = 0;
  virtual void finished(Mode& mode) = 0;
};

}  // namespace orrery::runtime
