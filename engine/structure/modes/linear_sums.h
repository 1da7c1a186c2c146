#pragma once

#include <map>

#include "symbolic/graph.h"

namespace orrery::structure {

/// Reads expressions as sums of terms with constant weights, and reduces them by equations that are known to hold. Two
/// that are multiples of each other by those equations then come out the same, but for a factor.
class LinearSums {
 public:
  /// The weight of each term. That of `Graph::kOne` is the constant.
  using Sum = std::map<symbolic::NodeId, double>;
  struct Normal {
    Sum sum;  ///< Its last weight is 1, and the others are rounded. It is empty for a constant.
    double factor = 1;
  };

  explicit LinearSums(const symbolic::Graph& graph) : graph_(graph) {}

  /// From now on this counts as zero, unless reducing it takes long.
  void addEquation(symbolic::NodeId residual);
  Normal normalize(symbolic::NodeId expression) const;

 private:
  Sum reduce(symbolic::NodeId expression, int budget) const;

  const symbolic::Graph& graph_;
  std::map<symbolic::NodeId, Sum> equations_;  ///< By their last terms, which have the weight 1.
};

}  // namespace orrery::structure
