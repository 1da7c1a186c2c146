#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::flat {

/// Tests whether two expressions are one function by computing both at many points, with a running bound on the
/// rounding. The points are the same on every call, and reach as far as the numbers in the expressions do.
class Equivalence {
 public:
  using NodeId = symbolic::NodeId;
  /// The present value of a symbol that is a constant of the model, or NaN. Its sign is taken to last.
  using Present = std::function<double(NodeId symbol)>;
  enum class Outcome : std::uint8_t { Equal, Different, Undecided };

  Equivalence(const symbolic::Graph& graph, Present present) : graph_(graph), present_(std::move(present)) {}

  /// Whether it holds only symbols, arithmetic and conditions. No other expression can be compared.
  static bool canCompare(const symbolic::Graph& graph, NodeId root);

  /// Points where `expected` is undefined do not count. It is undecided if too few remain, or a branch was never taken.
  /// They may differ by `slack`, where that is small beside them.
  Outcome compare(NodeId expected, NodeId given, NodeId slack = symbolic::Graph::kZero) const;
  /// The number k for which `given` is `base` + k times `part`, if there may be one. It still has to be compared.
  std::optional<double> multiple(NodeId given, NodeId base, NodeId part) const;

 private:
  struct Number {
    double value = 0;
    double error = 0;
  };

  /// By node. Each symbol's size is near 1, or with `scales` near one of those.
  void compute(const std::vector<NodeId>& nodes, int point, const std::vector<double>& scales,
               std::vector<Number>& numbers) const;

  const symbolic::Graph& graph_;
  Present present_;
};

}  // namespace orrery::flat
