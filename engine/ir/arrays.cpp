#include "ir/arrays.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "ir/arithmetic.h"

namespace orrery::ir {
namespace {

constexpr std::size_t kLongestString = 32U << 20U;

void appendSlice(Value& to, const Value& from, std::int64_t begin, std::int64_t count) {
  if (from.strings.empty()) {
    to.numbers.insert(to.numbers.end(), from.numbers.begin() + begin, from.numbers.begin() + begin + count);
  } else {
    to.strings.insert(to.strings.end(), from.strings.begin() + begin, from.strings.begin() + begin + count);
  }
}

Dims tail(const Dims& dims, std::size_t from) { return {dims.begin() + static_cast<std::ptrdiff_t>(from), dims.end()}; }

Value onStrings(Op op, const Value& a, const Value& b, Dims dims, SourceRange range) {
  if (isRelation(op)) return Value::number(apply(op, a.asString().compare(b.asString()), 0));
  Value result{std::move(dims), {}, {}};
  for (std::int64_t i = 0; i < elementCount(result.dims); ++i) {
    const std::string& left = a.strings[a.dims.empty() ? 0 : i];
    const std::string& right = b.strings[b.dims.empty() ? 0 : i];
    if (left.size() + right.size() > kLongestString) fail("limit", range, "this string is past the limit of 32 MB");
    result.strings.push_back(op == Op::Add   ? left + right
                             : op == Op::Min ? std::min(left, right)
                                             : std::max(left, right));
  }
  return result;
}

double neutral(Op op, const Type& type) {
  if (op == Op::Sum || op == Op::Product) return op == Op::Sum ? 0 : 1;
  const bool upper = op == Op::Smallest;
  switch (type.scalar) {
    case Scalar::Boolean: return upper ? 1 : 0;
    case Scalar::Enumeration: return upper ? static_cast<double>(type.enumeration->literals.size()) : 1;
    case Scalar::Integer: return upper ? std::numeric_limits<int>::max() : -std::numeric_limits<int>::max();
    default: return upper ? std::numeric_limits<double>::max() : std::numeric_limits<double>::lowest();
  }
}

}  // namespace

std::string describe(const Dims& dims) {
  if (dims.empty()) return "a scalar";
  std::string text;
  for (const int size : dims) text += (text.empty() ? "[" : ", ") + (size == kUnknown ? ":" : std::to_string(size));
  return text + "]";
}

int checkedSize(double size, SourceRange range) {
  if (!(size >= 0)) fail("bad-size", range, "an array cannot have the size {}", size);
  if (size > static_cast<double>(limits::kScalars)) {
    fail("limit", range, "the array is past the limit of {} elements", limits::kScalars);
  }
  return static_cast<int>(size);
}

void requireSameDims(const Dims& expected, const Dims& found, SourceRange range) {
  if (expected == found) return;
  fail("size-mismatch", range, "sizes do not agree: {} and {}", describe(expected), describe(found));
}

std::vector<int> subscriptsAt(const Dims& dims, std::int64_t offset) {
  std::vector<int> subscripts(dims.size());
  for (std::size_t d = dims.size(); d-- > 0; offset /= dims[d]) subscripts[d] = static_cast<int>(offset % dims[d]) + 1;
  return subscripts;
}

Selection select(const Dims& dims, const std::vector<std::optional<Value>>& subscripts, SourceRange range) {
  Selection selection{{}, {0}};
  for (std::size_t d = 0; d < dims.size(); ++d) {
    const Value* given = d < subscripts.size() && subscripts[d] ? &*subscripts[d] : nullptr;
    const int count = given != nullptr ? static_cast<int>(given->numbers.size()) : dims[d];
    if (given == nullptr || !given->dims.empty()) selection.dims.push_back(count);
    checkedSize(static_cast<double>(selection.offsets.size()) * count, range);
    std::vector<int> offsets;
    for (const int outer : selection.offsets) {
      for (int i = 0; i < count; ++i) {
        const double index = given != nullptr ? given->numbers[i] : i + 1;
        if (!(index >= 1 && index <= dims[d])) {
          fail("index-range", range, "index {} is outside the array's size {}{}", index, dims[d],
               index == 0 ? "; indices count from 1" : "");
        }
        offsets.push_back(outer * dims[d] + static_cast<int>(index) - 1);
      }
    }
    selection.offsets = std::move(offsets);
  }
  return selection;
}

Value gather(const Value& array, const Selection& selection) {
  Value result{selection.dims, {}, {}};
  for (const int offset : selection.offsets) appendSlice(result, array, offset, 1);
  return result;
}

void scatter(Value& array, const Selection& selection, const Value& items, SourceRange range) {
  requireSameDims(selection.dims, items.dims, range);
  for (std::size_t i = 0; i < selection.offsets.size(); ++i) {
    if (array.strings.empty()) {
      array.numbers[selection.offsets[i]] = items.numbers[i];
    } else {
      array.strings[selection.offsets[i]] = items.strings[i];
    }
  }
}

Value blank(Scalar scalar, const Dims& dims, SourceRange range) {
  return fill(scalar == Scalar::String ? Value::string("") : Value::number(0), dims, range);
}

Value elementwise(Op op, const Value& a, const Value& b, SourceRange range) {
  if (!a.dims.empty() && !b.dims.empty()) requireSameDims(a.dims, b.dims, range);
  Value result{a.dims.empty() ? b.dims : a.dims, {}, {}};
  if (!a.strings.empty() || !b.strings.empty()) return onStrings(op, a, b, result.dims, range);
  result.numbers.resize(elementCount(result.dims));
  for (std::size_t i = 0; i < result.numbers.size(); ++i) {
    const double x = a.numbers[a.dims.empty() ? 0 : i];
    const double y = b.numbers[b.dims.empty() ? 0 : i];
    const double z = result.numbers[i] = apply(op, x, y);
    const bool dividesByZero = (op == Op::Divide || op == Op::Div) && y == 0;
    if (dividesByZero || std::isnan(z) || ((op == Op::Log || op == Op::Log10) && x == 0)) {
      const std::string operands = &a == &b ? fmt::format("{}", x) : fmt::format("{} and {}", x, y);
      failRun("domain", range,
              dividesByZero ? fmt::format("division by zero in '{}'", range.text())
                            : fmt::format("'{}' is not defined for {}", spelling(op), operands));
    }
  }
  return result;
}

Value stack(const std::vector<Value>& items, const Type& type, SourceRange range) {
  Value result{items.empty() ? tail(type.dims, 1) : items.front().dims, {}, {}};
  std::replace(result.dims.begin(), result.dims.end(), kUnknown, 0);
  for (const Value& item : items) {
    requireSameDims(result.dims, item.dims, range);
    appendSlice(result, item, 0, elementCount(item.dims));
  }
  result.dims.insert(result.dims.begin(), static_cast<int>(items.size()));
  return result;
}

Value fill(const Value& item, const Dims& leading, SourceRange range) {
  Value result{leading, {}, {}};
  result.dims.insert(result.dims.end(), item.dims.begin(), item.dims.end());
  if (checkedSize(static_cast<double>(elementCount(result.dims)), range) == 0) return result;
  for (std::int64_t i = elementCount(leading); i > 0; --i) appendSlice(result, item, 0, elementCount(item.dims));
  return result;
}

Value concatenate(const std::vector<Value>& parts, int dimension, SourceRange range) {
  Value result{parts.front().dims, {}, {}};
  result.dims[dimension] = 0;
  for (const Value& part : parts) {
    Dims expected = result.dims;
    expected[dimension] = part.dims[dimension];
    requireSameDims(expected, part.dims, range);
    result.dims[dimension] += part.dims[dimension];
  }
  checkedSize(static_cast<double>(elementCount(result.dims)), range);
  const std::int64_t rows = elementCount({result.dims.begin(), result.dims.begin() + dimension});
  for (std::int64_t row = 0; row < rows; ++row) {
    for (const Value& part : parts) {
      const std::int64_t length = elementCount(tail(part.dims, dimension));
      appendSlice(result, part, row * length, length);
    }
  }
  return result;
}

Value reshape(Value array, const Dims& dims, SourceRange range) {
  if (elementCount(dims) != elementCount(array.dims)) requireSameDims(dims, array.dims, range);
  array.dims = dims;
  return array;
}

Value transpose(const Value& array) {
  Value result{array.dims, {}, {}};
  std::swap(result.dims[0], result.dims[1]);
  const std::int64_t cell = elementCount(tail(array.dims, 2));
  for (std::int64_t j = 0; j < array.dims[1]; ++j) {
    for (std::int64_t i = 0; i < array.dims[0]; ++i) appendSlice(result, array, (i * array.dims[1] + j) * cell, cell);
  }
  return result;
}

Value matrixProduct(const Value& a, const Value& b, SourceRange range) {
  requireSameDims({a.dims.back()}, {b.dims.front()}, range);
  const std::size_t rows = a.dims.size() == 2 ? a.dims[0] : 1;
  const std::size_t columns = b.dims.size() == 2 ? b.dims[1] : 1;
  const std::size_t inner = b.dims[0];
  Dims dims(a.dims.begin(), a.dims.end() - 1);
  dims.insert(dims.end(), b.dims.begin() + 1, b.dims.end());
  Value result = blank(Scalar::Real, dims, range);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t k = 0; k < inner; ++k) {
      for (std::size_t j = 0; j < columns; ++j) {
        result.numbers[i * columns + j] += a.numbers[i * inner + k] * b.numbers[k * columns + j];
      }
    }
  }
  return result;
}

Value reduce(Op op, const Value& array, const Type& type) {
  const Op step = op == Op::Sum ? Op::Add : op == Op::Product ? Op::Multiply : op == Op::Smallest ? Op::Min : Op::Max;
  Value result = fill(Value::number(neutral(op, type)), tail(array.dims, 1), {});
  const std::size_t cell = result.numbers.size();
  for (std::size_t i = 0; i < array.numbers.size(); ++i) {
    double& total = result.numbers[i % cell];
    total = i < cell ? array.numbers[i] : apply(step, total, array.numbers[i]);
  }
  return result;
}

}  // namespace orrery::ir
