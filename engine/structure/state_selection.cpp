#include "structure/state_selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/disjoint_sets.h"
#include "base/limits.h"
#include "structure/general_point.h"
#include "structure/graph/basis.h"
#include "structure/singularity.h"
#include "symbolic/derivative.h"

namespace orrery::structure {
namespace {

using flat::StateSelect;

/// Who gives up being a state first.
enum Rank : std::uint8_t { kNever, kUnasked, kAvoid, kDerivative, kDefault, kPrefer, kAlways, kReinitialized };

/// The differentiated equations of one order, and the derivatives that they may determine.
class Level {
 public:
  Level(Analysis& analysis, std::vector<EquationId> equations, std::vector<VariableId> derivatives)
      : analysis_(analysis),
        graph_(analysis.graph),
        equations_(std::move(equations)),
        derivatives_(std::move(derivatives)),
        pattern_(static_cast<int>(derivatives_.size())) {
    ByVariable<int> columnOf(analysis.variableCount(), kNone);
    for (int column = 0; column < pattern_.columnCount(); ++column) columnOf[derivatives_[column]] = column;
    Scanner scan(analysis, Phase::Simulation);
    for (const EquationId equation : equations_) readRow(analysis.model.equations[equation], scan, columnOf);
  }

  /// Returns the dummy derivatives.
  std::vector<VariableId> select(GeneralPoint& point, const ByVariable<bool>& reinitialized) {
    std::vector<Reluctance> reluctance;
    reluctance.reserve(derivatives_.size());
    for (const VariableId derivative : derivatives_) {
      reluctance.push_back(reluctanceOf(analysis_.traits[derivative].primitive, reinitialized));
    }
    basis_ = chooseBasis(numbers(point, false), reluctance);
    // A branch that is not taken at this point, or a parameter that is zero, can hide an entry.
    if (!basis_.dependentRows.empty()) basis_ = chooseBasis(numbers(point, true), reluctance);
    if (!basis_.dependentRows.empty()) {
      fail("singular", placeOf(analysis_, analysis_.model.equations[equations_[basis_.dependentRows.front()]].origin),
           "the model is singular: this constraint follows from others, or contradicts them");
    }
    if (std::ranges::count(basis_.contested, true) > 0) makeSets();
    std::vector<VariableId> dummies;
    for (int column = 0; column < pattern_.columnCount(); ++column) {
      if (basis_.chosen[column]) dummies.push_back(derivatives_[column]);
    }
    return dummies;
  }

 private:
  void readRow(const Equation& equation, Scanner& scan, const ByVariable<int>& columnOf) {
    std::vector<int> columns;
    for (const Occurrence& occurrence : scan(equation)) {
      const int column = columnOf[analysis_.variableOf(occurrence.symbol)];
      if (occurrence.solvable && column != kNone) columns.push_back(column);
    }
    std::ranges::sort(columns);
    std::vector<NodeId> symbols;
    symbols.reserve(columns.size());
    for (const int column : columns) symbols.push_back(analysis_.node(derivatives_[column]));
    const NodeId residual = analysis_.residual(equation);
    std::vector<NodeId>& entries = entries_.emplace_back();
    if (auto form = symbolic::linearForm(graph_, residual, symbols, true)) {
      entries = std::move(form->coefficients);
    } else {
      for (const NodeId symbol : symbols) {
        const auto single = symbolic::linearForm(graph_, residual, {&symbol, 1}, true);
        entries.push_back(single ? single->coefficients[0] : NodeId());
      }
    }
    pattern_.addRow(columns);
  }

  Reluctance reluctanceOf(VariableId index, const ByVariable<bool>& reinitialized) const {
    const Traits& traits = analysis_.traits[index];
    const VariableId base = analysis_.baseOf(index);
    const StateSelect wish = analysis_.variable(base).stateSelect;
    const int tie =
        traits.startDoubt == kFixedStart ? 2 : static_cast<int>(traits.startDoubt <= limits::kInstanceDepth);
    if (wish == StateSelect::Never && !reinitialized[index]) return {kNever};
    if (base != index) {
      if (traits.differentiated) return {kDefault};
      return {wish == StateSelect::Avoid || (wish == StateSelect::Default && !analysis_.traits[base].differentiated)
                  ? kUnasked
                  : kDerivative};
    }
    if (reinitialized[index]) return {kReinitialized};
    if (wish >= StateSelect::Prefer) return {wish == StateSelect::Always ? kAlways : kPrefer, tie};
    if (!traits.differentiated) return {kUnasked};
    return {wish == StateSelect::Avoid ? kAvoid : kDefault, tie};
  }

  /// The matrix at a general point. An entry that passes through a call, or all if `blind`, gets an arbitrary value.
  std::vector<std::vector<Coefficient>> numbers(GeneralPoint& evaluate, bool blind) {
    std::vector<std::vector<Coefficient>> rows(entries_.size());
    for (int row = 0; row < pattern_.rowCount(); ++row) {
      for (std::size_t k = 0; k < entries_[row].size(); ++k) {
        const NodeId entry = entries_[row][k];
        const int column = pattern_[row][k];
        const bool constant = entry && isInvariant(graph_, entry);
        double value = entry && (constant || !blind) ? evaluate(entry) : std::nan("");
        if (constant && std::isfinite(value) && !graph_.isConstant(entry)) assumeSameZero(entry);
        if (!std::isfinite(value)) value = scatter(entry ? entry.index : (row * 31) + column);
        if (value != 0) rows[row].push_back({column, value, constant});
      }
    }
    return rows;
  }

  void assumeSameZero(NodeId entry) {
    if (analysis_.system.assumeNonzero(entry) || analysis_.system.valueOf(entry) != 0.0) return;
    analysis_.system.assumptions.push_back(graph_.apply(Op::Equal, entry, Graph::kZero));
  }

  /// The part of the matrix that can change when contested columns change places: what the others leave
  /// undetermined, less the rows that merely define one more dummy.
  Part contestedPart() const {
    Incidence open(pattern_.columnCount());
    for (int row = 0; row < pattern_.rowCount(); ++row) {
      std::vector<int> columns;
      for (const int column : pattern_[row]) {
        if (basis_.chosen[column] || basis_.contested[column]) columns.push_back(column);
      }
      open.addRow(columns);
    }
    Matching matching(open);
    matching.matchAll();
    Part part = underdetermined(open, matching);
    std::erase_if(part.columns, [&](int column) { return !basis_.chosen[column] && !basis_.contested[column]; });

    const Incidence users = open.transposed();
    std::vector<bool> kept(open.rowCount());
    for (const int row : part.rows) kept[row] = true;
    std::vector<bool> inPart(open.columnCount());
    for (const int column : part.columns) inPart[column] = true;
    for (std::vector<int> work = part.columns; !work.empty();) {
      const int column = work.back();
      work.pop_back();
      const auto isKept = [&](int row) { return kept[row]; };
      if (!inPart[column] || basis_.contested[column] || std::ranges::count_if(users[column], isKept) != 1) continue;
      const int row = *std::ranges::find_if(users[column], isKept);
      kept[row] = false;
      inPart[column] = false;
      work.insert(work.end(), open[row].begin(), open[row].end());
    }
    std::erase_if(part.rows, [&](int row) { return !kept[row]; });
    std::erase_if(part.columns, [&](int column) { return !inPart[column]; });
    return part;
  }

  void makeSets() {
    const Part whole = contestedPart();
    const auto inPart = [&](int column) { return std::ranges::binary_search(whole.columns, column); };
    DisjointSets groups(pattern_.columnCount());
    for (const int row : whole.rows) {
      const int first = *std::ranges::find_if(pattern_[row], inPart);
      for (const int column : pattern_[row]) {
        if (inPart(column)) groups.join(first, column);
      }
    }
    std::map<int, Part> parts;
    for (const int column : whole.columns) parts[groups.find(column)].columns.push_back(column);
    for (const int row : whole.rows)
      parts[groups.find(*std::ranges::find_if(pattern_[row], inPart))].rows.push_back(row);
    for (auto& [name, part] : parts) {
      if (!part.rows.empty() && part.columns.size() > part.rows.size()) makeSet(part);
    }
  }

  void makeSet(Part& part) {
    StateSet set;
    std::ranges::stable_sort(part.columns, {}, [&](int column) { return static_cast<bool>(basis_.contested[column]); });
    std::map<int, int> positions;
    for (const int column : part.columns) {
      positions.emplace(column, static_cast<int>(positions.size()));
      if (basis_.contested[column]) {
        set.candidates.push_back(analysis_.traits[derivatives_[column]].primitive);
      } else {
        ++set.dependentCount;
      }
    }
    for (int k = 0; k < static_cast<int>(part.rows.size()); ++k) {
      const int row = part.rows[k];
      for (std::size_t i = 0; i < entries_[row].size(); ++i) {
        const auto position = positions.find(pattern_[row][i]);
        if (position == positions.end()) continue;
        NodeId entry = entries_[row][i];
        if (!entry) {
          entry = symbolic::partial(graph_, analysis_.residual(analysis_.model.equations[equations_[row]]),
                                    analysis_.node(derivatives_[position->first]));
        }
        // Without the matrix there is no telling when to switch, so the first choice has to last.
        if (!entry) return;
        set.constraints.push_back({k, position->second, entry});
      }
    }
    for (const int column : part.columns) basis_.chosen[column] = true;
    while (set.states.size() < part.columns.size() - part.rows.size()) addState(set);
    analysis_.stateSets.push_back(std::move(set));
  }

  void addState(StateSet& set) {
    const flat::Origin origin = analysis_.system.origin(set.candidates.front());
    const std::string name = fmt::format("stateSet{}.x[{}]", analysis_.stateSets.size() + 1, set.states.size() + 1);
    const VariableId selector = analysis_.addVariable(name + ".choice", origin, ir::Scalar::Integer, Role::Discrete);
    const VariableId state = analysis_.addVariable(name, origin, ir::Scalar::Real, Role::Continuous);
    const VariableId derivative = analysis_.derivativeOf(state);
    analysis_.traits[selector].status = Status::Known;
    for (const VariableId index : {selector, state, derivative}) analysis_.traits[index].startsFixed = true;
    NodeId value = Graph::kZero;
    NodeId rate = Graph::kZero;
    for (std::size_t k = 0; k < set.candidates.size(); ++k) {
      const NodeId chosen = graph_.apply(Op::Equal, analysis_.node(selector), graph_.constant(static_cast<double>(k)));
      const auto term = [&](VariableId index) { return graph_.ifElse(chosen, analysis_.node(index), Graph::kZero); };
      value = graph_.add(value, term(set.candidates[k]));
      rate = graph_.add(rate, term(analysis_.traits[set.candidates[k]].derivative));
    }
    analysis_.model.equations.push_back({analysis_.node(state), value, origin, Equation::Kind::Generated});
    analysis_.model.equations.push_back({analysis_.node(derivative), rate, origin, Equation::Kind::Generated});
    set.states.push_back(state);
    set.selectors.push_back(selector);
  }

  Analysis& analysis_;
  Graph& graph_;
  std::vector<EquationId> equations_;
  std::vector<VariableId> derivatives_;
  Incidence pattern_;
  std::vector<std::vector<NodeId>> entries_;  ///< Along the rows of `pattern_`; no node where a call is in the way.
  Basis basis_;
};

std::vector<VariableId> chooseDummies(Analysis& analysis) {
  const Equations& all = analysis.model.equations;
  Table<EquationId, bool> highest(all.size());
  for (const EquationId equation : all.ids()) {
    if (!all[equation].source) continue;
    highest[equation] = true;
    highest[all[equation].source] = false;
  }
  std::vector<EquationId> equations;
  for (const EquationId equation : all.ids()) {
    if (highest[equation]) equations.push_back(equation);
  }
  if (equations.empty()) return {};
  std::vector<VariableId> derivatives;
  for (const VariableId index : analysis.variables()) {
    const Traits& traits = analysis.traits[index];
    if (traits.primitive && !traits.derivative) derivatives.push_back(index);
  }
  ByVariable<bool> reinitialized(analysis.traits.size());
  for (const Action& action : analysis.actions) {
    if (action.target) reinitialized[analysis.variableOf(action.target)] = true;
  }

  GeneralPoint point(analysis, 0.5);
  std::vector<VariableId> dummies;
  while (!equations.empty()) {
    derivatives = Level(analysis, equations, derivatives).select(point, reinitialized);
    dummies.insert(dummies.end(), derivatives.begin(), derivatives.end());
    for (EquationId& equation : equations) equation = all[equation].source;
    std::erase_if(equations, [&](EquationId equation) { return !all[equation].source; });
    for (VariableId& derivative : derivatives) derivative = analysis.traits[derivative].primitive;
    std::erase_if(derivatives, [&](VariableId derivative) { return !analysis.traits[derivative].primitive; });
  }
  return dummies;
}

void checkWishes(const Analysis& analysis) {
  for (const Action& action : analysis.actions) {
    const VariableId target = action.target ? analysis.variableOf(action.target) : VariableId();
    // In one mode of several, the new value may be meant for the next.
    if (!target || analysis.traits[target].status == Status::State || !analysis.variant.positions.empty()) continue;
    const auto isCandidate = [&](const StateSet& set) { return std::ranges::count(set.candidates, target) > 0; };
    if (std::ranges::any_of(analysis.stateSets, isCandidate)) continue;
    fail("reinit-not-state", action.origin.range,
         fmt::format("reinit needs a state, but '{}' follows from other variables", analysis.system.name(target)));
  }
  for (const VariableId index : analysis.written) {
    const StateSelect wish = analysis.variable(index).stateSelect;
    if (wish != StateSelect::Never || analysis.traits[index].status != Status::State) continue;
    analysis.diagnostics.warn(
        "state-select", placeOf(analysis, analysis.system.origin(index)),
        fmt::format("'{}' has to be a state, despite StateSelect.never", analysis.system.name(index)));
  }
}

}  // namespace

void selectStates(Analysis& analysis) {
  const std::vector<VariableId> dummies = chooseDummies(analysis);
  for (Traits& traits : analysis.traits) {
    if (traits.derivative) traits.status = Status::State;
  }
  for (const VariableId dummy : dummies) analysis.traits[analysis.traits[dummy].primitive].status = Status::Unknown;
  checkWishes(analysis);
}

vm::ConstraintPattern StateSet::pattern() const {
  vm::ConstraintPattern pattern{static_cast<int>(states.size()), static_cast<int>(candidates.size()), dependentCount};
  for (const MatrixEntry& entry : constraints) pattern.entries.emplace_back(entry.row, entry.column);
  return pattern;
}

std::vector<VariableId> likelyStates(const Analysis& analysis) {
  if (analysis.stateSets.empty()) return {};
  GeneralPoint evaluate(analysis, 1e-6);
  std::vector<VariableId> states;
  for (const StateSet& set : analysis.stateSets) {
    std::vector<double> values;
    for (const MatrixEntry& entry : set.constraints) {
      const double value = evaluate(entry.value);
      values.push_back(std::isfinite(value) ? value : scatter(entry.value.index));
    }
    std::vector<int> choice;
    vm::chooseStates(set.pattern(), values, choice);
    for (const int position : choice) states.push_back(set.candidates[position]);
  }
  return states;
}

}  // namespace orrery::structure
