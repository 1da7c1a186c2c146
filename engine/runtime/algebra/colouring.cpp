#include "runtime/algebra/colouring.h"

#include <numeric>
#include <span>

namespace orrery::runtime {

std::vector<int> colourColumns(const vm::Sparsity& pattern) {
  const auto n = static_cast<int>(pattern.rowStarts.size()) - 1;
  std::vector<int> colours(n);
  for (int row = 0; row < n; ++row) {
    if (pattern.rowStarts[row + 1] - pattern.rowStarts[row] < n) continue;
    // A full row leaves no choice, and the search would take cubic time over a full matrix.
    std::iota(colours.begin(), colours.end(), 0);
    return colours;
  }
  std::vector<int> columnStarts(n + 1);
  for (const int column : pattern.columns) ++columnStarts[column];
  std::partial_sum(columnStarts.begin(), columnStarts.end(), columnStarts.begin());
  std::vector<int> rows(pattern.columns.size());
  for (int row = 0; row < n; ++row) {
    for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k)
      rows[--columnStarts[pattern.columns[k]]] = row;
  }
  std::vector<int> barredFor(n, -1);
  for (int column = 0; column < n; ++column) {
    for (const int row : std::span(rows.data() + columnStarts[column], rows.data() + columnStarts[column + 1])) {
      for (int k = pattern.rowStarts[row]; pattern.columns[k] < column; ++k)
        barredFor[colours[pattern.columns[k]]] = column;
    }
    while (barredFor[colours[column]] == column) ++colours[column];
  }
  return colours;
}

}  // namespace orrery::runtime
