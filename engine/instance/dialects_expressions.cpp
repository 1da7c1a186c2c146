// Where Julia's operators and arrays differ from Modelica's.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "instance/dialects.h"
#include "syntax/julia/marks.h"

namespace orrery::instance {

namespace julia = syntax::julia;

const ir::Expr* Dialects::expression(const syntax::Expr& expr, const Place& place) {
  switch (expr.kind) {
    case syntax::Expr::Kind::Reference: return reference(expr, place);
    case syntax::Expr::Kind::Binary: return binary(expr, place);
    case syntax::Expr::Kind::Call:
      return expr.reference.parts[0].name.str().starts_with('$') ? marked(expr, place) : nullptr;
    default: return nullptr;
  }
}

/// In Engee the time is `t`, and the value of a signal port `g` is `g.u`.
const ir::Expr* Dialects::reference(const syntax::Expr& expr, const Place& place) {
  if (languageOf(place.scope) != syntax::Language::Engee || place.inFunction()) return nullptr;
  syntax::Expr meant = expr;
  std::vector<syntax::Part>& parts = meant.reference.parts;
  for (const LoopVariable* loop = place.loops; loop != nullptr; loop = loop->outer) {
    if (loop->name == parts[0].name) return nullptr;
  }
  if (parts.size() == 1 && parts[0].name == "t" &&
      typer_.tree().member(*place.scope->instance, parts[0].name) == nullptr) {
    parts[0].name = Name("time");
    return typer_.reference(meant.reference, place);
  }
  if (parts.size() == 1 || parts.back().name != "u") return nullptr;
  const std::vector<const syntax::Expr*> subscripts = parts.back().subscripts;
  parts.pop_back();
  const Instance* port = typer_.namedInstance(meant, place);
  if (port == nullptr || port->isClass || !port->ancestry->primitive) return nullptr;
  parts.back().subscripts = subscripts;
  return typer_.reference(meant.reference, place);
}

const ir::Expr* Dialects::binary(const syntax::Expr& expr, const Place& place) {
  using syntax::Operator;
  if (expr.op > Operator::Multiply) return nullptr;
  const ir::Expr* a = typer_.expression(*expr.operands[0], place);
  const ir::Expr* b = typer_.expression(*expr.operands[1], place);
  Operator op = expr.op;
  if (op != Operator::Multiply && a->type.isScalar() != b->type.isScalar()) {
    op = op == Operator::Add ? Operator::ElementAdd : Operator::ElementSubtract;
  }
  if (op == Operator::Multiply && a->type.rank() == 1 && b->type.rank() == 1) {
    fail("type-mismatch", expr.range,
         "two vectors cannot be multiplied with '*'; write x'*y for their scalar product, or x .* y");
  }
  // A vector is a column.
  if (op == Operator::Multiply && a->type.rank() == 1 && b->type.rank() == 2) a = builder_.promote(*a, 2, a->range);
  return typer_.binary(op, *a, *b, expr.range, place);
}

const ir::Expr* Dialects::integer(const ir::Expr& number) {
  if (number.type.scalar != ir::Scalar::Real) return &number;
  if (std::optional<ir::Value> known = typer_.tryEvaluate(number)) {
    for (const double x : known->numbers) {
      if (x != std::floor(x))
        fail("type-mismatch", number.range, fmt::format("this is {}, where a whole number is needed", x));
    }
    return module_.literal({ir::Scalar::Integer}, std::move(*known), number.range);
  }
  return builder_.elementwise(ir::Op::Floor, {ir::Scalar::Integer}, {&number}, number.range);
}

const ir::Expr* Dialects::marked(const syntax::Expr& call, const Place& place) {
  const Name mark = call.reference.parts[0].name;
  const syntax::Expr& first = *call.operands[0];
  if (mark == julia::kRefuse) {
    const auto failure = static_cast<Failure>(call.operands[1]->number);
    throw Error(
        {Severity::Error, failure, failure == Failure::Unsupported ? "unsupported" : "syntax", call.range, first.text});
  }
  if (mark == julia::kConstant) return typer_.fold(*typer_.expression(first, {place.scope}));
  if (mark == julia::kEach) {
    Instance* function = typer_.callee(first.reference, place);
    if (function == nullptr) return typer_.expression(first, place);
    return forEach(*function, typer_.arguments(first, place), call.range, place);
  }
  ir::Exprs operands;
  for (const syntax::Expr* operand : call.operands) operands.push_back(typer_.expression(*operand, place));
  if (mark == julia::kInteger) return integer(*operands[0]);
  if (mark != julia::kOld) return arrayOperation(mark, operands, call.range, place);
  if (operands[0]->variability != ir::Variability::Discrete) return operands[0];
  syntax::Expr old = call;
  old.reference.parts[0].name = Name("pre");
  return typer_.expression(old, place);
}

const ir::Expr* Dialects::arrayOperation(Name mark, const ir::Exprs& operands, SourceRange range, const Place& place) {
  const ir::Expr& x = *operands[0];
  if (mark == julia::kStack) return stack(operands, range);
  if (mark == julia::kFill) {
    ir::Exprs sizes;
    for (const ir::Expr* given : std::span(operands).subspan(1)) {
      const ir::Expr* size = integer(*typer_.fold(*given));
      if (size->type.isScalar()) sizes.push_back(size);
      for (int i = 1; size->type.rank() == 1 && i <= size->type.dims[0]; ++i)
        sizes.push_back(builder_.element(*size, {i}));
    }
    return sizes.empty() ? &x : builder_.fill(x, sizes, range);
  }
  if (operands.size() != (mark == julia::kRowTimes ? 2U : 1U))
    fail("bad-call", range, "this has the wrong number of arguments");
  if (mark == julia::kRowTimes) return typer_.binary(syntax::Operator::Multiply, x, *operands[1], range, place);
  if (mark == julia::kLength) {
    const ir::Expr* count = module_.integer(1, range);
    for (const ir::Expr* size : builder_.sizes(x, range)) {
      count = typer_.fold(*typer_.arithmetic(syntax::Operator::Multiply, *count, *size, range));
    }
    return count;
  }
  if (x.type.isScalar() || (mark == julia::kRow && x.type.rank() == 1)) return &x;
  return builder_.transpose(x.type.rank() == 1 ? *builder_.promote(x, 2, range) : x, range);
}

const ir::Expr* Dialects::stack(ir::Exprs parts, SourceRange range) {
  int rank = 1;
  for (const ir::Expr* part : parts) rank = std::max(rank, part->type.rank());
  for (const ir::Expr*& part : parts) part = builder_.promote(*part, rank, range);
  return parts.size() == 1 ? parts[0] : builder_.concatenate(parts, 0, range);
}

/// `f.(a, b)`, where a scalar stands for every element.
const ir::Expr* Dialects::forEach(Instance& function, const Arguments& arguments, SourceRange range,
                                  const Place& place) {
  const ir::Expr* array = nullptr;
  for (const Argument& argument : arguments) {
    if (argument.value == nullptr || argument.value->type.isScalar()) continue;
    if (array != nullptr) builder_.conform(*argument.value, argument.value->type.withDims(array->type.dims));
    array = argument.value;
  }
  if (array == nullptr) return typer_.call(function, arguments, range, place).front();
  return typer_.mapElements(*builder_.size(*array, 0, range), range, [&](const ir::Expr& index) {
    Arguments each = arguments;
    for (Argument& argument : each) {
      if (argument.value != nullptr && !argument.value->type.isScalar())
        argument.value = builder_.subscript(*argument.value, {&index}, range);
    }
    return forEach(function, each, range, place);
  });
}

}  // namespace orrery::instance
