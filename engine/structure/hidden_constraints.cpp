#include "structure/hidden_constraints.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/arena.h"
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
      split(equation.left, 1, false);
      split(equation.right, -1, false);
      if (equation.leak) split(std::exchange(equation.leak, {}), 1, true);
      const Row row = takeSum();
      const auto isOpen = [&](const Coefficient& entry) { return ranks_[entry.column].rank != Reluctance::kBarred; };
      if (!leaks && std::ranges::none_of(row, isOpen)) continue;
      equations.push_back(&equation);
      rows.push_back(row);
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
  using Row = std::span<const Coefficient>;  ///< It lies in the arena.
  struct Term {
    NodeId node;
    bool leaks = false;  ///< It counts only where all else cancels.
  };

  /// A row that is alone in an open column is in no sum without that column. Most rows become so, one after another,
  /// and need no elimination.
  void dropIndependent(std::vector<Equation*>& equations, std::vector<Row>& rows) const {
    struct Users {
      int count = 0;
      int mixed = 0;  ///< Their exclusive or, which is the last one once the others have gone.
    };
    std::vector<Users> users(ranks_.size());
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (const Coefficient& entry : rows[row])
        users[entry.column] = {users[entry.column].count + 1, users[entry.column].mixed ^ row};
    }
    std::vector<int> pending(users.size());
    std::iota(pending.begin(), pending.end(), 0);
    while (!pending.empty()) {
      const int column = pending.back();
      pending.pop_back();
      if (users[column].count != 1 || ranks_[column].rank == Reluctance::kBarred) continue;
      const int row = users[column].mixed;
      equations[row] = nullptr;
      for (const Coefficient& entry : rows[row]) {
        users[entry.column].mixed ^= row;
        if (--users[entry.column].count == 1) pending.push_back(entry.column);
      }
    }
    std::erase_if(rows, [&](const Row& row) { return equations[&row - rows.data()] == nullptr; });
    std::erase(equations, nullptr);
  }

  /// Leaves only the equations that it has replaced, with their new rows.
  void replaceDependent(std::vector<Equation*>& equations, std::vector<Row>& rows, bool usesLeaks) {
    dropIndependent(equations, rows);
    if (rows.empty()) return;
    std::vector<std::vector<Coefficient>> matrix;
    matrix.reserve(rows.size());
    for (const Row row : rows) matrix.emplace_back(row.begin(), row.end());
    const Basis basis = chooseBasis(std::move(matrix), ranks_);
    rows.resize(basis.remainders.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      rows[k] = arena_.copy<Coefficient>(basis.remainders[k]);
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

  /// Adds an expression to the sum.
  void split(NodeId root, double sign, bool leaks) {
    const auto push = [&](NodeId part, double weight) { stack_.emplace_back(part, weight); };
    const auto add = [&](NodeId term, double weight) {
      summed_.push_back(columnOf({term, leaks}));
      sum_[summed_.back()] += weight;
    };
    push(root, sign);
    for (int budget = kNodesInSum; !stack_.empty(); --budget) {
      const auto [id, factor] = stack_.back();
      stack_.pop_back();
      if (budget > 0 && graph_.isConstant(id)) {
        add(Graph::kOne, factor * graph_.value(id));
      } else if (budget <= 0 || !addWeightedParts(graph_, id, factor, push)) {
        add(id, factor);
      }
    }
  }

  Row takeSum() {
    std::ranges::sort(summed_);
    Row row;
    for (const int column : summed_) {
      if (const double value = std::exchange(sum_[column], 0); value != 0)
        row = arena_.appended(row, Coefficient{column, value, true});
    }
    summed_.clear();
    return row;
  }

  int columnOf(Term term) {
    symbolic::NodeTable& columns = term.leaks ? leakColumns_ : columns_;
    if (columns.contains(term.node)) return columns[term.node];
    const auto isUnknown = [&](const Occurrence& occurrence) {
      return occurrence.solvable && !analysis_.traits[analysis_.variableOf(occurrence.symbol)].derivative;
    };
    const bool open = !term.leaks && graph_.type(term.node) == ir::Scalar::Real &&
                      std::ranges::any_of(scan_({term.node, Graph::kZero, {}}), isUnknown);
    columns.set(term.node, static_cast<int>(terms_.size()));
    terms_.push_back(term);
    sum_.push_back(0);
    ranks_.push_back({open ? 0 : Reluctance::kBarred});
    return static_cast<int>(terms_.size()) - 1;
  }

  Analysis& analysis_;
  Graph& graph_;
  Scanner scan_;
  Arena arena_;
  symbolic::NodeTable columns_{graph_};
  symbolic::NodeTable leakColumns_{graph_};
  std::vector<Term> terms_;
  std::vector<Reluctance> ranks_;
  std::vector<double> sum_;  ///< By column, of the equation that is being read.
  std::vector<int> summed_;  ///< The columns that were added to.
  std::vector<std::pair<NodeId, double>> stack_;
};

}  // namespace

void exposeHiddenConstraints(Analysis& analysis) {
  Sums(analysis).run();
  exposeSingularLoops(analysis);
}

}  // namespace orrery::structure
