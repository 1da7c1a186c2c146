#include "structure/hidden_constraints.h"

#include <algorithm>
#include <map>

#include "structure/graph/basis.h"
#include "structure/occurrences.h"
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
    std::vector<Equation*> equations;
    std::vector<std::vector<Coefficient>> rows;
    for (Equation& equation : analysis_.model.equations) {
      if (equation.assigns || equation.tick || !analysis_.isReal(equation)) continue;
      std::vector<Coefficient> row = split(equation);
      const auto isOpen = [&](const Coefficient& entry) { return ranks_[entry.column].rank != Reluctance::kBarred; };
      if (std::ranges::none_of(row, isOpen)) continue;
      equations.push_back(&equation);
      rows.push_back(std::move(row));
    }
    const Basis basis = chooseBasis(std::move(rows), ranks_);
    for (std::size_t k = 0; k < basis.dependentRows.size(); ++k) {
      Equation& equation = *equations[basis.dependentRows[k]];
      equation.left = Graph::kZero;
      equation.right = Graph::kZero;
      for (const Coefficient& entry : basis.remainders[k]) {
        equation.right =
            graph_.add(equation.right, graph_.multiply(graph_.constant(entry.value), terms_[entry.column]));
      }
    }
  }

 private:
  std::vector<Coefficient> split(const Equation& equation) {
    std::map<int, double> sum;
    std::vector<std::pair<NodeId, double>> stack = {{equation.left, 1}, {equation.right, -1}};
    for (int budget = kNodesInSum; !stack.empty(); --budget) {
      const auto [id, factor] = stack.back();
      stack.pop_back();
      const Op op = budget > 0 ? graph_.op(id) : Op::Variable;
      const std::span<const NodeId> operands = graph_.operands(id);
      if (op == Op::Constant) {
        sum[columnOf(Graph::kOne)] += factor * graph_.value(id);
      } else if (op == Op::Negate) {
        stack.emplace_back(operands[0], -factor);
      } else if (op == Op::Add || op == Op::Subtract) {
        stack.emplace_back(operands[0], factor);
        stack.emplace_back(operands[1], op == Op::Add ? factor : -factor);
      } else if (op == Op::Multiply && graph_.isConstant(operands[0])) {
        stack.emplace_back(operands[1], factor * graph_.value(operands[0]));
      } else if (op == Op::Divide && graph_.isConstant(operands[1]) && operands[1] != Graph::kZero) {
        stack.emplace_back(operands[0], factor / graph_.value(operands[1]));
      } else {
        sum[columnOf(id)] += factor;
      }
    }
    std::vector<Coefficient> row;
    for (const auto& [column, value] : sum) {
      if (value != 0) row.push_back({column, value, true});
    }
    return row;
  }

  int columnOf(NodeId term) {
    if (const int* known = columns_.find(term)) return *known;
    const auto isUnknown = [&](const Occurrence& occurrence) {
      return occurrence.solvable && analysis_.traits[analysis_.indexOf(occurrence.symbol)].derivative == kNone;
    };
    const bool open =
        graph_.type(term) == ir::Scalar::Real && std::ranges::any_of(scan_({term, Graph::kZero, {}}), isUnknown);
    columns_.set(term, static_cast<int>(terms_.size()));
    terms_.push_back(term);
    ranks_.push_back({open ? 0 : Reluctance::kBarred});
    return static_cast<int>(terms_.size()) - 1;
  }

  Analysis& analysis_;
  Graph& graph_;
  Scanner scan_;
  symbolic::NodeMap<int> columns_;
  std::vector<NodeId> terms_;
  std::vector<Reluctance> ranks_;
};

}  // namespace

void exposeHiddenConstraints(Analysis& analysis) { Sums(analysis).run(); }

}  // namespace orrery::structure
