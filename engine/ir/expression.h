#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "base/source.h"
#include "ir/type.h"

/// Typed expressions, statements and functions. Names are resolved, records are split into their fields, functions
/// passed as arguments are specialised away, and default arguments are filled in. In a model every size is known.
namespace orrery::ir {

struct Function;

enum class Op : std::uint8_t {
  Literal,   ///< `value`
  Variable,  ///< The whole of the model's variable number `index`.
  Local,     ///< The whole of the function's local number `index`.
  Iterator,  ///< The present value of the enclosing loop that binds number `index`.
  Time,

  // Element by element; a scalar operand stands for every element. Integer operands may meet Real ones.
  Negate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,  // Add also joins strings.
  Not,
  And,
  Or,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,  // On scalars, strings among them.
  Abs,
  Sign,
  Sqrt,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Atan2,
  Sinh,
  Cosh,
  Tanh,
  Exp,
  Log,
  Log10,
  Min,
  Max,
  Floor,
  Ceil,
  Div,
  Mod,
  Rem,      // These cause events, as relations do. `integer(x)` is a Floor of type Integer.
  Convert,  ///< The same number under another type: `Integer(e)`, `E(i)`.

  If,  ///< Scalar condition, value, else. Only the chosen branch is evaluated.

  Array,          ///< The operands, stacked along a new first dimension.
  Range,          ///< start, step, stop
  Subscript,      ///< Array, then one subscript per dimension: a scalar or vector counted from 1, or null for `:`.
  Size,           ///< The size of operand 0 in the dimension that operand 1 names.
  Fill,           ///< Operand 0, repeated along leading dimensions whose sizes are the other operands.
  Concatenate,    ///< The operands, of equal rank, joined along dimension `index` (from 0).
  Reshape,        ///< The elements of operand 0, with the sizes given by the other operands.
  Transpose,      ///< Swaps the first two dimensions.
  MatrixProduct,  ///< Of vectors and matrices, in any of the four pairings.
  Comprehension,  ///< Operand 1 for iterator `index` in vector operand 0, stacked along a new first dimension.
  Sum,
  Product,
  Smallest,
  Largest,  // Of operand 0, along its first dimension.

  Call,    ///< `function`, with one operand for each input.
  Output,  ///< Output number `index` of the Call in operand 0. Outputs that share a Call node share one evaluation.
  Record,  ///< Only while typing: one operand per field, each with the record's dimensions in front of its own.

  /// A scalar as text. Operands: value, minimumLength, leftJustified, significantDigits, and a format that replaces
  /// the three before it unless it is empty.
  ToString,

  // The rest occur only in models, apart from NoEvent. They work element by element where that has a meaning.
  NoEvent,  ///< Operand 0, whose relations and roundings cause no events.
  Smooth,   ///< Operand 0, declared `index` times differentiable.
  Der,      ///< Of any expression.
  Pre,      ///< Of a variable, perhaps subscripted. `edge` and `change` are written with it.
  Initial,
  Terminal,
  Sample,      ///< start, interval
  Homotopy,    ///< actual, simplified
  SemiLinear,  ///< x, positive slope, negative slope
  Delay,       ///< value, delay, longest delay
  /// in0, in1, x, positiveVelocity, initialPoints, initialValues; `index` picks out0 or out1.
  SpatialDistribution,

  InferredClock,
  RationalClock,  ///< intervalCounter, resolution
  RealClock,      ///< interval
  EventClock,     ///< condition, startInterval
  SolverClock,    ///< clock, solver method
  ClockedSample,  ///< value, clock
  Hold,
  Previous,
  SubSample,    ///< value, factor (0 to infer it)
  SuperSample,  ///< value, factor (0 to infer it)
  ShiftSample,  ///< value, counter, resolution
  BackSample,   ///< value, counter, resolution
  NoClock,
  Interval,   ///< With or without an operand that names the clock.
  FirstTick,  ///< With or without an operand that names the clock.
};

struct Expr;
using Exprs = std::vector<const Expr*>;

/// A view of expressions. It can be made from a list in braces, which lasts until the end of its statement.
struct Operands : std::span<const Expr* const> {
  Operands() = default;
  Operands(std::span<const Expr* const> items) : span(items) {}
  Operands(const Exprs& items) : span(items.data(), items.size()) {}
  Operands(std::initializer_list<const Expr*> items) : span(items.begin(), items.size()) {}

  Exprs copy() const { return {begin(), end()}; }
};

/// Immutable, and owned by a `Module`. Nodes may be shared, so walks that can meet big expressions memoise.
struct Expr {
  Op op = Op::Literal;
  Variability variability = Variability::Constant;
  int index = 0;
  Type type;
  SourceRange range;
  Operands operands;
  const Value* value = nullptr;
  const Function* function = nullptr;
};

}  // namespace orrery::ir
