// Julia's arrays: row vectors, vectors of vectors, broadcasting and linear indices.
#include <algorithm>
#include <span>

#include "instance/dialects.h"
#include "syntax/julia/marks.h"

namespace orrery::instance {

namespace julia = syntax::julia;
using syntax::Operator;

bool Dialects::isNested(const ir::Expr& value) const {
  return value.op == ir::Op::Variable ? nestedVariables_.contains(typer_.components().variables()[value.index])
                                      : nested_.contains(&value);
}

const ir::Expr* Dialects::vectorOfRow(const ir::Expr& value) const {
  const auto found = rows_.find(&value);
  return found != rows_.end() ? found->second : nullptr;
}

const ir::Expr* Dialects::row(const ir::Expr& vector) {
  const ir::Expr* matrix = builder_.transpose(*builder_.promote(vector, 2, vector.range), vector.range);
  rows_[matrix] = &vector;
  return matrix;
}

const ir::Expr* Dialects::like(const ir::Expr* made, const ir::Expr& model) {
  if (made == &model || made->type.rank() != model.type.rank()) return made;
  if (isNested(model)) nested_.insert(made);
  if (vectorOfRow(model) != nullptr) rows_[made] = builder_.element(*made, {1});
  return made;
}

const ir::Expr* Dialects::length(const ir::Expr& array, SourceRange range) {
  if (isNested(array)) return builder_.size(array, 0, range);
  const ir::Expr* count = module_.integer(1, range);
  for (const ir::Expr* size : builder_.sizes(array, range))
    count = typer_.values().fold(*typer_.operators().arithmetic(Operator::Multiply, *count, *size, range));
  return count;
}

const ir::Expr* Dialects::total(const ir::Expr& array, SourceRange range) {
  const ir::Expr* sum = &array;
  while (!sum->type.isScalar()) sum = builder_.reduce(ir::Op::Sum, *sum, range);
  return sum;
}

const ir::Expr* Dialects::subscripted(const ir::Expr& array, const std::vector<const syntax::Expr*>& written,
                                      SourceRange range, const Place& place) {
  if (written.size() != 1 || array.type.rank() < 2) return nullptr;
  const ir::Expr* count = length(array, range);
  const ir::Dims dims = {ir::literalInteger(*count).value_or(ir::kUnknown)};
  const ir::Expr* index = typer_.expressions()
                              .subscripts(
                                  written, dims, nullptr, [&](int) { return count; }, place)
                              .front();
  if (isNested(array)) return like(builder_.subscript(array, {index}, range), array);
  if (array.type.rank() > 2) return nullptr;
  const ir::Expr* one = module_.integer(1, range);
  if (array.type.dims[0] == 1) return builder_.subscript(array, {one, index}, range);
  if (array.type.dims[1] == 1) return builder_.subscript(array, {index, one}, range);
  if (index == nullptr || !index->type.isScalar()) return nullptr;
  // One index counts down the columns.
  const auto whole = [&](ir::Op op, const ir::Expr* a, const ir::Expr* b) {
    return typer_.values().fold(*builder_.elementwise(op, {ir::Scalar::Integer}, {a, b}, range));
  };
  const auto part = [&](ir::Op op) {
    return whole(ir::Op::Add, whole(op, whole(ir::Op::Subtract, index, one), builder_.size(array, 0, range)), one);
  };
  return builder_.subscript(array, {part(ir::Op::Mod), part(ir::Op::Div)}, range);
}

/// A scalar, or a dimension of size 1, stands for every element.
const ir::Expr* Dialects::broadcast(const ir::Exprs& operands, SourceRange range,
                                    FunctionRef<const ir::Expr*(const ir::Exprs&)> apply) {
  const ir::Expr* array = nullptr;
  for (const ir::Expr* operand : operands) {
    if (operand->type.isScalar() || (array != nullptr && operand->type.dims[0] == 1)) continue;
    if (array != nullptr && array->type.dims[0] != 1) {
      ir::Type wanted = operand->type;
      wanted.dims = wanted.dims.with(0, array->type.dims[0]);
      builder_.conform(*operand, wanted);
    }
    array = operand;
  }
  if (array == nullptr) return apply(operands);
  const bool itemsAreArrays = std::ranges::any_of(operands, [&](const ir::Expr* each) { return isNested(*each); });
  bool nests = false;
  const ir::Expr* result =
      typer_.expressions().mapElements(*builder_.size(*array, 0, range), range, [&](const ir::Expr& index) {
        ir::Exprs items = operands;
        for (const ir::Expr*& item : items) {
          if (item->type.isScalar()) continue;
          item = builder_.subscript(*item, {item->type.dims[0] == 1 ? module_.integer(1) : &index}, range);
        }
        const bool isLast =
            itemsAreArrays || std::ranges::all_of(items, [](auto* item) { return item->type.isScalar(); });
        const ir::Expr* item = isLast ? apply(items) : broadcast(items, range, apply);
        nests = isLast && !item->type.isScalar();
        return item;
      });
  if (nests) nested_.insert(result);
  return result;
}

const ir::Expr* Dialects::product(const ir::Expr& a, const ir::Expr& b, SourceRange range, const Place& place) {
  const auto times = [&](const ir::Expr& x, const ir::Expr& y) {
    return typer_.operators().binary(Operator::Multiply, x, y, range, place);
  };
  if (const ir::Expr* vector = vectorOfRow(a)) return b.type.rank() == 1 ? times(*vector, b) : row(*times(*vector, b));
  if (a.type.isScalar()) return vectorOfRow(b) != nullptr ? row(*times(a, *vectorOfRow(b))) : like(times(a, b), b);
  if (b.type.isScalar()) return like(times(a, b), a);
  if (a.type.rank() == 1 && b.type.rank() == 1) {
    fail("type-mismatch", range,
         "two vectors cannot be multiplied with '*'; write x'*y for their scalar product, or x .* y");
  }
  // A vector is a column.
  return times(*builder_.promote(a, 2, a.range), b);
}

/// `inv(a)` alone, or `a \ b`.
const ir::Expr* Dialects::solve(const ir::Expr& a, const ir::Expr* b, SourceRange range, const Place& place) {
  if (a.type.isScalar())
    return typer_.operators().arithmetic(Operator::Divide, b != nullptr ? *b : *module_.real(1), a, range);
  const bool direct = b != nullptr && b->type.rank() == 1;
  Instance* function = typer_.tree().findClass(direct ? "Modelica.Math.Matrices.solve" : "Modelica.Math.Matrices.inv");
  if (function == nullptr) unsupported(range, "solving linear systems without Modelica.Math.Matrices");
  if (direct) return typer_.functions().call(*function, {{{}, &a}, {{}, b}}, range, place).front();
  const ir::Expr* inverse = typer_.functions().call(*function, {{{}, &a}}, range, place).front();
  return b != nullptr ? product(*inverse, *b, range, place) : inverse;
}

const ir::Expr* Dialects::arrayOperation(Name mark, const ir::Exprs& operands, SourceRange range, const Place& place) {
  const ir::Expr& x = *operands[0];
  if (mark == julia::kStack) return stack(operands, range);
  if (mark == julia::kFill) {
    ir::Exprs sizes;
    for (const ir::Expr* given : std::span(operands).subspan(1)) {
      const ir::Expr* size = integer(*typer_.values().fold(*given));
      if (size->type.isScalar()) sizes.push_back(size);
      for (int i = 1; size->type.rank() == 1 && i <= size->type.dims[0]; ++i)
        sizes.push_back(builder_.element(*size, {i}));
    }
    if (sizes.empty()) return &x;
    const ir::Expr* filled = builder_.fill(x, sizes, range);
    if (!x.type.isScalar() && sizes.size() == 1) nested_.insert(filled);
    return filled;
  }
  if (operands.size() != (mark == julia::kDot || mark == julia::kSolve ? 2U : 1U))
    fail("bad-call", range, "this has the wrong number of arguments");
  if (mark == julia::kSolve) return solve(x, operands[1], range, place);
  if (mark == julia::kInverse) return solve(x, nullptr, range, place);
  if (mark == julia::kDot) {
    const ir::Expr& y = *operands[1];
    if (x.type.rank() <= 1 && x.type.rank() == y.type.rank())
      return typer_.operators().arithmetic(Operator::Multiply, x, y, range);
    builder_.conform(y, y.type.withDims(x.type.dims));
    return total(*typer_.operators().arithmetic(Operator::ElementMultiply, x, y, range), range);
  }
  if (mark == julia::kLength) return length(x, range);
  if (mark == julia::kSum) return isNested(x) ? builder_.reduce(ir::Op::Sum, x, range) : total(*number(x), range);
  if (mark == julia::kNoMatrix) {
    if (x.type.rank() != 2 || x.type.dims[0] != x.type.dims[1]) return &x;
    unsupported(range, "this function of a square matrix; for each element, put a dot before the parenthesis");
  }
  if (x.type.isScalar()) return &x;
  if (const ir::Expr* vector = vectorOfRow(x)) return vector;
  return x.type.rank() == 1 ? row(x) : builder_.transpose(x, range);
}

const ir::Expr* Dialects::stack(ir::Exprs parts, SourceRange range) {
  int rank = 1;
  for (const ir::Expr* part : parts) rank = std::max(rank, part->type.rank());
  const bool nests = isNested(*parts[0]);
  for (const ir::Expr*& part : parts) part = builder_.promote(*part, rank, range);
  const ir::Expr* whole = parts.size() == 1 ? parts[0] : builder_.concatenate(parts, 0, range);
  if (nests) nested_.insert(whole);
  return whole;
}

}  // namespace orrery::instance
