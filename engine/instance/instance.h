#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "ir/expression.h"
#include "syntax/tree.h"

/// The instance tree: classes and components after inheritance, modification and redeclaration.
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
  std::vector<Selector> selectors = {};
  bool final = false;
  bool bindingOnly = false;     ///< The binding of an enclosing record, without its arguments.
  bool fromConstraint = false;  ///< Written for a constraining class, so its names need not all exist.
  /// Stands in for `modification` where the value is typed already, as the argument of a call is.
  const ir::Expr* value = nullptr;

  bool binds() const { return value != nullptr || modification->binding != nullptr || modification->breaksBinding; }
};

/// Outermost, and so strongest, first.
using Modifiers = std::vector<Modifier>;

/// One class's text as part of one instance. Each base class has its own, since each looks names up on its own.
struct Scope {
  Instance* instance = nullptr;
  const syntax::Class* definition = nullptr;
  Scope* enclosing = nullptr;  ///< Null at the top level.
  Modifiers modifiers = {};
  const syntax::Element* inheritedBy = nullptr;  ///< The `extends` clause, if one brought it in.
  Scope* heir = nullptr;
  bool isProtected = false;
  std::vector<Scope*> bases = {};
  Pattern* pattern = nullptr;   ///< Null until it has all its bases.
  ClassIndex* index = nullptr;  ///< Null until it is needed.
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
  std::vector<ScopedExpr> dimensions;
  Modifiers modifiers;
  /// For each modifier, how many of the last `dimensions` it was written for.
  std::vector<std::size_t> modifierRanks;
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

/// A class, a component, or one element of an array of components. `Tree` fills it in on demand.
struct Instance {
  Name name;
  Instance* parent = nullptr;
  Context context = Context::Package;
  bool isClass = false;
  int depth = 0;
  Instance* array = nullptr;    ///< For an element, the whole.
  std::vector<int> subscripts;  ///< For an element.

  // From `Tree::member`.
  const syntax::Element* declaration = nullptr;  ///< The one in force, after redeclaration.
  Scope* declaredIn = nullptr;
  Modifiers modifiers;
  std::vector<Layer> replaced;  ///< The layers inside `declaration`.
  std::vector<ScopedExpr> dimensions;
  ScopedExpr condition;
  syntax::Variability variability = syntax::Variability::Continuous;
  syntax::Causality causality = syntax::Causality::None;
  syntax::Transport transport = syntax::Transport::Potential;
  bool inner = false;
  bool outer = false;
  bool final = false;
  bool isProtected = false;

  // From `Tree::ancestry`, which adds the dimensions and causality of a component's class to its own.
  Instance* type = nullptr;
  const Ancestry* ancestry = nullptr;
  Progress ancestryProgress = Progress::Pending;

  // From `Tree::body`.
  Scope* body = nullptr;
  ClassIndex* index = nullptr;  ///< It gives the places in `members`.
  std::vector<Instance*> members;
  Pattern* pattern = nullptr;    ///< Of a class, that of its scopes before they have any base.
  std::vector<Instance*> added;  ///< Components that no class declares: a bus's signals, a missing `inner`.
  std::vector<std::pair<Name, const ir::Expr*>> arguments;  ///< In the Call context.

  // From `Typer`.
  ir::Dims dims;
  std::vector<Progress> dimProgress;
  std::vector<Instance*> elements;
  std::optional<bool> enabled;
  const ir::Expr* binding = nullptr;
  Progress bindingProgress = Progress::Pending;
  const ir::Value* value = nullptr;
  Progress valueProgress = Progress::Pending;
  std::vector<Instance*> valueSources;  ///< The parameters that `value` was computed from.
  bool structural = false;
  int slot = -1;  ///< Its number among the model's variables or the function's locals.

  SourceRange range() const { return declaration != nullptr ? declaration->nameRange : SourceRange(); }
  /// "a.b[2].c"; the simulated model's own name is left out.
  std::string path() const;
  /// Makes the path of its parent its own.
  void extendPath(std::string& path) const;
};

inline const Language& languageOf(const Scope* scope) {
  return scope != nullptr ? *scope->definition->language : kModelica;
}

}  // namespace orrery::instance
