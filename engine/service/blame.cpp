#include "service/blame.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "symbolic/evaluate.h"
#include "symbolic/print.h"

namespace orrery::service {

using flat::scalar::VariableId;
using symbolic::NodeId;

namespace {

constexpr std::size_t kLongestExpression = 200;
constexpr std::size_t kMostValues = 6;
/// A solver's trial points fail often, so describing one must stay cheap however deep the expression is.
constexpr std::size_t kMostSearchedNodes = 100;

}  // namespace

Diagnostic blamed(const flat::Model& model, flat::ComponentId component, Diagnostic diagnostic) {
  if (component) diagnostic.instance = model.components[component.index].path;
  if (isUserText(diagnostic.range)) return diagnostic;
  while (component && !isUserText(model.components[component.index].declaration)) {
    component = model.components[component.index].parent;
  }
  const SourceRange own = component ? model.components[component.index].declaration : model.range;
  if (diagnostic.range && !isUserText(own)) return diagnostic;
  if (diagnostic.range) diagnostic.notes.push_back({diagnostic.range, "in the library, here"});
  diagnostic.range = own;
  return diagnostic;
}

Diagnostic Blame::at(NodeId node, Diagnostic diagnostic) {
  if (owners_.empty()) findOwners();
  flat::ComponentId owner = owners_[node.index];
  for (const auto* actions : {&program_.sorted->actions, &program_.sorted->initialActions}) {
    if (!diagnostic.code.has(catalogue::kAsserted)) break;
    for (const flat::scalar::Action& action : *actions) {
      if (action.value == node && action.origin.range == diagnostic.range) owner = action.origin.component;
    }
  }
  return owner ? blamed(*program_.system().model, owner, std::move(diagnostic)) : diagnostic;
}

void Blame::findOwners() {
  const structure::SortedSystem& sorted = *program_.sorted;
  const flat::scalar::System& system = program_.system();
  owners_.resize(program_.graph().size());
  const auto claim = [&](NodeId node, flat::ComponentId component) {
    if (node && !owners_[node.index]) owners_[node.index] = component;
  };
  const auto claimSolved = [&](const auto& solved) {
    if (solved.equation) claim(solved.value, sorted.equations[solved.equation].origin.component);
  };
  for (const auto* blocks : {&sorted.simulation, &sorted.initialization}) {
    for (const structure::Block& block : *blocks) {
      if (const auto* single = std::get_if<structure::Assignment>(&block.work)) claimSolved(*single);
      if (const auto* family = std::get_if<structure::FamilyAssignment>(&block.work)) claimSolved(*family);
      if (const auto* loop = std::get_if<structure::Loop>(&block.work)) {
        std::ranges::for_each(loop->inner, claimSolved);
        std::ranges::for_each(loop->residuals, claimSolved);
        std::ranges::for_each(loop->discrete, claimSolved);
      }
    }
  }
  for (const flat::scalar::Action& action : sorted.actions) {
    for (const NodeId node : {action.guard, action.value}) claim(node, action.origin.component);
  }
  for (const VariableId index : system.parameters)
    claim(system.variables[index].binding, system.origin(index).component);
  // Users have higher numbers than their operands.
  for (int index = program_.graph().size() - 1; index >= 0; --index) {
    for (const NodeId operand : program_.graph().operands(NodeId(index))) claim(operand, owners_[index]);
  }
}

Diagnostic Blame::byPlace(Diagnostic diagnostic) const {
  if (isUserText(diagnostic.range) || !diagnostic.instance.empty()) return diagnostic;
  const flat::Model& model = *program_.system().model;
  // All tables call one routine, so a fault of a file is put down to the component that names the file.
  const bool isOfFile = diagnostic.code.has(catalogue::kOfDataFile);
  for (const VariableId index : program_.system().variables.ids()) {
    if (!isOfFile) break;
    const NodeId value = program_.system().variables[index].binding;
    const flat::ComponentId component = program_.system().origin(index).component;
    if (!value || program_.graph().op(value) != symbolic::Op::String || component.index <= 0) continue;
    const std::string& path = program_.graph().text(value);
    const std::string& message = diagnostic.message;
    if (message.starts_with(path + ",") || message.starts_with(path + ":") ||
        message.find("file \"" + path + '"') != std::string::npos)
      return blamed(model, component, std::move(diagnostic));
  }
  const SourceRange place = diagnostic.range;
  std::vector<flat::ComponentId> owners;
  const auto consider = [&](const auto& item) {
    const SourceRange range = item.origin.range;
    if (place && range.file == place.file && range.begin <= place.begin && place.end <= range.end) {
      owners.push_back(item.origin.component);
    }
  };
  std::ranges::for_each(model.variables, consider);
  std::ranges::for_each(program_.sorted->equations, consider);
  std::ranges::for_each(program_.sorted->actions, consider);
  const bool single = !owners.empty() && std::ranges::count(owners, owners.front()) == std::ssize(owners);
  return blamed(model, single ? owners.front() : flat::ComponentId(), std::move(diagnostic));
}

double Blame::valueOf(NodeId symbol) const {
  const symbolic::Node node = program_.graph()[symbol];
  if (node.op == symbolic::Op::Time) return slots[program_.time];
  return node.op == symbolic::Op::Variable ? slots[program_.slot(VariableId(node.index))] : std::nan("");
}

Note Blame::describe(NodeId node) const {
  const symbolic::Graph& graph = program_.graph();
  const auto name = [&](int variable) { return program_.system().name(VariableId(variable)); };
  std::string text = "the expression is " + symbolic::print(graph, node, name, kLongestExpression);
  std::vector<NodeId> parts = {node};
  for (std::size_t k = 0, listed = 0; k < std::min(parts.size(), kMostSearchedNodes) && listed < kMostValues; ++k) {
    const symbolic::Node part = graph[parts[k]];
    if (part.op == symbolic::Op::Variable && part.type != ir::Scalar::String) {
      text +=
          fmt::format("{}{} = {:.8g}", listed++ == 0 ? ", where " : ", ", name(part.index), valueOf(parts[k]) + 0.0);
    }
    if (symbolic::isSymbol(part.op)) continue;
    for (const NodeId operand : graph.operands(parts[k])) {
      if (parts.size() < kMostSearchedNodes && std::ranges::count(parts, operand) == 0) parts.push_back(operand);
    }
  }
  return {{}, text};
}

NodeId Blame::firstNonNumber(NodeId root) const {
  const symbolic::Graph& graph = program_.graph();
  symbolic::Evaluation value(graph, [&](NodeId symbol) { return valueOf(symbol); });
  const auto isFaulty = [&](NodeId node) {
    return symbolic::isArithmetic(graph.op(node)) && !std::isfinite(value(node));
  };
  while (symbolic::isArithmetic(graph.op(root))) {
    const std::span<const NodeId> operands = graph.operands(root);
    const auto faulty = std::ranges::find_if(operands, isFaulty);
    if (faulty == operands.end()) break;
    root = *faulty;
  }
  return root;
}

}  // namespace orrery::service
