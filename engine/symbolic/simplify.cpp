// The arithmetic constructors. In normal form a negation is outermost, a constant factor is positive and first, and the
// other operands of sums, differences and products are in rising order, so that a - b and b - a share one node.
#include <cmath>
#include <utility>

#include "symbolic/graph.h"

namespace orrery::symbolic {
namespace {

/// An expression as a constant times the rest.
struct Term {
  double factor = 1;
  NodeId rest;
};

Term term(const Graph& graph, NodeId a) {
  if (graph.op(a) == Op::Multiply && graph.isConstant(graph.operand(a, 0))) {
    return {graph.value(graph.operand(a, 0)), graph.operand(a, 1)};
  }
  return {1, a};
}

bool isNegative(const Graph& graph, NodeId a) {
  return graph.op(a) == Op::Negate || (graph.isConstant(a) && graph.value(a) < 0);
}

Scalar common(const Graph& graph, NodeId a, NodeId b) {
  return graph.type(a) == graph.type(b) ? graph.type(a) : Scalar::Real;
}

/// x if `a` is f(x)*f(x).
NodeId squared(const Graph& graph, NodeId a, Op f) {
  if (graph.op(a) != Op::Multiply || graph.operand(a, 0) != graph.operand(a, 1)) return {};
  return graph.op(graph.operand(a, 0)) == f ? graph.operand(graph.operand(a, 0), 0) : NodeId();
}

/// y if `a` is x + y or y + x.
NodeId otherTerm(const Graph& graph, NodeId a, NodeId x) {
  if (graph.op(a) != Op::Add) return {};
  if (graph.operand(a, 0) == x) return graph.operand(a, 1);
  return graph.operand(a, 1) == x ? graph.operand(a, 0) : NodeId();
}

bool opposite(const Graph& graph, NodeId a, NodeId b) {
  return (graph.op(a) == Op::Not && graph.operand(a, 0) == b) || (graph.op(b) == Op::Not && graph.operand(b, 0) == a);
}

}  // namespace

NodeId Graph::fold(Op op, NodeId a, NodeId b) {
  if (!isConstant(a) || (b && !isConstant(b))) return {};
  const double result = symbolic::apply(op, value(a), b ? value(b) : 0);
  if (isRelation(op)) return boolean(result != 0);
  // What lies outside its domain stays, so that it fails only if it is reached.
  const bool overflows = op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Exp;
  return std::isfinite(result) || (overflows && std::isinf(result)) ? constant(result) : NodeId();
}

NodeId Graph::negate(NodeId a) {
  if (isConstant(a)) return constant(-value(a));
  return op(a) == Op::Negate ? operand(a, 0) : node(Op::Negate, type(a), {a});
}

NodeId Graph::add(NodeId a, NodeId b) {
  if (type(a) == Scalar::String) {
    if (op(a) == Op::String && op(b) == Op::String) return string(text(a) + text(b));
    return node(Op::Add, Scalar::String, {a, b});
  }
  if (a == kZero) return b;
  if (b == kZero) return a;
  if (const NodeId folded = fold(Op::Add, a, b)) return folded;
  if (isNegative(*this, a)) return isNegative(*this, b) ? negate(plus(negate(a), negate(b))) : minus(b, negate(a));
  return isNegative(*this, b) ? minus(a, negate(b)) : plus(a, b);
}

NodeId Graph::subtract(NodeId a, NodeId b) {
  if (b == kZero) return a;
  if (a == kZero) return negate(b);
  if (const NodeId folded = fold(Op::Subtract, a, b)) return folded;
  if (isNegative(*this, a)) return isNegative(*this, b) ? minus(negate(b), negate(a)) : negate(plus(negate(a), b));
  return isNegative(*this, b) ? plus(a, negate(b)) : minus(a, b);
}

NodeId Graph::plus(NodeId a, NodeId b) {
  if (b < a) std::swap(a, b);
  const Term left = term(*this, a);
  const Term right = term(*this, b);
  if (left.rest == right.rest && !isConstant(a)) return scale(left.factor + right.factor, left.rest);
  if (op(b) == Op::Subtract && operand(b, 1) == a) return operand(b, 0);
  for (const auto& [sine, cosine] : {std::pair(a, b), std::pair(b, a)}) {
    const NodeId angle = squared(*this, sine, Op::Sin);
    if (angle && angle == squared(*this, cosine, Op::Cos)) return kOne;
  }
  return node(Op::Add, common(*this, a, b), {a, b});
}

NodeId Graph::minus(NodeId a, NodeId b) {
  if (a == b) return kZero;
  if (b < a) return negate(minus(b, a));
  const Term left = term(*this, a);
  const Term right = term(*this, b);
  if (left.rest == right.rest) return scale(left.factor - right.factor, left.rest);
  if (const NodeId other = otherTerm(*this, b, a)) return negate(other);
  if (op(b) == Op::Subtract && operand(b, 0) == a) return operand(b, 1);
  return node(Op::Subtract, common(*this, a, b), {a, b});
}

NodeId Graph::scale(double factor, NodeId a) {
  if (factor == 0) return kZero;
  if (op(a) == Op::Negate) return scale(-factor, operand(a, 0));
  if (factor < 0) return negate(scale(-factor, a));
  const Term inner = term(*this, a);
  if (std::isnormal(factor * inner.factor)) {
    factor *= inner.factor;
    a = inner.rest;
  }
  if (factor == 1) return a;
  const NodeId first = constant(factor);
  return node(Op::Multiply, common(*this, first, a), {first, a});
}

NodeId Graph::multiply(NodeId a, NodeId b) {
  if (a == kZero || b == kZero) return kZero;
  if (const NodeId folded = fold(Op::Multiply, a, b)) return folded;
  if (isConstant(a)) return scale(value(a), b);
  if (isConstant(b)) return scale(value(b), a);
  if (op(a) == Op::Negate) return negate(multiply(operand(a, 0), b));
  if (op(b) == Op::Negate) return negate(multiply(a, operand(b, 0)));
  if (b < a) std::swap(a, b);
  return node(Op::Multiply, common(*this, a, b), {a, b});
}

NodeId Graph::divide(NodeId a, NodeId b) {
  if (b == kOne || (a == kZero && b != kZero)) return a;
  if (const NodeId folded = fold(Op::Divide, a, b)) return folded;
  if (isNegative(*this, a)) return negate(divide(negate(a), b));
  if (isNegative(*this, b)) return negate(divide(a, negate(b)));
  // Only a power of two has an exact reciprocal.
  if (int exponent = 0; isConstant(b) && !isConstant(a) && std::frexp(value(b), &exponent) == 0.5) {
    return scale(1 / value(b), a);
  }
  return node(Op::Divide, Scalar::Real, {a, b});
}

NodeId Graph::power(NodeId a, NodeId b) {
  if (b == kOne) return a;
  if (b == kZero || a == kOne) return kOne;
  if (const NodeId folded = fold(Op::Power, a, b)) return folded;
  if (isConstant(b) && value(b) == 2) return multiply(a, a);
  return node(Op::Power, Scalar::Real, {a, b});
}

NodeId Graph::logicalNot(NodeId a) {
  if (isConstant(a)) return boolean(value(a) == 0);
  return op(a) == Op::Not ? operand(a, 0) : node(Op::Not, Scalar::Boolean, {a});
}

// Logical operands keep their order, since the first often guards the second.
NodeId Graph::logicalAnd(NodeId a, NodeId b) {
  if (isConstant(a)) return value(a) != 0 ? b : kFalse;
  if (isConstant(b)) return value(b) != 0 ? a : kFalse;
  if (a == b) return a;
  return opposite(*this, a, b) ? kFalse : node(Op::And, Scalar::Boolean, {a, b});
}

NodeId Graph::logicalOr(NodeId a, NodeId b) {
  if (isConstant(a)) return value(a) != 0 ? kTrue : b;
  if (isConstant(b)) return value(b) != 0 ? kTrue : a;
  if (a == b) return a;
  return opposite(*this, a, b) ? kTrue : node(Op::Or, Scalar::Boolean, {a, b});
}

NodeId Graph::ifElse(NodeId condition, NodeId a, NodeId b) {
  if (isConstant(condition)) return value(condition) != 0 ? a : b;
  if (op(condition) == Op::Not) return ifElse(operand(condition, 0), b, a);
  if (op(a) == Op::If && operand(a, 0) == condition) a = operand(a, 1);
  if (op(b) == Op::If && operand(b, 0) == condition) b = operand(b, 2);
  if (a == b) return a;
  if (a == kTrue && b == kFalse) return condition;
  if (a == kFalse && b == kTrue) return logicalNot(condition);
  return node(Op::If, common(*this, a, b), {condition, a, b});
}

NodeId Graph::relation(Op op, NodeId a, NodeId b, bool events) {
  if (a == b) return boolean(symbolic::apply(op, 0, 0) != 0);
  if (this->op(a) == Op::String && this->op(b) == Op::String) {
    return boolean(symbolic::apply(op, text(a).compare(text(b)), 0) != 0);
  }
  if (const NodeId folded = fold(op, a, b)) return folded;
  const bool numeric = type(a) == Scalar::Real || type(b) == Scalar::Real;
  return node(op, Scalar::Boolean, {a, b}, events && numeric && op <= Op::GreaterEqual);
}

NodeId Graph::function(Op op, NodeId a, NodeId b, bool events) {
  if (op == Op::Min || op == Op::Max) {
    if (a == b) return a;
    if (type(a) == Scalar::Boolean) return op == Op::Min ? logicalAnd(a, b) : logicalOr(a, b);
  }
  if (const NodeId folded = fold(op, a, b)) return folded;
  if (b) return node(op, op == Op::Atan2 ? Scalar::Real : common(*this, a, b), {a, b});
  if (isRounding(op)) return type(a) == Scalar::Integer ? a : node(op, Scalar::Integer, {a}, events);
  if (this->op(a) == Op::Negate) {
    if (op == Op::Cos || op == Op::Cosh || op == Op::Abs) return function(op, operand(a, 0), {}, false);
    if (op == Op::Sin || op == Op::Sign) return negate(function(op, operand(a, 0), {}, false));
  }
  if (op == Op::Abs) return this->op(a) == Op::Abs ? a : node(op, type(a), {a});
  return node(op, op == Op::Sign ? Scalar::Integer : Scalar::Real, {a});
}

NodeId Graph::apply(Op op, NodeId a, NodeId b, bool events) {
  switch (op) {
    case Op::Negate: return negate(a);
    case Op::Add: return add(a, b);
    case Op::Subtract: return subtract(a, b);
    case Op::Multiply: return multiply(a, b);
    case Op::Divide: return divide(a, b);
    case Op::Power: return power(a, b);
    case Op::Not: return logicalNot(a);
    case Op::And: return logicalAnd(a, b);
    case Op::Or: return logicalOr(a, b);
    default: return isRelation(op) ? relation(op, a, b, events) : function(op, a, b, events);
  }
}

}  // namespace orrery::symbolic
