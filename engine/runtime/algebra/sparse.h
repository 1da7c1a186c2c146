#pragma once

#include <memory>
#include <span>
#include <utility>

namespace orrery::runtime {

/// Solves A x = b with KLU, for a matrix whose pattern never changes.
class SparseSolver {
 public:
  /// `entries` holds the row and column of each value that `factor` will be given. It must outlive the solver.
  SparseSolver(int size, std::span<const std::pair<int, int>> entries);
  ~SparseSolver();

  /// False if the matrix is singular, or nearly. Costs little if the values are the same as last time.
  bool factor(const double* values);
  /// The sign of the determinant; 0 if there are no factors.
  int orientation() const;
  void solve(const double* b, double* x);

 private:
  class Factors;
  std::unique_ptr<Factors> factors_;
};

}  // namespace orrery::runtime
