#include "runtime/events/impulses.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

Impulses::Impulses(Instance& instance) : instance_(instance) {
  for (const vm::Differentiated& variable : instance.system().differentiated) watched_.push_back({variable});
}

void Impulses::observe() {
  for (Watched& each : watched_) {
    each.before = std::exchange(each.now, each.reading.factor * instance_.slots()[each.reading.slot]);
    each.peak = std::max(each.peak, std::abs(each.now));
  }
}

void Impulses::check() {
  constexpr double kShareOfPeak = 1e-3;
  constexpr double kRoundingNoise = 1e-12;
  const auto jumper = std::ranges::find_if(watched_, [&](const Watched& each) {
    return std::abs(each.now - each.before) > std::max(kShareOfPeak * each.peak, kRoundingNoise);
  });
  if (jumper == watched_.end()) return;
  instance_.tell(report::Impulse{jumper->variable, jumper->before, jumper->now});
  watched_.clear();
}

}  // namespace orrery::runtime
