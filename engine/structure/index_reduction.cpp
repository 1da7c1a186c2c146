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
std::vector<Equation> inlineCalls(Analysis& analysis) {
  std::vector<Equation> before = analysis.model.equations;
  std::vector<NodeId*> sides;
  for (Equation& equation : analysis.model.equations) sides.insert(sides.end(), {&equation.left, &equation.right});
  flat::scalar::inlineLateCalls(analysis.system, sides);
  return before;
}

void recordDifferentiations(Analysis& analysis) {
  const std::vector<Equation>& equations = analysis.model.equations;
  std::vector<int> records(equations.size(), kNone);
  Scanner scan(analysis, Phase::Simulation);
  for (std::size_t k = 0; k < equations.size(); ++k) {
    const int source = equations[k].source;
    if (source == kNone) continue;
    if (records[source] == kNone) {
      records[source] = static_cast<int>(analysis.differentiations.size());
      Differentiation& record = analysis.differentiations.emplace_back(Differentiation{equations[source]});
      for (const Occurrence& occurrence : scan(record.original)) {
        const int index = analysis.indexOf(occurrence.symbol);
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
    std::vector<bool> highest = unknownsOf(analysis_);
    for (int index = 0; index < analysis_.variableCount(); ++index) {
      if (analysis_.traits[index].derivative == kNone) continue;
      matching_.hide(index);
      highest[index] = false;
    }
    for (const int row : matching_.matchAll()) waiting_.push_back(row);
    if (waiting_.empty()) {
      requireRegular(analysis_, rows_, rows_.incidence(), matching_, highest);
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
  std::vector<int> aspirants() const {
    std::vector<int> result;
    for (int index = 0; index < analysis_.writtenCount; ++index) {
      const flat::scalar::Variable& variable = analysis_.variable(index);
      const bool wishes = variable.stateSelect >= StateSelect::Prefer && variable.role == Role::Continuous;
      if (wishes && matching_.rowOf(index) != kNone) result.push_back(index);
    }
    if (result.empty()) return result;
    std::vector<StateSelect> weakest(rows_.count(), StateSelect::Always);
    const Incidence components = strongComponents(rows_.incidence(), matching_.rowsByColumn());
    for (int k = 0; k < components.rowCount(); ++k) {
      StateSelect found = StateSelect::Always;
      for (const int row : components[k]) {
        for (const int column : rows_.incidence()[row]) {
          const int source = matching_.rowOf(column);
          found = std::min(found, source != kNone ? weakest[source] : analysis_.variable(column).stateSelect);
        }
      }
      for (const int row : components[k]) weakest[row] = found;
    }
    std::erase_if(result,
                  [&](int index) { return weakest[matching_.rowOf(index)] >= analysis_.variable(index).stateSelect; });
    return result;
  }

  void promote(std::span<const int> variables) {
    for (const int index : variables) raise(index);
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
      for (const int column : rows_.incidence()[row]) columns.push_back(analysis_.baseOf(column));
      merged.addRow(columns);
    }
    Matching matching(merged);
    for (int row = 0; row < rows_.count(); ++row) {
      if (matching_.columnOf(row) != kNone) matching.pair(row, analysis_.baseOf(matching_.columnOf(row)));
    }
    matching.matchAll();
    std::vector<bool> unknown = unknownsOf(analysis_);
    for (int index = 0; index < analysis_.variableCount(); ++index) {
      if (analysis_.traits[index].primitive != kNone) unknown[index] = false;
    }
    requireRegular(analysis_, rows_, merged, matching, unknown);
  }

  NodeId seed(NodeId symbol) {
    if (symbol == Graph::kTime) return Graph::kOne;
    const int index = analysis_.indexOf(symbol);
    if (index == kNone || analysis_.variable(index).role != Role::Continuous) return Graph::kZero;
    if (analysis_.traits[index].status == Status::Known) return Graph::kZero;
    return analysis_.node(raise(index));
  }

  /// Gives the variable a derivative, and so leaves its equation without an unknown.
  int raise(int index) {
    if (analysis_.traits[index].derivative != kNone) return analysis_.traits[index].derivative;
    const int derivative = analysis_.derivativeOf(index);
    analysis_.traits[derivative].introduced = true;
    if (matching_.rowOf(index) != kNone) waiting_.push_back(matching_.rowOf(index));
    matching_.hide(index);
    return derivative;
  }

  void matchWaiting() {
    while (!waiting_.empty()) {
      const int row = waiting_.front();
      waiting_.pop_front();
      retired_.resize(rows_.count());
      if (retired_[row] || matching_.columnOf(row) != kNone || matching_.augment(row)) continue;
      const std::vector<int> reached(matching_.reachedRows().begin(), matching_.reachedRows().end());
      std::vector<int> partners;
      for (const int old : reached) {
        retired_[old] = true;
        partners.push_back(matching_.columnOf(old));
      }
      for (int& partner : partners) {
        if (partner != kNone) partner = raise(partner);
      }
      for (std::size_t k = 0; k < reached.size(); ++k) addDerivative(reached[k], partners[k]);
    }
  }

  void addDerivative(int row, int partner) {
    if (rows_.familyOf(row) != kNone) rows_.expand(rows_.familyOf(row));
    const std::vector<Equation>& equations = analysis_.model.equations;
    withCalls_.insert(withCalls_.end(), equations.begin() + std::ssize(withCalls_), equations.end());
    Equation equation = withCalls_[rows_.equationOf(row)];
    int order = 0;
    for (int source = equation.source; source != kNone; source = equations[source].source) ++order;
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
    if (partner != kNone && std::ranges::count(rows_.incidence()[added], partner) > 0) {
      matching_.pair(added, partner);
    } else {
      waiting_.push_back(added);
    }
  }

  Analysis& analysis_;
  std::vector<Equation> withCalls_;  ///< Along the equations of the model.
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
  const std::vector<int> aspirants = pantelides.aspirants();
  EquationSet model = pantelides.result();
  if (!aspirants.empty()) {
    const std::vector<Traits> traits = analysis.traits;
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
