#include "codegen/system/traits.h"

#include <algorithm>
#include <cmath>

#include "codegen/system/dependencies.h"

namespace orrery::codegen {

using flat::scalar::Role;
using symbolic::Op;

namespace {

void merge(Traits& into, Traits from) {
  into.varies |= from.varies;
  into.continuous |= from.continuous;
  into.fallible |= from.fallible;
  into.events |= from.events;
  into.counted |= from.counted;
  into.impure |= from.impure;
  into.branchDepth = std::max(into.branchDepth, from.branchDepth);
}

}  // namespace

Classification::Classification(const structure::SortedSystem& sorted) : sorted_(sorted), graph_(*sorted.system->graph) {
  continuous_.resize(sorted.system->variables.size());
  for (const VariableId variable : continuous_.ids())
    continuous_[variable] = sorted.system->variables[variable].role == Role::Continuous;
  for (const structure::Block& block : sorted.simulation) {
    if (block.tick) forEachResult(graph_, block, [&](VariableId variable) { continuous_[variable] = false; });
  }
  // An Integer or Boolean that a function computes from continuous values changes without events, as do its users.
  for (bool changed = true; changed;) {
    classifyNodes();
    changed = false;
    for (const structure::Block& block : sorted.simulation) {
      const auto* assignment = std::get_if<structure::Assignment>(&block.work);
      if (assignment == nullptr || block.tick || continuous_[assignment->variable]) continue;
      const bool fromWhen = assignment->equation && sorted.equations[assignment->equation].assigns &&
                            sorted.system->variables[assignment->variable].type == ir::Scalar::Real;
      if (fromWhen || !traits_[assignment->value.index].continuous) continue;
      continuous_[assignment->variable] = true;
      changed = true;
    }
  }
  for (const NodeId assumption : sorted.system->assumptions) {
    if (graph_.op(assumption) != Op::NotEqual || graph_.operand(assumption, 1) != symbolic::Graph::kZero) continue;
    const NodeId factor = graph_.operand(assumption, 0);
    traits_[(graph_.op(factor) == Op::Negate ? graph_.operand(factor, 0) : factor).index].nonzero = true;
  }
}

Traits Classification::ownTraits(NodeId id) const {
  const symbolic::Node node = graph_[id];
  const auto constantSecond = [&] {
    return graph_.isConstant(node.operands[1]) ? graph_.value(node.operands[1]) : std::nan("");
  };
  Traits traits;
  switch (node.op) {
    case Op::Iterator: traits.counted = true; break;
    case Op::Variable:
    case Op::Element: {
      const VariableId variable(node.index);
      traits.continuous = continuous_[variable];
      traits.varies = traits.continuous || sorted_.system->variables[variable].role >= Role::Discrete;
      break;
    }
    case Op::Time:
    case Op::Delay:
    case Op::SpatialDistribution: traits.varies = traits.continuous = true; break;
    case Op::Pre:
    case Op::Terminal:
    case Op::Sample: traits.varies = true; break;
    case Op::Divide: traits.fallible = !(std::abs(constantSecond()) > 0); break;
    case Op::Power:
      traits.fallible = !(constantSecond() >= 0 && std::floor(constantSecond()) == constantSecond());
      break;
    case Op::Call:
      traits.varies = traits.impure = graph_.callee(id).function->impure;
      traits.fallible = true;
      break;
    case Op::Sqrt:
    case Op::Asin:
    case Op::Acos:
    case Op::Log:
    case Op::Log10:
    case Op::Select:
    case Op::ToString: traits.fallible = true; break;
    default: break;
  }
  return traits;
}

bool Classification::isMomentary(NodeId id) const {
  const symbolic::Node node = graph_[id];
  const auto momentary = [&](int k) -> bool { return traits_[graph_.operand(id, k).index].momentary; };
  switch (node.op) {
    case Op::Initial:
    case Op::Terminal:
    case Op::Sample: return true;
    case Op::Or: return momentary(0) && momentary(1);
    case Op::If: return momentary(2) && (momentary(0) || momentary(1));
    case Op::And: {
      const NodeId earlier = graph_.op(node.operands[1]) == Op::Not ? graph_.operand(node.operands[1], 0) : id;
      const bool isEdge = graph_.op(earlier) == Op::Pre && graph_.operand(earlier, 0) == node.operands[0];
      return isEdge || momentary(0) || momentary(1);
    }
    default: return false;
  }
}

void Classification::classifyNodes() {
  constexpr int kDeepest = 100;
  traits_.resize(graph_.size());
  for (int i = 0; i < graph_.size(); ++i) {
    const symbolic::Node node = graph_[NodeId(i)];
    Traits traits = ownTraits(NodeId(i));
    for (const NodeId operand : graph_.operands(NodeId(i))) merge(traits, traits_[operand.index]);
    traits.momentary = isMomentary(NodeId(i));
    if (node.op == Op::Pre || traits.momentary) traits.continuous = false;
    if (node.op == Op::If && traits_[graph_.operand(NodeId(i), 0).index].momentary) {
      traits.continuous = traits_[graph_.operand(NodeId(i), 2).index].continuous;
    }
    if (node.events && traits.varies) {
      traits.events = true;
      traits.continuous = false;
    }
    const bool branches = node.op == Op::If || node.op == Op::Select || node.op == Op::And || node.op == Op::Or;
    if (branches && traits.branchDepth < kDeepest) ++traits.branchDepth;
    traits_[i] = traits;
  }
}

Traits Classification::of(const structure::Block& block) const {
  Traits traits;
  forEachExpression(block, true, [&](NodeId root) { merge(traits, traits_[root.index]); });
  return traits;
}

bool Classification::isHeld(const structure::Block& block) const {
  bool held = true;
  forEachResult(graph_, block, [&](VariableId variable) { held = held && !continuous_[variable]; });
  return held;
}

}  // namespace orrery::codegen
