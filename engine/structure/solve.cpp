#include "structure/solve.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "symbolic/derivative.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// Each step of `isolate` searches what is left of the expression.
constexpr int kIsolationSteps = 32;

class Solver {
 public:
  Solver(Analysis& analysis, NodeId symbol, Relations relations)
      : analysis_(analysis), graph_(analysis.graph), symbol_(symbol), relations_(relations) {}

  NodeId solve(const Equation& equation, NodeId* factor) {
    const NodeId other = otherSide(equation, symbol_);
    if (other && !has(other)) return other;
    if (equation.assigns || graph_.type(symbol_) != ir::Scalar::Real) return {};
    if (const auto form = linear(analysis_.residual(equation))) {
      if (factor != nullptr) *factor = form->coefficients[0];
      return quotient(form->rest, form->coefficients[0]);
    }
    const bool onLeft = has(equation.left);
    if (onLeft == has(equation.right)) return {};
    return onLeft ? isolate(equation.left, equation.right) : isolate(equation.right, equation.left);
  }

 private:
  /// Its past values do not count.
  bool has(NodeId root) const {
    bool found = false;
    const symbolic::Contents only = isInvariant(graph_, symbol_) ? symbolic::kAnything : symbolic::kVarying;
    symbolic::visit(graph_, {&root, 1}, only, [&](NodeId id) {
      if (isWideCall(graph_, id) && !std::ranges::binary_search(analysis_.symbolsOf(id), symbol_)) return false;
      const Op op = graph_.op(id);
      found = found || id == symbol_ || (op == Op::Delay && has(graph_.operand(id, 1)));
      return !found && id > symbol_ && !symbolic::isSymbol(op) && op != Op::Delay;
    });
    return found;
  }

  std::optional<symbolic::LinearForm> linear(NodeId root) const {
    return symbolic::linearForm(graph_, root, {&symbol_, 1}, relations_ == Relations::Held);
  }

  /// Solves `coefficient*x + rest = 0`.
  NodeId quotient(NodeId rest, NodeId coefficient) const {
    if (coefficient == Graph::kZero) return {};
    const NodeId value = graph_.divide(graph_.negate(rest), coefficient);
    if (isInvariant(graph_, coefficient) && analysis_.system.assumeNonzero(coefficient)) return value;
    // Any value satisfies 0*x = 0, which a model at rest often passes through.
    const auto isZero = [&](NodeId id) { return graph_.apply(Op::Equal, id, Graph::kZero); };
    return graph_.ifElse(graph_.logicalAnd(isZero(coefficient), isZero(rest)), Graph::kZero, value);
  }

  /// Moves the operations around the unknown, one by one, from `side` to `value`.
  NodeId isolate(NodeId side, NodeId value) const {
    for (int step = 0; step < kIsolationSteps && value; ++step) {
      if (side == symbol_) return value;
      if (const auto form = linear(side)) return quotient(graph_.subtract(form->rest, value), form->coefficients[0]);
      const bool isCall = graph_.op(side) == Op::Output;
      const std::span<const NodeId> operands = graph_.operands(isCall ? graph_.operand(side, 0) : side);
      int position = kNone;
      for (int k = 0; k < static_cast<int>(operands.size()); ++k) {
        if (has(operands[k]) && std::exchange(position, k) != kNone) return {};
      }
      if (position == kNone) return {};
      value = isCall ? flat::scalar::invertCall(analysis_.system, side, operands[position], value)
                     : undo(side, position, value);
      side = operands[position];
    }
    return {};
  }

  /// Only what is one to one and reaches every value that it could be asked for without an error.
  NodeId undo(NodeId id, int position, NodeId value) const {
    const std::span<const NodeId> operands = graph_.operands(id);
    const NodeId other = operands.size() == 2 ? operands[1 - position] : NodeId();
    switch (graph_.op(id)) {
      case Op::Negate: return graph_.negate(value);
      case Op::Add: return graph_.subtract(value, other);
      case Op::Subtract: return position == 0 ? graph_.add(value, other) : graph_.subtract(other, value);
      case Op::Multiply: return quotient(graph_.negate(value), other);
      case Op::Divide: return position == 0 ? graph_.multiply(value, other) : quotient(graph_.negate(other), value);
      case Op::Exp: return graph_.apply(Op::Log, value);
      case Op::Log: return graph_.apply(Op::Exp, value);
      case Op::Log10: return graph_.power(graph_.constant(10), value);
      default: return {};
    }
  }

  Analysis& analysis_;
  Graph& graph_;
  NodeId symbol_;
  Relations relations_;
};

}  // namespace

NodeId solveFor(Analysis& analysis, const Equation& equation, NodeId symbol, Relations relations, NodeId* factor) {
  const SourceRange before = analysis.graph.setPlace(equation.origin.range);
  const NodeId value = Solver(analysis, symbol, relations).solve(equation, factor);
  analysis.graph.setPlace(before);
  return value;
}

NodeId otherSide(const Equation& equation, NodeId symbol) {
  if (equation.left == symbol) return equation.right;
  return equation.right == symbol ? equation.left : NodeId();
}

}  // namespace orrery::structure
