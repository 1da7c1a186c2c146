#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// Instants closer than this are one: 3 * 0.1 is not 0.3 in floating point.
inline double simultaneous(double time) { return 2e-14 * std::abs(time); }

/// The events whose times are known beforehand: timers, samples, and jumps on their way through a delay.
class Schedule {
 public:
  explicit Schedule(double start) : handled_(std::nextafter(start, -HUGE_VAL)) {}

  /// After initialization, and whenever another instance takes the run over. `update` must follow.
  void follow(Instance& instance);

  /// Infinity if there is none.
  double next() const { return next_; }
  /// The source of that event.
  int cause() const { return cause_; }
  /// The last of the instants that are one with this time, or the time itself.
  double horizon(double time) const;
  /// Sets all that is due up to the horizon, for the coming event. `time > t` turns true at t only if the run goes on.
  void trigger(double horizon, bool goesOn);
  /// After each event.
  void update();
  /// All up to this time has been handled elsewhere. It comes between two calls of `follow`.
  void skipTo(double time) {
    handled_ = time;
    skipTicksTo(time);
  }
  /// The same for samples alone. It comes before `follow`.
  void skipTicksTo(double time) { ticked_ = time + simultaneous(time); }

 private:
  struct Instant {
    double time;
    int cause;
  };

  double sampleTime(std::size_t k) const;

  Instance* instance_ = nullptr;
  std::vector<double> ticks_;  ///< For each sample, the number of its next instant.
  std::vector<Instant> instants_;
  double handled_;
  double ticked_ = -HUGE_VAL;  ///< No sample is due up to this time.
  double next_ = HUGE_VAL;
  int cause_ = vm::kNoSource;
};

}  // namespace orrery::runtime
