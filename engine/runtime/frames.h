#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "runtime/modes/mode.h"

namespace orrery::runtime {

/// The result of a run: for each row, the few values from which all others follow.
class Frames {
 public:
  /// Parameters are read from the `first` mode.
  Frames(Mode& first, std::size_t mostBytes) : first_(first), mostBytes_(mostBytes) {}

  /// Stores the mode and what changes only at events, for the rows to come. Gives whether any of it has changed.
  bool hold(Mode& mode);
  /// Stores that mode's present values as a row. Before an event, its time is a rounding after the instance's.
  void add(double time);
  /// Drops the first rows. At least one must remain.
  void forget(std::size_t count);

  std::span<const double> times() const { return times_; }
  Mode& modeAt(std::size_t row) const { return *held_[rows_[row].held].mode; }
  /// Within an `Instance::Replay` of the row's mode: computes every variable at this row.
  void evaluate(std::size_t row);
  /// Row by row. The rows must exist, and the readings are those of the first mode.
  std::vector<double> table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to);

 private:
  struct Held {
    Mode* mode = nullptr;
    std::shared_ptr<const Contacts> contacts;
    std::vector<double> values;
    // See `Tuning`.
    std::vector<double> tuned;
    std::vector<double> firstTuned;

    bool operator==(const Held&) const = default;
  };
  struct Row {
    const double* frame = nullptr;
    int held = 0;
    double evaluationTime = 0;
  };

  void charge(std::size_t values);
  void fill(Mode& mode, std::span<const vm::Reading> readings, std::span<const std::size_t> rows, std::size_t from,
            std::span<double> table);

  Mode& first_;
  std::size_t mostBytes_;
  std::size_t bytes_ = 0;
  std::vector<double> times_;
  std::vector<Row> rows_;
  std::vector<std::vector<double>> chunks_;  ///< Never grown past their capacity, so a result is never copied.
  std::vector<Held> held_;
  Held present_;  ///< What `hold` compares with the last of those.
};

}  // namespace orrery::runtime
