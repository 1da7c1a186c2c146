#include "structure/graph/incidence.h"

#include <numeric>

namespace orrery::structure {

int Incidence::addRow(std::span<const int> columns) {
  entries_.insert(entries_.end(), columns.begin(), columns.end());
  starts_.push_back(static_cast<int>(entries_.size()));
  return rowCount() - 1;
}

Incidence Incidence::transposed() const {
  Incidence result(rowCount());
  result.starts_.assign(columnCount_ + 1, 0);
  for (const int column : entries_) ++result.starts_[column + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  result.entries_.resize(entries_.size());
  std::vector<int> next = result.starts_;
  for (int row = 0; row < rowCount(); ++row) {
    for (const int column : (*this)[row]) result.entries_[next[column]++] = row;
  }
  return result;
}

}  // namespace orrery::structure
