#include "structure/general_point.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "structure/graph/tearing.h"
#include "structure/occurrences.h"
#include "symbolic/derivative.h"

namespace orrery::structure {

double scatter(int seed) {
  const double wave = 43758.5453 * std::sin(12.9898 * (seed + 1));
  return 0.5 + (0.5 * (wave - std::floor(wave)));
}

GeneralPoint::GeneralPoint(const Analysis& analysis, double spread)
    : analysis_(analysis),
      spread_(spread),
      solved_(analysis.traits.size(), std::nan("")),
      evaluate_(analysis.graph, [this](NodeId symbol) { return valueOf(symbol); }) {
  meetConstraints();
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

void GeneralPoint::meetConstraints() {
  std::vector<NodeId> residuals;
  Incidence incidence(analysis_.variableCount());
  std::vector<int> variables;
  Scanner scan(analysis_, Phase::Simulation);
  for (const Differentiation& constraint : analysis_.differentiations) {
    std::vector<int> columns;
    for (const Occurrence& occurrence : scan(constraint.original)) {
      const int index = analysis_.indexOf(occurrence.symbol);
      if (analysis_.variable(index).role == Role::Continuous) columns.push_back(index);
    }
    variables.insert(variables.end(), columns.begin(), columns.end());
    incidence.addRow(columns);
    residuals.push_back(analysis_.residual(constraint.original));
  }
  // Models are written to be computed from their states, so those are the first to be free.
  std::ranges::sort(variables, std::greater(), [&](int index) {
    const Traits& traits = analysis_.traits[index];
    return std::tuple(traits.differentiated, analysis_.variable(index).stateSelect, traits.startDoubt != kNoStart,
                      -index);
  });
  for (const auto [row, column] : causalSteps(incidence, variables)) {
    if (row == kNone) continue;
    const NodeId symbol = analysis_.node(column);
    if (const auto form = symbolic::linearForm(analysis_.graph, residuals[row], {&symbol, 1})) {
      solved_[column] = -evaluate_(form->rest) / evaluate_(form->coefficients[0]);
    }
  }
}

}  // namespace orrery::structure
