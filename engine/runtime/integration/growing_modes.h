#pragma once

#include <vector>

#include "runtime/integration/jacobian.h"

namespace orrery::runtime {

/// An implicit step damps every mode that it does not resolve, even one that should grow, and no error estimate sees
/// that while the mode is still below the tolerance. This finds such modes among the eigenvalues of the Jacobian.
class GrowingModes {
 public:
  /// Sets of states that all depend on each other are examined up to this size.
  static constexpr int kLargestBlock = 100;

  explicit GrowingModes(Ode& ode);

  /// The size of the largest set that is examined; 0 if there is none.
  int largestBlock() const { return largestBlock_; }
  /// The largest modulus among the eigenvalues whose real part is above `leastGrowth`, or 0. States that are exactly at
  /// rest stay so, and do not count.
  double fastest(const Jacobian& jacobian, const double* rates, double leastGrowth) const;

 private:
  const Sparsity& pattern_;
  std::vector<int> order_;   ///< The states, block by block.
  std::vector<int> starts_;  ///< Of the blocks in `order_`.
  std::vector<int> places_;  ///< Of the states in `order_`.
  int largestBlock_ = 0;
};

}  // namespace orrery::runtime
