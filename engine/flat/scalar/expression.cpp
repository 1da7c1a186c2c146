// Scalar operations, conditions, and the operators of time and clocks.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/stack.h"
#include "flat/scalar/box.h"
#include "flat/scalar/expander.h"
#include "flat/scalar/outline.h"
#include "ir/arithmetic.h"
#include "symbolic/steps.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using ir::Variability;
using symbolic::Graph;
using symbolic::Op;

/// The graph's operation of the same name, where the graph lists its run in the order that `ir` does.
Op counterpart(ir::Op op) {
  const auto counted = [op](ir::Op from, Op to) {
    return static_cast<Op>(static_cast<int>(to) + static_cast<int>(op) - static_cast<int>(from));
  };
  if (op >= ir::Op::SubSample) return counted(ir::Op::SubSample, Op::SubSample);
  if (op >= ir::Op::Delay) return counted(ir::Op::Delay, Op::Delay);
  return op >= ir::Op::Initial ? counted(ir::Op::Initial, Op::Initial) : counted(ir::Op::Negate, Op::Negate);
}

/// Whether `Expander::scalar` can do without a `Tensor`.
bool isPlainScalar(const ir::Expr& expr) {
  if (!expr.type.isScalar()) return false;
  switch (expr.op) {
    case ir::Op::Literal:
    case ir::Op::Variable:
    case ir::Op::Local:
    case ir::Op::Iterator:
    case ir::Op::Time: return true;
    case ir::Op::Subscript: return expr.operands[0]->op == ir::Op::Variable || expr.operands[0]->op == ir::Op::Local;
    default: return ir::isElementwise(expr.op);
  }
}

/// Applies `make` to one element of each operand at a time.
template <class Make>
Tensor zip(const std::vector<Tensor>& operands, SourceRange range, Make make) {
  Tensor result;
  for (const Tensor& operand : operands) {
    if (operand.dims.empty()) continue;
    if (!result.dims.empty() && result.dims != operand.dims) throw NotStatic{range};
    result.dims = operand.dims;
  }
  result.items.resize(ir::elementCount(result.dims));
  std::vector<NodeId> items(operands.size());
  for (std::size_t k = 0; k < result.items.size(); ++k) {
    for (std::size_t i = 0; i < operands.size(); ++i) items[i] = operands[i].at(k);
    result.items[k] = make(items);
  }
  return result;
}

}  // namespace

Expander::Expander(System& system)
    : system_(system), graph_(*system.graph), evaluation_(graph_, [&system](NodeId symbol) {
        const VariableId variable = system.variableOf(symbol);
        return variable ? system.variables[variable].value : std::numeric_limits<double>::quiet_NaN();
      }) {}

NodeId Expander::scalar(const ir::Expr& expr) {
  if (!isPlainScalar(expr)) return expand(expr).items.front();
  switch (expr.op) {
    case ir::Op::Literal: return literal(*expr.value, expr.type.scalar, 0);
    case ir::Op::Variable:
    case ir::Op::Local: {
      const Tensor* value = slot(expr);
      return value != nullptr ? value->items.front() : system_.node(firstElement(expr));
    }
    case ir::Op::Iterator: return iterators_.at(expr.index);
    case ir::Op::Time: return Graph::kTime;
    default: break;
  }
  const StackGuard guard(expr.range);
  const SourceRange outer = graph_.setPlace(expr.range);
  if (!expr.range) graph_.setPlace(outer);
  const NodeId result = expr.op == ir::Op::Subscript ? subscriptedScalar(expr) : operation(expr);
  graph_.setPlace(outer);
  return result;
}

NodeId Expander::operation(const ir::Expr& expr) {
  const NodeId a = scalar(*expr.operands[0]);
  if (expr.operands.size() == 1) return elementwise(expr, a);
  if (expr.op != ir::Op::And && expr.op != ir::Op::Or) return elementwise(expr, a, scalar(*expr.operands[1]));
  // The first operand often guards the second.
  const NodeId open = expr.op == ir::Op::And ? a : graph_.logicalNot(a);
  if (open == Graph::kFalse) return a;
  const Nested nested(*this);
  require(open);
  return elementwise(expr, a, scalar(*expr.operands[1]));
}

Tensor Expander::expand(const ir::Expr& expr) {
  if (isPlainScalar(expr)) return Tensor::of(scalar(expr));
  const StackGuard guard(expr.range);
  if (expr.operands.empty() || !expr.range) return dispatch(expr);
  const SourceRange outer = graph_.setPlace(expr.range);
  Tensor result = dispatch(expr);
  graph_.setPlace(outer);
  return result;
}

Tensor Expander::dispatch(const ir::Expr& expr) {
  if (ir::isElementwise(expr.op)) return map(expr);
  switch (expr.op) {
    case ir::Op::Literal: {
      Tensor result{expr.value->dims, std::vector<NodeId>(ir::elementCount(expr.value->dims))};
      for (std::size_t k = 0; k < result.items.size(); ++k) result.items[k] = literal(*expr.value, expr.type.scalar, k);
      return result;
    }
    case ir::Op::Variable:
    case ir::Op::Local: return variable(expr);
    case ir::Op::If: return conditional(expr);
    case ir::Op::Output: return output(expr);
    case ir::Op::Call:
    case ir::Op::Record: internalError("a call or a record stands where a value should", expr.range);
    case ir::Op::NoEvent:
    case ir::Op::Smooth: {
      // `smooth` leaves events to the tool. Those of time cost little, and keep a step from passing over a pulse.
      const Nested nested(*this);
      scope.events = expr.op == ir::Op::NoEvent ? Events::None : std::min(scope.events, Events::OfTime);
      return expand(*expr.operands[0]);
    }
    default: break;
  }
  if (expr.op >= ir::Op::ToString) return timeOperator(expr);
  try {
    return arrayOperation(expr);
  } catch (const NotStatic&) {
    // A sum over `1:k` has a size, although its range has none.
    if (scope.frame != nullptr || scope.box != nullptr || !ir::known(expr.type.dims)) throw;
    return expand(*outline(expr, graph_.module()));
  }
}

NodeId Expander::typed(double value, ir::Scalar type) {
  return type == ir::Scalar::Boolean ? Graph::boolean(value != 0) : graph_.constant(value);
}

NodeId Expander::literal(const ir::Value& value, ir::Scalar type, std::size_t element) {
  return type == ir::Scalar::String ? graph_.string(value.strings[element]) : typed(value.numbers[element], type);
}

void Expander::assume(NodeId condition) {
  if (!graph_.isConstant(condition) && assumed_.insert(condition)) system_.assumptions.push_back(condition);
}

NodeId Expander::settle(NodeId id) {
  const ir::Scalar type = graph_.type(id);
  if (graph_.variability(id) != Variability::Parameter || type == ir::Scalar::String) return id;
  const double value = presentValue(id);
  if (std::isnan(value)) return id;
  const NodeId constant = typed(value, type);
  if (type == ir::Scalar::Boolean) {
    assume(value != 0 ? id : graph_.logicalNot(id));
  } else {
    assume(graph_.apply(Op::Equal, id, constant));
  }
  return constant;
}

Tensor Expander::map(const ir::Expr& expr) {
  Tensor a = expand(*expr.operands[0]);
  if (expr.operands.size() == 1) {
    for (NodeId& item : a.items) item = elementwise(expr, item);
    return a;
  }
  Tensor b = expand(*expr.operands[1]);
  if (!a.dims.empty() && !b.dims.empty() && a.dims != b.dims) throw NotStatic{expr.range};
  Tensor& result = a.dims.empty() ? b : a;
  for (std::size_t k = 0; k < result.items.size(); ++k) result.items[k] = elementwise(expr, a.at(k), b.at(k));
  return std::move(result);
}

NodeId Expander::multiply(NodeId a, NodeId b) {
  // With L = 0, `L*der(i) = v` has another structure: it cannot be solved for der(i).
  if (dropsZeroFactors) {
    for (const auto& [factor, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (graph_.variability(factor) == Variability::Parameter && graph_.variability(other) > Variability::Parameter &&
          presentValue(factor) == 0 && !system_.mayLeaveZero(factor)) {
        system_.droppedProducts.emplace_back(factor, other);
        return settle(factor);
      }
    }
  }
  return graph_.multiply(a, b);
}

bool Expander::causesEvents(NodeId a, NodeId b) const {
  if (scope.events != Events::OfTime) return scope.events == Events::All;
  bool onlyTime = true;
  symbolic::visit(graph_, std::array{a, b}, [&](NodeId id) {
    if (graph_.variability(id) != Variability::Continuous || id == Graph::kTime) return false;
    onlyTime = onlyTime && !symbolic::isSymbol(graph_.op(id));
    return onlyTime;
  });
  return onlyTime;
}

NodeId Expander::relation(Op op, NodeId a, NodeId b) {
  if (scope.box != nullptr) {
    if (const auto truth = decide(graph_, op, a, b, *scope.box)) return Graph::boolean(*truth);
  }
  return settle(graph_.apply(op, a, b, causesEvents(a, b)));
}

NodeId Expander::rounded(Op op, NodeId a) { return graph_.apply(op, a, {}, causesEvents(a, a)); }

/// Written out, the derivative of a step would be zero, and lose its impulse. So what may step gets a variable, unless
/// it may have no value outside its branch. The derivative is written out too, so that its variables stay the states.
NodeId Expander::derivative(NodeId a) {
  const NodeId writtenOut = graph_.der(a);
  const bool inEquation = scope.actions == &system_.written->actions && !scope.inWhen && !scope.clock;
  const bool isPlain = symbolic::isSymbol(graph_.op(a)) && writtenOut != Graph::kZero;
  if (isPlain || !inEquation || !symbolic::mayStep(graph_, a) ||
      (scope.guard != Graph::kTrue && symbolic::hasDomain(graph_, {&a, 1})))
    return writtenOut;
  if (scope.box != nullptr) throw NotStatic{scope.origin.range};
  if (!storeHelpers_.contains(a)) {
    const auto define = [&](const std::string& name, NodeId value) {
      const VariableId helper = system_.addHelper(name, scope.origin, ir::Scalar::Real, Role::Continuous);
      system_.variables[helper].stateSelect = StateSelect::Avoid;
      system_.written->equations.push_back({system_.node(helper), value, scope.origin});
      return system_.node(helper);
    };
    const std::string name = "(" + system_.print(a) + ")";
    storeHelpers_.set(a, define(name, a));
    if (writtenOut != Graph::kZero) define("der" + name + " between steps", writtenOut);
  }
  return graph_.der(storeHelpers_.at(a));
}

NodeId Expander::elementwise(const ir::Expr& expr, NodeId a, NodeId b) {
  if (ir::isRelation(expr.op)) return relation(counterpart(expr.op), a, b);
  switch (expr.op) {
    case ir::Op::Multiply: return multiply(a, b);
    case ir::Op::Divide:
      // Libraries switch a quantity off with a factor of zero, and count on 0/0 = 0 where they divide by it again.
      if (expr.range && expr.range.file->inLibrary() && graph_.variability(a) > Variability::Parameter &&
          graph_.variability(b) <= Variability::Parameter && presentValue(b) == 0) {
        return graph_.ifElse(graph_.apply(Op::Equal, a, Graph::kZero), Graph::kZero, graph_.divide(a, b));
      }
      break;
    case ir::Op::Floor:
    case ir::Op::Ceil: return rounded(counterpart(expr.op), a);
    case ir::Op::Div: return rounded(Op::Truncate, graph_.divide(a, b));
    case ir::Op::Mod: return graph_.subtract(a, graph_.multiply(rounded(Op::Floor, graph_.divide(a, b)), b));
    case ir::Op::Rem: return graph_.subtract(a, graph_.multiply(rounded(Op::Truncate, graph_.divide(a, b)), b));
    case ir::Op::Min:
    case ir::Op::Max:
      if (const auto less = scope.box != nullptr ? decide(graph_, Op::Less, a, b, *scope.box) : std::nullopt) {
        return *less == (expr.op == ir::Op::Min) ? a : b;
      }
      break;
    case ir::Op::Convert:
      if ((graph_.type(a) == ir::Scalar::Boolean) == (expr.type.scalar == ir::Scalar::Boolean)) return a;
      return graph_.type(a) == ir::Scalar::Boolean ? graph_.ifElse(a, Graph::kOne, Graph::kZero)
                                                   : graph_.apply(Op::NotEqual, a, Graph::kZero);
    case ir::Op::Der: return derivative(a);
    case ir::Op::Pre: return graph_.pre(a);
    case ir::Op::Previous: return graph_.previous(a);
    default: break;
  }
  return graph_.apply(counterpart(expr.op), a, b);
}

Tensor Expander::conditional(const ir::Expr& expr) {
  const NodeId condition = settle(scalar(*expr.operands[0]));
  if (graph_.isConstant(condition)) return expand(*expr.operands[graph_.value(condition) != 0 ? 1 : 2]);
  const auto under = [&](NodeId holds, const ir::Expr& value) {
    const Nested nested(*this);
    require(holds);
    return expand(value);
  };
  return zip({under(condition, *expr.operands[1]), under(graph_.logicalNot(condition), *expr.operands[2])}, expr.range,
             [&](const auto& items) { return graph_.ifElse(condition, items[0], items[1]); });
}

Tensor Expander::timeOperator(const ir::Expr& expr) {
  const Nested nested(*this);
  // These look at the variable itself, not at what an algorithm has assigned to it so far.
  if (expr.op == ir::Op::Der || expr.op == ir::Op::Pre || expr.op == ir::Op::Previous) {
    const ir::Expr& operand = *expr.operands[0];
    Tensor result;
    if (operand.op == ir::Op::Subscript && operand.operands[0]->op == ir::Op::Variable) {
      const std::vector<Tensor> lists = subscripts(operand, operand.operands[0]->type.dims);
      for (const Tensor& list : lists) result.dims.insert(result.dims.end(), list.dims.begin(), list.dims.end());
      forEachCombination(lists, [&](auto at) { result.items.push_back(variableElement(*operand.operands[0], at)); });
    } else {
      if (operand.op == ir::Op::Variable) scope.frame = nullptr;
      result = expand(operand);
    }
    for (NodeId& item : result.items) item = elementwise(expr, item);
    return result;
  }
  // What these read belongs to the continuous part, even where they stand in a `when`.
  if (expr.op == ir::Op::ClockedSample || expr.op == ir::Op::EventClock || expr.op == ir::Op::Delay) {
    if (scope.inWhen || scope.clock) scope.events = Events::All;
    scope.clock = {};
  }
  std::vector<Tensor> operands;
  for (const ir::Expr* operand : expr.operands) {
    if (operand != nullptr) operands.push_back(expand(*operand));
  }
  switch (expr.op) {
    case ir::Op::Initial: return Tensor::of(Graph::kInitial);
    case ir::Op::Terminal: return Tensor::of(Graph::kTerminal);
    case ir::Op::ToString:
      return zip(operands, expr.range,
                 [&](const auto& items) { return graph_.toString(expr.operands[0]->type, items); });
    case ir::Op::SemiLinear:
      return zip(operands, expr.range, [&](const auto& items) {
        const NodeId positive = settle(graph_.apply(Op::GreaterEqual, items[0], Graph::kZero));
        return multiply(items[0], graph_.ifElse(positive, items[1], items[2]));
      });
    case ir::Op::SpatialDistribution: {
      const std::vector<Tensor> profile(operands.begin() + 4, operands.end());
      operands.resize(4);
      return zip(operands, expr.range, [&](std::vector<NodeId> items) {
        for (const Tensor& part : profile) items.insert(items.end(), part.items.begin(), part.items.end());
        return graph_.make(Op::SpatialDistribution, items, expr.index);
      });
    }
    case ir::Op::Interval:
    case ir::Op::FirstTick:
      // Any one element of the operand names its clock.
      if (!operands.empty()) operands = {Tensor::of(operands[0].items.at(0))};
      break;
    default: break;
  }
  const Op op = counterpart(expr.op);
  return zip(operands, expr.range, [&](const auto& items) {
    return graph_.make(op, items, symbolic::isClockOperator(op) || op == Op::Delay ? ++serialOperators_ : 0);
  });
}

}  // namespace orrery::flat::scalar
