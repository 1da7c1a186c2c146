#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "runtime/algebra/sparse.h"

namespace orrery::runtime {

/// Minimizes |A x - b|² + d² |x|² for a square A that may be singular. It solves
///     d y + A x = b,   Aᵀ y - d x = 0,
/// which is as sparse as A, and does not square its condition as the normal equations do.
class DampedLeastSquares {
 public:
  explicit DampedLeastSquares(int size);

  /// Gives an entry of A. All come before the first `factor`.
  void add(int row, int column, double value);
  /// For this d.
  void factor(double damping);
  void solve(const double* b, double* x);

 private:
  int size_;
  std::vector<std::pair<int, int>> entries_;  ///< The diagonal comes first.
  std::vector<double> values_;
  std::vector<double> right_;
  std::vector<double> solution_;
  std::optional<SparseSolver> solver_;
};

}  // namespace orrery::runtime
