#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "ir/module.h"

namespace orrery::ir {

/// "Real[3]"
std::string describe(const Type& type);
/// The value of a scalar literal.
std::optional<int> literalInteger(const Expr& expr);
/// The primitive parts of a record, depth first; of anything else, itself.
Exprs leaves(const Expr& expr);
/// Whether `predicate` holds for the expression or any part of it.
bool anyPart(const Expr& expr, FunctionRef<bool(const Expr&)> predicate);
bool sameElements(const Type& a, const Type& b);
/// Whether a value of type `from` can stand where `to` is needed, sizes aside.
bool convertible(const Type& from, const Type& to);

/// Builds array and record expressions, checking types and sizes. An operation on records is applied to each field, so
/// that a record is always a `Record` node.
class Builder {
 public:
  explicit Builder(Module& module) : module_(module) {}

  const Expr* record(const Record& type, Shape dims, Operands fields, SourceRange range);
  static const Expr* field(const Expr& record, Name name, SourceRange range);

  /// There must be at least one item.
  const Expr* array(Operands items, SourceRange range);
  /// Nests row-major `items` into an array of these sizes, none of them zero.
  const Expr* nest(Operands items, const Dims& dims, SourceRange range);
  const Expr* range(const Expr& start, const Expr& step, const Expr& stop, SourceRange range);
  /// Missing subscripts stand for `:`.
  const Expr* subscript(const Expr& array, Exprs subscripts, SourceRange range);
  const Expr* element(const Expr& array, const std::vector<int>& subscripts);
  /// The same, by its position in row-major order.
  const Expr* elementAt(const Expr& array, int offset);
  const Expr* size(const Expr& array, int dimension, SourceRange range);
  Exprs sizes(const Expr& array, SourceRange range);
  Exprs integers(const std::vector<int>& values);
  const Expr* fill(const Expr& item, const Exprs& sizes, SourceRange range);
  const Expr* concatenate(const Exprs& parts, int dimension, SourceRange range);
  const Expr* reshape(const Expr& array, const Exprs& sizes, SourceRange range);
  /// Appends dimensions of size 1.
  const Expr* promote(const Expr& array, int rank, SourceRange range);
  const Expr* transpose(const Expr& array, SourceRange range);
  const Expr* matrixProduct(const Expr& a, const Expr& b, SourceRange range);
  const Expr* iterator(const Expr& domain, SourceRange range);
  const Expr* comprehension(const Expr& iterator, const Expr& domain, const Expr& item, SourceRange range);
  const Expr* reduce(Op op, const Expr& array, SourceRange range);
  const Expr* choose(const Expr& condition, const Expr& a, const Expr& b, SourceRange range);
  /// Scalars stand for every element.
  const Expr* elementwise(Op op, Type result, Operands operands, SourceRange range);
  const Expr* zeros(const Type& type, SourceRange range);

  /// `value` as something of this type and size, or an error. A record's fields are not looked at.
  const Expr* conform(const Expr& value, const Type& type);
  /// The same for a whole record, whose fields come out in the order of `shape`.
  const Expr* conform(const Expr& value, const Expr& shape);
  /// Applies `operation` to the corresponding fields of records.
  const Expr* lift(Operands records, Shape dims, FunctionRef<const Expr*(const Exprs&)> operation);

 private:
  const Expr* subscriptArray(const Expr& array, const Exprs& subscripts, SourceRange range);

  Module& module_;
};

}  // namespace orrery::ir
