#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/live/script.h"

namespace orrery::runtime {

struct Mode;

/// The slots of one mode that new parameters have changed during a run. A row keeps these alone, since all other
/// parameters are the same at every row.
class Tuning {
 public:
  /// Takes in every slot that differs.
  void note(std::span<const double> before, const double* slots);

  void gather(const double* slots, std::vector<double>& values) const;
  // `values` may have been gathered when there were fewer slots.
  void scatter(std::span<const double> values, double* slots) const;
  bool has(int slot) const { return positions_.contains(slot); }
  double valueOf(int slot, std::span<const double> values) const { return valueAt(positions_.at(slot), values); }

 private:
  double valueAt(std::size_t position, std::span<const double> values) const {
    return position < values.size() ? values[position] : originals_[position];
  }

  std::vector<int> slots_;
  std::vector<double> originals_;
  std::unordered_map<int, std::size_t> positions_;
};

/// Gives all modes the new values, and what follows from them. False, with nothing changed, if they break an assumption
/// that one was compiled on. The first mode comes first.
bool applyChange(const Change& change, std::span<const std::unique_ptr<Mode>> modes);

}  // namespace orrery::runtime
