#include "runtime/bounds.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace orrery::runtime {

Bounds::Bounds(Instance& instance, double tolerance)
    : instance_(instance), tolerance_(tolerance), excursions_(instance.system().variableBounds.size()) {
  for (const vm::Bound& bound : instance.system().variableBounds)
    ranges_.push_back({.slot = bound.slot, .count = bound.count});
}

void Bounds::measure(const vm::Bound& bound, Excursion& excursion) const {
  const double* slots = instance_.slots();
  const double min = bound.attributes.min != vm::kNoSlot ? slots[bound.attributes.min] : -HUGE_VAL;
  const double max = bound.attributes.max != vm::kNoSlot ? slots[bound.attributes.max] : HUGE_VAL;
  for (int k = 0; k < bound.count; ++k) {
    const double value = slots[bound.slot + k];
    excursion.peak = std::max(excursion.peak, std::abs(value));
    const double depth = std::max(min - value, value - max);
    if (!(depth > excursion.depth)) continue;
    excursion.depth = depth;
    excursion.deepest = {bound.variable + k, value, value < min ? min : max, excursion.deepest.since};
  }
}

double Bounds::slack(const vm::Bound& bound, const Excursion& excursion) const {
  const int nominal = bound.attributes.nominal;
  const double size = nominal != vm::kNoSlot ? std::abs(instance_.slots()[nominal]) : 1;
  return std::max(tolerance_, 1e-9) * (100 * excursion.peak + 1e-3 * size);
}

void Bounds::warn(const report::OutOfBounds& breach) {
  // One wrong sign can take every component of a network out of its bounds.
  constexpr std::size_t kMostWarnings = 5;
  if (warnings_ >= kMostWarnings) return;
  const std::size_t before = instance_.diagnosticCount();
  instance_.tell(breach);
  warnings_ += instance_.diagnosticCount() - before;
}

void Bounds::checkParameters() {
  for (const vm::Bound& bound : instance_.system().parameterBounds) {
    Excursion excursion;
    measure(bound, excursion);
    if (excursion.depth > 1e-12 * excursion.peak) warn(excursion.deepest);
  }
}

void Bounds::observe() {
  const double* const slots = instance_.slots();
  for (Range& range : ranges_) {
    bool widened = false;
    for (const double value : std::span(slots + range.slot, range.count)) {
      if (value >= range.low && value <= range.high) continue;
      range.low = std::min(range.low, value);
      range.high = std::max(range.high, value);
      widened = true;
    }
    if (widened) update(&range - ranges_.data());
  }
}

void Bounds::update(std::size_t bound) {
  const vm::Bound& own = instance_.system().variableBounds[bound];
  Excursion& excursion = excursions_[bound];
  measure(own, excursion);
  if (excursion.depth == 0) return;
  if (excursion.depth <= slack(own, excursion)) {
    excursion.deepest.since.reset();
  } else if (!excursion.deepest.since) {
    excursion.deepest.since = instance_.time();
  }
}

void Bounds::report() {
  std::vector<report::OutOfBounds> breaches;
  for (const Excursion& excursion : excursions_) {
    if (excursion.deepest.since) breaches.push_back(excursion.deepest);
  }
  std::ranges::stable_sort(breaches, {}, [](const report::OutOfBounds& breach) { return *breach.since; });
  for (const report::OutOfBounds& breach : breaches) warn(breach);
}

}  // namespace orrery::runtime
