#include "symbolic/derivative.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "ir/arithmetic.h"
#include "ir/chain_rule.h"

namespace orrery::symbolic {
namespace {

constexpr NodeId kZero = Graph::kZero;
constexpr NodeId kOne = Graph::kOne;

/// The operands whose derivatives the chain rule takes. A call asks for its own, since it may not need them all.
std::span<const NodeId> differentiated(const Graph& graph, NodeId id) {
  const Op op = graph.op(id);
  if (op == Op::If || op == Op::Select) return graph.operands(id).subspan(1);
  if (op == Op::Delay) return graph.operands(id).first(2);
  return op == Op::Output ? std::span<const NodeId>() : graph.operands(id);
}

struct NodeAlgebra {
  Graph& graph;

  static Op fromIr(ir::Op op) {
    return static_cast<Op>(static_cast<int>(Op::Negate) + static_cast<int>(op) - static_cast<int>(ir::Op::Negate));
  }
  static bool isZero(NodeId rate) { return rate == kZero; }
  NodeId number(double x) const { return graph.constant(x); }
  NodeId of(ir::Op op, NodeId a, NodeId b) const { return graph.apply(fromIr(op), a, ir::isBinary(op) ? b : NodeId()); }
  NodeId choose(ir::Op relation, NodeId x, NodeId y, NodeId a, NodeId b) const {
    return graph.ifElse(of(relation, x, y), a, b);
  }
};

}  // namespace

NodeId Differentiator::operator()(NodeId root) {
  // The arguments of a call are differentiated on top of what is under way.
  std::vector<NodeId>& stack = results_.stack();
  const std::size_t bottom = stack.size();
  stack.push_back(root);
  while (stack.size() > bottom) {
    const NodeId id = stack.back();
    if (results_.contains(id)) {
      stack.pop_back();
    } else if (const NodeId direct = leaf(id)) {
      results_.set(id, direct);
    } else {
      for (const NodeId operand : differentiated(graph_, id)) {
        if (!results_.contains(operand)) stack.push_back(operand);
      }
      if (stack.back() != id) continue;
      const SourceRange place = graph_.range(id);
      const SourceRange outer = graph_.setPlace(place);
      if (!place) graph_.setPlace(outer);
      results_.set(id, chain(id));
      graph_.setPlace(outer);
    }
  }
  return results_.at(root);
}

NodeId Differentiator::leaf(NodeId id) {
  const Node node = graph_[id];
  if (node.type != Scalar::Real || node.variability == Variability::Constant) return kZero;
  if (!partial_ && node.variability != Variability::Continuous) return kZero;
  if (isSymbol(node.op)) {
    if (const NodeId seeded = seed_ ? seed_(id) : NodeId()) return seeded;
    return partial_ ? kZero : graph_.der(id);
  }
  if (node.op == Op::SpatialDistribution && !partial_) {
    unsupported(graph_.range(id), "the derivative of spatialDistribution");
  }
  return node.op > Op::Delay || (node.op == Op::Delay && partial_) ? kZero : NodeId();
}

NodeId Differentiator::chain(NodeId id) {
  const Op op = graph_.op(id);
  if (op == Op::Output) return output(id);
  rates_.clear();
  for (const NodeId operand : differentiated(graph_, id)) rates_.push_back(results_.at(operand));
  if (std::ranges::any_of(rates_, [](NodeId rate) { return !rate; })) return {};
  if (std::ranges::all_of(rates_, [](NodeId rate) { return rate == kZero; })) return kZero;
  const auto operands = graph_.operands(id);
  switch (op) {
    case Op::If: return graph_.ifElse(operands[0], rates_[0], rates_[1]);
    case Op::Select: return graph_.select(operands[0], rates_);
    case Op::Homotopy: return graph_.make(op, rates_);
    case Op::Delay: {
      // The result stands still until the first value arrives; so long, delay(time) is ahead of time - delay.
      std::vector<NodeId> delayed(operands.begin(), operands.end());
      delayed[0] = Graph::kTime;
      const NodeId waiting = graph_.apply(Op::Greater, graph_.subtract(graph_.make(op, delayed), graph_.constant(1e-9)),
                                          graph_.subtract(Graph::kTime, operands[1]), true);
      delayed[0] = rates_[0];
      return graph_.ifElse(waiting, kZero, graph_.multiply(graph_.make(op, delayed), graph_.subtract(kOne, rates_[1])));
    }
    default: return arithmetic(id, rates_.front(), rates_.back());
  }
}

NodeId Differentiator::arithmetic(NodeId id, NodeId da, NodeId db) {
  NodeAlgebra algebra{graph_};
  const std::span<const NodeId> operands = graph_.operands(id);
  return ir::chainRule(algebra, toIr(graph_.op(id)),
                       ir::Application<NodeId>{operands.front(), operands.back(), id, da, db});
}

NodeId Differentiator::output(NodeId id) {
  const Node node = graph_[id];
  const NodeId call = node.operands[0];
  if (!calls_.contains(call)) {
    const Callee& callee = graph_.callee(call);
    std::vector<std::span<const NodeId>> inputs;
    auto rest = graph_.operands(call);
    for (const ir::Dims& dims : callee.arguments) {
      inputs.push_back(rest.first(static_cast<std::size_t>(ir::elementCount(dims))));
      rest = rest.subspan(inputs.back().size());
    }
    const auto varies = [&](int input) {
      return std::ranges::any_of(inputs[input], [&](NodeId operand) { return (*this)(operand) != kZero; });
    };
    // Along a direction most calls do not vary at all. By time, asking would differentiate what an annotation spares.
    if (partial_ && std::ranges::all_of(graph_.operands(call), [&](NodeId x) { return (*this)(x) == kZero; })) {
      calls_.set(call, {kZero});
      return kZero;
    }
    const ir::Derivative* derivative =
        graph_.functionDerivatives().of(*callee.function, callee.order, partial_, varies);
    NodeId tangent;
    if (derivative != nullptr) {
      Callee made{derivative->function, callee.arguments, partial_ ? 0 : derivative->order};
      std::vector<NodeId> arguments(graph_.operands(call).begin(), graph_.operands(call).end());
      for (const int input : derivative->differentiated) {
        made.arguments.push_back(callee.arguments[input]);
        for (const NodeId operand : inputs[input]) arguments.push_back((*this)(operand));
      }
      if (std::ranges::all_of(arguments, [](NodeId x) { return static_cast<bool>(x); })) {
        tangent = graph_.call(made, arguments);
      }
    } else if (!partial_) {
      fail("no-derivative", graph_.range(call),
           fmt::format("the derivative of {} is needed, but it runs external code and has no 'derivative' annotation",
                       callee.function->name),
           {{callee.function->range, "the function is declared here"}});
    }
    calls_.set(call, {tangent, derivative});
  }
  const auto [tangent, derivative] = calls_.at(call);
  if (!tangent || tangent == kZero) return tangent;
  const int position = derivative->outputs[node.index];
  return position < 0 ? kZero : graph_.output(tangent, position, node.element);
}

NodeId partial(Graph& graph, NodeId root, NodeId symbol) {
  return Differentiator::along(graph, [symbol](NodeId id) { return id == symbol ? kOne : kZero; })(root);
}

}  // namespace orrery::symbolic
