#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace orrery::structure {

/// Marks the absence of a row, a column or another index.
constexpr int kNone = -1;

/// A sparse pattern in compressed rows. As a rule, rows are equations and columns are unknowns.
class Incidence {
 public:
  explicit Incidence(int columnCount = 0) : columnCount_(columnCount) {}

  int rowCount() const { return static_cast<int>(starts_.size()) - 1; }
  int columnCount() const { return columnCount_; }
  std::span<const int> operator[](int row) const {
    return {entries_.data() + starts_[row], static_cast<std::size_t>(starts_[row + 1] - starts_[row])};
  }

  int addColumn() { return columnCount_++; }
  int addRow(std::span<const int> columns);
  Incidence transposed() const;

 private:
  int columnCount_;
  std::vector<int> starts_ = {0};
  std::vector<int> entries_;
};

}  // namespace orrery::structure
