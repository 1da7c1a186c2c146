#pragma once

#include <optional>
#include <vector>

#include "instance/typer_part.h"

namespace orrery::instance {

/// Types algorithm sections.
class Statements : public TyperPart {
 public:
  using TyperPart::TyperPart;

  ir::Block all(const std::vector<syntax::Clause>& clauses, const Place& place);
  void statement(const syntax::Clause& clause, const Place& place, ir::Block& block);
  /// Adds the assignments of a record's fields and an array's items one by one.
  void addAssignment(const ir::Expr& target, const ir::Expr& value, ir::Statement& statement);
  /// A call that stands alone, in an equation or algorithm section; nothing if it has no effect.
  std::optional<ir::Statement> action(const syntax::Expr& call, const Place& place);
  const ir::Expr* whenCondition(const syntax::Expr& expr, const Place& place);

 private:
  void assignment(const syntax::Clause& clause, const Place& place, ir::Block& block);
  void branches(const syntax::Clause& clause, const Place& place, ir::Block& block);
  void loop(const syntax::Clause& clause, std::size_t iterator, const Place& place, ir::Block& block);
};

}  // namespace orrery::instance
