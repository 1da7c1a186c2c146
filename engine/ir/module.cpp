#include "ir/module.h"

#include <algorithm>
#include <cmath>

namespace orrery::ir {

const Expr* Module::make(Op op, Type type, std::vector<const Expr*> operands, SourceRange range, int index,
                         Variability least) {
  for (const Expr* operand : operands) {
    if (operand != nullptr) least = std::max(least, operand->variability);
  }
  Expr& made = expressions_.add();
  made.op = op;
  made.variability = least;
  made.index = index;
  made.type = std::move(type);
  made.range = range;
  made.operands.swap(operands);
  return &made;
}

const Expr* Module::literal(const Type& type, Value value, SourceRange range) {
  return literal(type, &values_.add(std::move(value)), range);
}

const Expr* Module::literal(const Type& type, const Value* stored, SourceRange range) {
  Expr& made = expressions_.add();
  made.type = type.withDims(stored->dims);
  made.range = range;
  made.value = stored;
  return &made;
}

const Expr* Module::real(double x, SourceRange range) { return literal({Scalar::Real}, Value::number(x), range); }

const Expr* Module::integer(double n, SourceRange range) {
  constexpr int kSmall = 64;
  if (range || !(n >= 0 && n < kSmall) || n != static_cast<int>(n))
    return literal({Scalar::Integer}, Value::number(n), range);
  smallIntegers_.resize(kSmall);
  const Expr*& known = smallIntegers_[static_cast<int>(n)];
  if (known == nullptr) known = literal({Scalar::Integer}, Value::number(std::abs(n)));
  return known;
}

const Expr* Module::boolean(bool b, SourceRange range) {
  return literal({Scalar::Boolean}, Value::number(b ? 1 : 0), range);
}

const Expr* Module::string(std::string text, SourceRange range) {
  return literal({Scalar::String}, Value::string(std::move(text)), range);
}

const Expr* Module::local(const Function& function, int index, SourceRange range) {
  return make(Op::Local, function.locals[index].type, {}, range, index, Variability::Continuous);
}

const Expr* Module::previous(const Expr* variable) {
  return add({Op::Previous, Variability::Discrete, 0, variable->type, variable->range, {variable}});
}

const Expr* Module::call(const Function& function, std::vector<const Expr*> arguments, SourceRange range) {
  // An impure call is never a constant, so that nothing folds it.
  Variability variability = function.impure ? Variability::Parameter : Variability::Constant;
  for (const Expr* argument : arguments) variability = std::max(variability, argument->variability);
  return add({Op::Call, variability, 0, {Scalar::None}, range, std::move(arguments), nullptr, &function});
}

}  // namespace orrery::ir
