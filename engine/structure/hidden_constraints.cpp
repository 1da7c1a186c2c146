#include "structure/hidden_constraints.h"

#include <algorithm>
#include <map>
#include <utility>

#include "structure/dependence/singular_loops.h"
#include "structure/graph/basis.h"
#include "structure/occurrences.h"
#include "structure/weighted_parts.h"
#include "symbolic/node_map.h"

namespace orrery::structure {
namespace {

/// Shared sums would otherwise be written out as trees.
constexpr int kNodesInSum = 2000;

/// The equations as a matrix of numbers, whose columns are the terms that they sum.
class Sums {
 public:
  explicit Sums(Analysis& analysis) : analysis_(analysis), graph_(analysis.graph), scan_(analysis, Phase::Simulation) {}

  void run() {
    const bool leaks = std::ranges::any_of(analysis_.model.equations, [](const Equation& e) { return bool(e.leak); });
    std::vector<Equation*> equations;
    std::vector<Row> rows;
    for (Equation& equation : analysis_.model.equations) {
      if (equation.assigns || equation.tick || !(equation.leak || analysis_.isReal(equation))) continue;
      std::map<int, double> sum;
      split(equation.left, 1, false, sum);
      split(equation.right, -1, false, sum);
      if (equation.leak) split(std::exchange(equation.leak, {}), 1, true, sum);
      Row row;
      for (const auto& [column, value] : sum) {
        if (value != 0) row.push_back({column, value, true});
      }
      const auto isOpen = [&](const Coefficient& entry) { return ranks_[entry.column].rank != Reluctance::kBarred; };
      if (!leaks && std::ranges::none_of(row, isOpen)) continue;
      equations.push_back(&equation);
      rows.push_back(std::move(row));
    }
    replaceDependent(equations, rows, false);
    if (!leaks) return;
    // Two switches may impose one and the same constraint.
    for (std::size_t column = 0; column < terms_.size(); ++column) {
      if (!terms_[column].leaks && !isInvariant(graph_, terms_[column].node)) ranks_[column].rank = 0;
    }
    replaceDependent(equations, rows, true);
  }

 private:
  using Row = std::vector<Coefficient>;
  struct Term {
    NodeId node;
    bool leaks = false;  ///< It counts only where all else cancels.
  };

  /// Leaves only the equations that it has replaced, with their new rows.
  void replaceDependent(std::vector<Equation*>& equations, std::vector<Row>& rows, bool usesLeaks) {
    Basis basis = chooseBasis(std::move(rows), ranks_);
    rows = std::move(basis.remainders);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      Equation& equation = *(equations[k] = equations[basis.dependentRows[k]]);
      const auto leaks = [&](const Coefficient& entry) { return terms_[entry.column].leaks; };
      const bool onlyLeaks = usesLeaks && std::ranges::all_of(rows[k], leaks);
      equation.left = equation.right = Graph::kZero;
      for (const Coefficient& entry : rows[k]) {
        if (leaks(entry) != onlyLeaks) continue;
        const NodeId term = graph_.multiply(graph_.constant(entry.value), terms_[entry.column].node);
        equation.right = graph_.add(equation.right, term);
      }
    }
    equations.resize(rows.size());
  }

  void split(NodeId root, double sign, bool leaks, std::map<int, double>& sum) {
    std::vector<std::pair<NodeId, double>> stack = {{root, sign}};
    const auto push = [&](NodeId part, double weight) { stack.emplace_back(part, weight); };
    for (int budget = kNodesInSum; !stack.empty(); --budget) {
      const auto [id, factor] = stack.back();
      stack.pop_back();
      if (budget > 0 && graph_.isConstant(id)) {
        sum[columnOf({Graph::kOne, leaks})] += factor * graph_.value(id);
      } else if (budget <= 0 || !addWeightedParts(graph_, id, factor, push)) {
        sum[columnOf({id, leaks})] += factor;
      }
    }
  }

  int columnOf(Term term) {
    symbolic::NodeMap<int>& columns = term.leaks ? leakColumns_ : columns_;
    if (const int* known = columns.find(term.node)) return *known;
    const auto isUnknown = [&](const Occurrence& occurrence) {
      return occurrence.solvable && analysis_.traits[analysis_.indexOf(occurrence.symbol)].derivative == kNone;
    };
    const bool open = !term.leaks && graph_.type(term.node) == ir::Scalar::Real &&
                      std::ranges::any_of(scan_({term.node, Graph::kZero, {}}), isUnknown);
    columns.set(term.node, static_cast<int>(terms_.size()));
    terms_.push_back(term);
    ranks_.push_back({open ? 0 : Reluctance::kBarred});
    return static_cast<int>(terms_.size()) - 1;
  }

  Analysis& analysis_;
  Graph& graph_;
  Scanner scan_;
  symbolic::NodeMap<int> columns_;
  symbolic::NodeMap<int> leakColumns_;
  std::vector<Term> terms_;
  std::vector<Reluctance> ranks_;
};

}  // namespace

void exposeHiddenConstraints(Analysis& analysis) {
  Sums(analysis).run();
  exposeSingularLoops(analysis);
}

}  // namespace orrery::structure
