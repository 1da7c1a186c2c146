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

NodeId System::node(int variable) const {
  const Variable& scalar = variables[variable];
  switch (scalar.role) {
    case Role::Constant: return scalar.binding;
    case Role::Discrete: return graph->variable(variable, scalar.type, ir::Variability::Discrete);
    case Role::Continuous: return graph->variable(variable, scalar.type, ir::Variability::Continuous);
    default: return graph->variable(variable, scalar.type, ir::Variability::Parameter);
  }
}

const ir::Value* System::matrixOf(int source) const {
  const auto found = matrices.find(source);
  return found != matrices.end() ? found->second->value : nullptr;
}

std::string System::name(int variable) const {
  const Variable& scalar = variables[variable];
  return scalar.source < 0 ? helpers[scalar.element].name : model->variables[scalar.source].elementName(scalar.element);
}

const Origin& System::origin(int variable) const {
  const Variable& scalar = variables[variable];
  return scalar.source < 0 ? helpers[scalar.element].origin : model->variables[scalar.source].origin;
}

NodeId System::startOf(int variable) const {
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

int System::addHelper(std::string name, const Origin& origin, ir::Scalar type, Role role) {
  variables.push_back({.element = static_cast<int>(helpers.size()), .type = type, .role = role});
  helpers.push_back({std::move(name), origin});
  return static_cast<int>(variables.size()) - 1;
}

std::optional<double> System::valueOf(NodeId expression) const {
  if (graph->variability(expression) > ir::Variability::Parameter) return std::nullopt;
  const double value = symbolic::Evaluation(*graph, [&](NodeId symbol) {
    return graph->op(symbol) == Op::Variable ? variables[(*graph)[symbol].index].value : std::nan("");
  })(expression);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

bool System::mayLeaveZero(NodeId expression) const {
  return std::ranges::any_of(symbolic::symbols(*graph, expression), [&](NodeId symbol) {
    const int source = graph->op(symbol) == Op::Variable ? variables[(*graph)[symbol].index].source : -1;
    return source >= 0 && model->variables[source].mayLeaveZero;
  });
}

bool System::assumeNonzero(NodeId expression) {
  if (valueOf(expression).value_or(0) == 0) return false;
  if (!graph->isConstant(expression)) assumptions.push_back(graph->apply(Op::NotEqual, expression, Graph::kZero));
  return true;
}

std::string System::print(NodeId expression) const {
  return symbolic::print(*graph, expression, [this](int variable) { return name(variable); });
}

std::string System::print(const Equation& equation) const {
  return fmt::format("{}{} {} {}", equation.clock ? fmt::format("when {}: ", print(equation.clock)) : "",
                     print(equation.left), equation.kind == Equation::Kind::Assign ? ":=" : "=", print(equation.right));
}

std::string dump(const System& system) {
  static constexpr std::array kRoles = {"constant", "parameter", "free parameter", "discrete", "continuous"};
  std::string text = "variables\n";
  for (int index = 0; index < std::ssize(system.variables); ++index) {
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
  text += section(system, "equations", system.equations, system.families, system.actions);
  text += section(system, "initial equations", system.initialEquations, system.initialFamilies, system.initialActions);
  if (!system.assumptions.empty()) text += "assumptions\n";
  for (const NodeId assumption : system.assumptions) text += fmt::format("  {}\n", system.print(assumption));
  return text;
}

}  // namespace orrery::flat::scalar
