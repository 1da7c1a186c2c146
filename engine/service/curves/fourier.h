#pragma once

#include <optional>
#include <vector>

#include "service/curves/measures.h"

namespace orrery::service {

/// Peak amplitudes at evenly spaced frequencies. The first is the size of the mean.
struct Lines {
  std::vector<double> amplitudes;
  double perPeriod = 1;  ///< How many lie between two harmonics of the period or the span.
  /// The share of the power, less that of the mean, that lies above the last.
  double beyond = 0;
  /// Of harmonics, unless the first is as good as absent.
  std::optional<double> thd = {};
};

/// Of so many whole periods between two times of a traced curve.
Lines harmonicsOf(Curve curve, double from, double to, int periods);

/// Of a traced curve between two times, through a window, so that a tone shows its amplitude at any frequency.
Lines tonesOf(Curve curve, double from, double to);

}  // namespace orrery::service
