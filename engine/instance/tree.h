#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/arena.h"
#include "base/diagnostic.h"
#include "instance/pattern.h"
#include "instance/trace.h"
#include "syntax/sources.h"

namespace orrery::instance {

class Dialects;

/// Builds the instance tree lazily, and looks names up in it. It evaluates nothing, so it knows no sizes.
class Tree {
 public:
  Tree(syntax::Sources& sources, Diagnostics& diagnostics);

  syntax::Sources& sources() { return sources_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  Arena& arena() { return arena_; }

  /// The class with this full name, or null.
  Instance* findClass(const std::string& fullName);
  /// A fresh component of class `type` that has no parent.
  Instance& instantiate(Instance& type, Context context);
  /// The element of `array` at these subscripts; with none, an element that stands for all.
  Instance& newElement(Instance& array, std::span<const int> subscripts);
  /// Gives `parent` a component that its class does not declare, of the same class as `like`.
  Instance& addMember(Instance& parent, Name name, Instance& like);

  /// Of a class, or of a component's class.
  const Ancestry& ancestry(Instance& instance);
  /// The instance's class with its bases. An array's stands for any element; that of a primitive is empty.
  Scope& body(Instance& instance);
  /// An element of the instance, declared or inherited; null if there is none.
  Instance* member(Instance& instance, Name name);
  /// The same, but null too if nobody has asked for it yet.
  static Instance* existingMember(const Instance& instance, Name name);
  /// In the order of declaration, inherited ones where their `extends` stands.
  Instances components(Instance& instance);
  /// The instance's scopes, bases before their heirs, and a class inherited twice only once.
  Scopes scopes(Instance& instance);
  /// The names of all elements visible in a scope without leaving its class.
  std::vector<Name> memberNames(const Scope& scope);
  /// The modifiers of a component together with those of its class.
  Modifiers allModifiers(Instance& component);
  /// The arguments named `name` in each of the modifiers, as modifiers in their own right.
  Modifiers modifiersOf(Modifiers modifiers, Name name);
  /// The strongest modifier that gives a value to this attribute of a primitive component, if any does.
  std::optional<Modifier> attribute(Instance& component, Name name);
  /// The class that a redeclared or extending class replaces.
  Instance& replacedClass(Instance& type);
  /// The matching `inner` for an `outer`, and otherwise the instance itself.
  Instance& target(Instance& instance);

  /// Looks a simple name up through enclosing scopes, imports and the top level.
  Found lookup(Scope* scope, Name name, SourceRange from);
  /// Looks up the first part of a reference, and fails with a suggestion if there is no such name.
  Found lookupFirst(Scope* scope, const syntax::Reference& reference);
  /// Takes one step of a dotted name, and fails if that is not possible or not allowed.
  Instance& lookupNext(Instance& owner, const syntax::Part& part);
  Instance& lookupClass(Scope* scope, const syntax::Reference& reference);

  /// Through the classes that enclose its text: "Modelica.Blocks.Math.Gain".
  static std::string fullName(const Scope& scope);
  static std::string fullName(const Instance& type);

  /// Set while a `Typer` works on the tree. Without it, what Modia leaves to be deduced is a Real scalar.
  Dialects* dialects = nullptr;
  /// Fails on the use of a class that has a syntax error. The editor leaves this off, to know what is half written.
  bool refusesFaultyClasses = false;
  /// While it is set, it is told of each instance that is reached.
  Trace* trace = nullptr;
  /// What is being typed depends on something that a trace cannot hold.
  void spoilTrace() const {
    if (trace != nullptr) trace->spoil();
  }

 private:
  void definePredefined();
  bool isReserved(Name name) const;
  Instance& newInstance(Name name, Instance* parent);
  Instance* topLevel(Name name, SourceRange from);
  ClassIndex& index(Scope& scope);
  const syntax::Element* declared(Scope& scope, Name name);
  Instance* newMember(Instance& owner, Name name);
  void setMember(Instance& owner, Instance& member);
  bool declares(Scope& scope, Name name);

  /// A declaration, with the scope that it stands in.
  struct Declared {
    const syntax::Element* element = nullptr;
    Scope* scope = nullptr;
  };
  void gatherDeclarations(Scope& scope, Name name, std::vector<Declared>& found);
  Modifier nested(const Modifier& outer, const syntax::Argument& argument);
  void addLayers(const Modifier& modifier, Name name, bool isComponent, std::vector<Layer>& layers);
  bool gatherLayers(Instance& owner, Name name, std::vector<Layer>& found);
  void applyLayers(Instance& instance, std::span<const Layer> layers);
  void inheritPrefixes(Instance& instance, const syntax::Element& element, Scope* scope);

  const Ancestry& classAncestry(Instance& type);
  Ancestry deriveAncestry(Instance& type);
  void append(Ancestry& own, const Ancestry& base);
  Instance* primitiveBase(Instance& type, Modifier& modifier);
  Instance& declaredClass(const Instance& component);
  Instance& lookupBase(Scope& scope, Instance& type, const syntax::Element& clause);
  Pattern& plainPattern(Instance& type);
  Pattern& extended(Pattern& pattern, const Pattern& base);
  Scope& newScope(Instance& instance, Instance& type, Modifiers modifiers);
  void inherit(Scope& scope, Instance& type);
  void addBase(Scope& scope, Instance& base, const syntax::Modification& modification, const syntax::Element* clause);
  void checkModifiedNames(Scope& scope, const Modifier& modifier, bool fromOutside);

  Found search(Scope* scope, Name name, SourceRange from);
  Found lookupIn(Scope& scope, Name name);
  Instance& imported(const syntax::Element& import);
  Instance& innerOf(Instance& outer);
  Instance& missingInner(Instance& outer);

  // tree_dialects.cpp
  Instance& deducedClass(Instance& variable);
  void setStartValues(Instance& variable);
  Instance* libraryClass(const Language& language, Name name);

  syntax::Sources& sources_;
  Diagnostics& diagnostics_;
  Arena arena_;
  int instanceCount_ = 0;
  HashMap<Name, Instance*> predefined_;
  HashMap<const syntax::Element*, Instance*> topLevel_;
  HashMap<const syntax::Class*, ClassIndex*> indexOf_;
  // Room that each new member uses again.
  std::vector<Declared> declarations_;
  std::vector<Layer> spareLayers_;
};

/// Whether no scope around this one is still gaining bases, so that what is looked up in them will not change.
bool isSettled(const Scope* scope);
/// The strongest modifier that gives a value; null if none does or `break` removes it.
const Modifier* bindingOf(Modifiers modifiers);

}  // namespace orrery::instance
