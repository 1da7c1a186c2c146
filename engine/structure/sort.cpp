#include <algorithm>

#include "structure/aliases.h"
#include "structure/blocks.h"
#include "structure/causes.h"
#include "structure/clocks/clocks.h"
#include "structure/hidden_constraints.h"
#include "structure/index_reduction.h"
#include "structure/initialization.h"
#include "structure/lowering.h"
#include "structure/modes/slips.h"
#include "structure/modes/surfaces.h"
#include "structure/modes/switches.h"
#include "structure/products.h"
#include "structure/semi_linear.h"
#include "structure/singularity.h"
#include "structure/state_selection.h"

namespace orrery::structure {
namespace {

void sortSimulation(Analysis& analysis, SortedSystem& sorted) {
  const ByVariable<bool> unknown = unknownsOf(analysis);
  Rows rows(analysis, analysis.model, Phase::Simulation, unknown);
  Matching matching(rows.incidence());
  matching.matchAll();
  requireRegular(analysis, rows, rows.incidence(), matching, unknown);
  sorted.simulation = sortBlocks(analysis, rows, matching, sorted);
  // A loop would find some level for a circuit without a ground.
  const auto isLoop = [](const Block& block) { return block.loop() != nullptr; };
  if (!analysis.system.isExtract && std::ranges::any_of(sorted.simulation, isLoop))
    requireGround(*analysis.system.model);
}

/// A language may pass over equations that follow from the others.
void dropRedundant(Analysis& analysis) {
  const SourceRange model = analysis.system.model->range;
  if (!model || !model.file->language().dropsRedundantEquations) return;
  std::erase_if(analysis.model.equations, [&](const Equation& equation) {
    if (equation.left != equation.right) return false;
    analysis.diagnostics.warn("redundant", placeOf(analysis, equation.origin),
                              "this equation follows from the others, so it is left out");
    return true;
  });
}

void dropUnused(Analysis& analysis, SortedSystem& sorted) {
  std::vector<NodeId*> roots;
  appendExpressions(analysis.actions, roots);
  appendExpressions(analysis.stateSets, roots);
  appendExpressions(analysis.surfaces, roots);
  const std::vector<VariableId> unused = dropUnusedDerivatives(analysis, valuesOf(roots), sorted.simulation);
  appendExpressions(sorted.initialActions, roots);
  dropUnusedDerivatives(analysis, valuesOf(roots), sorted.initialization);
  ByVariable<bool> dropped(analysis.traits.size());
  for (const VariableId index : unused) dropped[index] = true;
  for (Traits& traits : analysis.traits) {
    if (!traits.derivative) continue;
    NodeId value = analysis.traits[traits.derivative].alias;
    if (value && analysis.graph.op(value) == Op::Negate) value = analysis.graph.operand(value, 0);
    const VariableId holder = value ? analysis.variableOf(value) : traits.derivative;
    if (holder && dropped[holder]) traits.derivative = {};
  }
}

void handOver(Analysis& analysis, SortedSystem& sorted) {
  sorted.aliases.reserve(analysis.traits.size());
  sorted.derivatives.reserve(analysis.traits.size());
  for (const VariableId index : analysis.variables()) {
    const Traits& traits = analysis.traits[index];
    sorted.aliases.push_back(traits.alias);
    sorted.derivatives.push_back(traits.derivative);
    if (traits.status == Status::State) sorted.states.push_back({index, traits.derivative});
    flat::scalar::Variable& variable = analysis.variable(index);
    if (variable.source >= 0 && variable.role >= Role::Discrete) ++sorted.unknownCount;
    // Not sooner, since a start that the model gives counts for more in the choice of states and of torn unknowns.
    if (variable.start || variable.role <= Role::Parameter || (!variable.min && !variable.max)) continue;
    if (const NodeId start = analysis.startOf(index); start != Graph::kZero) variable.start = start;
  }
  symbolic::NodeTable assumed(analysis.graph);
  std::erase_if(analysis.system.assumptions, [&](NodeId assumption) { return !assumed.insert(assumption); });
  sorted.stateSets = std::move(analysis.stateSets);
  sorted.differentiations = std::move(analysis.differentiations);
  sorted.surfaces = std::move(analysis.surfaces);
  sorted.clocks = std::move(analysis.clocks);
  sorted.actions = std::move(analysis.actions);
}

}  // namespace

SortedSystem sort(const flat::scalar::System& scalar, Diagnostics& diagnostics, const vm::Variant& variant) {
  return sort(scalar.extension(), diagnostics, variant);
}

SortedSystem sort(flat::scalar::System&& scalar, Diagnostics& diagnostics, const vm::Variant& variant) {
  SortedSystem sorted;
  sorted.system = std::make_shared<flat::scalar::System>(std::move(scalar));
  Analysis analysis(*sorted.system, diagnostics);
  analysis.variant = variant;

  partitionClocks(analysis);
  sorted.commonCount = analysis.variableCount();
  giveSwitchesEvents(analysis);
  const Equations written = variant.surfaces.empty() ? Equations() : analysis.model.equations;
  if (!variant.positions.empty()) sorted.switches = fixSwitches(analysis, variant.positions);
  markSurfaces(analysis, variant.surfaces, written);
  sorted.stores = listStores(analysis);
  lowerFixedStarts(analysis);
  eliminateAliasesAroundSemiLinear(analysis);

  lowerDerivatives(analysis);
  writeOutImplicitProducts(analysis);
  dropLostStores(analysis, sorted.stores);
  exposeHiddenConstraints(analysis);
  dropRedundant(analysis);
  reduceIndex(analysis);
  addStoresOfFamilies(analysis, sorted.stores);
  selectStates(analysis);
  if (variant.slips) sorted.slips = addSlips(analysis);
  discretizeClockedStates(analysis);

  flat::scalar::inlineLateCalls(analysis.system, analysis.expressions());
  eliminateAliases(analysis);

  // A singular model is easier to explain from the simulation, so that is sorted first.
  EquationSet model = analysis.model;
  std::vector<Action> actions = analysis.actions;
  lowerForSimulation(analysis);
  sortSimulation(analysis, sorted);
  analysis.model = std::move(model);
  std::swap(analysis.actions, actions);
  if (variant.initializes) sortInitialization(analysis, sorted);
  analysis.actions = std::move(actions);
  sorted.looseStores = listLooseStores(analysis, sorted.assumedStarts);

  dropUnused(analysis, sorted);
  handOver(analysis, sorted);
  analysis.graph.dropSpareTables();
  return sorted;
}

std::vector<NodeId> switchesOf(flat::scalar::System& system) {
  Diagnostics ignored;
  Analysis analysis(system, ignored);
  partitionClocks(analysis);
  giveSwitchesEvents(analysis);
  return findSwitches(analysis);
}

ByVariable<VariableId> SortedSystem::primitives() const {
  ByVariable<VariableId> all(system->variables.size());
  for (const VariableId variable : derivatives.ids()) {
    if (derivatives[variable]) all[derivatives[variable]] = variable;
  }
  return all;
}

NodeId SortedSystem::valueOf(VariableId variable, int order) const {
  Graph& graph = *system->graph;
  const NodeId alias = aliases[variable];
  if (order == 0) return alias ? alias : system->node(variable);
  if (derivatives[variable]) return valueOf(derivatives[variable], order - 1);
  if (system->variables[variable].role != Role::Continuous || (alias && isInvariant(graph, alias))) return Graph::kZero;
  if (!alias) return {};
  const bool opposite = graph.op(alias) == Op::Negate;
  const NodeId value = valueOf(system->variableOf(opposite ? graph.operand(alias, 0) : alias), order);
  return value && opposite ? graph.negate(value) : value;
}

}  // namespace orrery::structure
