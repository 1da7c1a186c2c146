#include "structure/analysis.h"

#include <algorithm>
#include <utility>

#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

namespace scalar = flat::scalar;

/// The output of an algorithm may be needed backwards, or differentiated, so only discrete targets bind.
Equation convert(const Analysis& analysis, const scalar::Equation& equation, Equation::Kind kind) {
  const int target = analysis.indexOf(equation.left);
  const bool assigns = kind == Equation::Kind::Model && equation.kind == scalar::Equation::Kind::Assign &&
                       target != kNone && analysis.variable(target).role == Role::Discrete;
  return {equation.left, equation.right, equation.origin, kind, assigns, kNone, equation.clock};
}

EquationSet convert(const Analysis& analysis, const std::vector<scalar::Equation>& equations,
                    const std::vector<scalar::Family>& families, Equation::Kind kind) {
  EquationSet set;
  for (const scalar::Equation& equation : equations) set.equations.push_back(convert(analysis, equation, kind));
  for (const scalar::Family& family : families) {
    set.families.push_back({convert(analysis, family.equation, kind), family.sizes});
  }
  return set;
}

}  // namespace

Analysis::Analysis(scalar::System& scalarSystem, Diagnostics& messages)
    : system(scalarSystem),
      graph(*system.graph),
      diagnostics(messages),
      writtenCount(static_cast<int>(system.variables.size())),
      actions(system.actions),
      initialActions(system.initialActions),
      traits(system.variables.size()) {
  model = convert(*this, system.equations, system.families, Equation::Kind::Model);
  initial = convert(*this, system.initialEquations, system.initialFamilies, Equation::Kind::Initial);
  for (int index = 0; index < variableCount(); ++index) {
    const scalar::Variable& v = variable(index);
    if (v.role >= Role::Discrete) traits[index].status = Status::Unknown;
    if (v.start && v.source >= 0) traits[index].startDoubt = system.model->variables[v.source].startDepth;
    if (v.fixed) traits[index].startDoubt = kFixedStart;
  }
  for (const Equation& equation : model.equations) {
    if (equation.assigns) traits[indexOf(equation.left)].assigned = true;
  }
}

bool Analysis::isReal(const Equation& equation) const {
  return graph.type(equation.left) == ir::Scalar::Real || graph.type(equation.right) == ir::Scalar::Real;
}

int Analysis::baseOf(int index) const {
  while (traits[index].primitive != kNone) index = traits[index].primitive;
  return index;
}

int Analysis::addVariable(std::string name, const flat::Origin& origin, ir::Scalar type, Role role) {
  // The origin may be a helper's, and move when another is added.
  const int index = system.addHelper(std::move(name), flat::Origin(origin), type, role);
  traits.resize(system.variables.size());
  if (role >= Role::Discrete) traits[index].status = Status::Unknown;
  return index;
}

int Analysis::addInput(std::string name, ir::Variability variability) {
  const Role role = variability == ir::Variability::Continuous ? Role::Continuous : Role::Discrete;
  const int index = addVariable(std::move(name), {system.model->range, {}}, ir::Scalar::Real, role);
  traits[index].status = Status::Known;
  return index;
}

int Analysis::addCondition(std::string name, NodeId value) {
  const int written = indexOf(graph.op(value) == Op::Pre ? graph.operand(value, 0) : value);
  const flat::Origin origin = written != kNone ? system.origin(written) : flat::Origin{graph.range(value), {}};
  const int index = addVariable(std::move(name), origin, ir::Scalar::Boolean, Role::Discrete);
  traits[index].assigned = true;
  model.equations.push_back({node(index), value, origin, Equation::Kind::Model, true});
  return index;
}

int Analysis::addVariables(std::string name, const flat::Origin& origin, int count) {
  const int first = addVariable(std::move(name), origin, ir::Scalar::Real, Role::Continuous);
  traits[first].status = Status::Known;
  system.variables.resize(first + count, scalar::Variable(variable(first)));
  traits.resize(system.variables.size());
  return first;
}

int Analysis::derivativeOf(int index) {
  if (traits[index].derivative != kNone) return traits[index].derivative;
  const int derivative =
      addVariable("der(" + system.name(index) + ")", system.origin(index), ir::Scalar::Real, Role::Continuous);
  traits[index].derivative = derivative;
  traits[derivative].primitive = index;
  traits[derivative].tick = traits[index].tick;
  return derivative;
}

void Analysis::expand(const Family& family, std::vector<Equation>& equations) const {
  std::vector<scalar::Equation> members;
  scalar::expand(system, {{family.equation.left, family.equation.right, family.equation.origin}, family.sizes},
                 members);
  for (const scalar::Equation& member : members) {
    equations.push_back({member.left, member.right, member.origin, family.equation.kind});
  }
}

std::vector<NodeId*> Analysis::expressions() {
  std::vector<NodeId*> all;
  appendExpressions(model, all);
  appendExpressions(initial, all);
  appendExpressions(actions, all);
  appendExpressions(initialActions, all);
  appendExpressions(stateSets, all);
  appendExpressions(surfaces, all);
  return all;
}

const std::vector<NodeId>& Analysis::symbolsOf(NodeId call) {
  const auto [entry, fresh] = callSymbols.try_emplace(call);
  if (fresh) entry->second = symbolic::symbols(graph, call);
  return entry->second;
}

void appendExpressions(EquationSet& set, std::vector<NodeId*>& expressions) {
  for (Equation& equation : set.equations) {
    expressions.insert(expressions.end(), {&equation.left, &equation.right});
    if (equation.leak) expressions.push_back(&equation.leak);
    if (equation.slopeGap) expressions.push_back(&equation.slopeGap);
  }
  for (Family& family : set.families) {
    expressions.insert(expressions.end(), {&family.equation.left, &family.equation.right});
  }
}

void appendExpressions(std::vector<Action>& actions, std::vector<NodeId*>& expressions) {
  for (Action& action : actions) {
    for (NodeId* part : {&action.guard, &action.value, &action.target, &action.message}) {
      if (*part) expressions.push_back(part);
    }
  }
}

void appendExpressions(std::vector<StateSet>& sets, std::vector<NodeId*>& expressions) {
  for (StateSet& set : sets) {
    for (MatrixEntry& entry : set.constraints) expressions.push_back(&entry.value);
  }
}

void appendExpressions(std::vector<Surface>& surfaces, std::vector<NodeId*>& expressions) {
  for (Surface& surface : surfaces) {
    for (NodeId& level : surface.levels) expressions.push_back(&level);
  }
}

bool hasFreeParameter(const Analysis& analysis, NodeId expression) {
  if (analysis.graph.isConstant(expression)) return false;
  return std::ranges::any_of(symbolic::symbols(analysis.graph, expression), [&](NodeId symbol) {
    const int index = analysis.indexOf(symbol);
    return index != kNone && analysis.variable(index).role == Role::FreeParameter;
  });
}

std::vector<NodeId> valuesOf(const std::vector<NodeId*>& expressions) {
  std::vector<NodeId> values;
  values.reserve(expressions.size());
  for (const NodeId* expression : expressions) values.push_back(*expression);
  return values;
}

}  // namespace orrery::structure
