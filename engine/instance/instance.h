#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "ir/expression.h"
#include "syntax/tree.h"

/// The instance tree: classes and components after inheritance, modification and redeclaration. Its nodes and their
/// lists lie in the tree's arena, and a list that several nodes have is shared.
namespace orrery::instance {

struct Instance;
struct Scope;
struct ClassIndex;
struct Pattern;

/// One step from a value to a part of it: an index counted from 1, or a record's field.
struct Selector {
  int index = 0;
  int size = 0;  ///< Of the dimension that is indexed.
  Name field = {};
  SourceRange modified = {};  ///< The first name that the modification gives within the array, where `each` would go.
};

/// One modification as it bears on one element. It keeps the scope that it was written in.
struct Modifier {
  const syntax::Modification* modification = nullptr;
  Scope* scope = nullptr;
  SourceRange range;
  /// The part of each value that is meant, when the modification was written for a whole array or record.
  std::span<const Selector> selectors = {};
  bool final = false;
  bool bindingOnly = false;     ///< The binding of an enclosing record, without its arguments.
  bool fromConstraint = false;  ///< Written for a constraining class, so its names need not all exist.
  /// Stands in for `modification` where the value is typed already, as the argument of a call is.
  const ir::Expr* value = nullptr;

  bool binds() const { return value != nullptr || modification->binding != nullptr || modification->breaksBinding; }
};

/// Outermost, and so strongest, first.
using Modifiers = std::span<const Modifier>;
using Scopes = std::span<Scope* const>;
using Instances = std::span<Instance* const>;

/// One class's text as part of one instance. Each base class has its own, since each looks names up on its own.
struct Scope {
  Instance* instance = nullptr;
  const syntax::Class* definition = nullptr;
  Scope* enclosing = nullptr;  ///< Null at the top level.
  Modifiers modifiers = {};
  const syntax::Element* inheritedBy = nullptr;  ///< The `extends` clause, if one brought it in.
  Scope* heir = nullptr;
  bool isProtected = false;
  Scopes bases = {};
  Pattern* pattern = nullptr;   ///< Null until it has all its bases.
  ClassIndex* index = nullptr;  ///< Null until it is needed.

  // Only in an instance's `body`.
  std::span<Instance*> members = {};  ///< Those that have been asked for, at the places that `index` gives.
  /// Components that no class declares: a bus's signals, a missing `inner`. Null if there are none.
  std::vector<Instance*>* added = nullptr;
  Scopes scopes = {};         ///< Kept by `Tree::scopes`.
  Instances components = {};  ///< Kept by `Tree::components`.
};

struct ScopedExpr {
  const syntax::Expr* expr = nullptr;
  Scope* scope = nullptr;
};

/// A declaration or a modification of an element, on the way from the outermost to the original.
struct Layer {
  const syntax::Element* declaration = nullptr;  ///< Null for a modification.
  Modifier modifier;
};

/// What a class amounts to once short definitions are followed to their end.
struct Ancestry {
  Instance* last = nullptr;        ///< A long, enumeration or predefined class.
  Instance* derivative = nullptr;  ///< The first class on the way that is a `der(f, x)`.
  std::optional<ir::Scalar> primitive;
  std::span<const ScopedExpr> dimensions;
  Modifiers modifiers;
  /// For each modifier, how many of the last `dimensions` it was written for.
  std::span<const std::size_t> modifierRanks;
  syntax::Restriction restriction = syntax::Restriction::Class;
  syntax::Causality causality = syntax::Causality::None;
  bool connector = false;
  bool expandable = false;
  bool partial = false;
};

/// Guards a result that is computed on demand against depending on itself.
enum class Progress : std::uint8_t { Pending, Running, Done };

/// Marks a computation as running, and as pending again if it is left by an error.
class Running {
 public:
  explicit Running(Progress& progress) : progress_(progress) { progress_ = Progress::Running; }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    if (progress_ == Progress::Running) progress_ = Progress::Pending;
  }

 private:
  Progress& progress_;
};

/// What a reference to a component stands for.
enum class Context : std::uint8_t {
  Package,   ///< Its constant value.
  Model,     ///< A variable of the flat model.
  Function,  ///< A local. An array of records has one element that stands for all.
  Call,      ///< Its binding: the instance is a record or function applied to particular arguments.
};

/// What a call gives to one input.
struct BoundInput {
  Name name;
  const ir::Expr* value = nullptr;
};

/// A class, a component, or one element of an array of components. `Tree` fills it in on demand.
struct Instance {
  Name name;
  Instance* parent = nullptr;
  int number = 0;                   ///< Instances are counted as they are made.
  Instance* array = nullptr;        ///< For an element, the whole.
  std::span<const int> subscripts;  ///< For an element.
  Context context = Context::Package;
  bool isClass = false;
  std::int16_t depth = 0;

  // From `Tree::member`.
  const syntax::Element* declaration = nullptr;  ///< The one in force, after redeclaration.
  Scope* declaredIn = nullptr;
  Modifiers modifiers;
  std::span<const Layer> replaced;  ///< The layers inside `declaration`.
  std::span<const ScopedExpr> dimensions;
  ScopedExpr condition;
  syntax::Variability variability = syntax::Variability::Continuous;
  syntax::Causality causality = syntax::Causality::None;
  syntax::Transport transport = syntax::Transport::Potential;
  bool inner = false;
  bool outer = false;
  bool final = false;
  bool isProtected = false;

  // From `Tree::ancestry`, which adds the dimensions and causality of a component's class to its own.
  Progress ancestryProgress = Progress::Pending;
  Instance* type = nullptr;
  const Ancestry* ancestry = nullptr;

  // From `Tree::body`.
  Scope* body = nullptr;
  Pattern* pattern = nullptr;             ///< Of a class, that of its scopes before they have any base.
  std::span<const BoundInput> arguments;  ///< In the Call context.

  // From `Typer`.
  ir::Shape dims;
  Progress* dimProgress = nullptr;  ///< One for each of `dimensions`.
  Instances elements;
  const ir::Expr* binding = nullptr;
  const ir::Value* value = nullptr;
  Instances valueSources;  ///< The parameters that `value` was computed from.
  int slot = -1;           ///< Its number among the model's variables or the function's locals.
  std::optional<bool> enabled;
  Progress bindingProgress = Progress::Pending;
  Progress valueProgress = Progress::Pending;
  bool isSized = false;  ///< All of `dims` are found.
  bool structural = false;

  SourceRange range() const { return declaration != nullptr ? declaration->nameRange : SourceRange(); }
  /// "a.b[2].c"; the simulated model's own name is left out.
  std::string path() const;
  /// The same, given the path of its parent.
  std::string pathWithin(const std::string& outer) const;
};

inline const Language& languageOf(const Scope* scope) {
  return scope != nullptr ? *scope->definition->language : kModelica;
}

}  // namespace orrery::instance
