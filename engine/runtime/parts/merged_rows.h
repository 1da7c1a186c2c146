#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/parts/parts.h"
#include "runtime/parts/sorted_union.h"
#include "runtime/problem.h"

namespace orrery::runtime {

/// All that is needed to repeat the pass that gave a part's result.
struct PartRecipe {
  Settings settings;
  Plan plan;
  std::vector<vm::Reading> outputs = {};  ///< Those that were confirmed.
  double sampledUntil = 0;
};

/// The problem of one part. Its samples lie where those of all other parts do.
Problem problemOf(Part& part, const Parts& parts, const Problem& whole, const PartRecipe& recipe);

/// The rows of a run in parts. Only their times are stored. A variable is computed when someone asks for it, by
/// repeating its part's pass, which takes the same steps again and reads the rows of the others off them.
class MergedRows {
 public:
  /// `slots` are those of the whole model, once it has been initialized.
  MergedRows(const Problem& whole, Parts& parts, const double* slots) : whole_(whole), parts_(parts), slots_(slots) {}

  /// Past `mostRows`, the rows of the parts are given up for those of the interval.
  void begin(std::size_t mostRows);
  /// `times` is empty for a part whose own rows nobody wants.
  void add(int part, PartRecipe recipe, std::span<const double> times);
  /// If the run is `complete`, all parts have ended at that time, and the last row is there.
  void finish(double endTime, bool complete);

  bool hasGivenUp() const { return givenUp_; }
  std::span<const double> times() const { return times_; }
  /// As `Simulation::table`.
  std::vector<double> table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to);

 private:
  void mergeInstants();
  void compute(std::span<const int> slots, std::size_t from, std::size_t to);
  void repeatPass(int number, std::span<const int> slots);
  void join(std::unique_ptr<Part> part, std::span<const int> slots);
  std::size_t ownRow(std::span<const double> own, std::size_t row) const;
  bool hasColumn(const vm::Reading& reading) const;
  double valueAt(const vm::Reading& reading, const double* column, std::size_t row) const;
  const double* columnOf(const vm::Reading& reading) const;

  const Problem& whole_;
  Parts& parts_;
  const double* slots_;
  std::vector<PartRecipe> recipes_;
  std::size_t mostRows_ = 0;
  bool givenUp_ = false;
  bool complete_ = false;
  SortedUnion<double, std::less<>> gathered_;
  std::vector<double> times_;

  // What has been computed, by slot, for the rows from `first_` up to `last_`.
  std::unordered_map<int, std::vector<double>> columns_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

}  // namespace orrery::runtime
