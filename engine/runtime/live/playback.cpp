#include "runtime/live/playback.h"

#include <algorithm>
#include <cmath>

#include "runtime/confirmation/comparison.h"

namespace orrery::runtime {

Instance::Reinits Playback::takeCheckpoint(Mode& mode) {
  // A state stays where it is if it is this near, as a share of its range, so that a contact is not disturbed.
  constexpr double kNear = 1e-6;
  // A state that is nothing but error has no range to speak of. This share of its nominal value is no departure.
  constexpr double kNoise = 1e-8;
  constexpr double kLeastRange = 1e-5;  // Of its magnitude.

  const Checkpoint& checkpoint = script_.checkpoints[checkpoints_++];
  const Instance& instance = mode.instance;
  // A file or C code may have been edited, which the equations do not show.
  const bool isSameModel = script_.ofSameModel && !pass_.hasReadFile && !pass_.context.cCode;
  Instance::Reinits moves;
  std::vector<double> distances(states_.size());
  std::optional<int> misfit;
  double largest = 0;
  double& gap = gaps_.emplace_back(0);
  for (std::size_t k = 0; k < states_.size(); ++k) {
    const vm::Reading reading = mode.translate(script_.checked[k]);
    if (!reading.varies) continue;
    const double value = instance.slots()[reading.slot];
    const double wanted = checkpoint.values[k] / reading.factor;
    State& state = states_[k];
    state.low = std::min(state.low, value * reading.factor);
    state.high = std::max(state.high, value * reading.factor);
    double range = std::max((state.high - state.low) / std::abs(reading.factor), kLeastRange * std::abs(value));
    double nominal = 1;
    if (const int position = instance.system().states.find(reading.slot); position >= 0) {
      const Tolerances& tolerances = mode.integrator->tolerances();
      range = std::max(range, std::max(tolerances.high(position), value) - std::min(tolerances.low(position), value));
      nominal = instance.nominals()[position];
    }
    const double distance = std::abs(wanted - value);
    const double counted = distance + (isSameModel ? 0 : state.moved);
    if (distance > kNoise * nominal) gap = std::max(gap, distance / std::max(range, distance));
    if (distance <= kNear * range) continue;
    if (counted <= kAgreement * range) {
      moves.emplace_back(reading.slot, wanted);
      distances[k] = distance;
      largest = std::max(largest, counted / range);
    } else if (distance > kNoise * nominal && !misfit) {
      misfit = script_.checked[k].slot;
    }
  }
  if (misfit) {
    if (!departure_) departure_ = {*misfit, checkpoint.time, script_.ofSameModel};
    return {};
  }
  departure_.reset();
  if (!follows_) return {};
  largestMove_ = std::max(largestMove_, largest);
  for (std::size_t k = 0; k < states_.size(); ++k) states_[k].moved += distances[k];
  return moves;
}

/// The followed gaps are the errors that the live run made between checkpoints. In a stable motion they add up, or grow
/// with a low power of the time where they change a frequency. In an unstable one they grow exponentially.
bool isUnstable(std::span<const double> freeGaps, std::span<const double> followedGaps) {
  constexpr double kMagnified = 30;
  constexpr double kGrowthInSecondHalf = 10;
  double errors = 0;
  double halfway = 0;
  for (std::size_t k = 0; k < followedGaps.size(); ++k) {
    // The free pass has ended early, where the recorded run went on.
    if (k == freeGaps.size()) return followedGaps[k] <= kAgreement;
    errors += followedGaps[k];
    if (k > 0) halfway = std::max(halfway, freeGaps[(k - 1) / 2]);
    if (freeGaps[k] > std::max({kAgreement, kMagnified * errors, kGrowthInSecondHalf * halfway})) return true;
  }
  return false;
}

}  // namespace orrery::runtime
