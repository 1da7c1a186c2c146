#include "runtime/bounds.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

Bounds::Bounds(Instance& instance, double tolerance)
    : instance_(instance), tolerance_(tolerance), excursions_(instance.system().variableBounds.size()) {}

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
  for (std::size_t k = 0; const vm::Bound& bound : instance_.system().variableBounds) {
    Excursion& excursion = excursions_[k++];
    measure(bound, excursion);
    if (excursion.depth == 0) continue;
    if (excursion.depth <= slack(bound, excursion)) {
      excursion.deepest.since.reset();
    } else if (!excursion.deepest.since) {
      excursion.deepest.since = instance_.time();
    }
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
