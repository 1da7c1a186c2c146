#pragma once

#include <climits>
#include <cmath>

#include "ir/expression.h"

/// The arithmetic that the builder and both executors must agree on.
namespace orrery::vm {

/// `Opcode::ToInt`.
inline int saturate(double x) {
  if (x >= INT_MAX) return INT_MAX;
  if (x <= INT_MIN) return INT_MIN;
  return std::isnan(x) ? 0 : static_cast<int>(x);
}

using UnaryFunction = double (*)(double);
using BinaryFunction = double (*)(double, double);

/// What `Opcode::Math` calls, or null.
inline UnaryFunction unaryFunction(ir::Op op) {
  switch (op) {
    case ir::Op::Sin: return ::sin;
    case ir::Op::Cos: return ::cos;
    case ir::Op::Tan: return ::tan;
    case ir::Op::Asin: return ::asin;
    case ir::Op::Acos: return ::acos;
    case ir::Op::Atan: return ::atan;
    case ir::Op::Sinh: return ::sinh;
    case ir::Op::Cosh: return ::cosh;
    case ir::Op::Tanh: return ::tanh;
    case ir::Op::Exp: return ::exp;
    case ir::Op::Log: return ::log;
    case ir::Op::Log10: return ::log10;
    default: return nullptr;
  }
}

/// Equations of state sum long series whose whole exponents come from tables. Squaring is several times faster there.
inline double power(double base, double exponent) {
  constexpr double kLargestSquared = 64;
  if (!(std::abs(exponent) <= kLargestSquared) || exponent != std::floor(exponent)) return std::pow(base, exponent);
  double result = 1;
  double square = base;
  for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits /= 2, square *= square) {
    if (bits % 2 != 0) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

inline BinaryFunction binaryFunction(ir::Op op) {
  switch (op) {
    case ir::Op::Power: return power;
    case ir::Op::Atan2: return ::atan2;
    default: return nullptr;
  }
}

}  // namespace orrery::vm
