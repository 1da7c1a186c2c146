#include "ir/arithmetic.h"

#include <fmt/core.h>
#include <fmt/printf.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/diagnostic.h"

namespace orrery::ir {
namespace {

constexpr int kWidestField = 1000;

double truth(bool b) { return b ? 1 : 0; }

std::string printfStyle(double value, const std::string& format) {
  try {
    if (std::string_view("diouxXc").find(format.back()) != std::string_view::npos) {
      return fmt::sprintf("%" + format, static_cast<long long>(value));
    }
    return fmt::sprintf("%" + format, value);
  } catch (const fmt::format_error&) {
    failRun("bad-format", {}, fmt::format("\"{}\" is not a format for a number", format));
  }
}

}  // namespace

double apply(Op op, double a, double b) {
  switch (op) {
    case Op::Negate: return -a;
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Power: return std::pow(a, b);
    case Op::Not: return truth(a == 0);
    case Op::And: return truth(a != 0 && b != 0);
    case Op::Or: return truth(a != 0 || b != 0);
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Greater: return truth(a > b);
    case Op::GreaterEqual: return truth(a >= b);
    case Op::Equal: return truth(a == b);
    case Op::NotEqual: return truth(a != b);
    case Op::Abs: return std::abs(a);
    case Op::Sign: return truth(a > 0) - truth(a < 0);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Tan: return std::tan(a);
    case Op::Asin: return std::asin(a);
    case Op::Acos: return std::acos(a);
    case Op::Atan: return std::atan(a);
    case Op::Atan2: return std::atan2(a, b);
    case Op::Sinh: return std::sinh(a);
    case Op::Cosh: return std::cosh(a);
    case Op::Tanh: return std::tanh(a);
    case Op::Exp: return std::exp(a);
    case Op::Log: return std::log(a);
    case Op::Log10: return std::log10(a);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Div: return std::trunc(a / b);
    case Op::Mod: return a - std::floor(a / b) * b;
    case Op::Rem: return a - std::trunc(a / b) * b;
    case Op::Convert: return a;
    default: internalError(fmt::format("{} is not an elementwise operation", spelling(op)));
  }
}

double rangeLength(double start, double step, double stop) {
  // The slack keeps the last value of 0:0.1:0.3, which rounding would drop.
  constexpr double kSlack = 1e-10;
  return std::max(0.0, std::floor((stop - start) / step + kSlack) + 1);
}

std::string toString(double value, const Type& type, int minimumLength, bool leftJustified, int significantDigits,
                     const std::string& format) {
  if (!format.empty()) return printfStyle(value, format);
  std::string text;
  switch (type.scalar) {
    case Scalar::Boolean: text = value != 0 ? "true" : "false"; break;
    case Scalar::Integer: text = fmt::format("{}", static_cast<long long>(value)); break;
    case Scalar::Enumeration: {
      const auto& literals = type.enumeration->literals;
      if (value >= 1 && value <= static_cast<double>(literals.size())) {
        text = literals[static_cast<std::size_t>(value) - 1].str();
      }
      break;
    }
    default: text = fmt::format("{:.{}g}", value, std::clamp(significantDigits, 1, kWidestField));
  }
  const int width = std::clamp(minimumLength, 0, kWidestField);
  return leftJustified ? fmt::format("{:<{}}", text, width) : fmt::format("{:>{}}", text, width);
}

const char* spelling(Op op) {
  static constexpr std::array kSpellings = {"literal",     "variable",
                                            "local",       "iterator",
                                            "time",        "-",
                                            "+",           "-",
                                            "*",           "/",
                                            "^",           "not",
                                            "and",         "or",
                                            "<",           "<=",
                                            ">",           ">=",
                                            "==",          "<>",
                                            "abs",         "sign",
                                            "sqrt",        "sin",
                                            "cos",         "tan",
                                            "asin",        "acos",
                                            "atan",        "atan2",
                                            "sinh",        "cosh",
                                            "tanh",        "exp",
                                            "log",         "log10",
                                            "min",         "max",
                                            "floor",       "ceil",
                                            "div",         "mod",
                                            "rem",         "Integer",
                                            "if",          "array",
                                            ":",           "subscript",
                                            "size",        "fill",
                                            "cat",         "reshape",
                                            "transpose",   "*",
                                            "for",         "sum",
                                            "product",     "min",
                                            "max",         "call",
                                            "output",      "record",
                                            "String",      "noEvent",
                                            "smooth",      "der",
                                            "pre",         "initial",
                                            "terminal",    "sample",
                                            "homotopy",    "semiLinear",
                                            "delay",       "spatialDistribution",
                                            "Clock",       "Clock",
                                            "Clock",       "Clock",
                                            "Clock",       "sample",
                                            "hold",        "previous",
                                            "subSample",   "superSample",
                                            "shiftSample", "backSample",
                                            "noClock",     "interval",
                                            "firstTick"};
  static_assert(kSpellings.size() == static_cast<std::size_t>(Op::FirstTick) + 1);
  return kSpellings[static_cast<std::size_t>(op)];
}

}  // namespace orrery::ir
