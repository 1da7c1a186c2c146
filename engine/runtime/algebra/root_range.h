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
      largest_ = std::max(largest_, std::abs(slots[slot]));
    });
  }

  double width(std::size_t k) const { return ranges_[k].high - ranges_[k].low; }

  /// Whether any has since moved by more than this share of its range.
  bool hasLeapt(const double* slots, double share) const {
    constexpr double kOfItself = 1e-9;
    constexpr double kOfLargest = 1e-13;
    bool leapt = false;
    variables_.forEach([&](int k, int slot) {
      const auto [low, high, last] = ranges_[k];
      const double noise = (kOfItself * std::abs(last)) + (kOfLargest * largest_);
      leapt = leapt || std::abs(slots[slot] - last) > (share * (high - low)) + noise;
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
  double largest_ = 0;
};

}  // namespace orrery::runtime
