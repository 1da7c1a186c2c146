#include "service/live/settables.h"

#include <fmt/core.h>

#include <cmath>

#include "symbolic/walk.h"

namespace orrery::service {
namespace {

using flat::scalar::Role;
using flat::scalar::VariableId;
using symbolic::NodeId;
using symbolic::Op;

void requireOfType(const std::string& name, const ir::Type& type, double value) {
  const bool isWhole = value == std::floor(value) && std::abs(value) <= 2147483647;
  const char* needed = nullptr;
  if (!std::isfinite(value)) {
    needed = "a finite number";
  } else if (type.scalar == ir::Scalar::Boolean && value != 0 && value != 1) {
    needed = "0 or 1";
  } else if (type.scalar != ir::Scalar::Real && !isWhole) {
    needed = "a whole number";
  } else if (type.enumeration != nullptr &&
             (value < 1 || value > static_cast<double>(type.enumeration->literals.size()))) {
    needed = "the position of one of its literals";
  }
  if (needed != nullptr) failUsage(fmt::format("'{}' takes {}, not {}", name, needed, value));
}

}  // namespace

flat::scalar::ByVariable<bool> settledParameters(const flat::scalar::System& system) {
  const symbolic::Graph& graph = *system.graph;
  std::vector<NodeId> roots;
  for (NodeId id(0); id.index < graph.size(); ++id.index) {
    const Op op = graph.op(id);
    const bool isImpure =
        op == Op::Call && graph.callee(id).function->impure && graph.variability(id) <= ir::Variability::Parameter;
    if (op == Op::Delay) roots.push_back(graph.operands(id).back());
    if (op == Op::RealClock || isImpure) roots.push_back(id);
  }
  for (const VariableId parameter : system.parameters) {
    const flat::scalar::Variable& variable = system.variables[parameter];
    if (variable.type == ir::Scalar::Object || variable.type == ir::Scalar::String) roots.push_back(variable.binding);
  }
  for (const flat::scalar::Equation& equation : system.written->initialEquations) {
    const bool binds = equation.origin.kind == flat::Origin::Kind::Binding && graph.op(equation.left) == Op::Variable;
    if (binds && system.variables[system.variableOf(equation.left)].role == Role::FreeParameter)
      roots.push_back(equation.right);
  }
  flat::scalar::ByVariable<bool> settled(system.variables.size());
  while (!roots.empty()) {
    for (const NodeId id : symbolic::reachable(graph, std::exchange(roots, {}))) {
      const VariableId variable = system.variableOf(id);
      if (!variable || settled[variable]) continue;
      settled[variable] = true;
      if (const NodeId binding = system.variables[variable].binding) roots.push_back(binding);
    }
  }
  return settled;
}

Settables::Settables(const Model& model) : model_(model), settled_(settledParameters(*model.compilation().scalar)) {
  if (model.compilation().request.steering == flat::Steering::None)
    failUsage("a live run, a replay or a table of inputs needs a model that was compiled with the option live");
  for (const flat::Inlet& each : model.flat().inlets) inlets_[each.name] = &each;
}

const flat::Inlet* Settables::inlet(const std::string& name) const {
  auto found = inlets_.find(name);
  if (found == inlets_.end()) {
    const auto elements = model_.names().find(name);
    if (elements && elements->size() == 1) found = inlets_.find(model_.names().spell(elements->front()));
  }
  return found != inlets_.end() ? found->second : nullptr;
}

bool Settables::add(runtime::Change& change, const std::string& name, double value) const {
  Quantity target;
  if (const flat::Inlet* found = inlet(name)) {
    requireOfType(name, found->type, value);
    target.variable = found->parameter.index;
  } else {
    const auto elements = model_.names().find(name);
    if (!elements || elements->empty() || elements->front().derivative > 0 ||
        !model_.isSettable(elements->front().variable))
      failUsage(fmt::format("{} has no top-level input or parameter '{}' that can be set", model_.flat().name, name));
    target = elements->front();
    if (elements->size() > 1)
      failUsage(fmt::format("'{}' is an array; name one element, such as {}", name, model_.names().spell(target)));
    const flat::Variable& declared = model_.flat().variables[target.variable];
    requireOfType(name, declared.type, value);
    if (model_.compilation().scalar->matrixOf(target.variable) != nullptr) return false;
    // An element of an array that is zero has been folded, and its neighbours have not.
    const VariableId scalar = model_.compilation().scalar->firstElement[target.variable] + target.element;
    if (declared.structural || model_.compilation().scalar->variables[scalar].role != Role::Parameter ||
        settled_[scalar])
      return false;
    change.retunes = true;
  }
  change.values.push_back(model_.compilation().executable->overrideOf(target));
  change.values.back().number = value;
  return true;
}

void Settables::require(runtime::Change& change, const std::string& name, double value) const {
  if (!add(change, name, value))
    failUsage(
        fmt::format("the parameter '{}' cannot change during a run, since the model is built from its value", name));
}

}  // namespace orrery::service
