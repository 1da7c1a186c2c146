#pragma once

#include <optional>
#include <vector>

#include "flat/scalar/system.h"

/// Reasoning about the loop counters of a family over its box, where counter k runs from 0 to `sizes[k] - 1`.
namespace orrery::flat::scalar {

/// Thrown where an equation differs between the counter's values below `position` and the rest.
struct Cut {
  int loop = 0;
  int position = 0;
};

/// Thrown where no cutting makes the equation the same throughout, so that it must be expanded.
struct NotUniform {};

/// The variable `first + offset`, for an affine offset.
Access accessAt(const symbolic::Graph& graph, VariableId first, NodeId offset, int loops);

/// The truth of `a op b` throughout the box, or nothing unless both are affine. Throws if it changes within the box.
std::optional<bool> decide(symbolic::Graph& graph, symbolic::Op op, NodeId a, NodeId b, const std::vector<int>& sizes);

/// Whether the expression is affine and stays from `low` to `high`.
bool staysWithin(const symbolic::Graph& graph, NodeId id, double low, double high, const std::vector<int>& sizes);

}  // namespace orrery::flat::scalar
