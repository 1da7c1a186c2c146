#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "vm/slot_list.h"

namespace orrery::runtime {

/// The values that one variable has taken.
struct ValueRange {
  void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }
  double width() const { return high - low; }

  double low = HUGE_VAL;
  double high = -HUGE_VAL;
};

/// The ranges that the variables of a loop have covered, which tell a leap to another root from a step along one.
class RootRange {
 public:
  explicit RootRange(const vm::SlotList& variables)
      : slots_(variables.size()), ranges_(variables.size()), start_(variables.size()) {
    variables.forEach([&](int k, int slot) { slots_[k] = slot; });
  }

  /// A solve begins from these values.
  void begin(const double* slots) {
    for (std::size_t k = 0; k < slots_.size(); ++k) ranges_[k].include(start_[k] = slots[slots_[k]]);
  }
  const std::vector<double>& start() const { return start_; }
  double width(std::size_t k) const { return ranges_[k].width(); }

  /// Whether the variable at any of these positions has moved from `origin` by more than this share of its range.
  bool hasLeapt(std::span<const double> origin, const double* slots, std::span<const int> positions,
                double share) const {
    constexpr double kOfItself = 1e-9;
    constexpr double kOfLargest = 1e-13;
    double excess = 0;
    double largest = 0;
    for (const int k : positions) {
      const double usual = (share * width(k)) + (kOfItself * std::abs(origin[k]));
      excess = std::max(excess, std::abs(slots[slots_[k]] - origin[k]) - usual);
      largest = std::max({largest, -ranges_[k].low, ranges_[k].high});
    }
    return excess > kOfLargest * largest;
  }

 private:
  std::vector<int> slots_;
  std::vector<ValueRange> ranges_;
  std::vector<double> start_;
};

}  // namespace orrery::runtime
