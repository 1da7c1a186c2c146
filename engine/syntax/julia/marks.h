#pragma once

#include <string_view>

#include "syntax/tree.h"

/// How the Julia dialects leave a question in the syntax tree for instantiation, which knows types, to answer. None of
/// these can be written in Modelica.
namespace orrery::syntax::julia {

/// The type of a variable that takes its type from its value or its equations.
constexpr std::string_view kDeducedType = "$Any";
/// A single Invalid dimension asks the same for the shape.
inline bool isDeducedShape(const Expr& dimension) { return dimension.kind == Expr::Kind::Invalid; }

/// What a function assigns its value to.
constexpr std::string_view kResult = "$result";
/// An assignment into the array that a name stands for, as opposed to one that gives the name another array. The target
/// of `a .= b` is wrapped in a Unary.
inline bool mutates(const Clause& assignment) {
  return assignment.left->kind == Expr::Kind::Unary || !assignment.left->reference.parts[0].subscripts.empty();
}
/// An Engee section whose equations, `port.flow = term`, add up for each flow, starts with this.
constexpr std::string_view kBranches = "@branches";

// Functions
constexpr std::string_view kInteger = "$integer";      ///< A whole number as an Integer, though it is typed Real.
constexpr std::string_view kConstant = "$constant";    ///< The value of a constant of the file.
constexpr std::string_view kStack = "$stack";          ///< `[a; b]`
constexpr std::string_view kTranspose = "$transpose";  ///< `a'`: a vector becomes a matrix of one row.
constexpr std::string_view kRow = "$row";              ///< `a'` in front of `*`: a vector stays one.
constexpr std::string_view kRowTimes = "$rowTimes";    ///< The product of that and something else.
constexpr std::string_view kLength = "$length";
constexpr std::string_view kFill = "$fill";      ///< Its sizes may come as one vector.
constexpr std::string_view kEach = "$each";      ///< `f.(a, b)` as `$each(f, a, b)`
constexpr std::string_view kOld = "$old";        ///< `pre(x)` for an event variable, and otherwise `x`.
constexpr std::string_view kRefuse = "$refuse";  ///< Reports what is unsupported, once it is really used.

}  // namespace orrery::syntax::julia
