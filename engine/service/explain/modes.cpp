#include "service/explain/modes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "codegen/system/program.h"
#include "service/explain/formulas.h"
#include "service/explain/row_values.h"
#include "service/json_list.h"
#include "symbolic/walk.h"

namespace orrery::service {
namespace {

constexpr std::size_t kListedModes = 200;
constexpr std::size_t kListedNames = 12;

struct EnteredMode {
  std::vector<bool> positions;
  const runtime::Model* model = nullptr;  ///< The first that ran it.
  double first = 0;
  int entries = 0;
};

class ModeSurvey {
 public:
  explicit ModeSurvey(Run& run)
      : run_(run), switches_(run.variants().switches()), values_(run, *run.variants().surveyed(), switches_) {
    const runtime::Model* model = &run.simulation().modelAt(0);
    double since = run.times().front();
    for (const runtime::Event& event : run.simulation().events()) {
      if (event.time > since) stay(*model, since, event.time);
      model = event.model;
      since = event.time;
    }
    if (run.times().back() > since || !model->variant.positions.empty()) stay(*model, since, run.times().back());
  }

  /// In the order in which they were first entered.
  const std::vector<EnteredMode>& modes() const { return modes_; }

 private:
  /// The first variant keeps its conditions, so they are read off the rows, away from the ties at either event.
  std::vector<bool> positionsBetween(double from, double to) {
    const std::span<const double> times = run_.times();
    const auto first = std::ranges::upper_bound(times, from) - times.begin() - 1;
    const auto last = std::ranges::lower_bound(times, to) - times.begin();
    values_.read((first + last) / 2, (first + last + 1) / 2);
    std::vector<bool> positions;
    positions.reserve(switches_.size());
    for (const symbolic::NodeId condition : switches_) positions.push_back(values_(condition) == 1);
    return positions;
  }

  void stay(const runtime::Model& model, double from, double to) {
    const std::vector<bool>& fixed = model.variant.positions;
    const auto [entry, isNew] = numbers_.try_emplace(fixed.empty() ? positionsBetween(from, to) : fixed, modes_.size());
    if (isNew) modes_.push_back({entry->first, &model, from});
    if (isNew || entry->second != current_) ++modes_[entry->second].entries;
    current_ = entry->second;
  }

  Run& run_;
  std::span<const symbolic::NodeId> switches_;
  RowValues values_;
  std::vector<EnteredMode> modes_;
  std::map<std::vector<bool>, std::size_t> numbers_;
  std::size_t current_ = 0;
};

bool changedStructure(Run& run) {
  if (run.times().empty()) return false;
  const auto isFixed = [](const runtime::Event& event) { return !event.model->variant.positions.empty(); };
  return !run.simulation().modelAt(0).variant.positions.empty() ||
         std::ranges::any_of(run.simulation().events(), isFixed);
}

std::vector<std::string> namesOfStates(const structure::SortedSystem& sorted) {
  const EquationWriter writer(sorted);
  std::vector<std::string> names;
  for (const structure::State& state : sorted.states) {
    const auto holds = [&](const structure::StateSet& set) { return std::ranges::count(set.states, state.variable); };
    if (names.size() < kListedNames && std::ranges::none_of(sorted.stateSets, holds))
      names.push_back(writer.name(state.variable));
  }
  for (const structure::StateSet& set : sorted.stateSets) {
    std::vector<VariableId> candidates = set.candidates;
    std::ranges::sort(candidates);
    std::string choice;
    for (const VariableId candidate : candidates) addListed(choice, writer.name(candidate), " or ");
    names.insert(names.end(), std::min(set.states.size(), kListedNames - names.size()), choice);
  }
  return names;
}

/// Switches that never move tell no mode from another, so they are left out.
std::string describeMode(const Variants& variants, const EnteredMode& mode, const std::vector<EnteredMode>& all) {
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < mode.positions.size(); ++k) {
    const auto agrees = [&](const EnteredMode& other) { return other.positions[k] == mode.positions[k]; };
    if (all.size() > 1 && std::ranges::all_of(all, agrees)) continue;
    if (parts.size() == kListedNames) return commaList(parts) + " and so on";
    parts.push_back(fmt::format("{} is {}", variants.surveyed()->print(variants.switches()[k]),
                                mode.positions[k] ? "true" : "false"));
  }
  return inWords(parts);
}

}  // namespace

ModeEquations equationsIn(const Run& run, const std::vector<bool>& positions) {
  ModeEquations result;
  result.owner.system = positions.empty() ? run.model().compilation().scalar : run.variants().surveyed();
  const flat::scalar::System& system = *result.owner.system;
  symbolic::Graph& graph = *system.graph;
  // A mode is compiled without the parameters that are zero, such as an ideal switch's resistance.
  symbolic::Rewriter withoutZeros(graph);
  for (const VariableId parameter : system.parameters) {
    const flat::scalar::Variable& variable = system.variables[parameter];
    if (!positions.empty() && variable.type == ir::Scalar::Real && variable.value == 0)
      withoutZeros.set(system.node(parameter), symbolic::Graph::kZero);
  }
  symbolic::Rewriter chosen(graph);
  for (std::size_t k = 0; k < positions.size(); ++k)
    chosen.set(run.variants().switches()[k], symbolic::Graph::boolean(positions[k]));
  for (const flat::scalar::Equation& written : system.written->equations) {
    structure::Equation equation{written.left, written.right, written.origin};
    equation.assigns =
        written.kind == flat::scalar::Equation::Kind::Assign || graph.type(written.left) == ir::Scalar::Boolean;
    if (!equation.assigns) {
      equation.left = chosen(withoutZeros(equation.left));
      equation.right = chosen(withoutZeros(equation.right));
    }
    result.equations.push_back(equation);
  }
  return result;
}

Json modesToJson(Run& run) {
  std::size_t jumps = 0;
  for (const runtime::Event& event : run.simulation().events()) jumps += event.jumps.size();
  const std::vector<EnteredMode> all = changedStructure(run) ? ModeSurvey(run).modes() : std::vector<EnteredMode>();
  const auto modeToJson = [&](const EnteredMode& mode) {
    const structure::SortedSystem& sorted = *run.variants().executableOf(*mode.model).program().sorted;
    return Json{{"positions", mode.positions},        {"description", describeMode(run.variants(), mode, all)},
                {"firstEntered", mode.first},         {"entries", mode.entries},
                {"stateCount", sorted.states.size()}, {"states", namesOfStates(sorted)}};
  };
  return {{"modes", each(std::span(all).first(std::min(all.size(), kListedModes)), modeToJson)},
          {"modeCount", all.size()},
          {"jumpCount", jumps}};
}

Explanation explainMode(const Run& run, const std::vector<bool>& positions) {
  if (positions.empty() || positions.size() != run.variants().switches().size()) failUsage("this run has no such mode");
  const Variants::Compiled mode = run.variants().sortAt(positions);
  Explanation explanation = explain(*mode.sorted);
  const ModeEquations chosen = equationsIn(run, positions);
  const EquationWriter writer(chosen.owner);
  for (std::size_t k = 0; k < chosen.equations.size(); ++k)
    explanation.equations[k] = writer.write(chosen.equations[k]);
  return explanation;
}

}  // namespace orrery::service
