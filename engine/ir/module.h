#pragma once

#include <array>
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
  const Expr* make(Op op, const Type& type, Operands operands, SourceRange range, int index = 0,
                   Variability least = Variability::Constant);
  /// A copy of the node, with its own list of operands.
  const Expr* add(const Expr& expr);
  const Expr* withOperands(Expr expr, Operands operands);

  /// Takes its sizes from the value.
  const Expr* literal(const Type& type, Value value, SourceRange range = {});
  /// The same, for the value of another literal.
  const Expr* literal(const Type& type, const Value* stored, SourceRange range);
  const Expr* number(const Type& type, double x, SourceRange range = {});
  const Expr* real(double x, SourceRange range = {});
  const Expr* integer(double n, SourceRange range = {});
  const Expr* boolean(bool b, SourceRange range = {});
  const Expr* string(std::string text, SourceRange range = {});
  const Expr* local(const Function& function, int index, SourceRange range = {});
  const Expr* previous(const Expr* variable);
  const Expr* call(const Function& function, Operands arguments, SourceRange range);

  Function& newFunction() { return arena_.add<Function>(); }
  Enumeration& newEnumeration() { return enumerations_.emplace_back(); }
  const std::deque<Enumeration>& enumerations() const { return enumerations_; }
  Record& newRecord() { return arena_.add<Record>(); }
  /// Every Pre that has been made, whether or not it is used.
  const Exprs& preValues() const { return preValues_; }
  /// For lists that are to last as long as the module.
  Arena& arena() { return arena_; }
  /// A number that no other loop in the module uses.
  int newIterator() { return iteratorCount_++; }

 private:
  static constexpr int kSmallNumbers = 64;

  Arena arena_;
  Exprs preValues_;
  std::deque<Enumeration> enumerations_;
  /// Small whole numbers share their values. Those without a range, such as subscripts and sizes, are these very nodes.
  std::array<const Expr*, kSmallNumbers> smallIntegers_ = {};
  int iteratorCount_ = 0;
};

}  // namespace orrery::ir
