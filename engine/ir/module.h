#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/arena.h"
#include "ir/function.h"

namespace orrery::ir {

/// Owns the expressions, types and functions of one compilation. Nothing in it moves.
class Module {
 public:
  /// A node as variable as its operands, and at least `least`.
  const Expr* make(Op op, Type type, std::vector<const Expr*> operands, SourceRange range, int index = 0,
                   Variability least = Variability::Constant);
  const Expr* add(Expr expr) { return &expressions_.add(std::move(expr)); }
  /// The caller may change the copy before anything refers to it.
  Expr& copy(const Expr& expr) { return expressions_.add(expr); }

  /// Takes its sizes from the value.
  const Expr* literal(const Type& type, Value value, SourceRange range = {});
  /// The same, for the value of another literal.
  const Expr* literal(const Type& type, const Value* stored, SourceRange range);
  const Expr* real(double x, SourceRange range = {});
  const Expr* integer(double n, SourceRange range = {});
  const Expr* boolean(bool b, SourceRange range = {});
  const Expr* string(std::string text, SourceRange range = {});
  const Expr* local(const Function& function, int index, SourceRange range = {});
  const Expr* previous(const Expr* variable);
  const Expr* call(const Function& function, std::vector<const Expr*> arguments, SourceRange range);

  Function& newFunction() { return functions_.emplace_back(); }
  Enumeration& newEnumeration() { return enumerations_.emplace_back(); }
  const std::deque<Enumeration>& enumerations() const { return enumerations_; }
  Record& newRecord() { return records_.emplace_back(); }
  /// A number that no other loop in the module uses.
  int newIterator() { return iteratorCount_++; }

 private:
  Arena<Expr> expressions_;
  Arena<Value> values_;
  std::deque<Function> functions_;
  std::deque<Enumeration> enumerations_;
  std::deque<Record> records_;
  std::vector<const Expr*> smallIntegers_;  ///< Those without a range, such as subscripts and sizes, are made once.
  int iteratorCount_ = 0;
};

}  // namespace orrery::ir
