#pragma once

#include <deque>
#include <string>
#include <vector>

#include "instance/dialects.h"
#include "ir/print.h"

namespace orrery::service::editor {

[[noreturn]] void untranslatable(SourceRange range);

/// Writes the expressions of one Modia or Engee class in Modelica, asking for types where the languages differ.
class ModelicaExpressions {
 public:
  ModelicaExpressions(instance::Typer& typer, ir::Printer& printer, instance::Scope& scope)
      : typer_(typer), printer_(printer), place_{&scope} {}

  /// How tightly an expression binds, from the loosest.
  enum Level : std::uint8_t { kIf, kRange, kOr, kAnd, kNot, kRelation, kSum, kProduct, kPower, kPrimary };

  /// In parentheses if it binds less tightly than `least`.
  std::string text(const syntax::Expr& expr, int least = kIf);
  /// Null where it has no type, as in a branch that is switched off.
  const ir::Expr* typed(const syntax::Expr& expr);
  /// `i in 1:n`. Until `leave`, the indices are known.
  std::string enter(const std::vector<syntax::Iterator>& indices);
  void leave(const std::vector<syntax::Iterator>& indices);

  /// Declarations of the file's constants that the text so far names.
  std::string constants;

 private:
  using Written = std::pair<std::string, int>;

  /// A row vector comes out as a vector.
  std::string plain(const syntax::Expr& expr, int least);
  Written write(const syntax::Expr& expr);
  Written binary(const syntax::Expr& expr);
  Written marked(const syntax::Expr& expr);
  Written constant(const syntax::Expr& expr);
  std::string reference(const syntax::Reference& written);
  std::string subscripts(std::span<const syntax::Expr* const> written, int rank, bool nested);
  std::string whole(const syntax::Expr& expr, int least = kIf);
  std::string list(std::span<const syntax::Expr* const> items);
  std::string call(const syntax::Expr& expr);
  std::string stack(const syntax::Expr& expr);
  std::string each(const syntax::Expr& expr);
  int rank(const syntax::Expr& expr);
  bool isRow(const syntax::Expr& expr);
  void bind(Name name, const ir::Expr* value, std::string spelling);

  instance::Typer& typer_;
  ir::Printer& printer_;
  instance::Place place_;
  std::deque<instance::LoopVariable> loops_;
  std::vector<std::string> spellings_;  ///< Of each of `loops_`.
  std::vector<const syntax::Expr*> declared_;
};

}  // namespace orrery::service::editor
