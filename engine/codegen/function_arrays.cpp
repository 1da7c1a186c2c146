#include "codegen/function_arrays.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/diagnostic.h"
#include "vm/numerics.h"

namespace orrery::codegen {
namespace {

using ir::Op;

/// Enough for a product of 3 by 3 matrices, without writing out a long vector.
constexpr int kMostCopies = 27;
constexpr int kLongestWrittenOut = 9;
/// Ranges within this bound are counted in Ints.
constexpr double kSmallInteger = 1e6;
constexpr double kLargestSize = 2e9;

}  // namespace

Arrays::Arrays(Builder& builder, Reg top) : b_(builder), top_(top), floor_(builder.variable(top)) {}

void Arrays::keep() { b_.assign(floor_, top_); }

void Arrays::release() {
  if (std::exchange(holdsTemporaries_, false)) b_.assign(top_, floor_);
}

void Arrays::adopt(Reg top) {
  b_.assign(top_, top);
  holdsTemporaries_ = true;
}

Reg Arrays::count(std::span<const Reg> sizes) {
  Reg product = b_.integer(1);
  for (const Reg size : sizes) product = b_.multiply(product, size);
  return product;
}

Reg Arrays::volume(std::span<const Reg> sizes) {
  Reg product;
  for (const Reg size : sizes) product = product ? b_.multiply(product, size) : b_.asReal(size);
  return product;
}

Reg Arrays::checkedSize(Reg size) {
  b_.failIf(b_.apply(Op::Less, size, b_.integer(0)), "negative-size", range, "an array cannot have the size {}",
            {size});
  return b_.snapshot(b_.asInt(size));
}

void Arrays::requireSize(Reg actual, Reg expected) {
  if (actual == expected) return;
  b_.failIf(b_.apply(Op::NotEqual, actual, expected), "size-mismatch", range,
            "an array has the size {} where {} is needed", {actual, expected});
}

void Arrays::conform(Datum& datum, const ir::Dims& dims) {
  if (datum.sizes.size() != dims.size()) internalError("an array has the wrong number of dimensions", range);
  for (std::size_t d = 0; d < dims.size(); ++d) {
    if (dims[d] == ir::kUnknown) continue;
    requireSize(datum.sizes[d], b_.integer(dims[d]));
    datum.sizes[d] = b_.integer(dims[d]);
  }
}

Reg Arrays::allocate(Reg slots) {
  if (const auto known = b_.constant(slots)) reserveArena(b_.program(), *known);
  reserveArena(b_.program(), 0);
  const Reg wanted = b_.asInt(slots);
  b_.failIf(b_.apply(Op::Less, b_.subtract(top_, b_.arenaEnd()), wanted), "out-of-memory", range,
            "there is no room for an array of {} elements", {slots});
  const Reg first = b_.subtract(top_, wanted);
  adopt(first);
  return first;
}

Datum Arrays::temporary(std::vector<Reg> sizes) {
  for (Reg& size : sizes) size = b_.snapshot(size);
  const Reg first = allocate(sizes.size() == 1 ? sizes.front() : volume(sizes));
  return {first, std::move(sizes), true};
}

Datum Arrays::stabilize(const Datum& datum) {
  if (datum.isScalar()) return {b_.snapshot(datum.reg)};
  if (datum.stable) return datum;
  Datum copy = temporary(datum.sizes);
  place(copy, b_.integer(0), datum);
  return copy;
}

Sequence Arrays::progression(Reg start, Reg step, Reg stop) {
  b_.failIf(b_.apply(Op::Equal, step, b_.real(0)), "zero-step", range, "the step of a range is zero");
  // As ir::rangeLength.
  constexpr double kSlack = 1e-10;
  Reg steps = b_.subtract(b_.asReal(stop), start);
  if (b_.constant(step) != 1.0) steps = b_.divide(steps, step);
  const Reg length = b_.add(b_.apply(Op::Floor, b_.add(steps, b_.real(kSlack))), b_.real(1));
  b_.failIf(b_.apply(Op::Greater, length, b_.real(kLargestSize)), "too-large", range, "a range has {} values",
            {length});
  const Reg total = b_.asInt(b_.apply(Op::Max, length, b_.real(0)));
  const double first = b_.constant(start).value_or(NAN);
  if (b_.constant(step) == 1.0 && first == std::floor(first) && std::abs(first) < kSmallInteger) {
    return {total, b_.asInt(start), b_.integer(1)};
  }
  return {total, b_.snapshot(b_.asReal(start)), b_.snapshot(b_.asReal(step))};
}

Reg Arrays::element(const Sequence& sequence, Reg index) {
  if (sequence.step) return b_.add(sequence.start, b_.multiply(index, sequence.step));
  return load({sequence.start, {sequence.count}}, index);
}

Reg Arrays::load(const Datum& datum, Reg index) {
  if (datum.isScalar()) return datum.reg;
  if (const auto offset = b_.constant(index)) return b_.load(saturate(*offset), datum.reg);
  if (const auto first = b_.constant(datum.reg)) return b_.load(saturate(*first), index);
  return b_.load(0, b_.add(datum.reg, index));
}

void Arrays::store(const Datum& array, Reg index, Reg value) {
  if (const auto offset = b_.constant(index)) {
    b_.store(saturate(*offset), array.reg, value);
  } else {
    b_.store(0, b_.add(array.reg, index), value);
  }
}

void Arrays::place(const Datum& array, Reg index, const Datum& part) {
  if (part.isScalar()) {
    store(array, index, part.reg);
  } else {
    const Reg slots = count(part.sizes);
    b_.copy(b_.add(array.reg, index), part.reg, slots);
  }
}

void Arrays::each(Reg count, const std::function<void(Reg)>& body) {
  const int length = saturate(b_.constant(count).value_or(kLargestSize));
  if (length > kLongestWrittenOut || length * copies_ > kMostCopies) {
    b_.repeat(count, body);
    return;
  }
  const int outer = copies_;
  copies_ *= length;
  for (int i = 0; i < length; ++i) body(b_.integer(i));
  copies_ = outer;
}

Datum Arrays::materialize(const Sequence& sequence) {
  Datum result = temporary({sequence.count});
  each(sequence.count, [&](Reg i) { store(result, i, element(sequence, i)); });
  return result;
}

Datum Arrays::map(const std::vector<Datum>& operands, const std::function<Reg(Reg, Reg)>& operation) {
  const Datum& first = operands.front();
  const Datum& last = operands.back();
  std::vector<Reg> sizes = first.isScalar() ? last.sizes : first.sizes;
  for (std::size_t d = 0; d < last.sizes.size(); ++d) {
    requireSize(last.sizes[d], sizes[d]);
    if (b_.constant(last.sizes[d])) sizes[d] = last.sizes[d];
  }
  const auto at = [&](Reg i) {
    const Reg left = load(first, i);
    return operation(left, operands.size() > 1 ? load(last, i) : Reg());
  };
  if (sizes.empty()) return {at({})};
  Datum result = temporary(std::move(sizes));
  each(count(result.sizes), [&](Reg i) { store(result, i, at(i)); });
  return result;
}

Datum Arrays::stack(const std::vector<Datum>& parts) {
  const std::vector<Reg>& inner = parts.front().sizes;
  std::vector<Reg> sizes = {b_.integer(static_cast<int>(parts.size()))};
  sizes.insert(sizes.end(), inner.begin(), inner.end());
  Datum result = temporary(std::move(sizes));
  const Reg stride = count(inner);
  int position = 0;
  for (const Datum& part : parts) {
    for (std::size_t d = 0; d < inner.size(); ++d) requireSize(part.sizes[d], inner[d]);
    place(result, b_.multiply(b_.integer(position++), stride), part);
  }
  return result;
}

Datum Arrays::fill(const Datum& part, std::vector<Reg> sizes) {
  const Reg repeats = count(sizes);
  sizes.insert(sizes.end(), part.sizes.begin(), part.sizes.end());
  Datum result = temporary(std::move(sizes));
  const Reg stride = count(part.sizes);
  each(repeats, [&](Reg i) { place(result, b_.multiply(i, stride), part); });
  return result;
}

Datum Arrays::concatenate(const std::vector<Datum>& parts, int dimension) {
  std::vector<Reg> sizes = parts.front().sizes;
  for (const Datum& part : std::span(parts).subspan(1)) {
    for (int d = 0; d < static_cast<int>(sizes.size()); ++d) {
      if (d != dimension) requireSize(part.sizes[d], sizes[d]);
    }
    sizes[dimension] = b_.add(sizes[dimension], part.sizes[dimension]);
  }
  Datum result = temporary(sizes);
  const Reg rows = count(std::span(sizes).first(dimension));
  const Reg width = count(std::span(sizes).subspan(dimension));
  Reg column = b_.integer(0);
  for (const Datum& part : parts) {
    const Reg length = count(std::span(part.sizes).subspan(dimension));
    each(rows, [&](Reg row) {
      const Reg from = b_.add(part.reg, b_.multiply(row, length));
      place(result, b_.add(b_.multiply(row, width), column), {from, {length}});
    });
    column = b_.add(column, length);
  }
  return result;
}

Datum Arrays::transpose(const Datum& array) {
  std::vector<Reg> sizes = array.sizes;
  std::swap(sizes[0], sizes[1]);
  Datum result = temporary(sizes);
  const Reg block = count(std::span(sizes).subspan(2));
  each(sizes[0], [&](Reg i) {
    each(sizes[1], [&](Reg j) {
      const Reg from = b_.multiply(b_.add(b_.multiply(j, sizes[0]), i), block);
      const Datum part = sizes.size() == 2 ? Datum{load(array, from)} : Datum{b_.add(array.reg, from), {block}};
      place(result, b_.multiply(b_.add(b_.multiply(i, sizes[1]), j), block), part);
    });
  });
  return result;
}

Datum Arrays::product(const Datum& left, const Datum& right) {
  const Reg inner = b_.constant(left.sizes.back()) ? left.sizes.back() : right.sizes.front();
  requireSize(right.sizes.front(), left.sizes.back());
  std::vector<Reg> sizes(left.sizes.begin(), left.sizes.end() - 1);
  sizes.insert(sizes.end(), right.sizes.begin() + 1, right.sizes.end());
  const Reg rows = left.sizes.size() == 2 ? left.sizes.front() : b_.integer(1);
  const Reg columns = right.sizes.size() == 2 ? right.sizes.back() : b_.integer(1);
  const auto dot = [&](Reg i, Reg j) {
    const Reg sum = b_.variable(b_.real(0));
    each(inner, [&](Reg k) {
      const Reg factor = load(left, b_.add(b_.multiply(i, inner), k));
      b_.assign(sum, b_.add(sum, b_.multiply(factor, load(right, b_.add(b_.multiply(k, columns), j)))));
    });
    return sum;
  };
  if (sizes.empty()) return {dot(b_.integer(0), b_.integer(0))};
  Datum result = temporary(std::move(sizes));
  each(rows, [&](Reg i) {
    each(columns, [&](Reg j) {
      const Reg sum = dot(i, j);
      store(result, b_.add(b_.multiply(i, columns), j), sum);
    });
  });
  return result;
}

Datum Arrays::product(const ir::Value& matrix, const Datum& vector) {
  requireSize(vector.sizes.front(), b_.integer(matrix.dims[1]));
  Datum result = temporary({b_.integer(matrix.dims[0])});
  b_.builtin({.action = Site::Action::Product, .range = range, .matrix = &matrix}, {vector.reg, result.reg}, 0);
  return result;
}

Datum Arrays::reduce(const Datum& array, Op op, double neutral) {
  const std::vector<Reg> sizes(array.sizes.begin() + 1, array.sizes.end());
  const Reg stride = count(sizes);
  const auto column = [&](Reg j) {
    const Reg total = b_.variable(b_.real(neutral));
    each(array.sizes.front(),
         [&](Reg i) { b_.assign(total, b_.apply(op, total, load(array, b_.add(b_.multiply(i, stride), j)))); });
    return total;
  };
  if (sizes.empty()) return {column(b_.integer(0))};
  Datum result = temporary(sizes);
  each(stride, [&](Reg j) { store(result, j, column(j)); });
  return result;
}

Arrays::Selection Arrays::select(const Datum& array, const std::vector<Subscript>& subscripts) {
  Selection selection{b_.integer(0), {}, {}};
  for (std::size_t d = 0; d < array.sizes.size(); ++d) {
    const Subscript subscript = d < subscripts.size() ? subscripts[d] : Subscript();
    const Reg stride = count(std::span(array.sizes).subspan(d + 1));
    if (subscript.scalar) {
      const Reg index = b_.checkedIndex(subscript.scalar, array.sizes[d], subscript.range);
      selection.offset = b_.add(selection.offset, b_.multiply(index, stride));
      if (!selection.axes.empty()) selection.contiguous = false;
    } else {
      selection.axes.push_back({subscript, array.sizes[d], stride});
      selection.sizes.push_back(subscript.vector.count ? subscript.vector.count : array.sizes[d]);
      if (subscript.vector.count) selection.contiguous = false;
    }
  }
  return selection;
}

void Arrays::visit(const Selection& selection, std::size_t axis, Reg offset, Reg position,
                   const std::function<void(Reg, Reg)>& body) {
  if (axis == selection.axes.size()) {
    body(offset, position);
    return;
  }
  const Axis& along = selection.axes[axis];
  each(selection.sizes[axis], [&](Reg i) {
    const Sequence& vector = along.subscript.vector;
    const Reg index = vector.count ? b_.checkedIndex(element(vector, i), along.size, along.subscript.range) : i;
    const Reg next = b_.add(offset, b_.multiply(index, along.stride));
    visit(selection, axis + 1, next, b_.add(b_.multiply(position, selection.sizes[axis]), i), body);
  });
}

Datum Arrays::read(const Datum& array, const std::vector<Subscript>& subscripts) {
  const Selection selection = select(array, subscripts);
  if (selection.sizes.empty()) return {load(array, selection.offset)};
  if (selection.contiguous) return {b_.add(array.reg, selection.offset), selection.sizes, array.stable};
  Datum result = temporary(selection.sizes);
  visit(selection, 0, selection.offset, b_.integer(0),
        [&](Reg offset, Reg position) { store(result, position, load(array, offset)); });
  return result;
}

void Arrays::write(const Datum& array, const std::vector<Subscript>& subscripts, const Datum& value) {
  const Selection selection = select(array, subscripts);
  for (std::size_t d = 0; d < value.sizes.size(); ++d) requireSize(value.sizes[d], selection.sizes.at(d));
  if (selection.contiguous && value.sizes.size() == selection.sizes.size()) {
    place(array, selection.offset, value);
    return;
  }
  const Datum source = stabilize(value);
  visit(selection, 0, selection.offset, b_.integer(0),
        [&](Reg offset, Reg position) { store(array, offset, load(source, position)); });
}

void reserveArena(Program& program, double elements) {
  // Pages that are never touched cost nothing, so there is room for 32 MB, or several copies of the largest array.
  constexpr double kLeast = 4e6;
  constexpr double kMost = 1e8;
  constexpr double kCopies = 16;
  program.arenaSlots = std::max(program.arenaSlots, saturate(std::clamp(kCopies * elements, kLeast, kMost)));
}

}  // namespace orrery::codegen
