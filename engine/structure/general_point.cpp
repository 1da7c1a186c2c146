#include "structure/general_point.h"

#include <cmath>
#include <map>
#include <unordered_map>

#include "structure/graph/tearing.h"
#include "symbolic/derivative.h"

namespace orrery::structure {
namespace {

std::vector<int> continuousVariables(const Analysis& analysis, const Equation& equation, Scanner& scan) {
  std::vector<int> variables;
  for (const Occurrence& occurrence : scan(equation)) {
    const int index = analysis.indexOf(occurrence.symbol);
    if (analysis.variable(index).role == Role::Continuous) variables.push_back(index);
  }
  return variables;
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
    const std::vector<int> variables = continuousVariables(analysis, constraint.original, scan);
    for (const int index : variables) linked.join(index, variables.front());
    if (!variables.empty()) constraints.emplace_back(variables.front(), &constraint.original);
  }
  std::map<int, std::vector<const Equation*>> groups;
  for (const auto& [index, equation] : constraints) groups[linked.find(index)].push_back(equation);
  for (const auto& [name, group] : groups) meet(group, scan);
}

double GeneralPoint::valueOf(NodeId symbol) const {
  const int index = analysis_.indexOf(symbol);
  if (index == kNone || index >= std::ssize(solved_)) return scatter(symbol.index);
  const flat::scalar::Variable& variable = analysis_.variable(index);
  if (variable.role <= Role::Parameter) return variable.value;
  if (std::isfinite(solved_[index])) return solved_[index];
  const double start = analysis_.system.valueOf(analysis_.startOf(index)).value_or(0);
  if (variable.type != ir::Scalar::Real) return start;
  return start + (spread_ * scatter(index) * (1 + (0.01 * std::abs(start))));
}

/// The fewer variables are free, the more constraints hold, so they are chosen as in tearing.
void GeneralPoint::meet(std::span<const Equation* const> constraints, Scanner& scan) {
  std::unordered_map<int, int> columns;
  std::vector<NodeId> symbols;
  std::vector<int> weights;
  Incidence incidence;
  Incidence solvable;
  const auto linear = [&](int row, int column) {
    return symbolic::linearForm(analysis_.graph, analysis_.residual(*constraints[row]), {&symbols[column], 1});
  };
  for (int row = 0; row < std::ssize(constraints); ++row) {
    std::vector<int> present;
    for (const int index : continuousVariables(analysis_, *constraints[row], scan)) {
      const auto [entry, isNew] = columns.try_emplace(index, incidence.columnCount());
      present.push_back(entry->second);
      if (!isNew) continue;
      incidence.addColumn();
      solvable.addColumn();
      symbols.push_back(analysis_.node(index));
      weights.push_back(analysis_.traits[index].startDoubt != kNoStart ? 2 : 1);
    }
    incidence.addRow(present);
    std::erase_if(present, [&](int column) { return !linear(row, column); });
    solvable.addRow(present);
  }
  for (const auto [row, column] : tear(incidence, solvable, weights).steps) {
    const symbolic::LinearForm form = *linear(row, column);
    solved_[analysis_.indexOf(symbols[column])] = -evaluate_(form.rest) / evaluate_(form.coefficients[0]);
  }
}

}  // namespace orrery::structure
