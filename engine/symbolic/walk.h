#pragma once

#include <functional>
#include <span>
#include <vector>

#include "symbolic/node_map.h"

/// Searching and rewriting. Every walk visits a shared node once and keeps its own stack, since graphs get very deep.
namespace orrery::symbolic {

/// Calls `enter` once on each node that the roots reach. It returns whether to go on into the node's operands.
void visit(const Graph& graph, std::span<const NodeId> roots, const std::function<bool(NodeId)>& enter);

/// The nodes that the roots reach, operands before users. Symbols are listed but not entered.
std::vector<NodeId> reachable(const Graph& graph, std::span<const NodeId> roots);

/// The symbols in an expression, parameters and time among them, in rising order.
std::vector<NodeId> symbols(const Graph& graph, NodeId root);

bool contains(const Graph& graph, NodeId root, NodeId part);

/// Rebuilds expressions from the bottom up, and remembers results from one call to the next.
class Rewriter {
 public:
  /// Sees each node before its operands. It returns the final replacement, or no node to have the operands rewritten.
  using Rule = std::function<NodeId(NodeId)>;
  /// Sees each node that no rule replaced, and what it became with its new operands; returns the final replacement.
  using Finish = std::function<NodeId(NodeId original, NodeId rebuilt)>;

  /// What replacing x by e does to der(x), pre(x) and previous(x), unless they have replacements of their own.
  enum class Symbols : std::uint8_t { Atomic, /** They become der(e), pre(e) and previous(e). */ Entered };

  explicit Rewriter(Graph& graph, Symbols symbols = Symbols::Atomic, Rule rule = {}, Finish finish = {});

  /// Replaces `from`, which may be any node, by `to` as it stands. Results so far are not revised.
  void set(NodeId from, NodeId to);
  /// No node gives no node. A rule may call this too.
  NodeId operator()(NodeId root);

 private:
  struct Visit {
    NodeId id;
    bool entered = false;
  };

  /// No node if there is none yet.
  NodeId resultOf(NodeId id) const;

  Graph& graph_;
  Symbols symbols_;
  Rule rule_;
  Finish finish_;
  NodeMap<NodeId> firstResults_;
  std::vector<NodeId> results_;  ///< By node, once the results cover enough of the graph to pay for that.
  std::vector<Visit> stack_;     ///< Calls within a rule work on top of their caller's.
};

NodeId substitute(Graph& graph, NodeId root, NodeId from, NodeId to);

/// As under `noEvent`.
NodeId withoutEvents(Graph& graph, NodeId root);

}  // namespace orrery::symbolic
