#pragma once

#include <optional>
#include <vector>

#include "service/linear/state_space.h"

namespace orrery::service::linear {

/// A linearization with the taps of `SampleTaps`. After the user's inputs come the `present` and then the `previous`
/// offsets of the sampled variables, and those of the recalled ones. After the user's outputs come the `next` values,
/// and the recalled variables.
struct TappedSystem {
  StateSpace system;
  std::size_t sampled = 0;
  std::size_t recalled = 0;
  /// For each of the user's outputs, its position among the sampled variables if it is one of them, or else -1.
  std::vector<int> sampledOutputs;
};

struct SampledSystem {
  /// Its states are the continuous ones, and then the sampled variables that `remembered` lists.
  StateSpace system;
  std::vector<std::size_t> remembered;
};

/// From just before one tick to just before the next, with the inputs held in between. Nothing if that is not
/// determined, or, for a loop that is to be opened, if its signal is not one that only the ticks see or set.
std::optional<SampledSystem> discretize(const TappedSystem& tapped, double period, bool isLoop);

}  // namespace orrery::service::linear
