#pragma once

#include <vector>

#include "service/linear/response.h"

namespace orrery::service::linear {

/// The poles of a loop that is closed by negative feedback, as a factor in it rises from 0. The model's own is 1.
struct RootLocus {
  std::vector<double> gains;
  /// For each gain. A pole keeps its position in the list from one gain to the next.
  std::vector<std::vector<Complex>> poles;
  /// Where the closed loop gains or loses stability: at the factor 1/gain, and at that frequency.
  std::vector<FrequencyPoint> critical;
};

/// Empty for a loop of too many states. `period` is that of `Transfer`.
RootLocus rootLocus(const Channel& loop, double period, const std::vector<FrequencyPoint>& phaseCrossovers);

}  // namespace orrery::service::linear
