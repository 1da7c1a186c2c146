#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/expression.h"

/// The array operations on values. Sizes that do not fit, and results that are no numbers, fail at `range`.
namespace orrery::ir {

/// "[2, 3]", or "a scalar".
std::string describe(const Dims& dims);
int checkedSize(double size, SourceRange range);
void requireSameDims(const Dims& expected, const Dims& found, SourceRange range);
/// The subscripts, counted from 1, of the element at a row-major offset.
std::vector<int> subscriptsAt(const Dims& dims, std::int64_t offset);

/// The elements that subscripts pick, as row-major offsets, and the shape that they make.
struct Selection {
  Dims dims;
  std::vector<int> offsets;
};
/// A missing subscript stands for `:`.
Selection select(const Dims& dims, const std::vector<std::optional<Value>>& subscripts, SourceRange range);
Value gather(const Value& array, const Selection& selection);
void scatter(Value& array, const Selection& selection, const Value& items, SourceRange range);

/// Zeros or empty strings.
Value blank(Scalar scalar, const Dims& dims, SourceRange range);
Value elementwise(Op op, const Value& a, const Value& b, SourceRange range);
/// `type`, that of the result, gives the shape when there are no items.
Value stack(const std::vector<Value>& items, const Type& type, SourceRange range);
Value fill(const Value& item, const Dims& leading, SourceRange range);
Value concatenate(const std::vector<Value>& parts, int dimension, SourceRange range);
Value reshape(Value array, const Dims& dims, SourceRange range);
Value transpose(const Value& array);
Value matrixProduct(const Value& a, const Value& b, SourceRange range);
Value reduce(Op op, const Value& array, const Type& type);

}  // namespace orrery::ir
