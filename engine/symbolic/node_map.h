#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::symbolic {

/// A hash table from nodes to small values, whose cost follows the nodes in it and not the size of the graph.
template <class T>
class NodeMap {
 public:
  /// Null if absent. Valid until the next `set`.
  const T* find(NodeId key) const {
    if (slots_.empty()) return nullptr;
    const auto& slot = slots_[position(key)];
    return slot.first ? &slot.second : nullptr;
  }
  bool contains(NodeId key) const { return find(key) != nullptr; }
  /// The key must be present.
  const T& at(NodeId key) const { return slots_[position(key)].second; }

  void set(NodeId key, T value) {
    if (2 * (count_ + 1) > slots_.size()) grow();
    auto& slot = slots_[position(key)];
    if (!slot.first) ++count_;
    slot = {key, std::move(value)};
  }
  void clear() {
    slots_.clear();
    count_ = 0;
  }

 private:
  std::size_t position(NodeId key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (static_cast<std::uint64_t>(key.index) * 0x9E3779B97F4A7C15ULL >> 32U) & mask;
    while (slots_[at].first && slots_[at].first != key) at = (at + 1) & mask;
    return at;
  }
  void grow() {
    auto old = std::exchange(slots_, std::vector<std::pair<NodeId, T>>(slots_.empty() ? 32 : 4 * slots_.size()));
    for (auto& slot : old) {
      if (slot.first) slots_[position(slot.first)] = std::move(slot);
    }
  }

  std::vector<std::pair<NodeId, T>> slots_;
  std::size_t count_ = 0;
};

}  // namespace orrery::symbolic
