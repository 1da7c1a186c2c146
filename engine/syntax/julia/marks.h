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

/// The type of an element that stands for one of several declarations. They are the redeclarations among its arguments,
/// and the first whose condition holds is meant.
constexpr std::string_view kChoice = "$Choice";
inline bool isChoice(const Element& element) {
  return !element.type.parts.empty() && element.type.parts[0].name == kChoice;
}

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
constexpr std::string_view kTranspose = "$transpose";  ///< `a'`
constexpr std::string_view kDot = "$dot";
constexpr std::string_view kSolve = "$solve";  ///< `a \ b`
constexpr std::string_view kInverse = "$inverse";
constexpr std::string_view kSum = "$sum";
constexpr std::string_view kNoMatrix = "$noMatrix";  ///< Its operand, unless that is a square matrix.
constexpr std::string_view kAllInstances = "$allInstances";
constexpr std::string_view kLength = "$length";
constexpr std::string_view kFill = "$fill";      ///< Its sizes may come as one vector.
constexpr std::string_view kEach = "$each";      ///< `f.(a, b)` as `$each(f($1, $2), a, b)`
constexpr std::string_view kOld = "$old";        ///< `pre(x)` for an event variable, and otherwise `x`.
constexpr std::string_view kRefuse = "$refuse";  ///< Reports what is unsupported, once it is really used.

}  // namespace orrery::syntax::julia
