#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "instance/tree.h"
#include "ir/value.h"
#include "syntax/document.h"

namespace orrery::instance {
class Typer;
}

namespace orrery::service::editor {

using instance::Instance;
using instance::Scope;

/// What `query` gives, or an empty result if the model is too wrong for it.
template <class Query>
auto attempt(const Query& query) -> decltype(query()) {
  try {
    return query();
  } catch (const Error&) {
    return {};
  }
}

/// The compiler's own name lookup and evaluation, for a text that is being edited: what is wrong in it gives an empty
/// answer and leaves the rest usable. It must not outlive a change of the sources.
class Navigator {
 public:
  explicit Navigator(syntax::Sources& sources);
  ~Navigator();

  syntax::Sources& sources() { return tree_.sources(); }
  /// These throw if there is no such thing.
  const syntax::Document& document(const std::string& path);
  Instance& classNamed(const std::string& fullName);
  /// The class as a model, or the component at a dotted path in it.
  Instance& model(const std::string& className, const std::string& componentPath = {});

  /// The package that a `within` clause names, down to its part `count`.
  Instance* package(const syntax::Reference& within, std::size_t count);
  Instance* outermost(const syntax::Unit& unit, const syntax::Element& element);
  /// Where the names in a class's text are looked up. A model is instantiated, so that its parameters have values.
  Scope* scopeOf(Instance& type);

  /// A component's class, or a class itself.
  Instance* classOf(Instance& instance);
  const instance::Ancestry* ancestry(Instance& instance);
  /// The instance's elements. A component whose modifiers are wrong gives those of its class.
  Scope* body(Instance& instance);
  /// Bases before their heirs.
  instance::Scopes scopes(Instance& instance);
  Instance* member(Instance& owner, Name name);
  std::vector<Name> memberNames(Instance& owner);
  std::vector<Instance*> components(Instance& owner);
  /// The classes that a class names in `extends` clauses or its short definition, each with its clause, if any.
  std::vector<std::pair<Instance*, const syntax::Element*>> bases(Instance& type);
  Instance* lookup(Scope* scope, Name name, SourceRange from);
  Instance* lookup(Scope* scope, const syntax::Reference& reference);

  bool isConnector(Instance& component);
  /// The modifier that gives a component, or else its named attribute, a value.
  std::optional<instance::Modifier> binding(Instance& component, std::string_view attribute = {});
  /// Null if it has a fault. Each is typed once.
  const ir::Expr* typed(const syntax::Expr& expr, Scope* scope);
  std::optional<ir::Value> evaluate(const syntax::Expr& expr, Scope* scope);
  /// Unlike the others, these throw the compiler's error.
  void requireMember(Instance& owner, const syntax::Part& part) { tree_.lookupNext(owner, part); }
  void requireTypable(const syntax::Expr& expr, Scope* scope);
  instance::Typer& typer();

  /// Values that the user has given parameters apart from the text, by path. They are shown in place of the text's.
  std::map<std::string, std::string> changedValues;

 private:
  struct Typing;

  Diagnostics ignored_;
  instance::Tree tree_;
  std::deque<Scope> standIns_;
  std::unordered_map<Instance*, Scope*> opened_;
  std::unique_ptr<Typing> typing_;
};

/// The parts of a dotted name, without subscripts.
std::vector<Name> splitName(std::string_view dotted);

inline bool holds(SourceRange range, std::uint32_t offset) { return range.begin <= offset && offset <= range.end; }

}  // namespace orrery::service::editor
