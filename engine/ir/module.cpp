#include "ir/module.h"

#include <algorithm>

namespace orrery::ir {

const Expr* Module::make(Op op, Type type, std::vector<const Expr*> operands, SourceRange range, int index,
                         Variability least) {
  for (const Expr* operand : operands) {
    if (operand != nullptr) least = std::max(least, operand->variability);
  }
  return add({op, least, index, std::move(type), range, std::move(operands)});
}

const Expr* Module::literal(const Type& type, Value value, SourceRange range) {
  const Value& stored = values_.add(std::move(value));
  return add({Op::Literal, Variability::Constant, 0, type.withDims(stored.dims), range, {}, &stored});
}

const Expr* Module::real(double x, SourceRange range) { return literal({Scalar::Real}, Value::number(x), range); }

const Expr* Module::integer(double n, SourceRange range) { return literal({Scalar::Integer}, Value::number(n), range); }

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
