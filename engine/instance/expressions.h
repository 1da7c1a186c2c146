#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "instance/typer_part.h"

namespace orrery::instance {

/// Types expressions, and hands their operators and calls to `Operators` and `Functions`.
class Expressions : public TyperPart {
 public:
  using TyperPart::TyperPart;

  const ir::Expr* expression(const syntax::Expr& expr, const Place& place);
  const ir::Expr* expression(const syntax::Expr& expr, const Place& place, const ir::Type& expected);
  const ir::Expr* condition(const syntax::Expr& expr, const Place& place) {
    return expression(expr, place, {ir::Scalar::Boolean});
  }
  const ir::Expr* conditional(const syntax::Expr& expr, const Place& place);
  const ir::Expr* array(const syntax::Expr& expr, const Place& place);
  const ir::Expr* comprehension(const syntax::Expr& expr, std::size_t iterators, const Place& place);
  /// Of Boolean or an enumeration, as a vector.
  const ir::Expr* allValues(const ir::Type& type, SourceRange range);
  /// A vector of `item(1)` to `item(count)`.
  const ir::Expr* mapElements(const ir::Expr& count, SourceRange range,
                              FunctionRef<const ir::Expr*(const ir::Expr& index)> item);

  // Loops.
  /// The vector that an iterator runs over. `uses` holds the loop's expressions, in case the range is to be deduced.
  const ir::Expr* domain(const syntax::Iterator& iterator, const std::vector<const syntax::Expr*>& uses,
                         const Place& place);
  const ir::Expr* domain(const syntax::Clause& loop, std::size_t iterator, const Place& place);
  /// The values of a domain, each as a literal.
  ir::Exprs unroll(const ir::Expr& domain);

  // References, in references.cpp.
  const ir::Expr* reference(const syntax::Reference& reference, const Place& place);
  /// Null if the reference passes through a component that its condition removes. Only its first `parts` are followed.
  std::optional<Members> members(const syntax::Reference& reference, const Place& place, std::size_t parts = SIZE_MAX);
  Members select(Instance& component, const syntax::Part& part, const Place& place);
  Instance* namedInstance(const syntax::Expr& expr, const Place& place);
  ir::Exprs subscripts(const std::vector<const syntax::Expr*>& written, const ir::Dims& dims, Instance* declared,
                       FunctionRef<const ir::Expr*(int)> size, const Place& place);

 private:
  void requireKnownNames(const syntax::Expr& expr, const Place& place);
  const ir::Expr* range(const syntax::Expr& expr, const Place& place);
  const ir::Expr* matrix(const syntax::Expr& expr, const Place& place);
  const ir::Expr* follow(Instance& instance, const syntax::Reference& reference, std::size_t part, const Place& place);
  const ir::Expr* followArray(Instance& array, const syntax::Reference& reference, std::size_t part,
                              const Place& place);
  const ir::Expr* followValue(const ir::Expr& value, Instance& instance, const syntax::Reference& reference,
                              std::size_t part, const Place& place);
  const ir::Expr* subscripted(const ir::Expr& array, const std::vector<const syntax::Expr*>& written,
                              Instance* declared, SourceRange range, const Place& place);
};

}  // namespace orrery::instance
