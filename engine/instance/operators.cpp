// Unary and binary operators, built in (Modelica 3.6, section 10.6) and overloaded (chapter 14).
#include "instance/operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "instance/typer.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using syntax::Operator;

namespace {

struct Meaning {
  const char* spelling;
  Op op;
};

const Meaning& meaning(Operator op) {
  static constexpr std::array<Meaning, 19> kMeanings = {{
      {"+", Op::Add},       {"-", Op::Subtract},   {"*", Op::Multiply},  {"/", Op::Divide},        {"^", Op::Power},
      {".+", Op::Add},      {".-", Op::Subtract},  {".*", Op::Multiply}, {"./", Op::Divide},       {".^", Op::Power},
      {"<", Op::Less},      {"<=", Op::LessEqual}, {">", Op::Greater},   {">=", Op::GreaterEqual}, {"==", Op::Equal},
      {"<>", Op::NotEqual}, {"and", Op::And},      {"or", Op::Or},       {"not", Op::Not},
  }};
  return kMeanings[static_cast<std::size_t>(op)];
}

bool isDotted(Operator op) { return op >= Operator::ElementAdd && op <= Operator::ElementPower; }
Operator undotted(Operator op) { return isDotted(op) ? static_cast<Operator>(static_cast<int>(op) - 5) : op; }
std::string overloadName(Operator op) { return fmt::format("'{}'", meaning(undotted(op)).spelling); }
bool isRecord(const Expr& e) { return e.type.scalar == Scalar::Record; }

[[noreturn]] void inapplicable(Operator op, const Expr& a, const Expr& b, SourceRange range) {
  fail("type-mismatch", range, "'{}' does not apply to {} and {}", meaning(op).spelling, ir::describe(a.type),
       ir::describe(b.type));
}

}  // namespace

const Expr* Operators::unary(Operator op, const Expr& a, SourceRange range, const Place& place) {
  const Op meant = meaning(op).op;
  if (isRecord(a) && meant != Op::Add) {
    if (Instance* function = chooseOverload(overloads(a.type, overloadName(op)), {{{}, &a}}, range)) {
      return typer_.functions().call(*function, {{{}, &a}}, range, place).front();
    }
    if (!a.type.isScalar()) {
      return typer_.expressions().mapElements(*builder_.size(a, 0, range), range, [&](const Expr& i) {
        return unary(op, *builder_.subscript(a, {&i}, range), range, place);
      });
    }
  }
  if (meant == Op::Not ? a.type.scalar != Scalar::Boolean : !a.type.isNumeric() && !(meant == Op::Add && isRecord(a))) {
    fail("type-mismatch", range, "'{}' does not apply to {}", meaning(op).spelling, ir::describe(a.type));
  }
  return meant == Op::Add ? &a : builder_.elementwise(meant == Op::Not ? Op::Not : Op::Negate, a.type, {&a}, range);
}

const Expr* Operators::binary(Operator op, const Expr& a, const Expr& b, SourceRange range, const Place& place) {
  if (isRecord(a) || isRecord(b)) return overloadedBinary(op, a, b, range, place);
  if (op <= Operator::ElementPower) return arithmetic(op, a, b, range);
  if (op == Operator::And || op == Operator::Or) {
    const bool boolean = a.type.scalar == Scalar::Boolean && b.type.scalar == Scalar::Boolean;
    if (!boolean || a.type.rank() != b.type.rank()) inapplicable(op, a, b, range);
    return builder_.elementwise(meaning(op).op, a.type, {&a, &b}, range);
  }
  const bool comparable =
      (ir::convertible(a.type, b.type) || ir::convertible(b.type, a.type)) && a.type.scalar <= Scalar::Enumeration;
  if (!comparable || !a.type.isScalar() || !b.type.isScalar()) inapplicable(op, a, b, range);
  const auto variesContinuously = [](const Expr& e) {
    return e.type.scalar == Scalar::Real && e.variability == ir::Variability::Continuous;
  };
  if (op >= Operator::Equal && !place.inRoutine() && !place.inWhen &&
      (variesContinuously(a) || variesContinuously(b))) {
    diagnostics_.warn("real-equality", range,
                      "Real values that vary are hardly ever exactly equal; compare with < or >");
  }
  return eventful(meaning(op).op, {Scalar::Boolean}, {&a, &b}, range, place);
}

/// An operation whose value changes only at events, unless those are suppressed.
const Expr* Operators::eventful(Op op, const ir::Type& type, ir::Operands operands, SourceRange range,
                                const Place& place) {
  const Expr* made = builder_.elementwise(op, type, operands, range);
  if (place.noEvent || place.inRoutine() || made->variability != ir::Variability::Continuous) return made;
  Expr held = *made;
  held.variability = ir::Variability::Discrete;
  return module_.add(held);
}

const Expr* Operators::arithmetic(Operator op, const Expr& a, const Expr& b, SourceRange range) {
  const Op meant = meaning(op).op;
  const bool text = meant == Op::Add && a.type.scalar == Scalar::String && b.type.scalar == Scalar::String;
  if (!text && (!a.type.isNumeric() || !b.type.isNumeric())) inapplicable(op, a, b, range);
  const bool arrays = !a.type.isScalar() && !b.type.isScalar();
  if (op == Operator::Multiply && arrays) return builder_.matrixProduct(a, b, range);
  if (op == Operator::Power && a.type.rank() == 2 && b.type.isScalar() && b.type.scalar == Scalar::Integer) {
    const int exponent = typer_.values().evaluate(b, "the power of a matrix").asInteger();
    if (exponent < 0 || exponent > limits::kExpandedElements) {
      fail("bad-power", b.range, "the power of a matrix must be from 0 to {}", limits::kExpandedElements);
    }
    builder_.matrixProduct(a, a, range);
    const Expr* power = exponent == 0 ? identity(*builder_.size(a, 0, range), range) : &a;
    for (int i = 1; i < exponent; ++i) power = builder_.matrixProduct(*power, a, range);
    return power;
  }
  bool fits = !arrays || a.type.rank() == b.type.rank();
  if (op == Operator::Add || op == Operator::Subtract) fits = a.type.rank() == b.type.rank();
  if (op == Operator::Divide) fits = b.type.isScalar();
  if (op == Operator::Power) fits = a.type.isScalar() && b.type.isScalar();
  if (!fits) inapplicable(op, a, b, range);
  const bool real = meant == Op::Divide || meant == Op::Power || a.type.scalar != b.type.scalar;
  return builder_.elementwise(meant, {real ? Scalar::Real : a.type.scalar}, {&a, &b}, range);
}

const Expr* Operators::identity(const Expr& size, SourceRange range) {
  return typer_.expressions().mapElements(size, range, [&](const Expr& i) {
    return typer_.expressions().mapElements(size, range, [&](const Expr& j) {
      const Expr& onDiagonal = *builder_.elementwise(Op::Equal, {Scalar::Boolean}, {&i, &j}, range);
      return typer_.values().fold(*builder_.choose(onDiagonal, *module_.integer(1), *module_.integer(0), range));
    });
  });
}

const Expr* Operators::overloadedBinary(Operator op, const Expr& a, const Expr& b, SourceRange range,
                                        const Place& place) {
  const bool scalars = a.type.isScalar() && b.type.isScalar();
  if (!isDotted(op) || scalars) {
    std::vector<Instance*> candidates = overloads(a.type, overloadName(op));
    for (Instance* other : overloads(b.type, overloadName(op))) {
      if (std::find(candidates.begin(), candidates.end(), other) == candidates.end()) candidates.push_back(other);
    }
    const Expr* left = &a;
    const Expr* right = &b;
    Instance* function = chooseOverload(candidates, {{{}, left}, {{}, right}}, range);
    if (function == nullptr) {
      left = convertLike(a, b, place);
      right = convertLike(b, a, place);
      function = chooseOverload(candidates, {{{}, left}, {{}, right}}, range);
    }
    if (function != nullptr) return typer_.functions().call(*function, {{{}, left}, {{}, right}}, range, place).front();
  }
  if (scalars || op > Operator::ElementPower) inapplicable(op, a, b, range);
  const auto row = [&](const Expr& array, const Expr& i) {
    return array.type.isScalar() ? &array : builder_.subscript(array, {&i}, range);
  };
  const bool arrays = !a.type.isScalar() && !b.type.isScalar();
  if (op == Operator::Multiply && arrays) {
    if (a.type.rank() == 2) {
      return typer_.expressions().mapElements(*builder_.size(a, 0, range), range,
                                              [&](const Expr& i) { return binary(op, *row(a, i), b, range, place); });
    }
    if (b.type.rank() == 2) {
      return typer_.expressions().mapElements(*builder_.size(b, 1, range), range, [&](const Expr& j) {
        return binary(op, a, *builder_.subscript(b, {nullptr, &j}, range), range, place);
      });
    }
    return sumOfRecords(*binary(Operator::ElementMultiply, a, b, range, place), range, place);
  }
  if (arrays) builder_.conform(a, a.type.withDims(b.type.dims));
  const bool spreads = isDotted(op) || op == Operator::Multiply || (op == Operator::Divide && b.type.isScalar());
  if (arrays ? op == Operator::Divide || op == Operator::Power : !spreads) inapplicable(op, a, b, range);
  return typer_.expressions().mapElements(
      *builder_.size(a.type.isScalar() ? b : a, 0, range), range,
      [&](const Expr& i) { return binary(op, *row(a, i), *row(b, i), range, place); });
}

const Expr* Operators::sumOfRecords(const Expr& vector, SourceRange range, const Place& place) {
  const int count = vector.type.dims[0];
  if (count == ir::kUnknown) unsupported(range, "the sum of a number of records that is not known when compiling");
  if (count == 0) {
    Instance* zero = chooseOverload(overloads(vector.type, "'0'"), {}, range);
    if (zero == nullptr) fail("type-mismatch", range, "{} has no operator '0'", vector.type.record->name);
    return typer_.functions().call(*zero, {}, range, place).front();
  }
  const Expr* total = builder_.element(vector, {1});
  for (int i = 2; i <= count; ++i) total = binary(Operator::Add, *total, *builder_.element(vector, {i}), range, place);
  return total;
}

const Expr* Operators::convertLike(const Expr& value, const Expr& shape, const Place& place) {
  if (!isRecord(shape) || ir::convertible(value.type, shape.type)) return &value;
  const Expr* item = &value;
  for (int d = 0; d < value.type.rank(); ++d) item = builder_.element(*item, {1});
  Instance* constructor = chooseOverload(overloads(shape.type, "'constructor'"), {{{}, item}}, value.range);
  return constructor != nullptr ? typer_.functions().call(*constructor, {{{}, &value}}, value.range, place).front()
                                : &value;
}

std::vector<Instance*> Operators::overloads(const ir::Type& type, std::string_view name) {
  return type.record != nullptr ? overloads(typer_.components().classOf(*type.record), name) : std::vector<Instance*>();
}

std::vector<Instance*> Operators::overloads(Instance& recordClass, std::string_view name) {
  Instance* found = tree_.member(recordClass, Name(name));
  if (found == nullptr || !found->isClass) return {};
  if (typer_.functions().isFunction(*found)) return {found};
  std::vector<Instance*> functions;
  for (const Name member : tree_.memberNames(tree_.body(*found))) {
    Instance* candidate = tree_.member(*found, member);
    if (candidate->isClass && typer_.functions().isFunction(*candidate)) functions.push_back(candidate);
  }
  return functions;
}

Instance* Operators::chooseOverload(const std::vector<Instance*>& candidates, const Arguments& arguments,
                                    SourceRange range) {
  Instance* chosen = nullptr;
  for (Instance* candidate : candidates) {
    if (!typer_.functions().accepts(*candidate, arguments)) continue;
    if (chosen != nullptr) {
      fail("ambiguous-operator", range, "two overloaded functions fit these operands",
           {{chosen->range(), "this one"}, {candidate->range(), "and this one"}});
    }
    chosen = candidate;
  }
  if (chosen != nullptr && typer_.functions().routine(*chosen).outputs.size() != 1) {
    fail("class-rule", chosen->range(), "an operator function must have exactly one output");
  }
  return chosen;
}

}  // namespace orrery::instance
