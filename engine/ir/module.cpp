#include "ir/module.h"

#include <algorithm>
#include <cmath>

namespace orrery::ir {

const Expr* Module::add(const Expr& expr) {
  Expr& made = arena_.add<Expr>(expr);
  if (!expr.operands.empty()) made.operands = Operands(arena_.copy<const Expr*>(expr.operands));
  if (expr.op == Op::Pre) preValues_.push_back(&made);
  return &made;
}

const Expr* Module::withOperands(Expr expr, Operands operands) {
  expr.operands = operands;
  return add(expr);
}

const Expr* Module::make(Op op, const Type& type, Operands operands, SourceRange range, int index, Variability least) {
  for (const Expr* operand : operands) {
    if (operand != nullptr && operand->variability > least) least = operand->variability;
  }
  return add({op, least, index, type, range, operands});
}

const Expr* Module::literal(const Type& type, Value value, SourceRange range) {
  return literal(type, &arena_.add<Value>(std::move(value)), range);
}

const Expr* Module::literal(const Type& type, const Value* stored, SourceRange range) {
  return add({Op::Literal, Variability::Constant, 0, type.withDims(stored->dims), range, {}, stored});
}

const Expr* Module::number(const Type& type, double x, SourceRange range) {
  if (std::signbit(x) || !(x < kSmallNumbers) || x != static_cast<int>(x))
    return literal(type, Value::number(x), range);
  const Expr*& known = smallIntegers_[static_cast<int>(x)];
  if (known == nullptr) known = literal({Scalar::Integer}, Value::number(x));
  return type.scalar == Scalar::Integer && !range ? known : literal(type, known->value, range);
}

const Expr* Module::real(double x, SourceRange range) { return number({Scalar::Real}, x, range); }

const Expr* Module::integer(double n, SourceRange range) { return number({Scalar::Integer}, n == 0 ? 0 : n, range); }

const Expr* Module::boolean(bool b, SourceRange range) { return number({Scalar::Boolean}, b ? 1 : 0, range); }

const Expr* Module::string(std::string text, SourceRange range) {
  return literal({Scalar::String}, Value::string(std::move(text)), range);
}

const Expr* Module::local(const Function& function, int index, SourceRange range) {
  return make(Op::Local, function.locals[index].type, {}, range, index, Variability::Continuous);
}

const Expr* Module::previous(const Expr* variable) {
  return add({Op::Previous, Variability::Discrete, 0, variable->type, variable->range, {variable}});
}

const Expr* Module::call(const Function& function, Operands arguments, SourceRange range) {
  // An impure call is never a constant, so that nothing folds it.
  Variability variability = function.impure ? Variability::Parameter : Variability::Constant;
  for (const Expr* argument : arguments) variability = std::max(variability, argument->variability);
  return add({Op::Call, variability, 0, {Scalar::None}, range, arguments, nullptr, &function});
}

}  // namespace orrery::ir
