#include "structure/initialization.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "structure/blocks.h"
#include "structure/singularity.h"
#include "structure/state_selection.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// Relative tolerance of a redundant initial condition.
constexpr double kConsistency = 1e-6;

class Initialization {
 public:
  Initialization(Analysis& analysis, SortedSystem& sorted)
      : analysis_(analysis),
        graph_(analysis.graph),
        sorted_(sorted),
        atStart_(
            graph_, symbolic::kTimeOperators | symbolic::kPreValues, symbolic::Rewriter::Symbols::Atomic,
            [this](NodeId id) { return replace(id); }, [this](NodeId, NodeId id) { return blend(id); }) {}

  void run() {
    EquationSet model = std::move(analysis_.model);
    std::erase_if(model.equations,
                  [](const Equation& equation) { return equation.tick || equation.kind == Equation::Kind::Generated; });
    EquationSet conditions = analysis_.initial;
    rewrite(model);
    rewrite(conditions);
    rewriteActions();
    dropRepeats(conditions.equations);

    const ByVariable<bool> unknown = unknowns();
    Rows rows(analysis_, model, Phase::Initialization, unknown);
    const int firstCondition = rows.count();
    for (const Family& family : conditions.families) rows.add(family);
    for (const Equation& equation : conditions.equations) rows.add(equation);
    for (const VariableId index : analysis_.written) {
      const flat::scalar::Variable& variable = analysis_.variable(index);
      if (variable.fixed && variable.inFamily && variable.role == Role::Continuous) addStart(rows, index);
    }
    const int firstAssumption = rows.count();
    const std::vector<VariableId> assumable = assumableVariables();
    for (const VariableId index : assumable) addStart(rows, index);

    Matching matching(rows.incidence());
    std::vector<int> spare = matching.matchRows(0, firstCondition);
    for (const int row : matching.matchInOrder(firstCondition, firstAssumption)) spare.push_back(row);
    matching.matchInOrder(firstAssumption, rows.count());
    requireAllMatched(rows, matching, unknown);
    for (const int row : spare) check(rows, row);
    std::vector<VariableId> assumed;
    for (int row = firstAssumption; row < rows.count(); ++row) {
      if (matching.columnOf(row) != kNone) assumed.push_back(assumable[row - firstAssumption]);
    }
    report(assumed);
    sorted_.initialization = sortBlocks(analysis_, rows, matching, sorted_);
  }

 private:
  NodeId replace(NodeId id) {
    if (id == Graph::kInitial) return Graph::kTrue;
    switch (graph_.op(id)) {
      case Op::Terminal:
      case Op::Sample: return Graph::kFalse;
      case Op::Delay: return atStart_(graph_.operand(id, 0));
      case Op::Pre: return before(analysis_.variableOf(graph_.operand(id, 0)));
      default: return {};
    }
  }

  /// The unknown for a variable's `pre` value.
  NodeId before(VariableId index) {
    const flat::scalar::Variable variable = analysis_.variable(index);
    if (variable.role != Role::Discrete || analysis_.traits[index].startsFixed) return analysis_.node(index);
    const VariableId earlier = analysis_.addVariable("pre(" + analysis_.system.name(index) + ")",
                                                     analysis_.system.origin(index), variable.type, Role::Discrete);
    analysis_.variable(earlier).start = analysis_.startOf(index);
    analysis_.traits[earlier].startDoubt = analysis_.traits[index].startDoubt;
    earlier_.push_back(earlier);
    return analysis_.node(earlier);
  }

  NodeId blend(NodeId id) {
    if (graph_.op(id) != Op::Homotopy) return id;
    if (!sorted_.homotopy) {
      sorted_.homotopy =
          analysis_.addVariable("homotopy", {analysis_.system.model->range, {}}, ir::Scalar::Real, Role::Discrete);
      analysis_.traits[sorted_.homotopy].status = Status::Known;
      analysis_.variable(sorted_.homotopy).start = Graph::kOne;
    }
    const NodeId lambda = analysis_.node(sorted_.homotopy);
    const NodeId actual = graph_.operand(id, 0);
    const NodeId simplified = graph_.operand(id, 1);
    const NodeId mixed =
        graph_.add(graph_.multiply(lambda, actual), graph_.multiply(graph_.subtract(Graph::kOne, lambda), simplified));
    // At either end, the other expression may have no value.
    return graph_.ifElse(graph_.apply(Op::Equal, lambda, Graph::kOne), actual,
                         graph_.ifElse(graph_.apply(Op::Equal, lambda, Graph::kZero), simplified, mixed));
  }

  void rewrite(EquationSet& set) {
    std::vector<NodeId*> expressions;
    appendExpressions(set, expressions);
    for (NodeId* expression : expressions) *expression = atStart_(*expression);
    // An inactive `when` gives v = pre(v), which may be needed either way round.
    for (Equation& equation : set.equations) equation.assigns = false;
  }

  /// What stands in a `when initial()` acts now. Other actions wait for the first evaluation of the simulation.
  void rewriteActions() {
    sorted_.initialActions = analysis_.initialActions;
    for (const Action& action : analysis_.actions) {
      if (action.atEvents && symbolic::contains(graph_, action.guard, Graph::kInitial) &&
          atStart_(action.guard) != Graph::kFalse) {
        sorted_.initialActions.push_back(action);
      }
    }
    std::vector<NodeId*> expressions;
    appendExpressions(sorted_.initialActions, expressions);
    for (NodeId* expression : expressions) *expression = atStart_(*expression);
  }

  /// Aliases with the same fixed start give one condition.
  static void dropRepeats(Equations& equations) {
    std::set<std::pair<NodeId, NodeId>> seen;
    std::erase_if(equations, [&](const Equation& equation) {
      return equation.left == equation.right || !seen.emplace(equation.left, equation.right).second;
    });
  }

  ByVariable<bool> unknowns() const {
    ByVariable<bool> unknown(analysis_.traits.size());
    for (const VariableId index : analysis_.variables()) {
      const Traits& traits = analysis_.traits[index];
      unknown[index] = (traits.status != Status::Known && !traits.startsFixed && !traits.tick) ||
                       analysis_.variable(index).role == Role::FreeParameter;
    }
    return unknown;
  }

  /// Every variable is set to its start value beforehand, so the elements of a large array need no code for it.
  void addStart(Rows& rows, VariableId index) {
    const NodeId start = analysis_.startOf(index);
    if (analysis_.variable(index).inFamily && !hasFreeParameter(analysis_, start)) {
      rows.addBare(index);
    } else {
      rows.add(startEquation(index));
    }
  }

  Equation startEquation(VariableId index) const {
    return {analysis_.node(index), analysis_.startOf(index), analysis_.system.origin(index), Equation::Kind::Initial};
  }

  /// What may be held at its start value if nothing else determines it, the most fitting first.
  std::vector<VariableId> assumableVariables() const {
    std::vector<VariableId> result = earlier_;
    std::vector<VariableId> parameters;
    for (const VariableId index : analysis_.variables()) {
      const Traits& traits = analysis_.traits[index];
      const flat::scalar::Variable& variable = analysis_.variable(index);
      if (traits.status == Status::State && !traits.startsFixed && !variable.fixed) result.push_back(index);
      if (variable.role == Role::FreeParameter) parameters.push_back(index);
    }
    for (const VariableId likely : likelyStates(analysis_)) result.push_back(likely);
    std::vector<VariableId> others;
    for (const StateSet& set : analysis_.stateSets) {
      others.insert(others.end(), set.candidates.begin(), set.candidates.end());
    }
    std::ranges::stable_partition(result,
                                  [&](VariableId index) { return analysis_.traits[index].startDoubt != kNoStart; });
    result.insert(result.end(), others.begin(), others.end());
    result.insert(result.end(), parameters.begin(), parameters.end());
    // With `if initial() then x = 0 else der(x) = u`, nothing determines der(x), and nothing needs it.
    for (const VariableId index : analysis_.written) {
      const Traits& traits = analysis_.traits[index];
      if (traits.status == Status::State && !analysis_.variable(index).inFamily) result.push_back(traits.derivative);
    }
    return result;
  }

  void requireAllMatched(const Rows& rows, const Matching& matching, const ByVariable<bool>& unknown) const {
    std::vector<VariableId> open;
    for (const VariableId index : unknown.ids()) {
      if (unknown[index] && rowOf(matching, index) == kNone) open.push_back(index);
    }
    if (open.empty()) return;
    std::vector<VariableId> involved;
    for (const int column : underdetermined(rows.incidence(), matching).columns) {
      if (unknown[VariableId(column)]) involved.emplace_back(column);
    }
    fail("singular-initialization", placeOf(analysis_, analysis_.system.origin(open.front())),
         "at the start, too few equations determine " + listNames(analysis_, involved));
  }

  /// The variable whose derivative this is, by itself or by an equation such as `a = der(v)`; or else no node.
  NodeId integralOf(NodeId rate) const {
    if (graph_.op(rate) == Op::Der) return graph_.operand(rate, 0);
    for (const flat::scalar::Equation& equation : analysis_.system.written->equations) {
      if (equation.left == rate && graph_.op(equation.right) == Op::Der) return graph_.operand(equation.right, 0);
      if (equation.right == rate && graph_.op(equation.left) == Op::Der) return graph_.operand(equation.left, 0);
    }
    return {};
  }

  /// Says which parameter of zero, such as a mass, has cost the model a state. Empty if none has.
  std::string lostState() const {
    for (const auto& [factor, rate] : analysis_.system.droppedProducts) {
      const NodeId integral = graph_.op(factor) == Op::Variable ? integralOf(rate) : NodeId();
      if (!integral || !analysis_.variableOf(integral)) continue;
      const NodeId alias = analysis_.traits[analysis_.variableOf(integral)].alias;
      const bool isState = std::ranges::any_of(symbolic::symbols(graph_, alias ? alias : integral), [&](NodeId id) {
        return analysis_.variableOf(id) && analysis_.traits[analysis_.variableOf(id)].status == Status::State;
      });
      if (isState) continue;
      return fmt::format("{} is 0, so {} is not a state", analysis_.system.print(factor),
                         analysis_.system.print(integral));
    }
    return {};
  }

  /// A condition to spare is harmless if it agrees with the others.
  void check(Rows& rows, int row) {
    if (rows.familyOf(row) != kNone) rows.expand(rows.familyOf(row));
    const Equation equation = rows.equationOf(row) ? rows.set().equations[rows.equationOf(row)]
                                                   : startEquation(VariableId(rows.incidence()[row].front()));
    NodeId holds = graph_.apply(Op::Equal, equation.left, equation.right);
    if (analysis_.isReal(equation)) {
      const auto size = [&](NodeId id) { return graph_.apply(Op::Abs, id); };
      const NodeId scale = graph_.add(Graph::kOne, graph_.add(size(equation.left), size(equation.right)));
      holds = graph_.apply(Op::LessEqual, size(analysis_.residual(equation)),
                           graph_.multiply(graph_.constant(kConsistency), scale));
    }
    if (holds == Graph::kTrue) return;
    if (!lostState_) lostState_ = lostState();
    const std::string message =
        lostState_->empty() ? fmt::format("there are too many initial conditions, and {} = {} contradicts the others",
                                          analysis_.system.print(equation.left), analysis_.system.print(equation.right))
                            : *lostState_ + ", and this initial condition contradicts the equations";
    if (holds == Graph::kFalse) fail("contradictory-start", placeOf(analysis_, equation.origin), message);
    Action action;
    action.origin = equation.origin;
    action.value = holds;
    action.message = graph_.string(message);
    sorted_.initialActions.push_back(action);
  }

  void report(std::vector<VariableId>& assumed) const {
    sorted_.assumedStarts = assumed;
    std::erase_if(assumed, [&](VariableId index) {
      const int source = analysis_.variable(index).source;
      return source < 0 || analysis_.system.model->variables[source].startsByDefault;
    });
    if (assumed.empty()) return;
    analysis_.diagnostics.note(
        "assumed-start", placeOf(analysis_, analysis_.system.origin(assumed.front())),
        fmt::format("no initial condition is given for {}, so {}", listNames(analysis_, assumed),
                    assumed.size() == 1 ? "its start value is used" : "their start values are used"));
  }

  Analysis& analysis_;
  Graph& graph_;
  SortedSystem& sorted_;
  std::optional<std::string> lostState_;
  symbolic::Rewriter atStart_;
  std::vector<VariableId> earlier_;  ///< The unknowns for `pre` values.
};

}  // namespace

void sortInitialization(Analysis& analysis, SortedSystem& sorted) {
  const std::size_t firstOwn = analysis.traits.size();
  Initialization(analysis, sorted).run();
  // The unknowns for `pre` values have no part in the simulation.
  for (Traits& traits : std::span(analysis.traits).subspan(firstOwn)) traits.status = Status::Known;
}

}  // namespace orrery::structure
