#pragma once

#include <climits>
#include <cmath>

#include "ir/expression.h"

/// The arithmetic that the builder and both executors must agree on.
namespace orrery::codegen {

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

inline BinaryFunction binaryFunction(ir::Op op) {
  switch (op) {
    case ir::Op::Power: return ::pow;
    case ir::Op::Atan2: return ::atan2;
    default: return nullptr;
  }
}

}  // namespace orrery::codegen
