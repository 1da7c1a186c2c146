#include "codegen/system/layout.h"

#include <algorithm>

#include "codegen/system/dependencies.h"
#include "symbolic/walk.h"

namespace orrery::codegen {

using symbolic::Graph;
using symbolic::Op;

Layout::Layout(SystemProgram& program, const Classification& classification)
    : program_(program), graph_(program.graph()), classification_(classification) {
  for (int* slot : {&program.time, &program.horizon, &program.strictHorizon, &program.terminal, &program.updating,
                    &program.deadBand, &program.replaying, &program.atRow, &program.assumptionsHold}) {
    *slot = program.code.allocate();
  }
  program.variables = program.code.allocate(static_cast<std::int64_t>(program.system().variables.size()));

  std::vector<NodeId> roots;
  for (const structure::Block& block : program.sorted->simulation) {
    forEachExpression(block, true, [&](NodeId root) { roots.push_back(root); });
  }
  for (const flat::scalar::Action& action : program.sorted->actions) {
    for (const NodeId node : {action.guard, action.value, action.message}) {
      if (node) roots.push_back(node);
    }
  }
  for (const structure::Surface& surface : program.sorted->surfaces) {
    std::ranges::copy(surface.levels, std::back_inserter(roots));
  }
  for (const NodeId node : symbolic::reachable(graph_, roots, symbolic::kPreValues | symbolic::kTimeOperators))
    place(node);
  placePre();

  for (int i = 0; i < graph_.size(); ++i) {
    if (graph_.op(NodeId(i)) != Op::Output) continue;
    const symbolic::Node node = graph_[NodeId(i)];
    std::vector<Output>& outputs = outputs_[node.operands[0]];
    outputs.resize(graph_.callee(node.operands[0]).function->outputs.size());
    outputs[node.index].count = std::max(outputs[node.index].count, node.element + 1);
  }
}

void Layout::place(NodeId node) {
  Program& code = program_.code;
  const std::span<const NodeId> operands = graph_.operands(node);
  switch (graph_.op(node)) {
    case Op::Pre: {
      const VariableId variable(graph_[operands[0]].index);
      preVariables_.push_back(variable);
      if (graph_.op(operands[0]) != Op::Element) break;
      const flat::scalar::System& system = program_.system();
      const int source = system.variables[variable].source;
      const auto count = static_cast<int>(ir::elementCount(system.model->variables[source].type.dims));
      for (int k = 0; k < count; ++k) preVariables_.push_back(system.firstElement[source] + k);
      break;
    }
    case Op::Sample:
      positions_.set(node, static_cast<int>(program_.samples.size()));
      program_.samples.push_back({node.index, code.allocate(), hoist(operands[0]), hoist(operands[1])});
      break;
    case Op::Delay:
      positions_.set(node, static_cast<int>(program_.delays.size()));
      program_.delays.push_back({node.index, graph_[node].index, code.allocate(), code.allocate(), code.allocate(),
                                 code.allocate(), code.allocate(), !classification_[operands[1]].varies});
      break;
    case Op::SpatialDistribution: {
      const auto twin = std::ranges::find_if(program_.transports, [&](const Transport& transport) {
        return std::ranges::equal(graph_.operands(NodeId(transport.source)), operands);
      });
      positions_.set(node, static_cast<int>(twin - program_.transports.begin()));
      if (twin != program_.transports.end()) break;
      const auto count = static_cast<int>(operands.size());
      program_.transports.push_back({node.index, code.allocate(2), code.allocate(count), (count - 4) / 2});
      break;
    }
    default: break;
  }
}

void Layout::placePre() {
  std::ranges::sort(preVariables_);
  preVariables_.erase(std::unique(preVariables_.begin(), preVariables_.end()), preVariables_.end());
  for (const VariableId variable : preVariables_) {
    const flat::scalar::Variable& declared = program_.system().variables[variable];
    const bool discrete = !classification_.isContinuous(variable) || declared.type != ir::Scalar::Real;
    PreSlots& slots = discrete ? program_.discretePre : program_.continuousPre;
    pre_[variable] = program_.code.allocate();
    slots.variables.add(program_.slot(variable));
    slots.previous.add(pre_[variable]);
    if (discrete && classification_.isContinuous(variable)) {
      program_.unannounced.variables.add(program_.slot(variable));
      program_.unannounced.previous.add(pre_[variable]);
    }
  }
}

Crossing::Kind Layout::crossingKind(NodeId node) const {
  if (!symbolic::isRelation(graph_.op(node))) return Crossing::Kind::Rounding;
  const NodeId left = graph_.operand(node, 0);
  const NodeId right = graph_.operand(node, 1);
  const bool timer = (left == Graph::kTime && !classification_[right].continuous) ||
                     (right == Graph::kTime && !classification_[left].continuous);
  return timer ? Crossing::Kind::Timer : Crossing::Kind::Relation;
}

Crossing Layout::crossing(NodeId node) {
  if (!positions_.contains(node)) {
    positions_.set(node, static_cast<int>(program_.crossings.size()));
    Program& code = program_.code;
    program_.crossings.push_back({crossingKind(node), symbolic::toIr(graph_.op(node)),
                                  graph_.operand(node, 0) == Graph::kTime, node.index, code.allocate(),
                                  code.allocate()});
  }
  return program_.crossings[positions_.at(node)];
}

int Layout::hoist(NodeId node) {
  if (!program_.hoisted.contains(node)) {
    program_.hoisted.set(node, program_.code.allocate());
    hoistedNodes_.push_back(node);
  }
  return program_.hoisted.at(node);
}

int Layout::attribute(NodeId node) {
  if (!node) return kNoSlot;
  if (!attributeSlots_.contains(node)) {
    attributeSlots_.set(node, program_.code.allocate());
    attributeNodes_.push_back(node);
  }
  return attributeSlots_.at(node);
}

const std::vector<Layout::Output>& Layout::outputs(NodeId call) {
  std::vector<Output>& outputs = outputs_[call];
  outputs.resize(graph_.callee(call).function->outputs.size());
  for (Output& output : outputs) {
    if (output.slot == 0 && output.count > 0) output.slot = program_.code.allocate(output.count);
  }
  return outputs;
}

int Layout::array(std::span<const NodeId> elements) {
  if (elements.empty()) return program_.variables;
  const auto [entry, isNew] = arrays_.try_emplace(elements.data());
  if (isNew) {
    entry->second = program_.code.allocate(static_cast<std::int64_t>(elements.size()));
    for (std::size_t k = 0; k < elements.size(); ++k) {
      if (graph_.op(elements[k]) <= Op::String) preset(entry->second + static_cast<int>(k), literal(elements[k]));
    }
  }
  return entry->second;
}

int Layout::table(std::span<const NodeId> elements) {
  const auto [entry, isNew] = tables_.try_emplace({elements.begin(), elements.end()});
  if (isNew) entry->second = array(elements);
  return entry->second;
}

double Layout::literal(NodeId node) {
  return graph_.isConstant(node) ? graph_.value(node) : program_.code.intern(graph_.text(node));
}

void Layout::preset(int slot, double value) {
  std::vector<Program::Data>& data = program_.code.data;
  if (data.empty() || data.back().slot + static_cast<int>(data.back().values.size()) != slot) {
    if (value == 0) return;
    data.push_back({slot, {}});
  }
  data.back().values.push_back(value);
}

}  // namespace orrery::codegen
