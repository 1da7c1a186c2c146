#include "runtime/confirmation/row_thinning.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

RowThinning::RowThinning(const vm::SlotList& curves, const std::vector<double>& allowances, double shortest)
    : curves_(curves), allowances_(allowances), shortest_(shortest), doors_(curves.size()) {}

void RowThinning::startAt(double time, const double* slots) {
  if (overdue_ && time - start_ < shortest_ && reserve_ > 0) --reserve_;
  start_ = time;
  overdue_ = false;
  curves_.forEach([&](int curve, int slot) { doors_[curve] = {slots[slot], -HUGE_VAL, HUGE_VAL}; });
}

bool RowThinning::needsRow(double time, const double* slots) {
  const double passed = time - start_;
  if (passed <= 0) return false;
  curves_.forEach([&](int curve, int slot) {
    Door& door = doors_[curve];
    const double slope = (slots[slot] - door.origin) / passed;
    overdue_ = overdue_ || slope < door.low || slope > door.high;
    door.low = std::max(door.low, slope - allowances_[curve] / passed);
    door.high = std::min(door.high, slope + allowances_[curve] / passed);
  });
  hasAsked_ = hasAsked_ || overdue_;
  return overdue_ && (reserve_ > 0 || allowsRow(time));
}

}  // namespace orrery::runtime
