#include "service/explain/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/text.h"
#include "service/explain/formulas.h"
#include "structure/graph/matching.h"
#include "structure/occurrences.h"
#include "symbolic/latex.h"
#include "symbolic/walk.h"

namespace orrery::service {
namespace {

/// The elements of an array past this many are not listed one by one.
constexpr int kListedElements = 400;

class Explainer {
 public:
  explicit Explainer(const structure::SortedSystem& sorted)
      : system_(*sorted.system), sorted_(sorted), graph_(*system_.graph), writer_(sorted_) {}

  Explanation run() {
    result_.model = system_.model->name;
    listEquations();
    listAliases();
    for (const structure::Differentiation& each : sorted_.differentiations) listDifferentiation(each);
    listStates();
    for (const structure::Block& block : sorted_.initialization) result_.initialization.push_back(show(block));
    rows_.clear();
    for (const structure::Block& block : sorted_.simulation) {
      if (!givesRateOfChoice(block) && !servesModes(block)) result_.sequence.push_back(show(block));
    }
    listCopiedRates();
    makeIncidence();
    for (const structure::ClockPartition& clock : sorted_.clocks) {
      result_.clocks.push_back(
          {writer_.name(clock.tick), clock.description, clock.origin.range, names(clock.variables)});
    }
    listAssumptions();
    count();
    return std::move(result_);
  }

 private:
  /// An equation of the sequence, and the symbol that it determines.
  struct Row {
    const structure::Equation* equation;
    symbolic::NodeId unknown;
    std::vector<int> sizes;
  };

  bool isInLargeArray(VariableId index) const {
    const int source = system_.variables[index].source;
    return source >= 0 && ir::elementCount(system_.model->variables[source].type.dims) > kListedElements;
  }

  /// A large array is named once.
  std::vector<std::string> names(const std::vector<VariableId>& variables) const {
    std::vector<std::string> list;
    for (const VariableId index : variables) {
      const std::string name =
          isInLargeArray(index) ? system_.model->variables[system_.variables[index].source].name : writer_.name(index);
      if (list.empty() || list.back() != name) list.push_back(name);
    }
    return list;
  }

  void listEquations() {
    for (const flat::scalar::Equation& equation : system_.written->equations) {
      result_.equations.push_back(writer_.write({equation.left, equation.right, equation.origin}));
    }
    for (const auto& [equation, sizes] : system_.written->families) {
      result_.equations.push_back(writer_.write({equation.left, equation.right, equation.origin}, {}, sizes));
    }
  }

  void listAliases() {
    for (const VariableId index : sorted_.aliases.ids()) {
      if (!sorted_.aliases[index] || system_.variables[index].source < 0) continue;
      result_.aliases.push_back(writer_.write({system_.node(index), sorted_.aliases[index], system_.origin(index)}));
    }
  }

  void listDifferentiation(const structure::Differentiation& differentiation) {
    ShownDifferentiation shown{writer_.write(differentiation.original), {}, names(differentiation.constrained)};
    for (const structure::Equation& each : differentiation.derivatives)
      shown.derivatives.push_back(writer_.write(each));
    const std::string list = inWords(shown.constrained);
    if (shown.constrained.empty()) {
      shown.reason = "It defines a variable whose derivative another differentiated equation needs.";
    } else if (shown.constrained.size() == 1) {
      shown.reason = fmt::format("It ties down {}, whose derivative the model uses.", list);
    } else {
      shown.reason =
          fmt::format("It ties together {}, whose derivatives the model uses, so they cannot all be states.", list);
    }
    result_.differentiations.push_back(std::move(shown));
  }

  void listStates() {
    std::vector<VariableId> states;
    for (const structure::State& state : sorted_.states) states.push_back(state.variable);
    for (const structure::StateSet& set : sorted_.stateSets) {
      result_.stateSets.push_back({static_cast<int>(set.states.size()), names(set.candidates)});
      for (const VariableId state : set.states) std::erase(states, state);
    }
    for (const VariableId state : states) {
      const std::string name = names({state}).front();
      if (!result_.states.empty() && result_.states.back() == name) continue;
      result_.states.push_back(name);
      result_.stateDeclarations.push_back(
          {.text = name, .latex = symbolic::latexName(name), .range = system_.origin(state).range});
    }
  }

  void listAssumptions() {
    for (const VariableId index : sorted_.assumedStarts) {
      const flat::scalar::Variable& variable = system_.variables[index];
      if (isInLargeArray(index) && variable.element > 0) continue;
      result_.assumed.push_back(writer_.write(
          {system_.node(index), system_.startOf(index), system_.origin(index), structure::Equation::Kind::Initial}));
      if (isInLargeArray(index)) {
        result_.assumed.back().count = std::ranges::count(
            sorted_.assumedStarts, variable.source, [&](VariableId other) { return system_.variables[other].source; });
      }
    }
  }

  /// The rate of a chosen state is that of its candidate, which the sequence has given already.
  bool givesRateOfChoice(const structure::Block& block) const {
    const auto* assignment = std::get_if<structure::Assignment>(&block.work);
    return assignment != nullptr && std::ranges::any_of(sorted_.stateSets, [&](const structure::StateSet& set) {
             return std::ranges::any_of(
                 set.states, [&](VariableId state) { return sorted_.derivatives[state] == assignment->variable; });
           });
  }

  /// A mode goes on computing its switches' conditions, and the delays of the branches that it leaves out.
  bool servesModes(VariableId variable) const {
    return std::ranges::count(sorted_.switches, variable) > 0 ||
           (variable.index >= sorted_.commonCount && system_.name(variable) == "delayed");
  }

  bool servesModes(const structure::Block& block) const {
    const auto* assignment = std::get_if<structure::Assignment>(&block.work);
    return assignment != nullptr && servesModes(assignment->variable);
  }

  /// An equation such as der(x) = v costs the compiler nothing, and is in no block. A reader still looks for it.
  void listCopiedRates() {
    std::set<VariableId> listed;
    for (const flat::scalar::Equation& written : system_.written->equations) {
      const bool onLeft = graph_.op(written.left) == symbolic::Op::Der;
      const symbolic::NodeId rate = onLeft ? written.left : written.right;
      const symbolic::NodeId other = onLeft ? written.right : written.left;
      if (graph_.op(rate) != symbolic::Op::Der || graph_.op(other) != symbolic::Op::Variable) continue;
      if (graph_.op(graph_.operand(rate, 0)) != symbolic::Op::Variable) continue;
      const VariableId derivative = sorted_.derivatives[system_.variableOf(graph_.operand(rate, 0))];
      if (!derivative || !sorted_.aliases[derivative] || !listed.insert(derivative).second) continue;
      const symbolic::NodeId unknown = system_.node(derivative);
      copiedRates_.push_back({unknown, sorted_.aliases[derivative], written.origin});
      ShownBlock& block = result_.sequence.emplace_back();
      addRow(block, copiedRates_.back(), unknown);
      block.steps.push_back(writer_.writeSolved(copiedRates_.back(), unknown, sorted_.aliases[derivative]));
    }
  }

  void addRow(ShownBlock& block, const structure::Equation& equation, symbolic::NodeId unknown,
              const std::vector<int>& sizes = {}) {
    rows_.push_back({&equation, unknown, sizes});
    block.unknowns.push_back(writer_.name(unknown, sizes));
    block.equations.push_back(writer_.write(equation, unknown, sizes));
  }

  void addStep(ShownBlock& block, const structure::Assignment& assignment) {
    const symbolic::NodeId unknown = system_.node(assignment.variable);
    addRow(block, sorted_.equations[assignment.equation], unknown);
    block.steps.push_back(writer_.writeSolved(sorted_.equations[assignment.equation], unknown, assignment.value));
  }

  ShownBlock show(const structure::Block& block) {
    ShownBlock shown;
    if (block.tick) shown.clock = writer_.name(block.tick, {});
    if (const auto* assignment = std::get_if<structure::Assignment>(&block.work)) {
      addStep(shown, *assignment);
    } else if (const auto* family = std::get_if<structure::FamilyAssignment>(&block.work)) {
      addRow(shown, sorted_.equations[family->equation], family->target, family->sizes);
      shown.steps.push_back(
          writer_.writeSolved(sorted_.equations[family->equation], family->target, family->value, family->sizes));
    } else {
      showLoop(shown, std::get<structure::Loop>(block.work));
    }
    return shown;
  }

  void showLoop(ShownBlock& shown, const structure::Loop& loop) {
    shown.kind = loop.linear ? ShownBlock::Kind::Linear : ShownBlock::Kind::Nonlinear;
    if (loop.unknowns.empty()) shown.kind = ShownBlock::Kind::Discrete;
    shown.torn = static_cast<int>(loop.unknowns.size());
    for (int k = 0; k < shown.torn; ++k)
      addRow(shown, sorted_.equations[loop.residuals[k].equation], system_.node(loop.unknowns[k]));
    for (const structure::Assignment& inner : loop.inner) addStep(shown, inner);
    for (const structure::Residual& residual : loop.residuals) {
      const structure::Equation& equation = sorted_.equations[residual.equation];
      shown.steps.push_back(writer_.write({symbolic::Graph::kZero, residual.value, equation.origin, equation.kind}));
    }
    for (const structure::Assignment& discrete : loop.discrete) {
      if (!servesModes(discrete.variable)) addStep(shown, discrete);
    }
    const auto rows = std::span(rows_).last(shown.equations.size());
    matchWithin(rows);
    ByVariable<bool> isUnknown(system_.variables.size());
    for (const Row& row : rows) isUnknown[system_.variableOf(row.unknown)] = true;
    for (std::size_t k = 0; k < rows.size(); ++k)
      shown.equations[k] = writer_.writeInLoop(*rows[k].equation, isUnknown);
  }

  /// Tearing pairs a residual with any unknown. This gives each unknown an equation in which it appears.
  void matchWithin(std::span<Row> rows) const {
    const auto count = static_cast<int>(rows.size());
    std::unordered_map<symbolic::NodeId, int> columnOf;
    for (int k = 0; k < count; ++k) columnOf[rows[k].unknown] = k;
    structure::Incidence pattern(count);
    std::vector<const structure::Equation*> equations;
    for (const Row& row : rows) {
      std::vector<int> columns;
      for (const symbolic::NodeId side : {row.equation->left, row.equation->right}) {
        for (const symbolic::NodeId symbol : symbolic::symbols(graph_, side)) {
          if (columnOf.contains(symbol)) columns.push_back(columnOf[symbol]);
        }
      }
      pattern.addRow(columns);
      equations.push_back(row.equation);
    }
    structure::Matching matching(pattern);
    if (!matching.matchAll().empty()) return;
    for (int k = 0; k < count; ++k) rows[k].equation = equations[matching.rowOf(k)];
  }

  /// Calls `use` with each variable that a symbol stands for in a row.
  template <class Use>
  void forEachVariable(const Row& row, symbolic::NodeId symbol, Use use) const {
    if (graph_.op(symbol) == symbolic::Op::Variable) use(system_.variableOf(symbol));
    if (graph_.op(symbol) != symbolic::Op::Element) return;
    for (structure::MemberCursor member(graph_, {{}, row.sizes}, {&symbol, 1}); !member.done(); member.advance()) {
      use(member.variables().front());
    }
  }

  void makeIncidence() {
    ByVariable<int> columnOf(system_.variables.size(), -1);
    for (int k = 0; k < std::ssize(rows_); ++k) {
      forEachVariable(rows_[k], rows_[k].unknown, [&](VariableId index) { columnOf[index] = k; });
    }
    ShownIncidence& incidence = result_.incidence;
    for (const Row& row : rows_) {
      std::vector<int>& columns = incidence.rows.emplace_back();
      const auto use = [&](VariableId index) {
        if (columnOf[index] >= 0 && (columns.empty() || columns.back() != columnOf[index])) {
          columns.push_back(columnOf[index]);
        }
      };
      for (const symbolic::NodeId side : {row.equation->left, row.equation->right}) {
        for (const symbolic::NodeId symbol : symbolic::symbols(graph_, side)) forEachVariable(row, symbol, use);
      }
      std::ranges::sort(columns);
      columns.erase(std::ranges::unique(columns).begin(), columns.end());
    }
    incidence.writtenRows.resize(rows_.size());
    std::iota(incidence.writtenRows.begin(), incidence.writtenRows.end(), 0);
    incidence.writtenColumns = incidence.writtenRows;
    std::ranges::sort(incidence.writtenRows, {}, [&](int k) {
      const structure::Equation& equation = *rows_[k].equation;
      return std::tuple(equation.kind, equation.origin.kind == flat::Origin::Kind::Connection,
                        equation.origin.component, equation.origin.range.begin, k);
    });
    std::ranges::sort(incidence.writtenColumns, {},
                      [&](int k) { return std::pair(graph_[rows_[k].unknown].index, k); });
  }

  void count() {
    Explanation::Counts& counts = result_.counts;
    // Connectors and records are in the instance tree too, but are not what a modeller calls components.
    const std::vector<flat::Component>& components = system_.model->components;
    std::vector<bool> hasEquations(components.size());
    const auto mark = [&](const flat::Origin& origin) {
      if (origin.kind != flat::Origin::Kind::Equation) return;
      for (flat::ComponentId id = origin.component; id.index > 0; id = components[id.index].parent) {
        hasEquations[id.index] = true;
      }
    };
    for (const flat::Equation& equation : system_.model->equations) mark(equation.origin);
    counts.components = std::ranges::count(hasEquations, true);
    counts.unknowns = sorted_.unknownCount;
    for (const ShownEquation& equation : result_.equations) counts.equations += equation.count;
    // The condition of a `when` has an equation of its own, which the modeller does not count.
    for (const flat::scalar::Equation& equation : system_.written->equations) {
      const VariableId left = system_.variableOf(equation.left);
      if (left && system_.variables[left].source < 0) --counts.equations;
    }
    counts.aliases = std::ssize(result_.aliases);
    counts.states = std::ssize(sorted_.states);
  }

  const flat::scalar::System& system_;
  const structure::SortedSystem& sorted_;
  const symbolic::Graph& graph_;
  EquationWriter writer_;
  std::vector<Row> rows_;
  std::deque<structure::Equation> copiedRates_;
  Explanation result_;
};

}  // namespace

Explanation explain(const Compilation& compilation) { return explain(*compilation.sorted); }

Explanation explain(const structure::SortedSystem& sorted) { return Explainer(sorted).run(); }

}  // namespace orrery::service
