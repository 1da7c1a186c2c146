#pragma once

#include <cstdint>

/// Input past these bounds is refused with a message, before it can exhaust the stack, the memory or the user.
namespace orrery::limits {

/// Nesting of expressions, statements and classes in source text.
constexpr int kSyntaxDepth = 400;
/// Components within components, and base classes of base classes.
constexpr int kInstanceDepth = 100;
/// Sizes and values that each need the next one first.
constexpr int kDependencyDepth = 1000;
/// Components in one model.
constexpr int kComponents = 2'000'000;
/// Functions in one model, each counted once for every choice of functions passed to it.
constexpr int kFunctions = 100'000;
/// Scalar elements in one array, and in one model.
constexpr std::int64_t kScalars = 20'000'000;
/// Dimensions of one array.
constexpr int kRank = 100;
/// Function calls within function calls.
constexpr int kCallDepth = 500;
/// Statements that one evaluation may run while compiling.
constexpr std::int64_t kEvaluationSteps = 10'000'000;
/// Arrays and loops with more elements than this stay whole; smaller ones are expanded, so that their zeros fold.
constexpr int kExpandedElements = 400;
/// A parameter matrix with so many elements is kept as plain numbers, and a product with it stays a loop.
constexpr int kLargeMatrix = 40'000;

}  // namespace orrery::limits
