#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "flat/notation/derivation.h"
#include "flat/notation/equivalence.h"
#include "flat/notation/workbench.h"
#include "symbolic/walk.h"

namespace orrery::flat {

/// The expression that a normal form stands for.
symbolic::NodeId nodeOf(symbolic::Graph& graph, const symbolic::Polynomials& algebra, const symbolic::Polynomial& sum);

/// Keeps the answers to a derivation's questions, and judges the site's attempt at one of them.
class Examiner {
 public:
  using NodeId = symbolic::NodeId;

  /// What the notation knows about its symbols.
  struct Subject {
    /// A scalar's name in the derivation.
    std::function<std::string(int)> spell;
    /// What a symbol stands for: itself if it is independent, or no node if the model's own definition decides.
    std::function<NodeId(NodeId)> meaning;
    /// Whether the student has still to work this symbol out of the answer. May be empty.
    std::function<bool(NodeId)> isUnfinished = {};
  };

  Examiner(const NotationSite& site, Workbench& bench) : site_(site), bench_(bench), graph_(bench.graph()) {}

  /// Makes a question of the step's last formula, unless its right side cannot be typed.
  void ask(DerivationStep& step, symbolic::Formula left, NodeId answer);
  /// Gives the attempt its verdict, if it is for this component.
  void judge(Subject subject);

 private:
  NodeId named(const std::string& name) const;
  NodeId read(const syntax::Expr& text);
  NodeId readCall(const syntax::Expr& text);
  NodeId roundingIn(const syntax::Expr& text, const syntax::Expr& part);
  NodeId definitionOf(NodeId symbol) const;
  NodeId expand(NodeId root, bool withValues = false);
  NodeId withNumbersOf(NodeId expected, NodeId given);
  double present(NodeId symbol) const;
  std::string print(NodeId node) const;
  std::vector<NodeId> termsOf(NodeId sum);
  bool equal(NodeId a, NodeId b) const { return test_.compare(a, b) == Equivalence::Outcome::Equal; }
  std::optional<double> multiple(NodeId given, NodeId base, NodeId part);
  Verdict verdictOn(NodeId answer, const syntax::Expr& text);
  std::string diagnose(NodeId answer, NodeId typed);

  const NotationSite& site_;
  Workbench& bench_;
  symbolic::Graph& graph_;
  std::vector<NodeId> answers_;
  Subject subject_;
  const syntax::Expr* raised_ = nullptr;  ///< A number that is read as the largest that rounds to it.
  Equivalence test_{graph_, [this](NodeId symbol) { return present(symbol); }};
};

}  // namespace orrery::flat
