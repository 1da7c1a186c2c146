#pragma once

#include <string_view>
#include <vector>

#include "instance/functions.h"

namespace orrery::instance {

/// Types unary and binary operations, built in and overloaded.
class Operators : public TyperPart {
 public:
  using TyperPart::TyperPart;

  const ir::Expr* unary(syntax::Operator op, const ir::Expr& a, SourceRange range, const Place& place);
  const ir::Expr* binary(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range,
                         const Place& place);
  const ir::Expr* arithmetic(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range);
  const ir::Expr* eventful(ir::Op op, const ir::Type& type, ir::Operands operands, SourceRange range,
                           const Place& place);
  std::vector<Instance*> overloads(const ir::Type& type, std::string_view name);
  std::vector<Instance*> overloads(Instance& recordClass, std::string_view name);
  Instance* chooseOverload(const std::vector<Instance*>& candidates, const Arguments& arguments, SourceRange range);
  const ir::Expr* identity(const ir::Expr& size, SourceRange range);
  const ir::Expr* sumOfRecords(const ir::Expr& vector, SourceRange range, const Place& place);
  /// `value` as an operator record like `shape`, through its constructor if need be.
  const ir::Expr* convertLike(const ir::Expr& value, const ir::Expr& shape, const Place& place);

 private:
  const ir::Expr* overloadedBinary(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range,
                                   const Place& place);
};

}  // namespace orrery::instance
