#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "symbolic/node_map.h"

namespace orrery::symbolic {

/// Forward differentiation that remembers results from one call to the next. A call is differentiated by its
/// `derivative` annotation where that holds, and otherwise through its algorithm. What changes only at events has the
/// derivative zero.
class Differentiator {
 public:
  /// Gives the derivative of a Real symbol.
  using Seed = std::function<NodeId(NodeId symbol)>;

  /// By time. Without a seed, or where it gives no node, a continuous symbol s has the derivative der(s).
  static Differentiator byTime(Graph& graph, Seed seed = {}) { return {graph, std::move(seed), false}; }
  /// Along the direction that the seed gives (no node is zero), with all else held: time, delayed values, relations.
  static Differentiator along(Graph& graph, Seed seed) { return {graph, std::move(seed), true}; }

  /// An external function without an annotation has no derivative. By time, that is an error that names it; along a
  /// direction, the result is no node, and the caller should use differences.
  NodeId operator()(NodeId root);

 private:
  Differentiator(Graph& graph, Seed seed, bool partial) : graph_(graph), seed_(std::move(seed)), partial_(partial) {}

  NodeId leaf(NodeId id);
  NodeId chain(NodeId id);
  NodeId arithmetic(NodeId id, NodeId da, NodeId db);
  NodeId output(NodeId id);

  Graph& graph_;
  Seed seed_;
  bool partial_;
  NodeMap<NodeId> results_{graph_};
  std::vector<NodeId> rates_;  ///< Of the operands of one node.
  struct TangentCall {
    NodeId call;
    const ir::Derivative* derivative = nullptr;
  };
  NodeMap<TangentCall> calls_{graph_};
};

/// No node if it is unavailable.
NodeId partial(Graph& graph, NodeId root, NodeId symbol);

/// `rest` plus the sum of each coefficient times its unknown. None of them contains an unknown.
struct LinearForm {
  std::vector<NodeId> coefficients;
  NodeId rest;
};

/// Nothing unless the expression is linear in the unknowns (symbols) together. `if` is linear where its branches are.
/// Its condition must be free of the unknowns too, unless `holdRelations`, which takes what has `events` as known.
std::optional<LinearForm> linearForm(Graph& graph, NodeId root, std::span<const NodeId> unknowns,
                                     bool holdRelations = false);

}  // namespace orrery::symbolic
