#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "vm/slot_list.h"

namespace orrery::runtime {

/// The ranges that some variables of a loop have covered, which tell a leap to another root from a step along one.
class RootRange {
 public:
  explicit RootRange(const vm::SlotList& variables) : variables_(variables), ranges_(variables.size()) {}

  /// A solve begins from these values.
  void begin(const double* slots) {
    variables_.forEach([&](int k, int slot) {
      Range& range = ranges_[k];
      range = {std::min(range.low, slots[slot]), std::max(range.high, slots[slot]), slots[slot]};
    });
  }

  /// Whether any has since moved well further than in all its past.
  bool hasLeapt(const double* slots) const {
    constexpr double kNoise = 1e-9;
    bool leapt = false;
    variables_.forEach([&](int k, int slot) {
      const auto [low, high, last] = ranges_[k];
      leapt = leapt || std::abs(slots[slot] - last) > 1.5 * (high - low) + kNoise * std::abs(last);
    });
    return leapt;
  }

 private:
  struct Range {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    double last = 0;
  };

  const vm::SlotList& variables_;
  std::vector<Range> ranges_;
};

}  // namespace orrery::runtime
