#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "vm/system.h"

namespace orrery::runtime {

/// The slots that a result must be able to give, where it need not give them all.
class Kept {
 public:
  explicit Kept(std::span<const vm::Reading> wanted = {}) {
    std::vector<int> slots;
    for (const vm::Reading& reading : wanted) {
      if (reading.slot != vm::kNoSlot) slots.push_back(reading.slot);
    }
    std::ranges::sort(slots);
    for (const int slot : slots) {
      if (readings_.empty() || readings_.back().slot != slot) readings_.push_back({slot});
    }
    for (const vm::Reading& reading : wanted) {
      if (reading.varies) readings_[find(reading.slot)].varies = true;
    }
  }

  /// One for each slot.
  std::span<const vm::Reading> readings() const { return readings_; }
  /// The position among those, or -1.
  int find(int slot) const {
    const auto found = std::ranges::lower_bound(readings_, slot, {}, &vm::Reading::slot);
    return found != readings_.end() && found->slot == slot ? static_cast<int>(found - readings_.begin()) : -1;
  }

 private:
  std::vector<vm::Reading> readings_;
};

}  // namespace orrery::runtime
