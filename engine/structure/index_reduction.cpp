#include "structure/index_reduction.h"

#include <algorithm>
#include <array>
#include <deque>

#include "structure/graph/components.h"
#include "structure/modes/slips.h"
#include "structure/singularity.h"
#include "symbolic/derivative.h"

namespace orrery::structure {
namespace {

using flat::StateSelect;

/// A regular model never comes near it, but terms that cancel can make the algorithm run for ever.
constexpr int kHighestOrder = 20;

/// The body of a call shows what it depends on, and its annotation how to differentiate it. So the equations are
/// matched with their calls inlined, and this returns them as they were.
Equations inlineCalls(Analysis& analysis) {
  Equations before = analysis.model.equations;
  std::vector<NodeId*> sides;
  for (Equation& equation : analysis.model.equations) {
    sides.push_back(&equation.left);
    sides.push_back(&equation.right);
  }
  flat::scalar::inlineLateCalls(analysis.system, sides);
  return before;
}

void recordDifferentiations(Analysis& analysis) {
  const Equations& equations = analysis.model.equations;
  Table<EquationId, int> records(equations.size(), kNone);
  Scanner scan(analysis, Phase::Simulation);
  for (const EquationId k : equations.ids()) {
    const EquationId source = equations[k].source;
    if (!source) continue;
    if (records[source] == kNone) {
      records[source] = static_cast<int>(analysis.differentiations.size());
      Differentiation& record = analysis.differentiations.emplace_back(Differentiation{equations[source]});
      for (const Occurrence& occurrence : scan(record.original)) {
        const VariableId index = analysis.variableOf(occurrence.symbol);
        if (occurrence.solvable && analysis.traits[index].differentiated) record.constrained.push_back(index);
      }
    }
    records[k] = records[source];
    analysis.differentiations[records[k]].derivatives.push_back(equations[k]);
  }
}

class Pantelides {
 public:
  explicit Pantelides(Analysis& analysis)
      : analysis_(analysis),
        withCalls_(inlineCalls(analysis)),
        rows_(analysis, analysis.model, Phase::Simulation, unknownsOf(analysis)),
        matching_(rows_.incidence()),
        differentiate_(
            symbolic::Differentiator::byTime(analysis.graph, [this](NodeId symbol) { return seed(symbol); })) {}

  void reduce() {
    for (const VariableId variable : analysis_.variables()) {
      if (analysis_.traits[variable].derivative) matching_.hide(variable.index);
    }
    for (const int row : matching_.matchAll()) waiting_.push_back(row);
    if (waiting_.empty()) {
      requireRegular(analysis_, rows_, rows_.incidence(), matching_, highestUnknownsOf(analysis_));
    } else {
      requireSolvable();
      matchWaiting();
    }
  }

  void differentiateSurfaces() {
    for (Surface& surface : analysis_.surfaces) {
      while (std::ssize(surface.levels) <= surface.order) {
        surface.levels.push_back(differentiate_(surface.levels.back()));
        matchWaiting();
      }
    }
  }

  /// The variables without a derivative that would rather be states than some that they depend on.
  std::vector<VariableId> aspirants() const {
    std::vector<VariableId> result;
    for (const VariableId index : analysis_.written) {
      const flat::scalar::Variable& variable = analysis_.variable(index);
      const bool wishes = variable.stateSelect >= StateSelect::Prefer && variable.role == Role::Continuous;
      if (wishes && rowOf(matching_, index) != kNone) result.push_back(index);
    }
    if (result.empty()) return result;
    std::vector<StateSelect> weakest(rows_.count(), StateSelect::Always);
    const Incidence components = strongComponents(rows_.incidence(), matching_.rowsByColumn());
    for (int k = 0; k < components.rowCount(); ++k) {
      StateSelect found = StateSelect::Always;
      for (const int row : components[k]) {
        for (const int column : rows_.incidence()[row]) {
          const int source = matching_.rowOf(column);
          found =
              std::min(found, source != kNone ? weakest[source] : analysis_.variable(VariableId(column)).stateSelect);
        }
      }
      for (const int row : components[k]) weakest[row] = found;
    }
    std::erase_if(result, [&](VariableId index) {
      return weakest[rowOf(matching_, index)] >= analysis_.variable(index).stateSelect;
    });
    return result;
  }

  void promote(std::span<const VariableId> variables) {
    for (const VariableId index : variables) raise(index);
    matchWaiting();
  }

  EquationSet result() const { return {analysis_.model.equations, rows_.wholeFamilies()}; }

 private:
  /// The algorithm ends if the system is regular with each variable and its derivatives taken as one.
  void requireSolvable() {
    Incidence merged(analysis_.variableCount());
    std::vector<int> columns;
    for (int row = 0; row < rows_.count(); ++row) {
      columns.clear();
      for (const int column : rows_.incidence()[row]) columns.push_back(analysis_.baseOf(VariableId(column)).index);
      merged.addRow(columns);
    }
    Matching matching(merged);
    for (int row = 0; row < rows_.count(); ++row) {
      if (matching_.columnOf(row) != kNone) matching.pair(row, analysis_.baseOf(variableOfRow(matching_, row)).index);
    }
    matching.matchAll();
    ByVariable<bool> unknown = unknownsOf(analysis_);
    for (const VariableId index : analysis_.variables()) {
      if (analysis_.traits[index].primitive) unknown[index] = false;
    }
    requireRegular(analysis_, rows_, merged, matching, unknown);
  }

  NodeId seed(NodeId symbol) {
    if (symbol == Graph::kTime) return Graph::kOne;
    const VariableId index = analysis_.variableOf(symbol);
    if (!index || analysis_.variable(index).role != Role::Continuous) return Graph::kZero;
    if (analysis_.traits[index].status == Status::Known) return Graph::kZero;
    return analysis_.node(raise(index));
  }

  /// Gives the variable a derivative, and so leaves its equation without an unknown.
  VariableId raise(VariableId variable) {
    if (analysis_.traits[variable].derivative) return analysis_.traits[variable].derivative;
    const VariableId derivative = analysis_.derivativeOf(variable);
    analysis_.traits[derivative].introduced = true;
    if (rowOf(matching_, variable) != kNone) waiting_.push_back(rowOf(matching_, variable));
    matching_.hide(variable.index);
    return derivative;
  }

  void matchWaiting() {
    while (!waiting_.empty()) {
      const int row = waiting_.front();
      waiting_.pop_front();
      retired_.resize(rows_.count());
      if (retired_[row] || matching_.columnOf(row) != kNone || matching_.augment(row)) continue;
      const std::vector<int> reached(matching_.reachedRows().begin(), matching_.reachedRows().end());
      std::vector<VariableId> partners;
      for (const int old : reached) {
        retired_[old] = true;
        partners.push_back(variableOfRow(matching_, old));
      }
      for (VariableId& partner : partners) {
        if (partner) partner = raise(partner);
      }
      for (std::size_t k = 0; k < reached.size(); ++k) addDerivative(reached[k], partners[k]);
    }
  }

  void addDerivative(int row, VariableId partner) {
    if (rows_.familyOf(row) != kNone) rows_.expand(rows_.familyOf(row));
    const Equations& equations = analysis_.model.equations;
    withCalls_.insert(withCalls_.end(), equations.begin() + std::ssize(withCalls_), equations.end());
    Equation equation = withCalls_[rows_.equationOf(row)];
    int order = 0;
    for (EquationId source = equation.source; source; source = equations[source].source) ++order;
    if (order == kHighestOrder || equation.assigns || !analysis_.isReal(equation)) {
      fail("singular", placeOf(analysis_, equation.origin),
           "the model is singular: this equation determines no unknown, however often it is differentiated");
    }
    const SourceRange before = analysis_.graph.setPlace(equation.origin.range);
    equation.left = differentiate_(equation.left);
    equation.right = differentiate_(equation.right);
    analysis_.graph.setPlace(before);
    equation.kind = Equation::Kind::Derivative;
    equation.source = rows_.equationOf(row);
    withCalls_.push_back(equation);
    flat::scalar::inlineLateCalls(analysis_.system, std::array{&equation.left, &equation.right});
    const int added = rows_.add(equation);
    matching_.grow();
    if (partner && std::ranges::count(rows_.incidence()[added], partner.index) > 0) {
      matching_.pair(added, partner.index);
    } else {
      waiting_.push_back(added);
    }
  }

  Analysis& analysis_;
  Equations withCalls_;  ///< Along the equations of the model.
  Rows rows_;
  Matching matching_;
  symbolic::Differentiator differentiate_;
  std::deque<int> waiting_;    ///< Rows that may be without a match.
  std::vector<bool> retired_;  ///< Rows whose derivatives have taken their place.
};

}  // namespace

void reduceIndex(Analysis& analysis) {
  Pantelides pantelides(analysis);
  pantelides.reduce();
  pantelides.differentiateSurfaces();
  const std::vector<VariableId> aspirants = pantelides.aspirants();
  EquationSet model = pantelides.result();
  if (!aspirants.empty()) {
    const ByVariable<Traits> traits = analysis.traits;
    try {
      pantelides.promote(aspirants);
      model = pantelides.result();
    } catch (const Error&) {
      // A wish is no reason to reject a model whose equations cannot be differentiated that far.
      analysis.traits = traits;
      analysis.traits.resize(analysis.system.variables.size());
    }
  }
  analysis.model = std::move(model);
  giveStepsEvents(analysis);
  recordDifferentiations(analysis);
}

}  // namespace orrery::structure
