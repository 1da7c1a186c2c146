#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "runtime/kept.h"
#include "runtime/modes/mode.h"

namespace orrery::runtime {

/// The result of a run: for each row, the few values from which all others follow.
class Frames {
 public:
  /// Parameters are read from the `first` mode.
  Frames(Mode& first, std::size_t mostBytes) : first_(first), mostBytes_(mostBytes) {}

  /// Before the first row. The values of these slots are stored, unless a frame is smaller, and `condense` can be used.
  void keep(const Kept& kept);

  /// Stores the mode and what changes only at events, for the rows to come. Gives whether any of it has changed.
  bool hold(Mode& mode);
  /// Stores that mode's present values as a row; all must have been computed. Before an event, its time is a rounding
  /// after the instance's.
  void add(double time);
  /// A row for a time a little earlier. Gives the place where its states must be put. The rest of its frame is only a
  /// guess for the loops, so the model must have no delays or impure calls.
  double* addBetween(double time);
  bool isBulky() const {
    return kept_ != nullptr && bytes_ > std::min(kBulkyBytes, mostBytes_ / 4) && rows_.size() > 2;
  }
  /// Drops the frames. A few stay, and stand in for those near them in `modeAt` and `evaluate`.
  void condense();
  /// Drops the first rows. At least one must remain.
  void forget(std::size_t count);

  std::span<const double> times() const { return times_; }
  Mode& modeAt(std::size_t row) const { return *storedAt(row).held.mode; }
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
  struct Stored {
    const Held& held;
    const double* frame;
    double evaluationTime;
  };
  struct Spare {
    std::size_t row = 0;
    Held held;
    std::vector<double> frame;
    double evaluationTime = 0;
  };

  static constexpr std::size_t kBulkyBytes = std::size_t{16} << 20U;

  Stored storedAt(std::size_t row) const;
  void addFrame(double time);
  void dropFrames(std::size_t count);
  void keepSpare(std::size_t row);
  void charge(std::size_t values);
  void fill(Mode& mode, std::span<const vm::Reading> readings, std::span<const std::size_t> rows, std::size_t from,
            std::span<double> table);

  Mode& first_;
  std::size_t mostBytes_;
  std::size_t bytes_ = 0;  ///< Of the frames.
  std::vector<double> times_;
  std::vector<Row> rows_;                    ///< After those that are condensed.
  std::vector<std::vector<double>> chunks_;  ///< Never grown past their capacity, so a result is never copied.
  std::vector<Held> held_;
  Held present_;  ///< What `hold` compares with the last of those.
  bool hasRowsBetween_ = false;

  const Kept* kept_ = nullptr;
  std::deque<double> columns_;  ///< What is kept of the first rows, row by row.
  std::size_t keptRows_ = 0;
  std::size_t condensed_ = 0;  ///< The first rows, which have no frames.
  std::vector<Spare> spares_;
  std::size_t condensations_ = 0;
  std::size_t spareStride_ = 1;  ///< In those.
};

}  // namespace orrery::runtime
