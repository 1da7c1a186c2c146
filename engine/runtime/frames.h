#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// The result of a run: for each row, the few values from which all others follow.
class Frames {
 public:
  Frames(Instance& instance, std::size_t mostBytes);

  /// Stores the instance's present values as a row. Before an event, its time is a rounding after the instance's.
  void add(double time);
  /// Stores what changes only at events, for the rows to come. Gives whether any of it has changed.
  bool hold();

  std::span<const double> times() const { return times_; }
  /// Within an `Instance::Replay`: computes every variable at this row.
  void evaluate(std::size_t row);
  /// Row by row. The rows must exist.
  std::vector<double> table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to);

 private:
  const double* frame(std::size_t row) const { return chunks_[row / chunkRows_].data() + row % chunkRows_ * width_; }
  void charge(std::size_t values);

  Instance& instance_;
  const vm::System& system_;
  std::size_t mostBytes_;
  std::size_t bytes_ = 0;
  std::size_t width_;
  std::size_t chunkRows_;
  std::vector<double> times_;
  std::vector<std::vector<double>> chunks_;  ///< So that a growing result is never copied.
  std::vector<std::vector<double>> held_;
  std::vector<double> present_;  ///< What `hold` compares with the last of those.
  std::vector<int> heldOfRow_;
  std::vector<double> evaluationTimes_;
};

}  // namespace orrery::runtime
