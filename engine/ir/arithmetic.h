#pragma once

#include <string>

#include "ir/expression.h"

/// The meaning of the scalar operations, for everything that folds or evaluates them.
namespace orrery::ir {

/// True from `Op::Negate` to `Op::Convert`.
constexpr bool isElementwise(Op op) { return op >= Op::Negate && op <= Op::Convert; }
constexpr bool isRelation(Op op) { return op >= Op::Less && op <= Op::NotEqual; }
constexpr bool isBinary(Op op) {
  return (op >= Op::Add && op <= Op::NotEqual && op != Op::Not) || op == Op::Atan2 || op == Op::Min || op == Op::Max ||
         (op >= Op::Div && op <= Op::Rem);
}

/// An elementwise operation on numbers; one with a single operand ignores `b`. Outside its domain, NaN or infinity.
double apply(Op op, double a, double b = 0);

/// The number of values in `start:step:stop`.
double rangeLength(double start, double step, double stop);

/// The text that `Op::ToString` gives for a value that is not itself a string.
std::string toString(double value, const Type& type, int minimumLength, bool leftJustified, int significantDigits,
                     const std::string& format);

/// As Modelica spells it: "+", "and", "sin", "der".
const char* spelling(Op op);

}  // namespace orrery::ir
