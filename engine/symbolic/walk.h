#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "symbolic/node_map.h"

/// Searching and rewriting. Every walk visits a shared node once and keeps its own stack, since graphs get very deep.
namespace orrery::symbolic {

/// Calls `enter` once on each node that the roots reach. It returns whether to go on into the node's operands.
/// Nodes that hold nothing of `only` are passed over.
void visit(const Graph& graph, std::span<const NodeId> roots, Contents only, FunctionRef<bool(NodeId)> enter);
inline void visit(const Graph& graph, std::span<const NodeId> roots, FunctionRef<bool(NodeId)> enter) {
  visit(graph, roots, kAnything, enter);
}

/// The nodes that the roots reach, operands before users. Symbols are listed but not entered.
std::vector<NodeId> reachable(const Graph& graph, std::span<const NodeId> roots, Contents only = kAnything);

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
  /// What holds nothing of `only` stays as it is, unseen.
  Rewriter(Graph& graph, Contents only, Symbols symbols, Rule rule, Finish finish = {});

  /// Replaces `from`, which may be any node that holds something of `only`, by `to` as it stands. Results so far are
  /// not revised.
  void set(NodeId from, NodeId to) { results_.set(from, to.index); }
  /// Drops the results so far.
  void forget() { results_.clear(); }
  /// No node gives no node. A rule may call this too.
  NodeId operator()(NodeId root) {
    if (!root) return root;
    const NodeId known = resultOf(root);
    return known ? known : rewrite(root);
  }

 private:
  struct Visit {
    NodeId id;
    bool entered = false;
  };

  /// No node if there is none yet.
  NodeId resultOf(NodeId id) const { return graph_.holds(id, only_) ? NodeId(results_[id]) : id; }
  NodeId rewrite(NodeId root);
  NodeId rebuild(NodeId id);

  Graph& graph_;
  Contents only_;
  Symbols symbols_;
  Rule rule_;
  Finish finish_;
  NodeTable results_;
  std::vector<Visit> stack_;  ///< Calls within a rule work on top of their caller's.
};

NodeId substitute(Graph& graph, NodeId root, NodeId from, NodeId to);

/// As under `noEvent`.
NodeId withoutEvents(Graph& graph, NodeId root);

}  // namespace orrery::symbolic
