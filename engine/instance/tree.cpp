#include "instance/tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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

void collectComponentNames(const Scope& scope, std::vector<Name>& names, HashMap<Name, bool>& seen) {
  for (const Scope* base : scope.bases) {
    if (base->inheritedBy == nullptr) collectComponentNames(*base, names, seen);
  }
  for (const Element* element : scope.definition->elements) {
    if (element->kind == Element::Kind::Component && !element->redeclare && !std::exchange(seen[element->name], true))
      names.push_back(element->name);
    if (element->kind != Element::Kind::Extends) continue;
    for (const Scope* base : scope.bases) {
      if (base->inheritedBy == element) collectComponentNames(*base, names, seen);
    }
  }
}

}  // namespace

std::string Instance::path() const {
  if (parent == nullptr) return isClass || context != Context::Model ? name.str() : std::string();
  std::string text = parent->path();
  extendPath(text);
  return text;
}

void Instance::extendPath(std::string& path) const {
  if (!path.empty()) path += '.';
  path += name.str();
  const bool numbered = subscripts.size() == 1 && languageOf(declaredIn).numbersElements;
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    path += numbered ? '_' : i == 0 ? '[' : ',';
    path += std::to_string(subscripts[i]);
  }
  if (!subscripts.empty() && !numbered) path += ']';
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
  setMember(parent, instance);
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
  Instance* const* predefined = predefined_.find(name);
  return predefined != nullptr && (*predefined)->ancestry->primitive <= ir::Scalar::String;
}

ClassIndex& Tree::index(Scope& scope) {
  if (scope.index != nullptr) return *scope.index;
  const syntax::Class& definition = *scope.definition;
  if (ClassIndex* const* known = indexOf_.find(&definition)) return *(scope.index = *known);
  HashMap<Name, const Element*> names;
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
  scope.index = &indices_.emplace_back(ClassIndex{std::move(names), {}});
  indexOf_.set(&definition, scope.index);
  return *scope.index;
}

const Element* Tree::declared(Scope& scope, Name name) {
  if (name.empty()) return nullptr;
  auto& names = index(scope).declared;
  if (const Element* const* known = names.find(name)) return *known;
  const Element* stored = sources_.member(*scope.definition, name);
  if (stored != nullptr && isReserved(name))
    diagnostics_.warn("reserved-name/strict", stored->nameRange, fmt::format("'{}' is a reserved name", name.str()));
  names.set(name, stored);
  return stored;
}

Instance* Tree::existingMember(const Instance& instance, Name name) {
  const Instance& owner = instance.body != nullptr ? *instance.body->instance : instance;
  const int* place = owner.index != nullptr ? owner.index->places.find(name) : nullptr;
  return place != nullptr && *place <= std::ssize(owner.members) ? owner.members[*place - 1] : nullptr;
}

void Tree::setMember(Instance& owner, Instance& member) {
  if (owner.index == nullptr) owner.index = &index(body(owner));
  int& place = owner.index->places[member.name];
  const int count = static_cast<int>(owner.index->places.size());
  if (place == 0) place = count;
  if (place > std::ssize(owner.members)) owner.members.resize(count);
  owner.members[place - 1] = &member;
}

Instance* Tree::member(Instance& instance, Name name) {
  Instance& owner = *body(instance).instance;
  Instance* found = existingMember(owner, name);
  if (found == nullptr) found = newMember(owner, name);
  if (trace != nullptr && owner.context == Context::Model) trace->reachMember(owner, found);
  return found;
}

Instance* Tree::newMember(Instance& owner, Name name) {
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
  setMember(owner, created);
  return &created;
}

std::vector<Instance*> Tree::components(Instance& instance) {
  const Scope& scope = body(instance);
  std::optional<std::vector<Name>> unshared;
  std::optional<std::vector<Name>>& names = scope.pattern != nullptr ? scope.pattern->componentNames : unshared;
  if (!names) {
    HashMap<Name, bool> seen;
    collectComponentNames(scope, names.emplace(), seen);
  }
  std::vector<Instance*> found;
  found.reserve(names->size());
  for (const Name name : *names) {
    Instance* component = member(instance, name);
    if (component == nullptr) continue;
    // A class that was looked up as a base has not met the inherited declarations, so their clash shows only now.
    if (bool isProtected = false; component->isClass) layers(*scope.instance, name, isProtected);
    found.push_back(component);
  }
  found.insert(found.end(), instance.added.begin(), instance.added.end());
  return found;
}

std::vector<Scope*> Tree::scopes(Instance& instance) {
  constexpr std::size_t kUsualScopes = 8;
  std::vector<Scope*> found;
  found.reserve(kUsualScopes);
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
