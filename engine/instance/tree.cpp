#include "instance/tree.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "instance/dialects.h"
#include "syntax/lexer.h"

namespace orrery::instance {

using syntax::Element;

namespace {

void collectScopes(Scope& scope, std::vector<Scope*>& found) {
  for (Scope* base : scope.bases) collectScopes(*base, found);
  const bool repeated = std::any_of(found.begin(), found.end(),
                                    [&](const Scope* other) { return other->definition == scope.definition; });
  if (!repeated) found.push_back(&scope);
}

void collectComponentNames(const Scope& scope, std::vector<Name>& names) {
  for (const Scope* base : scope.bases) {
    if (base->inheritedBy == nullptr) collectComponentNames(*base, names);
  }
  for (const Element* element : scope.definition->elements) {
    if (element->kind == Element::Kind::Component && !element->redeclare) names.push_back(element->name);
    if (element->kind != Element::Kind::Extends) continue;
    for (const Scope* base : scope.bases) {
      if (base->inheritedBy == element) collectComponentNames(*base, names);
    }
  }
}

}  // namespace

std::string Instance::path() const {
  if (parent == nullptr) return isClass || context != Context::Model ? name.str() : std::string();
  std::string text = parent->path();
  if (!text.empty()) text += '.';
  text += name.str();
  if (subscripts.size() == 1 && languageOf(declaredIn).numbersElements) {
    return fmt::format("{}_{}", text, subscripts[0]);
  }
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    text += i == 0 ? '[' : ',';
    text += std::to_string(subscripts[i]);
  }
  if (!subscripts.empty()) text += ']';
  return text;
}

Tree::Tree(syntax::Sources& sources, Diagnostics& diagnostics) : sources_(sources), diagnostics_(diagnostics) {
  definePredefined();
}

void Tree::definePredefined() {
  const auto define = [&](std::string_view spelling, ir::Scalar scalar,
                          const std::vector<std::string_view>& literals = {}) {
    syntax::Class& definition = predefinedClasses_.emplace_back();
    definition.name = Name(spelling);
    definition.restriction = scalar == ir::Scalar::Object ? syntax::Restriction::Class : syntax::Restriction::Type;
    for (const std::string_view literal : literals) definition.literals.push_back({Name(literal), {}, {}});
    Element& element = predefinedElements_.emplace_back();
    element.kind = Element::Kind::Class;
    element.name = definition.name;
    element.definition = &definition;
    Instance& type = newInstance(definition.name, nullptr);
    type.isClass = true;
    type.declaration = &element;
    Ancestry& ancestry = ancestries_.emplace_back();
    ancestry.last = &type;
    ancestry.primitive = scalar;
    ancestry.restriction = definition.restriction;
    type.ancestry = &ancestry;
    predefined_[type.name] = &type;
  };
  define("Real", ir::Scalar::Real);
  define("Integer", ir::Scalar::Integer);
  define("Boolean", ir::Scalar::Boolean);
  define("String", ir::Scalar::String);
  define("Clock", ir::Scalar::Clock);
  define("ExternalObject", ir::Scalar::Object);
  define("StateSelect", ir::Scalar::Enumeration, {"never", "avoid", "default", "prefer", "always"});
  define("AssertionLevel", ir::Scalar::Enumeration, {"warning", "error"});
}

Instance& Tree::newInstance(Name name, Instance* parent) {
  Instance& instance = instances_.add();
  instance.name = name;
  instance.parent = parent;
  if (parent != nullptr) {
    instance.context = parent->context;
    instance.depth = parent->depth + 1;
  }
  return instance;
}

Instance* Tree::topLevel(Name name, SourceRange from) {
  const Element* element = sources_.topLevel(name, from);
  if (element == nullptr) return nullptr;
  Instance*& instance = topLevel_[element];
  if (instance == nullptr) {
    instance = &newInstance(name, nullptr);
    applyLayers(*instance, {{element, {}}});
  }
  return instance;
}

Instance* Tree::findClass(const std::string& fullName) {
  Instance* current = nullptr;
  std::size_t begin = 0;
  bool quoted = false;
  for (std::size_t i = 0; i <= fullName.size(); ++i) {
    if (quoted && fullName[i] == '\\' && i + 1 < fullName.size()) {
      ++i;
    } else if (fullName[i] == '\'') {
      quoted = !quoted;
    }
    if (i < fullName.size() && (quoted || fullName[i] != '.')) continue;
    const Name name(syntax::plainQuoted(std::string_view(fullName).substr(begin, i - begin)));
    current = begin == 0 ? topLevel(name, {}) : member(*current, name);
    if (current == nullptr || !current->isClass) return nullptr;
    begin = i + 1;
  }
  return current;
}

Instance& Tree::instantiate(Instance& type, Context context) {
  Instance& instance = newInstance(type.name, nullptr);
  instance.context = context;
  instance.type = &type;
  instance.declaration = type.declaration;
  instance.ancestry = &ancestry(type);
  return instance;
}

Instance& Tree::newElement(Instance& array, std::vector<int> subscripts) {
  const Ancestry& kind = ancestry(array);
  Instance& element = newInstance(array.name, array.parent);
  element.array = &array;
  element.subscripts = std::move(subscripts);
  element.declaration = array.declaration;
  element.declaredIn = array.declaredIn;
  element.variability = array.variability;
  element.causality = array.causality;
  element.transport = array.transport;
  element.final = array.final;
  element.isProtected = array.isProtected;
  element.type = array.type;
  element.ancestry = &kind;
  element.modifiers = allModifiers(array);
  const std::size_t rank = element.subscripts.size();
  for (std::size_t m = 0; m < element.modifiers.size() && rank > 0; ++m) {
    const bool own = m < array.modifiers.size();
    const std::size_t count = own ? rank : kind.modifierRanks[m - array.modifiers.size()];
    for (std::size_t d = rank - count; d < rank; ++d) {
      element.modifiers[m].selectors.push_back({element.subscripts[d], array.dims[d]});
    }
  }
  return element;
}

Instance& Tree::addMember(Instance& parent, Name name, Instance& like) {
  Instance& instance = newInstance(name, &parent);
  instance.ancestry = &ancestry(like);
  instance.type = like.type;
  instance.declaration = like.declaration;
  instance.declaredIn = like.declaredIn;
  parent.members.set(name, &instance);
  parent.added.push_back(&instance);
  return instance;
}

Modifiers Tree::allModifiers(Instance& component) {
  const Ancestry& kind = ancestry(component);
  if (component.isClass) return kind.modifiers;
  Modifiers all = component.modifiers;
  if (component.array == nullptr) all.insert(all.end(), kind.modifiers.begin(), kind.modifiers.end());
  return all;
}

bool Tree::isReserved(Name name) const {
  const auto predefined = predefined_.find(name);
  return predefined != predefined_.end() && predefined->second->ancestry->primitive <= ir::Scalar::String;
}

Tree::Index& Tree::index(const syntax::Class& definition) {
  if (Index* const* known = indexOf_.find(&definition)) return **known;
  Index names;
  for (const Element* element : definition.elements) {
    // The empty name tells that there are imports, so that lookup need not go through the elements of most classes.
    if (element->kind == Element::Kind::Import) names.set(Name(), element);
    if (element->kind != Element::Kind::Component && element->kind != Element::Kind::Class) continue;
    if (const Element* const* earlier = names.find(element->name)) {
      fail("duplicate-name", element->nameRange, fmt::format("'{}' is declared twice", element->name.str()),
           {{(*earlier)->nameRange, "first declared here"}});
    }
    names.set(element->name, element);
    if (isReserved(element->name)) {
      fail("reserved-name", element->nameRange, fmt::format("'{}' is a reserved name", element->name.str()));
    }
  }
  indexOf_.set(&definition, &indices_.emplace_back(std::move(names)));
  return indices_.back();
}

const Element* Tree::declared(const syntax::Class& definition, Name name) {
  if (name.empty()) return nullptr;
  Index& names = index(definition);
  if (const Element* const* known = names.find(name)) return *known;
  const Element* stored = sources_.member(definition, name);
  if (stored != nullptr && isReserved(name))
    diagnostics_.warn("reserved-name/strict", stored->nameRange, fmt::format("'{}' is a reserved name", name.str()));
  names.set(name, stored);
  return stored;
}

Instance* Tree::member(Instance& instance, Name name) {
  Instance& owner = *body(instance).instance;
  if (Instance* const* known = owner.members.find(name)) return *known;
  bool isProtected = false;
  const std::vector<Layer> found = layers(owner, name, isProtected);
  if (found.empty()) {
    const bool numbers = dialects != nullptr && !owner.isClass && languageOf(owner.body).numbersElements;
    return numbers ? dialects->numberedElement(owner, name) : nullptr;
  }
  Instance& created = newInstance(name, &owner);
  created.isProtected = isProtected;
  applyLayers(created, found);
  setStartValues(created);
  if (created.depth > limits::kInstanceDepth) {
    fail("endless-nesting", created.declaration->range,
         fmt::format("class '{}' contains itself, or components nest deeper than the limit of {}",
                     created.declaredIn->definition->name.str(), limits::kInstanceDepth));
  }
  if (instances_.size() > limits::kComponents) {
    fail("limit", created.range(), fmt::format("the model is past the limit of {} components", limits::kComponents));
  }
  owner.members.set(name, &created);
  return &created;
}

std::vector<Instance*> Tree::components(Instance& instance) {
  std::vector<Name> names;
  collectComponentNames(body(instance), names);
  std::vector<Instance*> found;
  found.reserve(names.size());
  HashMap<Name, bool> seen;
  for (const Name name : names) {
    if (seen.contains(name)) continue;
    seen.set(name, true);
    if (Instance* component = member(instance, name)) found.push_back(component);
  }
  found.insert(found.end(), instance.added.begin(), instance.added.end());
  return found;
}

std::vector<Scope*> Tree::scopes(Instance& instance) {
  std::vector<Scope*> found;
  collectScopes(body(instance), found);
  return found;
}

std::vector<Name> Tree::memberNames(const Scope& scope) {
  std::vector<Name> names = sources_.memberNames(*scope.definition);
  for (const Element* element : scope.definition->elements) {
    if (element->kind == Element::Kind::Component || element->kind == Element::Kind::Class) {
      names.push_back(element->name);
    }
  }
  for (const Scope* base : scope.bases) {
    const std::vector<Name> inherited = memberNames(*base);
    names.insert(names.end(), inherited.begin(), inherited.end());
  }
  return names;
}

std::string Tree::fullName(const Scope& scope) {
  const std::string& own = scope.definition->name.str();
  return scope.enclosing != nullptr ? fullName(*scope.enclosing) + '.' + own : own;
}

std::string Tree::fullName(const Instance& type) {
  return type.declaredIn != nullptr ? fullName(*type.declaredIn) + '.' + type.name.str() : type.name.str();
}

}  // namespace orrery::instance
