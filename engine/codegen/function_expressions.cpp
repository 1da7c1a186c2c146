#include "codegen/function_expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/stack.h"
#include "ir/arithmetic.h"
#include "ir/arrays.h"
#include "vm/numerics.h"

namespace orrery::codegen {

using ir::Expr;
using ir::Op;

void Expressions::forgetSince(std::size_t mark) {
  for (; order_.size() > mark; order_.pop_back()) computed_.erase(order_.back());
}

void spend(Builder& builder, Reg steps, SourceRange range) {
  const Reg left = builder.subtract(builder.load(kStepsSlot), steps);
  builder.store(kStepsSlot, left);
  builder.failIf(builder.apply(Op::Less, left, builder.real(0)), kEndlessLoop, range,
                 "this function has run for too many iterations, and may never end");
}

Datum Expressions::lower(const Expr& expr) {
  if (expr.op == Op::Local) return locals_[expr.index];
  if (expr.op == Op::Literal) return literal(expr);
  if (expr.op == Op::Call) return outputs(expr).at(0);
  if (const auto found = computed_.find(&expr); found != computed_.end()) return found->second.front();
  const SourceRange outer = arrays_.range;
  if (expr.range) arrays_.range = expr.range;
  Datum datum = compute(expr);
  if (!datum.isScalar()) arrays_.conform(datum, expr.type.dims);
  arrays_.range = outer;
  computed_[&expr] = {datum};
  order_.push_back(&expr);
  return datum;
}

Datum Expressions::lowerApart(const Expr& expr) {
  const std::size_t mark = order_.size();
  Datum datum = lower(expr);
  forgetSince(mark);
  return datum;
}

const std::vector<Datum>& Expressions::outputs(const Expr& call) {
  if (const auto found = computed_.find(&call); found != computed_.end()) return found->second;
  std::vector<Datum> inputs = operands(call);
  // A function that is too long to be traced must not fill the trace of its caller.
  const bool suspends = table_.isUntraced(*call.function);
  const Reg traceEnd = suspends ? b_.load(kTraceEndSlot) : Reg();
  if (suspends) b_.store(kTraceEndSlot, b_.real(0));
  std::vector<Datum> results = table_.call(b_, arrays_, *call.function, std::move(inputs));
  if (suspends) b_.store(kTraceEndSlot, traceEnd);
  traceLength += repeats * table_.traceLength(*call.function);
  if (repeats > 0) sites += table_.sites(*call.function);
  order_.push_back(&call);
  return computed_[&call] = std::move(results);
}

std::vector<Datum> Expressions::operands(const Expr& expr) {
  std::vector<Datum> values;
  values.reserve(expr.operands.size());
  for (const Expr* operand : expr.operands) values.push_back(lower(*operand));
  return values;
}

/// The operands after the first.
std::vector<Reg> Expressions::sizes(const Expr& expr) {
  std::vector<Reg> result;
  for (const Expr* operand : std::span(expr.operands).subspan(1))
    result.push_back(arrays_.checkedSize(scalar(*operand)));
  return result;
}

Sequence Expressions::sequence(const Expr& vector) {
  if (vector.op != Op::Range) {
    const Datum array = lower(vector);
    return {array.sizes.front(), array.reg};
  }
  const std::vector<Datum> bounds = operands(vector);
  return arrays_.progression(bounds[0].reg, bounds[1].reg, bounds[2].reg);
}

std::vector<Subscript> Expressions::subscripts(const Expr& subscripted) {
  std::vector<Subscript> result;
  for (const Expr* operand : std::span(subscripted.operands).subspan(1)) {
    Subscript& subscript = result.emplace_back();
    if (operand == nullptr) continue;
    subscript.range = operand->range ? operand->range : arrays_.range;
    if (operand->type.isScalar()) {
      subscript.scalar = scalar(*operand);
    } else {
      subscript.vector = sequence(*operand);
    }
  }
  return result;
}

Datum Expressions::compute(const Expr& expr) {
  const StackGuard guard(expr.range);
  if (ir::isElementwise(expr.op)) return elementwise(expr);
  switch (expr.op) {
    case Op::Iterator: return {iterators_.at(expr.index)};
    case Op::If: return choice(expr);
    case Op::Range: return arrays_.materialize(sequence(expr));
    case Op::Size: return size(expr);
    case Op::Concatenate: return arrays_.concatenate(operands(expr), expr.index);
    case Op::Transpose: return arrays_.transpose(lower(*expr.operands[0]));
    case Op::Comprehension: return comprehension(expr);
    case Op::Sum:
    case Op::Product:
    case Op::Smallest:
    case Op::Largest: return reduction(expr);
    case Op::Output: return outputs(*expr.operands[0]).at(expr.index);
    case Op::NoEvent:
    case Op::Smooth:
    case Op::Homotopy: return lower(*expr.operands[0]);
    case Op::Array: {
      if (!expr.operands.empty()) return arrays_.stack(operands(expr));
      Datum empty{b_.integer(0), {}, true};
      for (const int size : expr.type.dims) empty.sizes.push_back(b_.integer(std::max(size, 0)));
      return empty;
    }
    case Op::Subscript: {
      const Datum array = lower(*expr.operands[0]);
      return arrays_.read(array, subscripts(expr));
    }
    case Op::Fill: {
      const Datum part = lower(*expr.operands[0]);
      return expr.operands.size() == 1 ? part : arrays_.fill(part, sizes(expr));
    }
    case Op::Reshape: {
      Datum array = lower(*expr.operands[0]);
      std::vector<Reg> shape = sizes(expr);
      if (array.isScalar() && shape.empty()) return array;
      if (array.isScalar()) array = arrays_.stack({array});
      const Reg present = arrays_.volume(array.sizes);
      arrays_.requireSize(present, shape.empty() ? b_.real(1) : arrays_.volume(shape));
      if (shape.empty()) return {arrays_.load(array, b_.integer(0))};
      return {array.reg, std::move(shape), array.stable};
    }
    case Op::MatrixProduct: {
      const Expr& left = *expr.operands[0];
      if (left.op == Op::Literal && std::ssize(left.value->numbers) >= limits::kLargeMatrix && left.type.rank() == 2 &&
          expr.operands[1]->type.rank() == 1)
        return arrays_.product(*left.value, lower(*expr.operands[1]));
      const std::vector<Datum> factors = operands(expr);
      return arrays_.product(factors[0], factors[1]);
    }
    case Op::ToString: {
      std::vector<Reg> arguments;
      for (const Datum& operand : operands(expr)) arguments.push_back(operand.reg);
      return {b_.toString(expr.operands[0]->type, std::move(arguments), arrays_.range)};
    }
    case Op::SemiLinear: {
      const std::vector<Datum> x = operands(expr);
      const auto side = [&](Op clip, const Datum& slope) {
        return arrays_.map({x[0], slope}, [&](Reg a, Reg k) { return b_.multiply(b_.apply(clip, a, b_.real(0)), k); });
      };
      return arrays_.map({side(Op::Max, x[1]), side(Op::Min, x[2])}, [&](Reg a, Reg c) { return b_.add(a, c); });
    }
    default: unsupported(arrays_.range, fmt::format("`{}` inside a function", ir::spelling(expr.op)));
  }
}

Datum Expressions::literal(const Expr& expr) {
  const ir::Value& value = *expr.value;
  if (value.dims.empty()) return {value.strings.empty() ? b_.real(value.asNumber()) : b_.string(value.asString())};
  Datum array{b_.integer(table_.constant(value)), {}, true};
  for (const int size : value.dims) array.sizes.push_back(b_.integer(size));
  return array;
}

Datum Expressions::elementwise(const Expr& expr) {
  const Op op = expr.op;
  if (op == Op::Convert) return lower(*expr.operands[0]);
  if ((op == Op::And || op == Op::Or) && expr.type.isScalar()) return shortCircuit(expr);
  const bool onText = expr.operands[0]->type.scalar == ir::Scalar::String;
  return arrays_.map(operands(expr), [&](Reg left, Reg right) {
    if (onText && op == Op::Add) return b_.join(left, right);
    if (onText && op != Op::Equal && op != Op::NotEqual) {
      const Reg order = b_.compareStrings(left, right);
      return b_.apply(op, order, b_.real(0));
    }
    if (!onText) watch(expr, left, right);
    // Modelica's Integers are computed as Reals, which do not wrap around.
    return b_.checked(op, op == Op::Not || ir::isRelation(op) ? left : b_.asReal(left), right, arrays_.range);
  });
}

void Expressions::watch(const Expr& expr, Reg left, Reg right) {
  constexpr int kElements = 8;
  const auto varies = [&](const Expr* operand, Reg reg) {
    return reg && operand->type.scalar == ir::Scalar::Real && !b_.constant(reg);
  };
  const Operation operation{expr.op, left, right, varies(expr.operands.front(), left),
                            varies(expr.operands.back(), right)};
  if (repeats == 0 || !(operation.aVaries || operation.bVaries)) return;
  // A library's series have hundreds of quotients and powers, which hide nothing.
  const bool isSmooth = expr.op == Op::Divide || expr.op == Op::Power || expr.op == Op::Sqrt || expr.op == Op::Log;
  if (!isUserText(arrays_.range) && (isSmooth || sites > kMostLibrarySites)) return;
  for (const Watched& watched : watchedArguments(b_, operation)) {
    table_.watch(b_, watched);
    ++sites;
    traceLength += repeats * (expr.type.isScalar() ? 1 : kElements);
  }
}

/// Libraries rely on `i <= n and x[i] > 0` stopping early, though the language does not promise it.
Datum Expressions::shortCircuit(const Expr& expr) {
  const Reg result = b_.variable(b_.asCondition(scalar(*expr.operands[0])));
  b_.beginIf(expr.op == Op::And ? result : b_.apply(Op::Not, result));
  b_.assign(result, b_.asCondition(lowerApart(*expr.operands[1]).reg));
  b_.end();
  return {result};
}

Datum Expressions::choice(const Expr& expr) {
  const Reg condition = scalar(*expr.operands[0]);
  if (const auto known = b_.constant(condition)) return lower(*expr.operands[*known != 0 ? 1 : 2]);
  Datum result{b_.variable(expr.type.isScalar() ? b_.real(0) : b_.integer(0))};
  for (int d = 0; d < expr.type.rank(); ++d) result.sizes.push_back(b_.variable(b_.integer(0)));
  const auto take = [&](const Expr& branch) {
    const Datum value = lowerApart(branch);
    b_.assign(result.reg, value.reg);
    for (std::size_t d = 0; d < result.sizes.size(); ++d) b_.assign(result.sizes[d], value.sizes.at(d));
  };
  b_.beginIf(condition);
  take(*expr.operands[1]);
  b_.beginElse();
  take(*expr.operands[2]);
  b_.end();
  return result;
}

Datum Expressions::size(const Expr& expr) {
  const ir::Type& type = expr.operands[0]->type;
  const Reg index = b_.checkedIndex(scalar(*expr.operands[1]), b_.integer(type.rank()), arrays_.range);
  const int known = saturate(b_.constant(index).value_or(-1));
  if (known >= 0 && known < type.rank() && type.dims[known] != ir::kUnknown) return {b_.integer(type.dims[known])};
  const Datum array = lower(*expr.operands[0]);
  Reg result = b_.integer(0);
  for (int d = 0; d < type.rank(); ++d) {
    result = b_.select(b_.apply(Op::Equal, index, b_.integer(d)), array.sizes[d], result);
  }
  return {result};
}

Datum Expressions::comprehension(const Expr& expr) {
  const Sequence values = sequence(*expr.operands[0]);
  const Expr& body = *expr.operands[1];
  spend(b_, values.count, arrays_.range);
  // Sizes that the type leaves open are those of the first element, and the result is allocated once that is there.
  const bool late = !ir::known(body.type.dims);
  std::vector<Reg> shape = {values.count};
  for (const int size : body.type.dims)
    shape.push_back(size == ir::kUnknown ? b_.variable(b_.integer(0)) : b_.integer(size));
  Datum result = late ? Datum{b_.variable(b_.integer(0)), shape, true} : arrays_.temporary(shape);
  const Reg mark = b_.variable(arrays_.top());
  b_.repeat(values.count, [&](Reg i) {
    bind(expr.index, arrays_.element(values, i));
    const Datum part = lowerApart(body);
    if (late) {
      b_.beginIf(b_.apply(Op::Not, i));
      for (std::size_t d = 0; d < part.sizes.size(); ++d) {
        if (!b_.constant(shape[d + 1])) b_.assign(shape[d + 1], part.sizes[d]);
      }
      b_.assign(result.reg, arrays_.temporary(shape).reg);
      b_.assign(mark, arrays_.top());
      b_.end();
    }
    for (std::size_t d = 0; d < part.sizes.size(); ++d) arrays_.requireSize(part.sizes[d], shape[d + 1]);
    arrays_.place(result, b_.multiply(i, arrays_.count(part.sizes)), part);
    b_.assign(arrays_.top(), mark);
  });
  return result;
}

Datum Expressions::reduction(const Expr& expr) {
  const Op op = expr.op == Op::Sum        ? Op::Add
                : expr.op == Op::Product  ? Op::Multiply
                : expr.op == Op::Smallest ? Op::Min
                                          : Op::Max;
  const double ofNothing = ir::reduce(expr.op, {{0}, {}, {}}, expr.type.withDims({})).asNumber();
  const Expr& operand = *expr.operands[0];
  if (operand.op != Op::Comprehension || !expr.type.isScalar()) return arrays_.reduce(lower(operand), op, ofNothing);

  const Sequence values = sequence(*operand.operands[0]);
  spend(b_, values.count, arrays_.range);
  const Reg total = b_.variable(b_.real(ofNothing));
  const Reg mark = b_.snapshot(arrays_.top());
  b_.repeat(values.count, [&](Reg i) {
    bind(operand.index, arrays_.element(values, i));
    b_.assign(total, b_.apply(op, total, lowerApart(*operand.operands[1]).reg));
    b_.assign(arrays_.top(), mark);
  });
  return {total};
}

}  // namespace orrery::codegen
