// Merging of modifiers and redeclarations (Modelica 3.6, sections 7.2 and 7.3).
#include <fmt/core.h>

#include <algorithm>

#include "instance/dialects.h"
#include "instance/modification_rules.h"
#include "instance/tree.h"
#include "instance/unknown_names.h"
#include "syntax/julia/marks.h"

namespace orrery::instance {

using syntax::Element;

namespace {

bool isEmpty(const syntax::Modification& modification) {
  return modification.arguments.empty() && modification.binding == nullptr && !modification.breaksBinding;
}

const syntax::Modification& modificationOf(const Element& element) {
  return element.kind == Element::Kind::Class ? element.definition->modification : element.modification;
}

bool replacesInherited(const Element& element) {
  return element.redeclare ||
         (element.kind == Element::Kind::Class && element.definition->form == syntax::Class::Form::Extending);
}

bool breaks(const Scope& base, Name name) {
  if (base.inheritedBy == nullptr) return false;
  const auto& broken = base.inheritedBy->brokenElements;
  return std::any_of(broken.begin(), broken.end(), [&](const syntax::Part& part) { return part.name == name; });
}

}  // namespace

Modifier Tree::nested(const Modifier& outer, const syntax::Argument& argument) {
  Modifier inner{&argument.modification, outer.scope, argument.range};
  if (!argument.each) inner.selectors = outer.selectors;
  // Selectors are added at the end, so if any has no name yet, the last has none.
  if (!inner.selectors.empty() && !inner.selectors.back().modified) {
    const std::span<Selector> selectors = arena_.copy(inner.selectors);
    for (Selector& selector : selectors) {
      if (!selector.modified) selector.modified = argument.range;
    }
    inner.selectors = selectors;
  }
  inner.final = argument.final;
  inner.fromConstraint = outer.fromConstraint;
  return inner;
}

/// Adds what `modifier` says about the element `name`. A record's binding gives a value to each of its components.
void Tree::addLayers(const Modifier& modifier, Name name, bool isComponent, std::vector<Layer>& layers) {
  if (isComponent && modifier.binds() && (modifier.value != nullptr || !modifier.modification->breaksBinding)) {
    Modifier part = modifier;
    part.bindingOnly = true;
    part.final = false;
    part.selectors = arena_.appended(part.selectors, Selector{0, 0, name});
    layers.push_back({nullptr, part});
  }
  if (modifier.bindingOnly) return;
  const syntax::Argument* valued = nullptr;
  for (const syntax::Argument& argument : modifier.modification->arguments) {
    if (argument.name != name) continue;
    if (argument.modification.binding != nullptr || argument.redeclaration != nullptr) {
      if (valued != nullptr) {
        fail("duplicate-modifier", argument.range, fmt::format("'{}' is modified twice", name.str()),
             {{valued->range, "first modified here"}});
      }
      valued = &argument;
    }
    layers.push_back({argument.redeclaration, nested(modifier, argument)});
  }
}

/// A redeclaration keeps the prefixes, sizes and condition that it does not state itself.
void Tree::inheritPrefixes(Instance& instance, const Element& element, Scope* scope) {
  instance.variability = std::min(instance.variability, element.variability);
  if (instance.causality == syntax::Causality::None) instance.causality = element.causality;
  if (instance.transport == syntax::Transport::Potential) instance.transport = element.transport;
  if (!instance.inner && !instance.outer) {
    instance.inner = element.inner;
    instance.outer = element.outer;
  }
  if (instance.condition.expr == nullptr) instance.condition = {element.condition, scope};
  if (instance.dimensions.empty()) {
    const auto& sizes = element.kind == Element::Kind::Class ? element.definition->dimensions : element.dimensions;
    for (const syntax::Expr* size : sizes)
      instance.dimensions = arena_.appended(instance.dimensions, ScopedExpr{size, scope});
  }
}

Modifiers Tree::modifiersOf(Modifiers modifiers, Name name) {
  std::vector<Layer> layers;
  for (const Modifier& modifier : modifiers) addLayers(modifier, name, false, layers);
  checkFinal(name, layers, true, diagnostics_);
  Modifiers found;
  for (const Layer& layer : layers) {
    if (layer.declaration != nullptr) {
      fail("bad-redeclaration", layer.modifier.range, "'{}' cannot be redeclared", name.str());
    }
    found = arena_.appended(found, layer.modifier);
  }
  return found;
}

const Modifier* bindingOf(Modifiers modifiers) {
  for (const Modifier& modifier : modifiers) {
    if (modifier.binds())
      return modifier.value == nullptr && modifier.modification->breaksBinding ? nullptr : &modifier;
  }
  return nullptr;
}

std::optional<Modifier> Tree::attribute(Instance& component, Name name) {
  const Modifiers inherited = ancestry(component).modifiers;
  std::optional<Modifier> strongest;
  bool isModified = false;
  // `modifiersOf` knows the rules. It is needed only where one of them might be broken.
  bool mayBreakRule = component.isClass || component.array != nullptr;
  for (const Modifiers modifiers : {component.modifiers, inherited}) {
    for (const Modifier& modifier : modifiers) {
      if (modifier.bindingOnly) continue;
      int count = 0;
      for (const syntax::Argument& argument : modifier.modification->arguments) {
        if (argument.name != name) continue;
        const syntax::Modification& given = argument.modification;
        mayBreakRule = mayBreakRule || ++count > 1 || argument.redeclaration != nullptr || given.breaksBinding ||
                       (argument.final && isModified);
        isModified = true;
        if (!strongest && given.binding != nullptr) strongest = nested(modifier, argument);
      }
    }
  }
  if (!mayBreakRule) return strongest;
  const Modifier* given = bindingOf(modifiersOf(allModifiers(component), name));
  return given != nullptr ? std::optional(*given) : std::nullopt;
}

bool Tree::declares(Scope& scope, Name name) {
  if (declared(scope, name) != nullptr) return true;
  return std::any_of(scope.bases.begin(), scope.bases.end(),
                     [&](Scope* base) { return !breaks(*base, name) && declares(*base, name); });
}

void Tree::gatherDeclarations(Scope& scope, Name name, std::vector<Declared>& found) {
  if (const Element* element = declared(scope, name)) found.push_back({element, &scope});
  for (Scope* base : scope.bases) {
    if (!breaks(*base, name)) gatherDeclarations(*base, name, found);
  }
}

/// True if the element is protected. There are no layers if there is no such element.
bool Tree::gatherLayers(Instance& owner, Name name, std::vector<Layer>& found) {
  std::vector<Declared>& declarations = declarations_;
  declarations.clear();
  gatherDeclarations(*owner.body, name, declarations);
  if (declarations.empty()) return false;
  // A base that is inherited twice may be redeclared on the second path only.
  if (declarations.size() > 1)
    std::stable_partition(declarations.begin(), declarations.end(),
                          [](const Declared& declaration) { return replacesInherited(*declaration.element); });
  for (const auto& [argument, value] : owner.arguments) {
    if (argument != name) continue;
    Modifier given{nullptr, nullptr, value->range};
    given.bindingOnly = true;
    given.value = value;
    found.push_back({nullptr, given});
  }
  // A base's modifiers begin with those of its heir, so each is taken only once.
  std::size_t taken = 0;
  const Element* original = nullptr;
  const Element* newest = declarations.front().element;
  bool isProtected = false;
  for (const auto& [element, scope] : declarations) {
    if (original != nullptr) checkSameDeclaration(*original, *element, diagnostics_);
    const bool isComponent = element->kind == Element::Kind::Component;
    if (original != nullptr) {
      // The same element by another path: only what that path's `extends` clauses say is new.
      const Layer last = found.back();
      found.pop_back();
      for (std::size_t i = owner.body->modifiers.size(); i < scope->modifiers.size(); ++i) {
        addLayers(scope->modifiers[i], name, isComponent, found);
      }
      found.push_back(last);
      continue;
    }
    for (; taken < scope->modifiers.size(); ++taken) addLayers(scope->modifiers[taken], name, isComponent, found);
    found.push_back({element, {&modificationOf(*element), scope, element->nameRange}});
    const bool hidden = element->isProtected || scope->isProtected;
    if (element->isProtected != newest->isProtected) {
      diagnostics_.warn("bad-redeclaration/strict", newest->nameRange, "'{}' must stay {} when it is redeclared",
                        name.str(), hidden ? "protected" : "public");
    }
    isProtected = hidden;
    if (!replacesInherited(*element)) original = element;
  }
  if (original == nullptr) {
    fail("bad-redeclaration", declarations.back().element->nameRange,
         "no inherited element '{}' is there to be replaced", name.str());
  }
  return isProtected;
}

void Tree::applyLayers(Instance& instance, std::span<const Layer> layers) {
  if (layers.size() > 1) checkFinal(instance.name, layers, false, diagnostics_);
  const Element* newer = nullptr;
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    const Element* element = layer->declaration;
    instance.final = instance.final || layer->modifier.final || (element != nullptr && element->final);
    if (element == nullptr) {
      instance.modifiers = arena_.appended(instance.modifiers, layer->modifier);
      continue;
    }
    if (syntax::julia::isChoice(*element)) {
      element = dialects != nullptr ? dialects->chosen(*element, layer->modifier.scope)
                                    : element->modification.arguments.front().redeclaration;
    }
    if (newer != nullptr) checkRedeclarable(*newer, *element, diagnostics_);
    newer = element;
    inheritPrefixes(instance, *element, layer->modifier.scope);
    const bool inForce = instance.declaration == nullptr;
    if (inForce) {
      instance.declaration = element;
      instance.declaredIn = layer->modifier.scope;
      instance.isClass = element->kind == Element::Kind::Class;
      if (layer + 1 != layers.end()) instance.replaced = arena_.copy<Layer>({layer + 1, layers.end()});
      // The inner layers make up the base class instead.
      if (instance.isClass && element->definition->form == syntax::Class::Form::Extending) break;
    }
    const auto add = [&](const syntax::Modification& modification, bool fromConstraint) {
      if (isEmpty(modification)) return;
      Modifier modifier{&modification, layer->modifier.scope, element->nameRange};
      if (!instance.isClass) modifier.selectors = layer->modifier.selectors;
      modifier.fromConstraint = fromConstraint;
      instance.modifiers = arena_.appended(instance.modifiers, modifier);
    };
    // Without `constrainedby`, the original declaration is its own constraint.
    const bool constrains = !element->constraint && layer + 1 == layers.end();
    if (inForce || constrains) add(modificationOf(*element), !inForce);
    if (languageOf(layer->modifier.scope).modifiersReplace) {
      instance.replaced = {};
      break;
    }
    if (element->constraint) add(element->constraint->modification, true);
  }
  if (instance.isClass) {
    instance.context = Context::Package;
    return;
  }
  const Instance& owner = *instance.parent;
  if (owner.isClass) return;
  instance.variability = std::min(instance.variability, owner.variability);
  instance.final = instance.final || owner.final;
  if (instance.causality == syntax::Causality::None) instance.causality = owner.causality;
  if (instance.transport == syntax::Transport::Potential) instance.transport = owner.transport;
}

void Tree::checkModifiedNames(Scope& scope, const Modifier& modifier, bool fromOutside) {
  if (modifier.bindingOnly || modifier.fromConstraint) return;
  for (const syntax::Argument& argument : modifier.modification->arguments) {
    const bool isDeclared = declares(scope, argument.name);
    if (!isDeclared && languageOf(modifier.scope).ignoresUnknownModifiers) {
      // Published models rely on Modia's silence about this.
      diagnostics_.warn("ignored", argument.range, "'{}' has no '{}', so this is ignored", scope.definition->name.str(),
                        argument.name.str());
      continue;
    }
    if (!isDeclared) {
      failUnknownIn(isAbridged(scope), {argument.name, argument.range},
                    fmt::format("'{}' has no element '{}'", fullName(scope), argument.name.str()), memberNames(scope));
    }
    if (!fromOutside || !Diagnostics::showsPedantic(argument.range)) continue;
    declarations_.clear();
    gatherDeclarations(scope, argument.name, declarations_);
    if (declarations_.front().element->isProtected || declarations_.front().scope->isProtected) {
      diagnostics_.warn("protected-access", argument.range, "'{}' is protected and cannot be modified from outside",
                        argument.name.str());
    }
  }
}

}  // namespace orrery::instance
