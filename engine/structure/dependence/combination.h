#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "structure/dependence/sample.h"

/// Gaussian elimination on equations whose coefficients are expressions.
namespace orrery::structure {

struct Weight {
  Sample sample;
  NodeId node = {};  ///< No node where only the rank is sought.
  NodeId part = {};  ///< If it was made as a sum, the first of the two terms.
};

Weight sumOf(Graph& graph, const Weight& a, const Weight& b);
Weight productOf(Graph& graph, const Weight& a, const Weight& b);

/// A sum of terms, the keys, each times its weight.
using Combination = std::map<NodeId, Weight>;

struct Dependence {
  /// For each row that others can cancel: the multiple of each row in a sum that vanishes. Its own is 1, and the
  /// others are left out where the weights have no nodes.
  std::map<int, std::map<int, Weight>> multipliers;
  std::vector<Weight> pivots;
  std::vector<NodeId> coincidences;  ///< Weights that were taken for zero, and are so only at the present parameters.
  std::int64_t multiplications = 0;
};

/// Nothing if that would take far longer than reading the rows. Pivots are constant where they can be.
std::optional<Dependence> findDependence(Graph& graph, const std::vector<Combination>& rows);
/// Drops the sums that do not vanish when they are written out. The weights must have nodes.
void keepProven(const std::vector<Combination>& rows, Dependence& dependence);

}  // namespace orrery::structure
