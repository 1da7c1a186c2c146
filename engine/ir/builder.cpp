#include "ir/builder.h"

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "ir/arithmetic.h"
#include "ir/arrays.h"

namespace orrery::ir {
namespace {

bool isRecord(const Expr& e) { return e.type.scalar == Scalar::Record; }
bool isLiteral(const Expr* e) { return e->op == Op::Literal; }
bool allLiteral(Operands items) { return std::all_of(items.begin(), items.end(), isLiteral); }

std::vector<Value> valuesOf(Operands literals) {
  std::vector<Value> values;
  values.reserve(literals.size());
  for (const Expr* literal : literals) values.push_back(*literal->value);
  return values;
}

[[noreturn]] void mismatch(const Type& a, const Type& b, SourceRange range) {
  const bool sizes = (convertible(a, b) || convertible(b, a)) && a.rank() == b.rank();
  fail(sizes ? Code("size-mismatch") : Code("type-mismatch"), range, "{} do not agree: {} and {}",
       sizes ? "sizes" : "types", describe(a), describe(b));
}

const char* remedy(const Expr& value, const Type& needed) {
  if (needed.rank() == 1 && value.range.text().starts_with('['))
    return "; square brackets make a matrix, and braces a vector: {1, 2}";
  if (needed.scalar == Scalar::Integer && value.type.scalar == Scalar::Real)
    return "; integer(x) rounds down, and div(a, b) divides whole numbers";
  return needed.scalar == Scalar::Boolean && value.type.isNumeric() ? "; write true, false or a comparison" : "";
}

/// The type that holds the elements of both, with the sizes of `a`.
Type commonElements(const Type& a, const Type& b, SourceRange range) {
  if (convertible(b, a) && a.rank() == b.rank()) return a;
  if (!convertible(a, b) || a.rank() != b.rank()) mismatch(a, b, range);
  return b.withDims(a.dims);
}

/// Sizes that must be equal: each is known if it is known for either.
Shape agreed(const Type& a, const Type& b, SourceRange range) {
  if (a.dims == b.dims) return a.dims;
  if (a.rank() != b.rank()) mismatch(a, b, range);
  Shape dims = a.dims;
  for (std::size_t d = 0; d < dims.size(); ++d) {
    if (dims[d] == kUnknown) dims = dims.with(d, b.dims[d]);
    if (b.dims[d] != kUnknown && b.dims[d] != dims[d]) mismatch(a, b, range);
  }
  return dims;
}

/// The type of alternatives, whose sizes may differ.
Type either(const Type& a, const Type& b, SourceRange range) {
  Type type = commonElements(a, b, range);
  for (std::size_t d = 0; d < type.dims.size(); ++d) {
    if (type.dims[d] != b.dims[d]) type.dims = type.dims.with(d, kUnknown);
  }
  return type;
}

Shape dimsOf(const Exprs& sizes) {
  Shape dims;
  for (const Expr* size : sizes) {
    dims = dims.followedBy({size->op == Op::Literal ? checkedSize(size->value->asNumber(), size->range) : kUnknown});
  }
  return dims;
}

bool within(const Expr* subscript, int size) {
  return subscript == nullptr ||
         (isLiteral(subscript) && std::all_of(subscript->value->numbers.begin(), subscript->value->numbers.end(),
                                              [&](double index) { return index >= 1 && index <= size; }));
}

/// How variable an expression is once the given iterators have values.
Variability variabilityGiven(const Expr& e, std::vector<int>& bound) {
  if (e.variability != Variability::Discrete || e.op >= Op::Der) return e.variability;
  if (e.op == Op::Iterator && std::count(bound.begin(), bound.end(), e.index) > 0) return Variability::Constant;
  if (e.operands.empty()) return e.variability;
  if (e.op == Op::Comprehension) bound.push_back(e.index);
  Variability most = e.op == Op::Call && e.function->impure ? Variability::Parameter : Variability::Constant;
  for (const Expr* operand : e.operands) {
    if (operand != nullptr) most = std::max(most, variabilityGiven(*operand, bound));
  }
  return std::min(most, Variability::Discrete);
}

}  // namespace

std::string describe(const Type& type) {
  static constexpr std::array kNames = {"Real",  "Integer",        "Boolean", "String", "",
                                        "Clock", "ExternalObject", "",        "nothing"};
  std::string text = kNames[static_cast<std::size_t>(type.scalar)];
  if (type.enumeration != nullptr) text = type.enumeration->name;
  if (type.record != nullptr) text = type.record->name;
  return type.isScalar() ? text : text + describe(type.dims);
}

std::optional<int> literalInteger(const Expr& expr) {
  if (expr.op != Op::Literal || !expr.type.isScalar() || expr.value->numbers.empty()) return std::nullopt;
  return static_cast<int>(std::clamp<double>(expr.value->asNumber(), INT32_MIN, INT32_MAX));
}

Exprs leaves(const Expr& expr) {
  if (!isRecord(expr)) return {&expr};
  Exprs all;
  for (const Expr* field : expr.operands) {
    const Exprs inner = leaves(*field);
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

bool anyPart(const Expr& expr, FunctionRef<bool(const Expr&)> predicate) {
  return predicate(expr) || std::any_of(expr.operands.begin(), expr.operands.end(), [&](const Expr* operand) {
           return operand != nullptr && anyPart(*operand, predicate);
         });
}

bool sameElements(const Type& a, const Type& b) { return convertible(a, b) && convertible(b, a); }

bool convertible(const Type& from, const Type& to) {
  if (from.scalar != to.scalar) return from.scalar == Scalar::Integer && to.scalar == Scalar::Real;
  if (from.scalar == Scalar::Enumeration) {
    return to.enumeration->literals.empty() || from.enumeration->literals == to.enumeration->literals;
  }
  if (from.scalar == Scalar::Object) return from.record->name == to.record->name;
  if (from.scalar != Scalar::Record || from.record == to.record) return true;
  const auto& has = from.record->fields;
  return std::all_of(to.record->fields.begin(), to.record->fields.end(),
                     [&](Name name) { return std::find(has.begin(), has.end(), name) != has.end(); });
}

const Expr* Builder::record(const Record& type, Shape dims, Operands fields, SourceRange range) {
  return module_.make(Op::Record, {Scalar::Record, dims, nullptr, &type}, fields, range);
}

const Expr* Builder::field(const Expr& record, Name name, SourceRange range) {
  if (isRecord(record)) {
    const auto& names = record.type.record->fields;
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return record.operands[found - names.begin()];
  }
  fail("type-mismatch", range, "{} has no field '{}'", describe(record.type), name.str());
}

const Expr* Builder::lift(Operands records, Shape dims, FunctionRef<const Expr*(const Exprs&)> operation) {
  const Expr& first = *records.front();
  Exprs fields;
  for (const Name name : first.type.record->fields) {
    Exprs parts;
    for (const Expr* item : records) parts.push_back(field(*item, name, item->range));
    fields.push_back(operation(parts));
  }
  return record(*first.type.record, dims, fields, first.range);
}

const Expr* Builder::array(Operands items, SourceRange range) {
  Type type = items.front()->type;
  for (const Expr* item : items) {
    const bool isPlain = type.isNumeric() && item->type.scalar == type.scalar && item->type.dims == type.dims;
    if (!isPlain) type = either(type, item->type, item->range ? item->range : range);
  }
  type.dims = Shape{static_cast<int>(items.size())}.followedBy(type.dims);
  if (type.scalar == Scalar::Record) return lift(items, type.dims, [&](const Exprs& f) { return array(f, range); });
  if (allLiteral(items) && known(type.dims)) return module_.literal(type, stack(valuesOf(items), type, range), range);
  return module_.make(Op::Array, type, items, range);
}

const Expr* Builder::nest(Operands items, const Dims& dims, SourceRange range) {
  if (dims.empty()) return items.front();
  Exprs level = items.copy();
  for (auto size = dims.rbegin(); size != dims.rend(); ++size) {
    Exprs rows;
    for (auto row = level.begin(); row != level.end(); row += *size)
      rows.push_back(array(std::span<const Expr* const>(row, row + *size), range));
    level = std::move(rows);
  }
  return level.front();
}

const Expr* Builder::range(const Expr& start, const Expr& step, const Expr& stop, SourceRange range) {
  Type type = commonElements(start.type, stop.type, range);
  if (type.isNumeric()) type = commonElements(type, step.type, range);
  const Exprs operands = {&start, &step, &stop};
  type.dims = {kUnknown};
  if (allLiteral(operands)) {
    if (step.value->asNumber() == 0) fail("bad-range", range, "the step of a range cannot be zero");
    const double length = rangeLength(start.value->asNumber(), step.value->asNumber(), stop.value->asNumber());
    type.dims = {checkedSize(length, range)};
  }
  return module_.make(Op::Range, type, operands, range);
}

const Expr* Builder::subscript(const Expr& array, Exprs subscripts, SourceRange range) {
  if (std::count(subscripts.begin(), subscripts.end(), nullptr) == std::ssize(subscripts)) return &array;
  subscripts.resize(array.type.dims.size());
  Shape dims;
  bool inRange = true;
  for (std::size_t d = 0; d < subscripts.size(); ++d) {
    const Expr* given = subscripts[d];
    if (given == nullptr || !given->type.isScalar())
      dims = dims.followedBy({given != nullptr ? given->type.dims[0] : array.type.dims[d]});
    inRange = inRange && within(given, array.type.dims[d]);
  }
  if (isRecord(array)) return lift({&array}, dims, [&](const Exprs& f) { return subscript(*f[0], subscripts, range); });
  if (array.op == Op::Literal && inRange) {
    std::vector<std::optional<Value>> values;
    for (const Expr* given : subscripts)
      values.push_back(given != nullptr ? std::optional(*given->value) : std::nullopt);
    return module_.literal(array.type, gather(*array.value, select(array.type.dims, values, range)), range);
  }
  if (array.op == Op::Array && within(subscripts[0], array.type.dims[0]) && elementCount(dims) != 0) {
    return subscriptArray(array, subscripts, range);
  }
  if (array.op == Op::Subscript) {
    Exprs merged(array.operands.begin() + 1, array.operands.end());
    auto next = subscripts.begin();
    for (const Expr*& inner : merged) {
      if (inner != nullptr && inner->type.isScalar()) continue;
      inner = inner == nullptr ? *next : subscript(*inner, {*next}, range);
      ++next;
    }
    return subscript(*array.operands[0], merged, range);
  }
  subscripts.insert(subscripts.begin(), &array);
  return module_.make(Op::Subscript, array.type.withDims(dims), subscripts, range);
}

/// Picks the operands themselves, so that each keeps its own size and variability.
const Expr* Builder::subscriptArray(const Expr& array, const Exprs& subscripts, SourceRange range) {
  const Exprs rest(subscripts.begin() + 1, subscripts.end());
  Exprs items;
  if (subscripts[0] == nullptr) {
    items = array.operands.copy();
  } else {
    for (const double index : subscripts[0]->value->numbers)
      items.push_back(array.operands[static_cast<int>(index) - 1]);
  }
  for (const Expr*& item : items) item = subscript(*item, rest, range);
  return subscripts[0] != nullptr && subscripts[0]->type.isScalar() ? items[0] : this->array(items, range);
}

const Expr* Builder::element(const Expr& array, const std::vector<int>& subscripts) {
  return subscripts.empty() ? &array : subscript(array, integers(subscripts), array.range);
}

const Expr* Builder::elementAt(const Expr& array, int offset) {
  const Shape dims = array.type.dims;
  if (dims.empty()) return &array;
  // Connections take each scalar of a variable, which is seldom more than a matrix and needs no simplifying.
  if (array.op != Op::Variable || dims.size() > 2) return element(array, subscriptsAt(dims, offset));
  const std::array parts = {&array, module_.integer((dims.size() == 1 ? offset : offset / dims[1]) + 1),
                            module_.integer((offset % dims.back()) + 1)};
  return module_.make(Op::Subscript, array.type.withDims({}), std::span(parts).first(1 + dims.size()), array.range);
}

Exprs Builder::integers(const std::vector<int>& values) {
  Exprs literals;
  literals.reserve(values.size());
  for (const int value : values) literals.push_back(module_.integer(value));
  return literals;
}

const Expr* Builder::size(const Expr& array, int dimension, SourceRange range) {
  if (array.type.dims[dimension] != kUnknown) return module_.integer(array.type.dims[dimension], range);
  const Exprs parts = leaves(array);
  if (parts.empty()) unsupported(range, "an array of empty records whose size is not known");
  return module_.make(Op::Size, {Scalar::Integer}, {parts.front(), module_.integer(dimension + 1)}, range);
}

Exprs Builder::sizes(const Expr& array, SourceRange range) {
  Exprs all;
  for (int d = 0; d < array.type.rank(); ++d) all.push_back(size(array, d, range));
  return all;
}

const Expr* Builder::fill(const Expr& item, const Exprs& sizes, SourceRange range) {
  if (sizes.empty()) return &item;
  const Shape dims = dimsOf(sizes).followedBy(item.type.dims);
  if (known(dims)) checkedSize(static_cast<double>(elementCount(dims)), range);
  if (isRecord(item)) return lift({&item}, dims, [&](const Exprs& f) { return fill(*f[0], sizes, range); });
  if (known(dims) && elementCount(dims) == 0) return module_.literal(item.type, {dims, {}, {}}, range);
  Exprs operands = sizes;
  operands.insert(operands.begin(), &item);
  return module_.make(Op::Fill, item.type.withDims(dims), operands, range);
}

const Expr* Builder::concatenate(const Exprs& parts, int dimension, SourceRange range) {
  if (parts.size() == 1) return parts[0];
  Type type = parts.front()->type;
  int total = 0;
  for (const Expr* part : parts) {
    type = commonElements(type, part->type, part->range ? part->range : range);
    const int size = part->type.dims[dimension];
    total = total == kUnknown || size == kUnknown ? kUnknown : checkedSize(static_cast<double>(total) + size, range);
    type.dims = type.dims.with(dimension, size);
    type.dims = agreed(type, part->type, range);
  }
  type.dims = type.dims.with(dimension, total);
  if (type.scalar == Scalar::Record) {
    return lift(parts, type.dims, [&](const Exprs& f) { return concatenate(f, dimension, range); });
  }
  if (allLiteral(parts)) return module_.literal(type, ir::concatenate(valuesOf(parts), dimension, range), range);
  return module_.make(Op::Concatenate, type, parts, range, dimension);
}

const Expr* Builder::reshape(const Expr& array, const Exprs& sizes, SourceRange range) {
  const Shape dims = dimsOf(sizes);
  if (known(dims) && dims == array.type.dims) return &array;
  if (known(dims) && known(array.type.dims) && elementCount(dims) != elementCount(array.type.dims)) {
    mismatch(array.type, array.type.withDims(dims), range);
  }
  if (isRecord(array)) {
    return lift({&array}, dims, [&](const Exprs& f) {
      Exprs all = sizes;
      for (int d = array.type.rank(); d < f[0]->type.rank(); ++d) all.push_back(size(*f[0], d, range));
      return reshape(*f[0], all, range);
    });
  }
  if (isLiteral(&array) && known(dims))
    return module_.literal(array.type, ir::reshape(*array.value, dims, range), range);
  Exprs operands = sizes;
  operands.insert(operands.begin(), &array);
  return module_.make(Op::Reshape, array.type.withDims(dims), operands, range);
}

const Expr* Builder::promote(const Expr& array, int rank, SourceRange range) {
  if (array.type.rank() >= rank) return &array;
  if (array.type.isScalar()) return nest({&array}, Dims(rank, 1), range);
  Exprs all = sizes(array, range);
  all.resize(rank, module_.integer(1));
  return reshape(array, all, range);
}

const Expr* Builder::transpose(const Expr& array, SourceRange range) {
  if (array.type.rank() < 2) fail("type-mismatch", range, "only a matrix can be transposed");
  const Shape dims = array.type.dims.with(0, array.type.dims[1]).with(1, array.type.dims[0]);
  if (isRecord(array)) return lift({&array}, dims, [&](const Exprs& f) { return transpose(*f[0], range); });
  return module_.make(Op::Transpose, array.type.withDims(dims), {&array}, range);
}

const Expr* Builder::matrixProduct(const Expr& a, const Expr& b, SourceRange range) {
  const int left = a.type.dims.back();
  const int right = b.type.dims.front();
  if (a.type.rank() > 2 || b.type.rank() > 2 || (left != right && left != kUnknown && right != kUnknown)) {
    fail("size-mismatch", range, "{} cannot be multiplied by {}", describe(a.type), describe(b.type));
  }
  const Scalar scalar = a.type.scalar == b.type.scalar ? a.type.scalar : Scalar::Real;
  const Shape rows(a.type.dims.begin(), a.type.dims.end() - 1);
  const Shape dims = rows.followedBy({b.type.dims.begin() + 1, b.type.dims.end()});
  return module_.make(Op::MatrixProduct, {scalar, dims}, {&a, &b}, range);
}

const Expr* Builder::iterator(const Expr& domain, SourceRange range) {
  return module_.make(Op::Iterator, domain.type.withDims({}), {}, range, module_.newIterator(), Variability::Discrete);
}

const Expr* Builder::comprehension(const Expr& iterator, const Expr& domain, const Expr& item, SourceRange range) {
  const Shape dims = domain.type.dims.followedBy(item.type.dims);
  if (known(dims)) checkedSize(static_cast<double>(elementCount(dims)), range);
  if (isRecord(item)) {
    return lift({&item}, dims, [&](const Exprs& f) { return comprehension(iterator, domain, *f[0], range); });
  }
  std::vector<int> bound = {iterator.index};
  const Variability variability = std::max(domain.variability, variabilityGiven(item, bound));
  return module_.add(
      {Op::Comprehension, variability, iterator.index, item.type.withDims(dims), range, {&domain, &item}});
}

const Expr* Builder::reduce(Op op, const Expr& array, SourceRange range) {
  return module_.make(op, array.type.withDims({array.type.dims.begin() + 1, array.type.dims.end()}), {&array}, range);
}

const Expr* Builder::choose(const Expr& condition, const Expr& a, const Expr& b, SourceRange range) {
  const Type type = either(a.type, b.type, range);
  if (isRecord(a))
    return lift({&a, &b}, type.dims, [&](const Exprs& f) { return choose(condition, *f[0], *f[1], range); });
  return module_.make(Op::If, type, {&condition, &a, &b}, range);
}

const Expr* Builder::elementwise(Op op, Type result, Operands operands, SourceRange range) {
  result.dims = {};
  for (const Expr* operand : operands) {
    if (operand->type.isScalar()) continue;
    result.dims = result.isScalar() ? operand->type.dims : agreed(result, operand->type, range);
  }
  if ((op == Op::Negate || op == Op::Convert) && isLiteral(operands[0])) {
    Value value = *operands[0]->value;
    for (double& x : value.numbers) x = op == Op::Negate ? 0 - x : x;
    return module_.literal(result, std::move(value), range);
  }
  return module_.make(op, result, operands, range);
}

const Expr* Builder::zeros(const Type& type, SourceRange range) {
  const double first = type.scalar == Scalar::Enumeration ? 1 : 0;
  const Expr* item = type.scalar == Scalar::String ? module_.string("", range) : module_.number(type, first, range);
  return fill(*item, integers(type.dims), range);
}

const Expr* Builder::conform(const Expr& value, const Type& type) {
  if (!convertible(value.type, type) || value.type.rank() != type.rank()) {
    fail("type-mismatch", value.range, "this is {}, where {} is needed{}", describe(value.type), describe(type),
         remedy(value, type));
  }
  if (type.isScalar() && value.op != Op::Literal) return &value;
  const Shape dims = agreed(type, value.type, value.range);
  if (isRecord(value)) {
    if (dims == value.type.dims) return &value;
    return lift({&value}, dims, [&](const Exprs& f) {
      const Shape own = f[0]->type.dims;
      return conform(*f[0], f[0]->type.withDims(dims.followedBy({own.begin() + type.rank(), own.end()})));
    });
  }
  if (value.op == Op::Literal)
    return value.type.scalar == type.scalar ? &value : module_.literal(type, value.value, value.range);
  if (dims == value.type.dims) return &value;
  if (value.op == Op::Array) {
    const Type row = value.type.withDims({dims.begin() + 1, dims.end()});
    Exprs items;
    for (const Expr* item : value.operands) items.push_back(conform(*item, row));
    return array(items, value.range);
  }
  // The place gives the sizes that the value's own type leaves open.
  Expr sized = value;
  sized.type.dims = dims;
  return module_.add(sized);
}

const Expr* Builder::conform(const Expr& value, const Expr& shape) {
  const Expr* fitted = conform(value, shape.type);
  if (!isRecord(shape)) return fitted;
  return lift({&shape, fitted}, fitted->type.dims, [&](const Exprs& f) { return conform(*f[1], *f[0]); });
}

}  // namespace orrery::ir
