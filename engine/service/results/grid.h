#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "service/run.h"

namespace orrery::service {

/// The rows of a run that go into a file: all, or else one at each multiple of the interval. A run always has those,
/// so nothing is interpolated. Where an event falls on one, it is the row after the event.
class Grid {
 public:
  Grid(Run& run, bool even);

  std::size_t size() const { return even_ ? evenCount_ : run_.times().size(); }
  // `rows` counts the grid's own.
  std::vector<double> times(Rows rows) const;
  std::vector<double> table(std::span<const Quantity> quantities, Rows rows) const;

 private:
  double evenTime(std::size_t number) const;
  std::size_t runRow(std::size_t number) const;

  Run& run_;
  bool even_;
  std::size_t evenCount_ = 0;
};

}  // namespace orrery::service
