#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace orrery {

/// A hash table from pointers or names to small values. Unlike `std::unordered_map`, it allocates nothing for each
/// entry and does not divide, which counts in name lookup.
template <class Key, class Value>
class IdentityMap {
 public:
  /// Null if absent. Valid until the next `set`.
  const Value* find(Key key) const {
    if (slots_.empty()) return nullptr;
    const Slot& slot = slots_[position(tagOf(key))];
    return slot.tag != 0 ? &slot.value : nullptr;
  }
  bool contains(Key key) const { return find(key) != nullptr; }

  void set(Key key, Value value) {
    if (4 * (count_ + 1) > 3 * slots_.size()) grow();
    Slot& slot = slots_[position(tagOf(key))];
    if (slot.tag == 0) ++count_;
    slot = {tagOf(key), value};
  }
  void clear() { *this = {}; }

 private:
  struct Slot {
    std::uintptr_t tag = 0;  ///< Zero if the slot is free.
    Value value = {};
  };

  static std::uintptr_t tagOf(Key key) { return std::bit_cast<std::uintptr_t>(key) + 1; }

  std::size_t position(std::uintptr_t tag) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (static_cast<std::uint64_t>(tag) * 0x9E3779B97F4A7C15ULL >> 32U) & mask;
    while (slots_[at].tag != 0 && slots_[at].tag != tag) at = (at + 1) & mask;
    return at;
  }
  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 8 : 2 * slots_.size()))) {
      if (slot.tag != 0) slots_[position(slot.tag)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace orrery
