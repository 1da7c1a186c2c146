#pragma once

#include <vector>

#include "vm/slot_list.h"

namespace orrery::runtime {

/// Picks the points that must become rows for the lines between rows to stay near the curves: the swinging door
/// (Bristol, 1990).
class RowThinning {
 public:
  /// The rows that it asks for are `shortest` apart or more, but for a reserve that serves brief transients.
  RowThinning(const vm::SlotList& curves, const std::vector<double>& allowances, double shortest);

  void startAt(double time, const double* slots);
  /// At each later point that is no row anyway.
  bool needsRow(double time, const double* slots);
  /// Just before a kink, where a curve may be about to jump.
  bool allowsRow(double time) const { return time - start_ >= shortest_; }
  /// Whether it has asked for any.
  bool hasAsked() const { return hasAsked_; }

 private:
  /// The slopes from the last row that pass near enough to every point since.
  struct Door {
    double origin = 0;
    double low = 0;
    double high = 0;
  };

  const vm::SlotList& curves_;
  const std::vector<double>& allowances_;
  double shortest_;
  double start_ = 0;
  int reserve_ = 500;
  std::vector<Door> doors_;
  bool overdue_ = false;
  bool hasAsked_ = false;
};

}  // namespace orrery::runtime
