#include "structure/analysis.h"

#include <algorithm>
#include <utility>

#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

namespace scalar = flat::scalar;

/// The output of an algorithm may be needed backwards, or differentiated, so only discrete targets bind.
Equation convert(const Analysis& analysis, const scalar::Equation& equation, Equation::Kind kind) {
  const VariableId target = analysis.variableOf(equation.left);
  const bool assigns = kind == Equation::Kind::Model && equation.kind == scalar::Equation::Kind::Assign && target &&
                       analysis.variable(target).role == Role::Discrete;
  return {equation.left, equation.right, equation.origin, kind, assigns, {}, equation.clock};
}

EquationSet convert(const Analysis& analysis, const std::vector<scalar::Equation>& equations,
                    const std::vector<scalar::Family>& families, Equation::Kind kind) {
  EquationSet set;
  set.equations.reserve(equations.size());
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
      written(system.variables.ids()),
      actions(system.written->actions),
      initialActions(system.written->initialActions) {
  traits.reserve(system.variables.capacity());
  traits.resize(system.variables.size());
  model = convert(*this, system.written->equations, system.written->families, Equation::Kind::Model);
  initial = convert(*this, system.written->initialEquations, system.written->initialFamilies, Equation::Kind::Initial);
  for (const VariableId index : variables()) {
    const scalar::Variable& v = variable(index);
    if (v.role >= Role::Discrete) traits[index].status = Status::Unknown;
    if (v.start && v.source >= 0) traits[index].startDoubt = system.model->variables[v.source].startDepth;
    if (v.fixed) traits[index].startDoubt = kFixedStart;
  }
  for (const Equation& equation : model.equations) {
    if (equation.assigns) traits[variableOf(equation.left)].assigned = true;
  }
}

bool Analysis::isReal(const Equation& equation) const {
  return graph.type(equation.left) == ir::Scalar::Real || graph.type(equation.right) == ir::Scalar::Real;
}

VariableId Analysis::baseOf(VariableId index) const {
  while (traits[index].primitive) index = traits[index].primitive;
  return index;
}

VariableId Analysis::addVariable(std::string name, const flat::Origin& origin, ir::Scalar type, Role role) {
  // The origin may be a helper's, and move when another is added.
  const VariableId index = system.addHelper(std::move(name), flat::Origin(origin), type, role);
  traits.resize(system.variables.size());
  if (role >= Role::Discrete) traits[index].status = Status::Unknown;
  return index;
}

VariableId Analysis::addInput(std::string name, ir::Variability variability) {
  const Role role = variability == ir::Variability::Continuous ? Role::Continuous : Role::Discrete;
  const VariableId index = addVariable(std::move(name), {system.model->range, {}}, ir::Scalar::Real, role);
  traits[index].status = Status::Known;
  return index;
}

VariableId Analysis::addCondition(std::string name, NodeId value) {
  const VariableId subject = variableOf(graph.op(value) == Op::Pre ? graph.operand(value, 0) : value);
  const flat::Origin origin = subject ? system.origin(subject) : flat::Origin{graph.range(value), {}};
  const VariableId index = addVariable(std::move(name), origin, ir::Scalar::Boolean, Role::Discrete);
  traits[index].assigned = true;
  model.equations.push_back({node(index), value, origin, Equation::Kind::Model, true});
  return index;
}

VariableId Analysis::addVariables(std::string name, const flat::Origin& origin, int count) {
  const VariableId first = addVariable(std::move(name), origin, ir::Scalar::Real, Role::Continuous);
  traits[first].status = Status::Known;
  system.variables.resize(first.index + count, scalar::Variable(variable(first)));
  traits.resize(system.variables.size());
  return first;
}

VariableId Analysis::derivativeOf(VariableId index) {
  if (traits[index].derivative) return traits[index].derivative;
  const VariableId derivative =
      addVariable("der(" + system.name(index) + ")", system.origin(index), ir::Scalar::Real, Role::Continuous);
  traits[index].derivative = derivative;
  traits[derivative].primitive = index;
  traits[derivative].tick = traits[index].tick;
  return derivative;
}

void Analysis::expand(const Family& family, Equations& equations) const {
  std::vector<scalar::Equation> members;
  scalar::expand(system, {{family.equation.left, family.equation.right, family.equation.origin}, family.sizes},
                 members);
  for (const scalar::Equation& member : members) {
    equations.push_back({member.left, member.right, member.origin, family.equation.kind});
  }
}

std::vector<NodeId*> Analysis::expressions() {
  std::vector<NodeId*> all;
  all.reserve(2 * (model.equations.size() + initial.equations.size()) + 4 * actions.size());
  appendExpressions(model, all);
  appendExpressions(initial, all);
  appendExpressions(actions, all);
  appendExpressions(initialActions, all);
  appendExpressions(stateSets, all);
  appendExpressions(surfaces, all);
  return all;
}

ByVariable<bool> Analysis::operandsOf(Op op) {
  ByVariable<bool> found(traits.size());
  const symbolic::Contents only = op == Op::Pre ? symbolic::kPreValues : symbolic::kDerivatives;
  symbolic::visit(graph, valuesOf(expressions()), only, [&](NodeId id) {
    if (const VariableId index = graph.op(id) == op ? variableOf(graph.operand(id, 0)) : VariableId())
      found[index] = true;
    return true;
  });
  return found;
}

const std::vector<NodeId>& Analysis::symbolsOf(NodeId call) {
  const auto [entry, fresh] = callSymbols.try_emplace(call);
  if (fresh) entry->second = symbolic::symbols(graph, call);
  return entry->second;
}

void appendExpressions(EquationSet& set, std::vector<NodeId*>& expressions) {
  for (Equation& equation : set.equations) {
    expressions.push_back(&equation.left);
    expressions.push_back(&equation.right);
    if (equation.leak) expressions.push_back(&equation.leak);
    if (equation.slopeGap) expressions.push_back(&equation.slopeGap);
  }
  for (Family& family : set.families) {
    expressions.push_back(&family.equation.left);
    expressions.push_back(&family.equation.right);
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
    const VariableId index = analysis.variableOf(symbol);
    return index && analysis.variable(index).role == Role::FreeParameter;
  });
}

std::vector<NodeId> valuesOf(const std::vector<NodeId*>& expressions) {
  std::vector<NodeId> values(expressions.size());
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = *expressions[k];
  return values;
}

}  // namespace orrery::structure
