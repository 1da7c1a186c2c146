#pragma once

#include <optional>
#include <vector>

#include "service/linear/state_space.h"

namespace orrery::service::linear {

/// A system whose last outputs come back as its last inputs, each after one of the `times`.
struct DelayedSystem {
  StateSpace system;
  std::vector<double> times;

  /// From the first input to the first output, at s = j `frequency`.
  Complex at(double frequency) const;
  /// With every time taken as 0. Nothing if that makes a loop that has no solution.
  std::optional<StateSpace> undelayed() const;
  /// The time T, if the first channel is `rational`, which is that of `undelayed`, times exp(-s T).
  std::optional<double> delayInSeries(const Transfer& rational) const;
};

}  // namespace orrery::service::linear
