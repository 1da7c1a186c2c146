#include "runtime/confirmation/curves.h"

#include <algorithm>
#include <cmath>

#include "runtime/integration/ode.h"

namespace orrery::runtime {

Curves::Curves(const vm::System& system, std::span<const vm::Reading> outputs, const Settings& settings) {
  std::vector<bool> taken(system.code.slotCount);
  // Two passes may choose different states from a set at one time, so its candidates stand in for them.
  for (const vm::StateSet& set : system.stateSets) {
    for (const int slot : set.states) taken[slot] = true;
  }
  const auto add = [&](int slot) {
    if (taken[slot]) return false;
    slots.add(slot);
    taken[slot] = true;
    return true;
  };
  system.states.forEach([&](int state, int slot) {
    if (add(slot)) states.push_back(state);
  });
  for (const vm::StateSet& set : system.stateSets) std::ranges::for_each(set.candidates, add);
  for (const vm::Reading& output : outputs) {
    if (output.varies && output.slot != system.time) add(output.slot);
  }
  samples = samplesFor(size());
  spread(settings.startTime, settings.stopTime);
}

int Curves::samplesFor(int curves) {
  constexpr int kMostSamples = 512;
  constexpr int kFewestSamples = 12;
  constexpr int kMostValues = 4'000'000;
  return std::clamp(kMostValues / (curves + 1), kFewestSamples, kMostSamples);
}

void Curves::spread(double from, double to) {
  span = to - from;
  end = to;
  times.clear();
  const int count = span > 0 ? samples : 0;
  for (std::int64_t k = 0; k < count; ++k) {
    times.push_back(from + span * (static_cast<double>(k) + unequalShare((k + 1) * (k + 1))) / count);
  }
  if (count == 0) return;
  // An error is often largest at the very end.
  for (const double early : {1.3e-4, 1.7e-6}) times.push_back(end - early * span);
  std::ranges::sort(times);
}

Samples::Samples(const Curves& curves) : curves_(curves), extents_(curves.size()), row_(curves.size()) {
  values_.reserve(curves.times.size() * extents_.size());
}

void Samples::include(int curve, double value) {
  extents_[curve].low = std::min(extents_[curve].low, value);
  extents_[curve].high = std::max(extents_[curve].high, value);
}

void Samples::addSample(const double* slots) {
  row_.resize(extents_.size());
  curves_.slots.gather(slots, row_.data());
  values_.insert(values_.end(), row_.begin(), row_.end());
  ++count_;
  for (const double* value = row_.data(); Extent & extent : extents_) {
    if (*value < extent.low) extent.low = *value;
    if (*value > extent.high) extent.high = *value;
    ++value;
  }
}

void Samples::addRow(double time, const double* slots) {
  row_.resize(extents_.size());
  curves_.slots.gather(slots, row_.data());
  for (int curve = 0; curve < curves_.size(); ++curve) {
    include(curve, row_[curve]);
    extents_[curve].rowLow = std::min(extents_[curve].rowLow, row_[curve]);
    extents_[curve].rowHigh = std::max(extents_[curve].rowHigh, row_[curve]);
  }
  for (std::size_t k = countAtLastRow_; k < count_ && !lastRow_.empty() && time > lastRowTime_; ++k) {
    const double share = (curves_.times[k] - lastRowTime_) / (time - lastRowTime_);
    for (int curve = 0; curve < curves_.size(); ++curve) {
      const double gap = std::abs(sample(k)[curve] - lastRow_[curve] - share * (row_[curve] - lastRow_[curve]));
      extents_[curve].largestGap = std::max(extents_[curve].largestGap, gap);
      extents_[curve].totalGap += gap;
    }
  }
  lastRow_.swap(row_);
  lastRowTime_ = time;
  countAtLastRow_ = count_;
}

}  // namespace orrery::runtime
