#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>

#include "syntax/document.h"
#include "syntax/julia/marks.h"
#include "syntax/julia/node.h"

namespace orrery::syntax::julia {

/// Parses a `.jl` or `.ngpc` text, and fills the document with the classes that mean the same.
void lowerDocument(Document& document, const Language& language);

using Exprs = std::vector<const Expr*>;
using Nodes = std::span<const Node>;

/// What both dialects share: expressions, equations, functions, and the makings of declarations.
class Lowering {
 public:
  Lowering(Document& document, const Language& language) : document(document), language(language) {}

  // expressions.cpp
  const Expr* expression(const Node& node);
  Reference reference(const Node& node);
  std::vector<Iterator> iterators(Nodes indices);
  const Expr* comprehension(const Node& item, Nodes indices, SourceRange range);
  Expr& make(Expr::Kind kind, SourceRange range, Exprs operands = {});
  const Expr* call(std::string_view function, SourceRange range, Exprs operands);
  const Expr* operation(Operator op, SourceRange range, Exprs operands);
  const Expr* number(double value, SourceRange range, Expr::Kind kind = Expr::Kind::Real);
  const Expr* string(std::string text, SourceRange range);
  const Expr* named(std::string_view dottedName, SourceRange range);
  /// Stands in for a construct that is not supported, so that only a model which uses it is refused.
  const Expr* refusal(const Diagnostic& reason);

  // calls.cpp
  const Expr* juliaCall(const Node& node);

  // statements.cpp
  void equations(const Node& node, std::vector<Clause>& into);
  Element& function(const Node& signature, const Node& body);

  // declarations.cpp
  Element& classElement(const Node& name, SourceRange range, Restriction restriction, Class*& definition);
  Element& component(const Node& name, SourceRange range, std::string_view type);
  /// `[M(k = j) for j in r]`: makes `element`, which is `M(k = j)`, an array with `k = {j for j in r}`.
  void repeat(Element& element, const std::vector<Iterator>& indices);
  /// Makes `earlier` a choice, if it is none yet, with `other` as its last alternative.
  const Element* either(const Element& earlier, const Element& other);
  /// `a and b`, where null is true.
  const Expr* both(const Expr* a, const Expr* b);
  /// `entries` is Modelica.
  Annotation annotation(const std::string& entries);
  /// Runs `step`, and records its error instead of giving up on the class.
  template <class Step>
  void recovering(Class& owner, const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      record(owner, error.diagnostic);
    }
  }
  /// Makes every use of the model fail with this error.
  void refuse(Class& owner, const Diagnostic& error);
  void warn(SourceRange range, std::string message);

  Document& document;
  const Language& language;
  /// The file's constants, each of which is put in the place of its name.
  std::map<std::string, const Expr*, std::less<>> constants;
  std::set<std::string, std::less<>> functions;
  std::set<std::string, std::less<>> models;
  /// What the file defines as a model, a list of models or a kind of variable, for declarations to expand.
  std::map<std::string, const Node*, std::less<>> shorthands;
  /// Names that hide constants and Julia's own functions.
  std::set<std::string, std::less<>> locals;
  /// Component arrays written as lists, whose elements are components named `a[1]`.
  std::set<std::string, std::less<>> lists;
  /// Lowers what only one dialect has among its equations. False if the node is no such thing.
  std::function<bool(const Node&, std::vector<Clause>&)> ownEquation;
  bool readsOldValues = false;

 private:
  const Expr* name(const Node& node);
  const Expr* numberLiteral(const Node& node);
  const Expr* unary(const Node& node);
  const Expr* binary(const Node& node);
  const Expr* comparison(const Node& node, Operator op);
  const Expr* broadcast(const Node& node);
  const Expr* conditional(const Node& node);
  const Expr* stack(const Node& node);
  const Expr* index(const Node& node);
  bool isReference(const Node& node) const;
  const Expr* rewrittenCall(std::string_view name, const Exprs& arguments, SourceRange range);
  const Expr* rewrittenArrayCall(std::string_view name, const Exprs& arguments, SourceRange range);
  void equation(const Node& node, std::vector<Clause>& into);
  void connections(const Node& node, std::vector<Clause>& into);
  void statement(const Node& node, bool isLast, std::vector<Clause>& into);
  void assignment(const Node& node, std::vector<Clause>& into);
  void assignTogether(const Node& node, std::vector<Clause>& into);
  Modification forEach(const Modification& modification, const std::vector<Iterator>& indices);
  void record(Class& owner, const Diagnostic& error);

  /// How many nodes each expression has once shared parts are counted each time.
  std::unordered_map<const Expr*, std::size_t> weights_;
  bool inFunction_ = false;
  bool inCondition_ = false;
  const Expr* clock_ = nullptr;  ///< Named by a `previous` in the present equation.
};

[[noreturn]] void beyondSubset(const Node& node);
/// `name = value` in a call or a list.
bool isNamed(const Node& node);
/// The parts of a node of this kind, and otherwise the node alone.
Nodes itemsOf(const Node& node, Node::Kind kind);
/// `x` of `x::T`, and otherwise the node.
const Node& withoutType(const Node& node);
/// An empty range, for what no text spells and so no editor may find.
SourceRange startOf(SourceRange range);
/// A section with no clauses yet, which stands at its macro's name.
Section sectionAt(const Node& macro);
/// The name that an argument of a model sets. Fails if it has none.
Argument modifierFor(const Node& given);
/// Calls `visit` for each name that the statement assigns or whose array it changes, at any depth.
void forEachAssigned(const Node& node, const std::function<void(const Node& name, bool whole)>& visit);
void setArgument(Modification& modification, std::string_view name, const Expr* value);
/// A Modelica string literal.
std::string quoted(std::string_view text);

// modia.cpp and engee.cpp
void lowerModiaModel(Lowering& lowering, const Node& body, Class& model);
void lowerEngeeModel(Lowering& lowering, const Node& body, Class& model);
void lowerEngeeEnumeration(const Node& body, Class& type);

}  // namespace orrery::syntax::julia
