#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace orrery::vm {

inline bool allFinite(const double* values, int count) {
  // Without a branch, so that the loop is vectorised.
  std::int64_t others = 0;
  for (int i = 0; i < count; ++i) others |= std::abs(values[i]) < HUGE_VAL ? 0 : -1;
  return others == 0;
}

/// Slots in a given order, kept as runs so that a large array is one entry and one copy.
class SlotList {
 public:
  void add(int slot) {
    if (runs_.empty() || runs_.back().first + runs_.back().count != slot) runs_.push_back({slot, 0});
    ++runs_.back().count;
    ++size_;
  }

  int size() const { return size_; }

  /// The slot at a position in the list.
  int at(int position) const {
    for (const Run& run : runs_) {
      if (position < run.count) return run.first + position;
      position -= run.count;
    }
    return -1;
  }
  /// Calls `visit(position, slot)` for each.
  template <class Visit>
  void forEach(const Visit& visit) const {
    int position = 0;
    for (const Run& run : runs_) {
      for (int slot = run.first; slot < run.first + run.count; ++slot) visit(position++, slot);
    }
  }

  /// Where the slot is in the list, or -1.
  int find(int slot) const {
    int position = 0;
    for (const Run& run : runs_) {
      if (slot >= run.first && slot < run.first + run.count) return position + slot - run.first;
      position += run.count;
    }
    return -1;
  }

  void gather(const double* slots, double* values) const {
    for (const Run& run : runs_) values = copy(slots + run.first, run.count, values);
  }
  std::vector<double> gather(const double* slots) const {
    std::vector<double> values(size_);
    gather(slots, values.data());
    return values;
  }
  bool allFinite(const double* slots) const {
    return std::ranges::all_of(runs_, [&](const Run& run) { return vm::allFinite(slots + run.first, run.count); });
  }
  void scatter(const double* values, double* slots) const {
    for (const Run& run : runs_) {
      copy(values, run.count, slots + run.first);
      values += run.count;
    }
  }

 private:
  struct Run {
    int first;
    int count;
  };

  /// Most runs are a slot or two, and a call of `memmove` is slow in WebAssembly.
  static double* copy(const double* from, int count, double* to) {
    constexpr int kShort = 32;
    if (count > kShort) return std::copy_n(from, count, to);
    *to = *from;
    for (int i = 1; i < count; ++i) to[i] = from[i];
    return to + count;
  }

  std::vector<Run> runs_;
  int size_ = 0;
};

}  // namespace orrery::vm
