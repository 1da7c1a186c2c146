// Short class definitions and `extends` (Modelica 3.6, sections 4.6 and 7.1).
#include "base/limits.h"
#include "instance/class_rules.h"
#include "instance/modification_rules.h"
#include "instance/tree.h"
#include "syntax/scoped.h"

namespace orrery::instance {

using syntax::Class;
using syntax::Element;
using syntax::Restriction;

namespace {

/// Base classes of one class, each counted as often as it is inherited.
constexpr int kMostBases = 1000;

int countBases(const Scope& scope) {
  int count = 0;
  for (const Scope* base : scope.bases) count += 1 + countBases(*base);
  return count;
}

void checkShortChain(Tree& tree, Instance& type) {
  Instance* link = &type;
  for (int length = 0; link->ancestry == nullptr && link->declaration->definition->form == Class::Form::Short;
       ++length) {
    if (length > 0 && link == &type) return;
    if (length > limits::kInstanceDepth) {
      fail("limit", type.range(), "short definitions form a chain past the limit of {}", limits::kInstanceDepth);
    }
    link = &tree.lookupClass(link->declaredIn, link->declaration->definition->base);
  }
}

}  // namespace

void Tree::append(Ancestry& own, const Ancestry& base) {
  own.last = base.last;
  own.primitive = base.primitive;
  own.dimensions = arena_.joined(own.dimensions, base.dimensions);
  own.modifierRanks =
      arena_.joined<std::size_t>(arena_.padded({}, own.modifiers.size(), own.dimensions.size()), base.modifierRanks);
  own.modifiers = arena_.joined(own.modifiers, base.modifiers);
  if (own.causality == syntax::Causality::None) own.causality = base.causality;
  if (own.restriction == Restriction::Class) own.restriction = base.restriction;
  own.connector = own.connector || base.connector;
  own.expandable = own.expandable || base.expandable;
}

const Ancestry& Tree::ancestry(Instance& instance) {
  if (instance.ancestry != nullptr) return *instance.ancestry;
  if (instance.isClass) return classAncestry(instance);
  const bool deduces = languageOf(instance.declaredIn).deducesTypes;
  instance.type = deduces ? &deducedClass(instance) : &declaredClass(instance);
  const Ancestry& kind = classAncestry(*instance.type);
  checkComponent(instance, kind, diagnostics_);
  instance.dimensions = arena_.joined(instance.dimensions, kind.dimensions);
  instance.isSized = false;  // Deducing its class may have asked for its sizes.
  if (instance.causality == syntax::Causality::None) instance.causality = kind.causality;
  return *(instance.ancestry = &kind);
}

Instance& Tree::declaredClass(const Instance& component) {
  Scope* scope = component.declaredIn;
  const syntax::Reference& name = component.declaration->type;
  Pattern* pattern = scope != nullptr ? scope->pattern : nullptr;
  if (pattern == nullptr) return lookupClass(scope, name);
  if (Instance* const* known = pattern->classes.find(component.declaration)) return **known;
  Instance& type = lookupClass(scope, name);
  const Found* first = pattern->meanings.find(name.parts.front().name);
  if (first != nullptr && first->enclosed) pattern->classes.set(component.declaration, &type);
  return type;
}

const Ancestry& Tree::classAncestry(Instance& type) {
  if (type.ancestry != nullptr) return *type.ancestry;
  if (type.ancestryProgress == Progress::Running) {
    fail("cyclic-class", type.range(), "class '{}' is defined in terms of itself", type.name.str());
  }
  const Running running(type.ancestryProgress);
  return *(type.ancestry = &arena_.add<Ancestry>(deriveAncestry(type)));
}

Ancestry Tree::deriveAncestry(Instance& type) {
  const Class& definition = *type.declaration->definition;
  if (definition.fault != nullptr && refusesFaultyClasses) throw Error(*definition.fault);
  checkClass(definition, diagnostics_);
  Ancestry own;
  own.last = &type;
  own.modifiers = type.modifiers;
  own.modifierRanks = arena_.padded<std::size_t>({}, own.modifiers.size(), 0);
  own.restriction = definition.restriction;
  own.causality = definition.causality;
  own.connector = definition.restriction == Restriction::Connector;
  own.expandable = definition.expandable;
  own.partial = definition.partial;
  if (definition.form == Class::Form::Enumeration) {
    own.primitive = ir::Scalar::Enumeration;
  } else if (definition.form == Class::Form::Short || definition.form == Class::Form::Derivative) {
    checkShortChain(*this, type);
    Instance& baseType = lookupClass(type.declaredIn, definition.base);
    const Ancestry& base = classAncestry(baseType);
    checkBase(definition, *baseType.declaration->definition, nullptr, diagnostics_);
    if (definition.causality != syntax::Causality::None && base.causality != syntax::Causality::None) {
      fail("bad-prefix", definition.base.range, "the base class is already an input or an output");
    }
    own.dimensions = type.dimensions;
    own.partial = own.partial || base.partial;
    own.derivative = definition.form == Class::Form::Derivative ? &type : base.derivative;
    append(own, base);
  } else if (Modifier modifier; Instance* base = primitiveBase(type, modifier)) {
    own.modifiers = arena_.appended(own.modifiers, modifier);
    append(own, *base->ancestry);
    if (own.primitive == ir::Scalar::Object && base->declaredIn == nullptr) own.last = &type;
  }
  return own;
}

/// The base of a long class that only extends a primitive type.
Instance* Tree::primitiveBase(Instance& type, Modifier& modifier) {
  const Class& definition = *type.declaration->definition;
  const Restriction kind = definition.restriction;
  if (kind != Restriction::Type && kind != Restriction::Connector && kind != Restriction::Class) return nullptr;
  for (const Element* element : definition.elements) {
    if (element->kind != Element::Kind::Extends) continue;
    Scope& scope = newScope(type, type, type.modifiers);
    type.body = &scope;
    Instance& base = lookupBase(scope, type, *element);
    if (!classAncestry(base).primitive) {
      type.body = nullptr;
      continue;
    }
    checkPrimitiveHeir(definition, *base.declaration->definition, *element, diagnostics_);
    modifier = {&element->modification, &scope, element->type.range};
    return &base;
  }
  return nullptr;
}

Scope& Tree::newScope(Instance& instance, Instance& type, Modifiers modifiers) {
  return arena_.add<Scope>(Scope{&instance, type.declaration->definition, type.declaredIn, modifiers});
}

Scope& Tree::body(Instance& instance) {
  if (instance.body != nullptr) return *instance.body;
  const Ancestry& kind = ancestry(instance);
  if (instance.body != nullptr) return *instance.body;
  if (instance.isClass && instance.declaration->definition->form == Class::Form::Short &&
      (instance.modifiers.empty() || kind.primitive)) {
    // Another name for the same class: sharing its instance shares its functions and constants.
    return *(instance.body = &body(lookupClass(instance.declaredIn, instance.declaration->definition->base)));
  }
  Scope& scope = newScope(instance, *kind.last, allModifiers(instance));
  instance.body = &scope;
  if (kind.primitive) return scope;
  try {
    inherit(scope, *kind.last);
    for (std::size_t m = 0; m < scope.modifiers.size(); ++m) {
      const bool fromClass = instance.isClass || scope.modifiers.size() - m <= kind.modifiers.size();
      checkModifiedNames(scope, scope.modifiers[m], !fromClass);
    }
  } catch (const Error&) {
    instance.body = nullptr;  // So that asking again fails again.
    throw;
  }
  return scope;
}

Instance& Tree::replacedClass(Instance& type) {
  if (type.replaced.empty()) {
    fail("bad-redeclaration", type.range(), "no inherited class '{}' is there to be extended", type.name.str());
  }
  Instance& replaced = newInstance(type.name, type.parent);
  applyLayers(replaced, type.replaced);
  return replaced;
}

Pattern& Tree::plainPattern(Instance& type) {
  if (type.pattern == nullptr) type.pattern = &arena_.add<Pattern>();
  return *type.pattern;
}

Pattern& Tree::extended(Pattern& pattern, const Pattern& base) {
  // A base that each instance has for itself must not make this list long. It is then shared with no other.
  constexpr std::size_t kMostExtensions = 16;
  const auto known = std::ranges::find(pattern.extensions, &base, &Pattern::Extension::base);
  if (known != pattern.extensions.end()) return *known->result;
  Pattern& result = arena_.add<Pattern>();
  if (pattern.extensions.size() < kMostExtensions)
    pattern.extensions = arena_.appended(pattern.extensions, Pattern::Extension{&base, &result});
  return result;
}

void Tree::inherit(Scope& scope, Instance& type) {
  const Class& definition = *scope.definition;
  if (definition.form == Class::Form::Extending) {
    Instance& base = replacedClass(type);
    checkRedeclarable(*type.declaration, *base.declaration, diagnostics_);
    addBase(scope, base, definition.modification, nullptr);
  }
  for (const Element* element : definition.elements) {
    if (element->kind != Element::Kind::Extends) continue;
    addBase(scope, lookupBase(scope, type, *element), element->modification, element);
  }
  Pattern* pattern = &plainPattern(type);
  for (const Scope* base : scope.bases) pattern = &extended(*pattern, *base->pattern);
  scope.pattern = pattern;
  if (scope.instance->context == Context::Model) ++pattern->copies;
}

void Tree::addBase(Scope& scope, Instance& base, const syntax::Modification& modification, const Element* clause) {
  const SourceRange range = clause != nullptr ? clause->type.range : scope.definition->nameRange;
  const Ancestry& kind = classAncestry(base);
  if (kind.primitive || !kind.dimensions.empty()) {
    fail("bad-base", range, "a class that extends the {} '{}' can hold nothing else",
         kind.primitive ? "simple type" : "array class", base.name.str());
  }
  if (kind.derivative != nullptr) unsupported(range, "a function that extends a partial derivative");
  checkBase(*scope.definition, *base.declaration->definition, clause, diagnostics_);
  int depth = 0;
  for (const Scope* heir = &scope; heir != nullptr; heir = heir->heir) {
    const bool same =
        heir->definition == kind.last->declaration->definition && heir->enclosing == kind.last->declaredIn;
    if (same) fail("cyclic-class", range, "class '{}' extends itself", base.name.str());
    if (++depth > limits::kInstanceDepth) {
      fail("cyclic-class", range, "class '{}' extends itself, or bases nest deeper than the limit of {}",
           base.name.str(), limits::kInstanceDepth);
    }
    if (heir->heir == nullptr && countBases(*heir) >= kMostBases) {
      fail("limit", range, "a class is past the limit of {} base classes", kMostBases);
    }
  }
  Modifiers modifiers = scope.modifiers;
  const std::size_t inherited = modifiers.size();
  if (!modification.arguments.empty()) modifiers = arena_.appended(modifiers, Modifier{&modification, &scope, range});
  Scope& added = newScope(*scope.instance, *kind.last, arena_.joined(modifiers, kind.modifiers));
  added.inheritedBy = clause;
  added.heir = &scope;
  added.isProtected = scope.isProtected || (clause != nullptr && clause->isProtected);
  scope.bases = arena_.appended(scope.bases, &added);
  inherit(added, *kind.last);
  for (std::size_t m = inherited; m < added.modifiers.size(); ++m) checkModifiedNames(added, added.modifiers[m], false);
  if (clause == nullptr) return;
  for (const syntax::Part& part : clause->brokenElements) {
    if (!declares(added, part.name)) {
      fail("unknown-name", part.range, "'{}' has no element '{}'", base.name.str(), part.name.str());
    }
  }
}

/// A base class is never found among inherited elements, or inheritance would depend on its own outcome.
Instance& Tree::lookupBase(Scope& scope, Instance& type, const Element& clause) {
  Pattern& pattern = plainPattern(type);
  if (Instance* const* known = pattern.classes.find(&clause)) return **known;
  const syntax::Reference& reference = clause.type;
  Found first;
  {
    const syntax::Scoped<Scopes> hidden(scope.bases, {});
    first = lookupFirst(&scope, reference);
  }
  Instance* current = first.instance;
  for (std::size_t i = 0;; ++i) {
    if (!current->isClass) {
      fail("not-a-class", reference.parts[i].range, "'{}' is not a class", current->name.str());
    }
    if (current->declaration->replaceable) {
      diagnostics_.warn("bad-base/lenient", reference.parts[i].range,
                        "'{}' is replaceable, so nothing can be inherited through it", current->name.str());
    }
    if (i + 1 == reference.parts.size()) break;
    current = &lookupNext(*current, reference.parts[i + 1]);
  }
  if (first.enclosed && isSettled(scope.enclosing)) pattern.classes.set(&clause, current);
  return *current;
}

}  // namespace orrery::instance
