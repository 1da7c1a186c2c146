#include "ir/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "ir/arithmetic.h"
#include "ir/arrays.h"
#include "ir/builder.h"
#include "syntax/lexer.h"

namespace orrery::ir {
namespace {

enum Precedence : std::uint8_t { kIf, kRange, kOr, kAnd, kNot, kRelation, kSum, kProduct, kPower, kPrimary };

Precedence precedence(const Expr& e) {
  switch (e.op) {
    case Op::If: return kIf;
    case Op::Range: return kRange;
    case Op::Or: return kOr;
    case Op::And: return kAnd;
    case Op::Not: return kNot;
    case Op::Negate:
    case Op::Add:
    case Op::Subtract: return kSum;
    case Op::Multiply:
    case Op::Divide:
    case Op::MatrixProduct: return kProduct;
    case Op::Power: return kPower;
    case Op::Literal:
      return e.type.isScalar() && e.type.isNumeric() && std::signbit(e.value->asNumber()) ? kSum : kPrimary;
    default: return isRelation(e.op) ? kRelation : kPrimary;
  }
}

std::string escaped(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\') result += '\\';
    result += c == '\n' ? std::string("\\n") : std::string(1, c);
  }
  return result + quote;
}

std::string number(double x, Scalar scalar) {
  if (scalar == Scalar::Integer) return fmt::format("{:.0f}", x);
  const double largest = std::numeric_limits<double>::max();
  const std::string text = fmt::format("{}", std::clamp(x, -largest, largest));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string identifier(const std::string& name) {
  // A name from Julia may be a keyword of Modelica.
  const bool plain = !name.starts_with('\'') && syntax::isIdentifier(name);
  const bool alreadyQuoted = name.starts_with('\'') && name.find('\'', 1) == name.size() - 1;
  return plain || alreadyQuoted ? name : escaped(name, '\'');
}

std::string quoted(std::string_view text) { return escaped(text, '"'); }

std::string Printer::iterator(int index) { return fmt::format("'i#{}'", index); }

std::string Printer::sizes(const Dims& dims) { return dims.empty() ? "" : describe(dims); }

std::string Printer::typeName(const Type& type) {
  if (type.scalar == Scalar::Object) return identifier(type.record->name);
  if (type.scalar != Scalar::Enumeration) return describe(type.withDims({}));
  const Enumeration& own = *type.enumeration;
  const bool predefined = own.name == "StateSelect" || own.name == "AssertionLevel";
  if (!predefined && std::ranges::count(enumerations_, &own) == 0) enumerations_.push_back(&own);
  return identifier(own.name);
}

std::string Printer::list(Operands items, std::size_t first) {
  std::string text;
  for (std::size_t i = first; i < items.size(); ++i) {
    text += (i > first ? ", " : "") + (items[i] != nullptr ? print(*items[i], kIf) : ":");
  }
  return text;
}

std::string Printer::literal(const Value& value, const Type& type, std::size_t dimension, std::size_t& next) {
  if (dimension < value.dims.size()) {
    std::string text;
    for (int i = 0; i < value.dims[dimension]; ++i)
      text += (i > 0 ? ", " : "") + literal(value, type, dimension + 1, next);
    return "{" + text + "}";
  }
  const std::size_t at = next++;
  if (type.scalar == Scalar::String) return quoted(at < value.strings.size() ? value.strings[at] : "");
  const double x = at < value.numbers.size() ? value.numbers[at] : 1;
  if (type.scalar == Scalar::Boolean) return x != 0 ? "true" : "false";
  if (type.scalar != Scalar::Enumeration) return number(x, type.scalar);
  return typeName(type) + "." + type.enumeration->literals[static_cast<std::size_t>(std::max(x, 1.0)) - 1].str();
}

std::string Printer::print(const Expr& e, int least) {
  const Precedence own = precedence(e);
  if (own < least) return "(" + print(e, kIf) + ")";
  const auto operand = [&](std::size_t i, int bound = kIf) { return print(*e.operands[i], bound); };
  std::size_t next = 0;
  switch (e.op) {
    case Op::Literal:
      if (elementCount(e.type.dims) > 0) return literal(*e.value, e.type, 0, next);
      return fmt::format("fill({}, {})", literal({}, e.type, 0, next),
                         sizes(e.type.dims).substr(1, sizes(e.type.dims).size() - 2));
    case Op::Variable: return identifier(variableName_(e.index));
    case Op::Local: return identifier(current_->locals[e.index].name);
    case Op::Iterator: return iterator(e.index);
    case Op::Time: return "time";
    case Op::Negate: return "-" + operand(0, kProduct);
    case Op::Not: return "not " + operand(0, kRelation);
    case Op::If: return fmt::format("if {} then {} else {}", operand(0), operand(1), operand(2));
    case Op::Array: return "{" + list(e.operands) + "}";
    case Op::Range:
      if (literalInteger(*e.operands[1]) == 1 && e.operands[1]->type.scalar == Scalar::Integer)
        return operand(0, kOr) + ":" + operand(2, kOr);
      return fmt::format("{}:{}:{}", operand(0, kOr), operand(1, kOr), operand(2, kOr));
    case Op::Subscript: {
      const bool named = e.operands[0]->op == Op::Variable || e.operands[0]->op == Op::Local;
      return fmt::format("{}[{}]", named ? operand(0) : "(" + operand(0) + ")", list(e.operands, 1));
    }
    case Op::Comprehension: return fmt::format("{{{} for {} in {}}}", operand(1), iterator(e.index), operand(0));
    default: break;
  }
  if (own == kPrimary) return call(e);
  const bool dotted = own >= kSum && e.op != Op::MatrixProduct && !e.type.isScalar();
  const bool chains = own != kRelation && own != kPower;
  return fmt::format("{} {}{} {}", operand(0, chains ? own : own + 1), dotted ? "." : "", spelling(e.op),
                     operand(1, own + 1));
}

std::string Printer::call(const Expr& e) {
  const auto operand = [&](std::size_t i) { return print(*e.operands[i], kIf); };
  switch (e.op) {
    case Op::Floor: return fmt::format("{}({})", e.type.scalar == Scalar::Integer ? "integer" : "floor", operand(0));
    case Op::Convert:
      if (e.operands[0]->type.scalar == Scalar::Boolean) return fmt::format("(if {} then 1 else 0)", operand(0));
      return fmt::format("{}({})", e.type.scalar == Scalar::Real ? "" : typeName(e.type), operand(0));
    case Op::Concatenate: return fmt::format("cat({}, {})", e.index + 1, list(e.operands));
    case Op::Smooth: return fmt::format("smooth({}, {})", e.index, operand(0));
    case Op::Reshape: return reshape(e);
    case Op::Sum:
    case Op::Product:
    case Op::Smallest:
    case Op::Largest: return reduction(e);
    case Op::Call: return fmt::format("{}({})", name(*e.function), list(e.operands));
    case Op::Output: return output(e);
    case Op::ToString: {
      const bool formatted = e.operands[4]->op != Op::Literal || !e.operands[4]->value->asString().empty();
      if (formatted) return fmt::format("String({}, format = {})", operand(0), operand(4));
      const bool real = e.operands[0]->type.scalar == Scalar::Real;
      return fmt::format("String({}, minimumLength = {}, leftJustified = {}{})", operand(0), operand(1), operand(2),
                         real ? ", significantDigits = " + operand(3) : "");
    }
    default: return fmt::format("{}({})", spelling(e.op), list(e.operands));
  }
}

/// Modelica reads only the first output of a call within an expression, so each other one gets a function of its own.
std::string Printer::output(const Expr& e) {
  const Expr& node = *e.operands[0];
  if (e.index == 0) return call(node);
  const std::pair<const Function*, int> wanted{node.function, e.index};
  if (std::ranges::count(projections_, wanted) == 0) projections_.push_back(wanted);
  name(*node.function);
  return fmt::format("{}({})", identifier(fmt::format("{}#{}", names_[node.function], e.index + 1)),
                     list(node.operands));
}

std::string Printer::reduction(const Expr& e) {
  const Expr& array = *e.operands[0];
  if (array.op == Op::Comprehension && (e.op == Op::Sum || e.type.isScalar())) {
    return fmt::format("{}({} for {} in {})", spelling(e.op), print(*array.operands[1], kIf), iterator(array.index),
                       print(*array.operands[0], kIf));
  }
  const std::string text = print(array, kIf);
  if (e.type.isScalar()) return fmt::format("{}({})", spelling(e.op), text);
  std::string subscripts = ":";
  std::string loops;
  for (int d = 1; d < array.type.rank(); ++d) {
    const std::string index = fmt::format("'k#{}'", fresh_++);
    subscripts += ", " + index;
    loops = fmt::format("{} in 1:size({}, {}){}{}", index, text, d + 1, loops.empty() ? "" : ", ", loops);
  }
  return fmt::format("{{{}(({})[{}]) for {}}}", spelling(e.op), text, subscripts, loops);
}

/// Reshaping comes only from `vector`, `matrix` and `promote`.
std::string Printer::reshape(const Expr& e) {
  const Expr& array = *e.operands[0];
  const std::string text = print(array, kIf);
  if (e.type.rank() <= 2) return fmt::format("{}({})", e.type.rank() == 1 ? "vector" : "matrix", text);
  return fmt::format("promote({}, {})", text, e.type.rank());
}

}  // namespace orrery::ir
