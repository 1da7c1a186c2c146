// Mathematical and conversion functions (Modelica 3.6, sections 3.7.1 to 3.7.3).
#include <fmt/core.h>

#include "instance/builtins.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;

const Expr* Builtins::real() {
  if (op_ == Op::Atan2) {
    expect(2, {"y", "x"});
    return builder_.elementwise(op_, {Scalar::Real}, {&numeric(0), &numeric(1)}, range_);
  }
  expect(1, {"x"});
  return builder_.elementwise(op_, {Scalar::Real}, {&numeric(0)}, range_);
}

const Expr* Builtins::abs() {
  expect(1, {"v"});
  const Expr& x = numeric(0);
  return builder_.elementwise(Op::Abs, x.type, {&x}, range_);
}

const Expr* Builtins::sign() {
  expect(1, {"v"});
  return builder_.elementwise(Op::Sign, {Scalar::Integer}, {&numeric(0)}, range_);
}

const Expr* Builtins::rounding() {
  expect(1, {"x"});
  return typer_.operators().eventful(op_, {name_ == "integer" ? Scalar::Integer : Scalar::Real}, {&numeric(0)}, range_,
                                     place_);
}

const Expr* Builtins::division() {
  expect(2, {"x", "y"});
  const Expr& x = numeric(0);
  const Expr& y = numeric(1);
  const ir::Type type{x.type.scalar == y.type.scalar ? x.type.scalar : Scalar::Real};
  return op_ == Op::Div ? typer_.operators().eventful(op_, type, {&x, &y}, range_, place_)
                        : builder_.elementwise(op_, type, {&x, &y}, range_);
}

const Expr* Builtins::ordinal() {
  expect(1, {"e"});
  const Expr& e = any(0);
  if (e.type.scalar != Scalar::Enumeration) reject("takes an enumeration; integer(x) rounds a number down");
  return builder_.elementwise(Op::Convert, {Scalar::Integer}, {&e}, range_);
}

const Expr* Builtins::text() {
  if (call_.operands.empty()) reject("needs an argument");
  const Expr& value = *typer_.expressions().expression(*call_.operands[0], place_);
  if (value.type.scalar == Scalar::Record) {
    const Arguments given = typer_.functions().arguments(call_, place_);
    Instance* function =
        typer_.operators().chooseOverload(typer_.operators().overloads(value.type, "'String'"), given, range_);
    if (function == nullptr) reject(fmt::format("is not defined for {}", ir::describe(value.type)));
    return typer_.functions().call(*function, given, range_, place_).front();
  }
  if (value.type.scalar > Scalar::Enumeration) reject(fmt::format("is not defined for {}", ir::describe(value.type)));
  expect(1, {"x", "minimumLength", "leftJustified", "significantDigits", "format"});
  // Written by position, the options of a Real begin with its digits.
  if (value.type.scalar == Scalar::Real && call_.operands.size() > 1) {
    expect(1, {"x", "significantDigits", "minimumLength", "leftJustified", "format"});
    written_ = {written_[0], written_[2], written_[3], written_[1], written_[4]};
  }
  if ((has(3) || has(4)) && !value.type.isNumeric()) reject("takes digits and formats only for numbers");
  const ir::Exprs options = {has(1) ? &scalar(1, Scalar::Integer) : module_.integer(0),
                             has(2) ? &scalar(2, Scalar::Boolean) : module_.boolean(true),
                             has(3) ? &scalar(3, Scalar::Integer) : module_.integer(6),
                             has(4) ? &scalar(4, Scalar::String) : module_.string("")};
  const std::function<const Expr*(const Expr&)> convert = [&](const Expr& item) {
    if (item.type.isScalar())
      return make(Op::ToString, {Scalar::String}, {&item, options[0], options[1], options[2], options[3]});
    return typer_.expressions().mapElements(*builder_.size(item, 0, range_), range_, [&](const Expr& i) {
      return convert(*builder_.subscript(item, {&i}, range_));
    });
  };
  return value.type.scalar == Scalar::String ? &value : convert(value);
}

const Expr* Builtins::pure() {
  expect(1, {"call"});
  return &any(0);
}

const Expr* Builtins::instanceName() {
  expect(0, {});
  typer_.tree().spoilTrace();
  const Instance* root = place_.scope->instance;
  while (root->parent != nullptr) root = root->parent;
  const std::string path = place_.scope->instance->path();
  if (root->context != Context::Model) return module_.string(path, range_);
  return module_.string(root->name.str() + (path.empty() ? "" : ".") + path, range_);
}

}  // namespace orrery::instance
