#include "flat/scalar/system.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "symbolic/evaluate.h"
#include "symbolic/print.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;

std::string describe(const System& system, const Action& action) {
  std::string text = action.guard == Graph::kTrue ? "" : fmt::format("if {}: ", system.print(action.guard));
  switch (action.kind) {
    case Action::Kind::Assert: return text + fmt::format("assert({})", system.print(action.value));
    case Action::Kind::Terminate: return text + fmt::format("terminate({})", system.print(action.message));
    case Action::Kind::Reinit:
      return text + fmt::format("reinit({}, {})", system.print(action.target), system.print(action.value));
    default: return text + system.print(action.value);
  }
}

std::string section(const System& system, const char* title, const std::vector<Equation>& equations,
                    const std::vector<Family>& families, const std::vector<Action>& actions) {
  std::string text;
  for (const Equation& equation : equations) text += fmt::format("  {}\n", system.print(equation));
  for (const Family& family : families) {
    text += "  for";
    for (std::size_t k = 0; k < family.sizes.size(); ++k) text += fmt::format(" i{} < {}", k + 1, family.sizes[k]);
    text += fmt::format(": {}\n", system.print(family.equation));
  }
  for (const Action& action : actions) text += fmt::format("  {}\n", describe(system, action));
  return text.empty() ? text : fmt::format("{}\n{}", title, text);
}

}  // namespace

System System::extension() const {
  System result{model,    isExtract,    std::make_unique<Graph>(*graph),
                {},       firstElement, matrices,
                products, helpers,      parameters,
                written,  assumptions,  droppedProducts};
  // With room for helpers, so that a million variables are not copied again for the sake of one.
  result.variables.reserve(variables.size() + variables.size() / 8);
  result.variables = variables;
  return result;
}

NodeId System::node(VariableId variable) const {
  const Variable& scalar = variables[variable];
  switch (scalar.role) {
    case Role::Constant: return scalar.binding;
    case Role::Discrete: return graph->variable(variable.index, scalar.type, ir::Variability::Discrete);
    case Role::Continuous: return graph->variable(variable.index, scalar.type, ir::Variability::Continuous);
    default: return graph->variable(variable.index, scalar.type, ir::Variability::Parameter);
  }
}

const ir::Value* System::matrixOf(int source) const {
  const auto found = matrices.find(source);
  return found != matrices.end() ? found->second->value : nullptr;
}

std::string System::name(VariableId variable) const {
  const Variable& scalar = variables[variable];
  return scalar.source < 0 ? helpers[scalar.element].name : model->variables[scalar.source].elementName(scalar.element);
}

const Origin& System::origin(VariableId variable) const {
  const Variable& scalar = variables[variable];
  return scalar.source < 0 ? helpers[scalar.element].origin : model->variables[scalar.source].origin;
}

NodeId System::startOf(VariableId variable) const {
  const Variable& scalar = variables[variable];
  if (scalar.start) return scalar.start;
  if (scalar.type == ir::Scalar::String) return graph->string("");
  if (scalar.type == ir::Scalar::Boolean) return Graph::kFalse;
  const bool enumerated = scalar.source >= 0 && model->variables[scalar.source].type.scalar == ir::Scalar::Enumeration;
  NodeId start = enumerated ? Graph::kOne : Graph::kZero;
  for (const auto& [op, bound] : {std::pair(Op::Max, scalar.min), std::pair(Op::Min, scalar.max)}) {
    // A library's bound may vary, and then says nothing before the run.
    if (bound && graph->variability(bound) <= ir::Variability::Parameter) start = graph->apply(op, start, bound);
  }
  return start;
}

VariableId System::addHelper(std::string name, const Origin& origin, ir::Scalar type, Role role) {
  helpers.push_back({std::move(name), origin});
  return variables.add({.element = static_cast<int>(helpers.size()) - 1, .type = type, .role = role});
}

std::optional<double> System::valueOf(NodeId expression) const {
  if (graph->variability(expression) > ir::Variability::Parameter) return std::nullopt;
  const auto valueOfSymbol = [this](NodeId symbol) {
    const VariableId variable = variableOf(symbol);
    return variable ? variables[variable].value : std::nan("");
  };
  const double value = graph->isConstant(expression) ? graph->value(expression)
                       : variableOf(expression)      ? valueOfSymbol(expression)
                                                     : symbolic::Evaluation(*graph, valueOfSymbol)(expression);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

bool System::mayLeaveZero(NodeId expression) const {
  return std::ranges::any_of(symbolic::symbols(*graph, expression), [&](NodeId symbol) {
    const int source = variableOf(symbol) ? variables[variableOf(symbol)].source : -1;
    return source >= 0 && model->variables[source].mayLeaveZero;
  });
}

bool System::assumeNonzero(NodeId expression) {
  if (valueOf(expression).value_or(0) == 0) return false;
  if (!graph->isConstant(expression)) assumptions.push_back(graph->apply(Op::NotEqual, expression, Graph::kZero));
  return true;
}

std::string System::print(NodeId expression) const {
  return symbolic::print(*graph, expression, [this](int variable) { return name(VariableId(variable)); });
}

std::string System::print(const Equation& equation) const {
  return fmt::format("{}{} {} {}", equation.clock ? fmt::format("when {}: ", print(equation.clock)) : "",
                     print(equation.left), equation.kind == Equation::Kind::Assign ? ":=" : "=", print(equation.right));
}

std::string dump(const System& system) {
  static constexpr std::array kRoles = {"constant", "parameter", "free parameter", "discrete", "continuous"};
  std::string text = "variables\n";
  for (const VariableId index : system.variables.ids()) {
    const Variable& scalar = system.variables[index];
    if (scalar.inFamily && scalar.element > 0) continue;
    text += fmt::format("  {} {}{}", kRoles[static_cast<std::size_t>(scalar.role)], system.name(index),
                        scalar.inFamily ? "..." : "");
    if (scalar.binding) {
      text += " = " + system.print(scalar.binding);
    } else if (scalar.start) {
      text += fmt::format(" {} {}", scalar.fixed ? "fixed at" : "start", system.print(scalar.start));
    }
    text += '\n';
  }
  const Sections& written = *system.written;
  text += section(system, "equations", written.equations, written.families, written.actions);
  text +=
      section(system, "initial equations", written.initialEquations, written.initialFamilies, written.initialActions);
  if (!system.assumptions.empty()) text += "assumptions\n";
  for (const NodeId assumption : system.assumptions) text += fmt::format("  {}\n", system.print(assumption));
  return text;
}

}  // namespace orrery::flat::scalar
