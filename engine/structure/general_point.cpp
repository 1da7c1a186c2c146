#include "structure/general_point.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/disjoint_sets.h"
#include "structure/graph/tearing.h"
#include "symbolic/derivative.h"

namespace orrery::structure {
namespace {

std::vector<VariableId> continuousVariables(const Analysis& analysis, const Equation& equation, Scanner& scan) {
  std::vector<VariableId> variables;
  for (const Occurrence& occurrence : scan(equation)) {
    const VariableId index = analysis.variableOf(occurrence.symbol);
    if (analysis.variable(index).role == Role::Continuous) variables.push_back(index);
  }
  return variables;
}

/// Loops among the constraints are closed by Newton's method, within these bounds on its cost.
constexpr std::size_t kMostFree = 24;
constexpr int kNewtonSteps = 12;
constexpr double kDifference = 1e-7;

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The shortest x for which each row times x is its target, by Gram–Schmidt. Dependent rows are passed over.
std::vector<double> shortestSolution(std::vector<std::vector<double>> rows, std::vector<double> targets) {
  std::vector<double> x(rows.front().size());
  std::vector<double> before(rows.size());
  std::ranges::transform(rows, before.begin(), [](const std::vector<double>& row) { return dot(row, row); });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double size = dot(rows[i], rows[i]);
    if (!(size > 1e-10 * before[i])) continue;
    for (std::size_t k = 0; k < x.size(); ++k) x[k] += targets[i] / size * rows[i][k];
    for (std::size_t j = i + 1; j < rows.size(); ++j) {
      const double share = dot(rows[j], rows[i]) / size;
      for (std::size_t k = 0; k < x.size(); ++k) rows[j][k] -= share * rows[i][k];
      targets[j] -= share * targets[i];
    }
  }
  return x;
}

/// Moves `x` to a zero of `residuals` if there is one nearby, and otherwise leaves it. The last call is at the result.
template <class Residuals>
void approachZero(std::vector<double> x, Residuals residuals) {
  const std::vector<double> start = x;
  std::vector<double> present = residuals(x);
  const double first = dot(present, present);
  if (first == 0 || !std::isfinite(first) || x.empty() || x.size() > kMostFree) return;
  for (int step = 0; step < kNewtonSteps; ++step) {
    std::vector<std::vector<double>> jacobian(present.size(), std::vector<double>(x.size()));
    for (std::size_t k = 0; k < x.size(); ++k) {
      std::vector<double> near = x;
      near[k] += kDifference * (1 + std::abs(x[k]));
      const std::vector<double> there = residuals(near);
      for (std::size_t i = 0; i < there.size(); ++i) jacobian[i][k] = (there[i] - present[i]) / (near[k] - x[k]);
    }
    const std::vector<double> change = shortestSolution(std::move(jacobian), present);
    for (std::size_t k = 0; k < x.size(); ++k) x[k] -= change[k];
    present = residuals(x);
    if (dot(present, present) < 1e-26 * first) return;
  }
  if (!(dot(present, present) < 1e-16 * first)) residuals(start);
}

}  // namespace

double scatter(int seed) {
  const double wave = 43758.5453 * std::sin(12.9898 * (seed + 1));
  return 0.5 + (0.5 * (wave - std::floor(wave)));
}

GeneralPoint::GeneralPoint(const Analysis& analysis, double spread)
    : analysis_(analysis),
      spread_(spread),
      solved_(analysis.traits.size(), std::nan("")),
      evaluate_(analysis.graph, [this](NodeId symbol) { return valueOf(symbol); }) {
  Scanner scan(analysis, Phase::Simulation);
  DisjointSets linked(analysis.variableCount());
  std::vector<std::pair<int, const Equation*>> constraints;
  for (const Differentiation& constraint : analysis.differentiations) {
    const std::vector<VariableId> variables = continuousVariables(analysis, constraint.original, scan);
    for (const VariableId variable : variables) linked.join(variable.index, variables.front().index);
    if (!variables.empty()) constraints.emplace_back(variables.front().index, &constraint.original);
  }
  std::map<int, std::vector<const Equation*>> groups;
  for (const auto& [index, equation] : constraints) groups[linked.find(index)].push_back(equation);
  for (const auto& [name, group] : groups) meet(group, scan);
}

double GeneralPoint::valueOf(NodeId symbol) const {
  const VariableId variable = analysis_.variableOf(symbol);
  if (!variable || variable >= solved_.nextId()) return scatter(symbol.index);
  const flat::scalar::Variable& scalar = analysis_.variable(variable);
  if (scalar.role <= Role::Parameter) return scalar.value;
  if (std::isfinite(solved_[variable])) return solved_[variable];
  const double start = analysis_.system.valueOf(analysis_.startOf(variable)).value_or(0);
  if (scalar.type != ir::Scalar::Real) return start;
  return start + (spread_ * scatter(variable.index) * (1 + (0.01 * std::abs(start))));
}

/// The fewer variables are free, the more constraints hold, so they are chosen as in tearing.
void GeneralPoint::meet(std::span<const Equation* const> constraints, Scanner& scan) {
  symbolic::NodeTable columns(analysis_.graph);
  std::vector<NodeId> symbols;
  std::vector<int> weights;
  Incidence incidence;
  Incidence solvable;
  const auto linear = [&](int row, int column) {
    return symbolic::linearForm(analysis_.graph, analysis_.residual(*constraints[row]), {&symbols[column], 1});
  };
  std::vector<int> present;
  for (int row = 0; row < std::ssize(constraints); ++row) {
    present.clear();
    for (const VariableId index : continuousVariables(analysis_, *constraints[row], scan)) {
      const NodeId symbol = analysis_.node(index);
      if (!columns.contains(symbol)) {
        columns.set(symbol, incidence.addColumn());
        solvable.addColumn();
        symbols.push_back(symbol);
        weights.push_back(analysis_.traits[index].startDoubt != kNoStart ? 2 : 1);
      }
      present.push_back(columns[symbol]);
    }
    incidence.addRow(present);
    std::erase_if(present, [&](int column) { return !linear(row, column); });
    solvable.addRow(present);
  }
  const Tearing tearing = tear(incidence, solvable, weights);
  std::vector<symbolic::LinearForm> forms;
  for (const auto [row, column] : tearing.steps) forms.push_back(*linear(row, column));
  std::vector<double> free;
  for (const int column : tearing.torn) free.push_back(valueOf(symbols[column]));
  approachZero(free, [&](const std::vector<double>& values) {
    symbolic::Evaluation evaluate(analysis_.graph, [this](NodeId symbol) { return valueOf(symbol); });
    const auto solved = [&](int column) -> double& { return solved_[analysis_.variableOf(symbols[column])]; };
    for (std::size_t k = 0; k < values.size(); ++k) solved(tearing.torn[k]) = values[k];
    for (std::size_t k = 0; k < forms.size(); ++k) {
      solved(tearing.steps[k].column) = -evaluate(forms[k].rest) / evaluate(forms[k].coefficients[0]);
    }
    std::vector<double> residuals;
    for (const int row : tearing.residuals) residuals.push_back(evaluate(analysis_.residual(*constraints[row])));
    return residuals;
  });
}

}  // namespace orrery::structure
