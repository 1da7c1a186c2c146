#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "instance/typer_part.h"

namespace orrery::instance {

/// The sizes, types and bindings of components, and the numbers of the model's variables.
class Components : public TyperPart {
 public:
  using TyperPart::TyperPart;

  ir::Shape dims(Instance& component);
  /// One size, without asking for the others.
  int dimension(Instance& component, std::size_t which);
  /// Boolean or the enumeration, if the dimension names one.
  std::optional<ir::Type> indexType(const syntax::Expr& dimension, Scope* scope);
  /// With the component's sizes.
  ir::Type type(Instance& component);
  /// Of a component or class, without sizes.
  ir::Type elementType(Instance& instance);
  ir::Type predefinedType(std::string_view name) {
    return elementType(*tree_.lookup(nullptr, Name(name), {}).instance);
  }
  Instance& classOf(const ir::Record& record) const { return *recordClasses_.at(&record); }
  /// Of a structured component, in row-major order; a scalar is its own only element.
  Instances elements(Instance& component);
  bool enabled(Instance& component);
  /// The component's value as modified, or null.
  const ir::Expr* binding(Instance& component);
  /// The same, not yet fitted to the component's type and sizes.
  const ir::Expr* rawBinding(Instance& component);
  const ir::Expr* modifierValue(const Modifier& modifier);
  /// Of a primitive: null, a scalar, or an array of its size. `setIn` receives the scope of the modification.
  const ir::Expr* attribute(Instance& component, Name name, const Scope** setIn = nullptr);
  /// What a reference to the whole component stands for.
  const ir::Expr* value(Instance& component, SourceRange range);
  const ir::Expr* value(Member member, SourceRange range);
  /// The whole of a function's primitive variable.
  const ir::Expr* local(Instance& component, SourceRange range);
  /// Numbers a primitive of the model.
  int variable(Instance& component);
  const std::vector<Instance*>& variables() const { return variables_; }
  /// Lets the caller replace the bindings of the model's primitives.
  std::function<const ir::Expr*(Instance& component, const ir::Expr* binding)> overrideBinding;

 private:
  void findDims(Instance& component);
  ir::Type namedType(const Ancestry& kind);
  int openDimension(Instance& component, std::size_t which);
  const ir::Expr* writtenValue(const syntax::Expr& written, Scope* scope);
  ir::Shape localDims(Instance& component);
  const ir::Expr* primitiveValue(Instance& component, SourceRange range);
  const ir::Expr* recordValue(Instance& component, SourceRange range);

  struct ScopedText {
    const syntax::Expr* expr = nullptr;
    const Scope* scope = nullptr;

    bool operator==(const ScopedText&) const = default;
    std::size_t hash() const { return hashOfPair(expr, reinterpret_cast<std::uintptr_t>(scope)); }
  };

  std::vector<Instance*> variables_;
  /// Literals, which need no scope, and the values that an array or a record divides among its parts.
  HashMap<ScopedText, const ir::Expr*> sharedValues_;
  HashMap<const syntax::Class*, const ir::Enumeration*> enumerations_;
  HashMap<const Instance*, const ir::Record*> records_;
  HashMap<const ir::Record*, Instance*> recordClasses_;
};

}  // namespace orrery::instance
