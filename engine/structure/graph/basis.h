#pragma once

#include <span>
#include <vector>

namespace orrery::structure {

/// One entry of a sparse row, taken at some point of a run.
struct Coefficient {
  int column = 0;
  double value = 0;
  bool constant = false;  ///< It has this value at every point.
};

/// How much a column would rather stay out of the basis. `tie` decides only where the choice holds at every point.
struct Reluctance {
  static constexpr int kBarred = -1;  ///< The rank of a column that is only carried along.

  int rank = 0;
  int tie = 0;
};

struct Basis {
  std::vector<bool> chosen;  ///< For each column.
  /// For each column: at another point, it may have to change places with another of its rank.
  std::vector<bool> contested;
  std::vector<int> dependentRows;  ///< Those that got no pivot.
  /// What is left of each, in barred columns, once multiples of other rows have been added to it.
  std::vector<std::vector<Coefficient>> remainders;
};

/// Chooses independent columns, as many as there are rows and of the lowest ranks possible, by sparse Gaussian
/// elimination that takes constant pivots first. Rows list their columns in rising order.
Basis chooseBasis(std::vector<std::vector<Coefficient>> rows, std::span<const Reluctance> columns);

}  // namespace orrery::structure
