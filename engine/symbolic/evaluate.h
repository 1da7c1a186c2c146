#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "symbolic/node_map.h"

namespace orrery::symbolic {

/// Computes expressions at one point, and remembers the results. Branches are lazy, relations are taken literally,
/// `initial()` is true, and `homotopy` and `delay` give their first operand.
class Evaluation {
 public:
  /// Gives the value of a symbol, or NaN.
  using Symbols = std::function<double(NodeId symbol)>;

  Evaluation(const Graph& graph, Symbols symbols) : graph_(graph), symbols_(std::move(symbols)) {}

  /// NaN if it needs a symbol that is NaN or an impure call, or if an operation or a call fails.
  double operator()(NodeId root);
  /// The string that the value of a String expression stands for.
  const std::string& text(double value) const { return strings_[static_cast<std::size_t>(value)]; }

 private:
  NodeId missingOperand(NodeId id) const;
  double compute(NodeId id);
  double call(NodeId id);
  double store(std::string text);

  const Graph& graph_;
  Symbols symbols_;
  NodeMap<double> values_{graph_};
  std::vector<std::string> strings_;
  std::unordered_map<NodeId, std::vector<ir::Value>> outputs_;
};

}  // namespace orrery::symbolic
