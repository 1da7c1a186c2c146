// Name lookup (Modelica 3.6, chapter 5).
#include <fmt/core.h>

#include "instance/reference_rules.h"
#include "instance/tree.h"
#include "instance/unknown_names.h"
#include "syntax/scoped.h"

namespace orrery::instance {

using syntax::Element;

bool isSettled(const Scope* scope) {
  while (scope != nullptr && scope->pattern != nullptr) scope = scope->enclosing;
  return scope == nullptr;
}

Found Tree::lookupIn(Scope& scope, Name name) {
  if (Instance* own = declares(scope, name) ? member(*scope.instance, name) : nullptr) return {&target(*own), false};
  if (!index(scope).declared.contains(Name())) return {};
  const Element* named = nullptr;
  for (const Element* element : scope.definition->elements) {
    if (element->kind != Element::Kind::Import || element->name != name) continue;
    if (named != nullptr) {
      const std::string message = fmt::format("'{}' is imported twice", name.str());
      const std::vector<Note> notes = {{named->range, "first imported here"}};
      if (&imported(*named) != &imported(*element)) fail("ambiguous-import", element->range, message, notes);
      diagnostics_.warn("ambiguous-import/lenient", element->range, message, notes);
    }
    named = element;
  }
  if (named != nullptr) return {&imported(*named), true};
  Instance* found = nullptr;
  for (const Element* element : scope.definition->elements) {
    if (element->kind != Element::Kind::Import || !element->name.empty()) continue;
    Instance* candidate = member(imported(*element), name);
    if (candidate == nullptr || candidate->isProtected) continue;
    if (found != nullptr && found != candidate) {
      fail("ambiguous-import", element->range, "two imports both bring in '{}'", name.str());
    }
    found = candidate;
  }
  return {found, true};
}

Instance& Tree::imported(const Element& import) {
  const auto& parts = import.type.parts;
  Instance* current = topLevel(parts.front().name, import.range);
  if (current == nullptr) failUndeclared(*this, nullptr, parts.front());
  const auto requirePackage = [&] {
    const auto& kind = ancestry(*current);
    if (current->isClass && (kind.restriction == syntax::Restriction::Package || kind.primitive)) return;
    const std::string message =
        fmt::format("'{}' is not a package, so nothing can be imported from it", current->name.str());
    if (!current->isClass) fail("bad-import", import.range, message);
    diagnostics_.warn("bad-import/lenient", import.range, message);
  };
  for (std::size_t i = 1; i < parts.size(); ++i) {
    if (i + 1 == parts.size() && !import.name.empty()) requirePackage();
    current = &lookupNext(*current, parts[i]);
  }
  if (import.name.empty()) requirePackage();
  return *current;
}

Found Tree::lookup(Scope* scope, Name name, SourceRange from) {
  // A top-level name may mean different things in different files.
  if (scope == nullptr || scope->pattern == nullptr || from.file != scope->definition->range.file)
    return search(scope, name, from);
  if (const Found* known = scope->pattern->meanings.find(name)) {
    return known->enclosed ? *known : Found{&target(*member(*scope->instance, name)), false};
  }
  const Found found = search(scope, name, from);
  if (found.enclosed ? isSettled(scope) : declares(*scope, name))
    scope->pattern->meanings.set(name, found.enclosed ? found : Found());
  return found;
}

Found Tree::search(Scope* scope, Name name, SourceRange from) {
  Instance* const* predefined = predefined_.find(name);
  const bool isPredefined = predefined != nullptr;
  if (isPredefined && (*predefined)->ancestry->primitive <= ir::Scalar::String) return {*predefined, true};
  bool sealed = false;
  for (Scope* current = scope; current != nullptr && !sealed; current = current->enclosing) {
    const Found found = lookupIn(*current, name);
    if (found.instance != nullptr) return {found.instance, found.enclosed || current != scope};
    if (current->definition->notation == syntax::Notation::BondGraph && name == "Domain")
      return {findClass("Orrery.BondGraph.Domain"), true};
    sealed = current->definition->encapsulated;
  }
  if (Instance* top = sealed ? nullptr : topLevel(name, from)) return {top, true};
  if (isPredefined) return {*predefined, true};
  if (languageOf(scope).seesMembersOfHeirs) return {member(*scope->instance, name), false};
  return {libraryClass(languageOf(scope), name), true};
}

Found Tree::lookupFirst(Scope* scope, const syntax::Reference& reference) {
  const syntax::Part& part = reference.parts.front();
  if (reference.global) scope = nullptr;
  const Found found = lookup(scope, part.name, reference.range);
  if (found.instance == nullptr) failUndeclared(*this, scope, part);
  return found;
}

Instance& Tree::lookupNext(Instance& owner, const syntax::Part& part) {
  Instance* found = member(owner, part.name);
  if (found == nullptr) failNoMember(*this, owner, part);
  if (!Diagnostics::showsPedantic(part.range)) return target(*found);
  if (found->isProtected) {
    diagnostics_.warn("protected-access", part.range, "'{}' is protected, and cannot be reached from outside '{}'",
                      part.name.str(), owner.name.str());
  }
  if (owner.isClass && owner.ancestry != nullptr && !(found->isClass && found->declaration->definition->encapsulated)) {
    if (owner.ancestry->partial && !owner.declaration->replaceable) {
      diagnostics_.warn("partial-lookup", part.range, "'{}' is partial, so names cannot be looked up in it",
                        owner.path());
    }
    // A component is judged where its value is read.
    if (found->isClass && !holdsOnlyConstants(*this, owner)) {
      diagnostics_.warn("bad-lookup/lenient", part.range,
                        "'{}' is not a package, so only its encapsulated classes can be reached by name", owner.path());
    }
  }
  return target(*found);
}

Instance& Tree::lookupClass(Scope* scope, const syntax::Reference& reference) {
  // The elements' names mean the elements, so that a parameter may be called R or C as well.
  const std::string& first = reference.parts.front().name.str();
  if (scope != nullptr && scope->definition->notation == syntax::Notation::BondGraph && first.size() <= 2 &&
      reference.parts.size() == 1) {
    if (Instance* element = findClass("Orrery.BondGraph." + first)) return *element;
  }
  Instance* current = lookupFirst(scope, reference).instance;
  for (std::size_t i = 0;; ++i) {
    if (!current->isClass) {
      fail("not-a-class", reference.parts[i].range,
           fmt::format("'{}' is a component, where a class is needed", current->name.str()),
           {{current->range(), "declared here"}});
    }
    if (i + 1 == reference.parts.size()) return *current;
    current = &lookupNext(*current, reference.parts[i + 1]);
  }
}

Instance& Tree::target(Instance& instance) {
  if (!instance.outer) return instance;
  Instance* inner = nullptr;
  {
    const syntax::Scoped<Trace*> paused(trace, nullptr);
    inner = &innerOf(instance);
  }
  if (trace != nullptr) trace->reachInner(instance, *inner);
  return *inner;
}

Instance& Tree::innerOf(Instance& outer) {
  for (Instance* around = outer.parent->parent; around != nullptr; around = around->parent) {
    Instance* candidate = member(*around, outer.name);
    if (candidate != nullptr && candidate->inner) return *candidate;
  }
  return missingInner(outer);
}

/// The model gets a default `inner` of the outer's class, as the language prescribes.
Instance& Tree::missingInner(Instance& outer) {
  Instance* root = outer.parent;
  while (root->parent != nullptr) root = root->parent;
  if (outer.isClass || root->context != Context::Model || (root == outer.parent && outer.inner)) return outer;
  const Ancestry& kind = ancestry(outer);
  const std::string message = fmt::format("no 'inner {} {}' is declared", fullName(*outer.type), outer.name.str());
  const Instance* existing = member(*root, outer.name);
  if (existing != nullptr && !existing->isClass && !existing->inner && !existing->outer &&
      isUserText(existing->range())) {
    const SourceRange whole = existing->declaration->range;
    throw Error({"missing-inner",
                 existing->range(),
                 fmt::format("'{}' must be declared 'inner', so that the other components find it", outer.name.str()),
                 {},
                 {{{whole.file, whole.begin, whole.begin}, "inner "}}});
  }
  if (kind.partial || (existing != nullptr && (!existing->outer || existing->inner))) {
    fail("missing-inner", outer.range(), message);
  }
  const Instance* user = &outer;
  while (user->parent != nullptr && !isUserText(user->range())) user = user->parent;
  Diagnostic warning{"missing-inner/defaulted", user->range(), message + ", so one with default values is used"};
  if (user->parent == root && user != &outer && isUserText(user->range()) &&
      !languageOf(user->declaredIn).juliaSyntax) {
    warning.fixes = {
        lineBefore(user->declaration->range, fmt::format("inner {} {};", fullName(*outer.type), outer.name.str()))};
  }
  diagnostics_.add(std::move(warning));
  Instance& created = addMember(*root, outer.name, outer);
  created.inner = true;
  created.dimensions = outer.dimensions;
  created.variability = outer.variability;
  return created;
}

}  // namespace orrery::instance
