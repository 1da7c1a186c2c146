#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

namespace orrery::runtime {

inline double largestMagnitude(const double* values, int count) {
  double largest = 0;
  for (int i = 0; i < count; ++i) largest = std::max(largest, std::abs(values[i]));
  return largest;
}

/// Solves A x = b, after scaling its rows. A is dense, and stored by columns.
class LinearSolver {
 public:
  explicit LinearSolver(int size);
  ~LinearSolver();

  /// Costs little if the matrix is the same as last time.
  void factor(const double* matrix);
  bool singular() const;
  /// The sign of the determinant; 0 if the matrix is singular.
  int orientation() const;
  /// If A is singular, the unknowns that it leaves open are zero; and false means that the equations contradict each
  /// other, in which case `x` meets as many as it can.
  bool solve(const double* b, double* x);

 private:
  struct Factors;
  std::unique_ptr<Factors> factors_;
};

}  // namespace orrery::runtime
