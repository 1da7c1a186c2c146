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

void collectScopes(Scope& scope, Arena& arena, Scopes& found) {
  for (Scope* base : scope.bases) collectScopes(*base, arena, found);
  for (const Scope* other : found) {
    if (other->definition == scope.definition) return;
  }
  found = arena.appended(found, &scope);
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
  return pathWithin(parent->path());
}

std::string Instance::pathWithin(const std::string& outer) const {
  const std::string& own = name.str();
  const std::size_t start = outer.empty() ? 0 : outer.size() + 1;
  std::string path(start + own.size(), '.');
  outer.copy(path.data(), outer.size());
  own.copy(path.data() + start, own.size());
  const bool numbered = subscripts.size() == 1 && languageOf(declaredIn).numbersElements;
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    path += numbered ? '_' : i == 0 ? '[' : ',';
    path += std::to_string(subscripts[i]);
  }
  if (!subscripts.empty() && !numbered) path += ']';
  return path;
}

Tree::Tree(syntax::Sources& sources, Diagnostics& diagnostics) : sources_(sources), diagnostics_(diagnostics) {
  definePredefined();
}

void Tree::definePredefined() {
  const auto define = [&](std::string_view spelling, ir::Scalar scalar,
                          std::initializer_list<std::string_view> literals = {}) {
    syntax::Class& definition = arena_.add<syntax::Class>();
    definition.name = Name(spelling);
    definition.restriction = scalar == ir::Scalar::Object ? syntax::Restriction::Class : syntax::Restriction::Type;
    for (const std::string_view literal : literals) definition.literals.push_back({Name(literal), {}, {}});
    Element& element = arena_.add<Element>();
    element.kind = Element::Kind::Class;
    element.name = definition.name;
    element.definition = &definition;
    Instance& type = newInstance(definition.name, nullptr);
    type.isClass = true;
    type.declaration = &element;
    Ancestry& ancestry = arena_.add<Ancestry>();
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
  Instance& instance = arena_.add<Instance>();
  instance.number = instanceCount_++;
  instance.name = name;
  instance.parent = parent;
  if (parent != nullptr) {
    instance.context = parent->context;
    instance.depth = static_cast<std::int16_t>(parent->depth + 1);
  }
  return instance;
}

Instance* Tree::topLevel(Name name, SourceRange from) {
  const Element* element = sources_.topLevel(name, from);
  if (element == nullptr) return nullptr;
  if (Instance* const* known = topLevel_.find(element)) return *known;
  Instance& instance = newInstance(name, nullptr);
  topLevel_.set(element, &instance);
  const Layer only{element, {}};
  applyLayers(instance, {&only, 1});
  return &instance;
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

Instance& Tree::newElement(Instance& array, std::span<const int> subscripts) {
  const Ancestry& kind = ancestry(array);
  Instance& element = newInstance(array.name, array.parent);
  element.array = &array;
  element.subscripts = arena_.copy(subscripts);
  element.declaration = array.declaration;
  element.declaredIn = array.declaredIn;
  element.variability = array.variability;
  element.causality = array.causality;
  element.transport = array.transport;
  element.final = array.final;
  element.isProtected = array.isProtected;
  element.type = array.type;
  element.ancestry = &kind;
  const std::span<Modifier> modifiers = arena_.copy(allModifiers(array));
  element.modifiers = modifiers;
  const std::size_t rank = subscripts.size();
  for (std::size_t m = 0; m < modifiers.size() && rank > 0; ++m) {
    const bool own = m < array.modifiers.size();
    const std::size_t count = own ? rank : kind.modifierRanks[m - array.modifiers.size()];
    for (std::size_t d = rank - count; d < rank; ++d) {
      modifiers[m].selectors = arena_.appended(modifiers[m].selectors, Selector{subscripts[d], array.dims[d]});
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
  Scope& scope = *parent.body;
  if (scope.added == nullptr) scope.added = &arena_.add<std::vector<Instance*>>();
  scope.added->push_back(&instance);
  scope.components = {};
  return instance;
}

Modifiers Tree::allModifiers(Instance& component) {
  const Ancestry& kind = ancestry(component);
  if (component.isClass) return kind.modifiers;
  return component.array == nullptr ? arena_.joined(component.modifiers, kind.modifiers) : component.modifiers;
}

bool Tree::isReserved(Name name) const {
  Instance* const* predefined = predefined_.find(name);
  return predefined != nullptr && (*predefined)->ancestry->primitive <= ir::Scalar::String;
}

ClassIndex& Tree::index(Scope& scope) {
  if (scope.index != nullptr) return *scope.index;
  const syntax::Class& definition = *scope.definition;
  if (ClassIndex* const* known = indexOf_.find(&definition)) return *(scope.index = *known);
  ClassIndex& made = arena_.add<ClassIndex>();
  HashMap<Name, const Element*>& names = made.declared;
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
      fail("reserved-name", element->nameRange, "'{}' is a reserved name", element->name.str());
    }
  }
  indexOf_.set(&definition, &made);
  return *(scope.index = &made);
}

const Element* Tree::declared(Scope& scope, Name name) {
  if (name.empty()) return nullptr;
  auto& names = index(scope).declared;
  if (const Element* const* known = names.find(name)) return *known;
  const Element* stored = sources_.member(*scope.definition, name);
  if (stored != nullptr && isReserved(name))
    diagnostics_.warn("reserved-name/strict", stored->nameRange, "'{}' is a reserved name", name.str());
  names.set(name, stored);
  return stored;
}

Instance* Tree::existingMember(const Instance& instance, Name name) {
  const Scope* scope = instance.body;
  if (scope == nullptr || scope->members.empty()) return nullptr;
  const int* place = scope->index->places.find(name);
  return place != nullptr && *place <= std::ssize(scope->members) ? scope->members[*place - 1] : nullptr;
}

void Tree::setMember(Instance& owner, Instance& member) {
  Scope& scope = body(owner);
  HashMap<Name, int>& places = index(scope).places;
  int& place = places[member.name];
  if (place == 0) place = static_cast<int>(places.size());
  if (place > std::ssize(scope.members))
    scope.members = arena_.padded<Instance*>(scope.members, std::max(places.size(), 2 * scope.members.size()), nullptr);
  scope.members[place - 1] = &member;
}

Instance* Tree::member(Instance& instance, Name name) {
  Instance& owner = *body(instance).instance;
  Instance* found = existingMember(owner, name);
  if (found == nullptr) found = newMember(owner, name);
  if (trace != nullptr && owner.context == Context::Model) trace->reachMember(owner, found);
  return found;
}

Instance* Tree::newMember(Instance& owner, Name name) {
  // Applying the layers may ask for other members, so the spare list is taken away meanwhile.
  std::vector<Layer> layers;
  layers.swap(spareLayers_);
  const bool isProtected = gatherLayers(owner, name, layers);
  if (layers.empty()) {
    layers.swap(spareLayers_);
    const bool numbers = dialects != nullptr && !owner.isClass && languageOf(owner.body).numbersElements;
    return numbers ? dialects->numberedElement(owner, name) : nullptr;
  }
  Instance& created = newInstance(name, &owner);
  created.isProtected = isProtected;
  applyLayers(created, layers);
  layers.clear();
  layers.swap(spareLayers_);
  setStartValues(created);
  if (created.depth > limits::kInstanceDepth) {
    fail("endless-nesting", created.declaration->range,
         "class '{}' contains itself, or components nest deeper than the limit of {}",
         created.declaredIn->definition->name.str(), limits::kInstanceDepth);
  }
  if (instanceCount_ > limits::kComponents) {
    fail("limit", created.range(), "the model is past the limit of {} components", limits::kComponents);
  }
  setMember(owner, created);
  return &created;
}

Instances Tree::components(Instance& instance) {
  Scope& scope = body(instance);
  // A trace must hear of each.
  if (!scope.components.empty() && (trace == nullptr || instance.context != Context::Model)) return scope.components;
  std::optional<std::span<const Name>> unshared;
  std::optional<std::span<const Name>>& names = scope.pattern != nullptr ? scope.pattern->componentNames : unshared;
  if (!names) {
    std::vector<Name> collected;
    HashMap<Name, bool> seen;
    collectComponentNames(scope, collected, seen);
    names = arena_.copy<Name>(collected);
  }
  const std::span<Instance*> room = arena_.padded<Instance*>({}, names->size(), nullptr);
  std::size_t count = 0;
  for (const Name name : *names) {
    Instance* component = member(instance, name);
    if (component == nullptr) continue;
    // A class that was looked up as a base has not met the inherited declarations, so their clash shows only now.
    if (std::vector<Layer> layers; component->isClass) gatherLayers(*scope.instance, name, layers);
    room[count++] = component;
  }
  Instances found = room.first(count);
  if (scope.added != nullptr) found = arena_.joined<Instance*>(found, arena_.copy<Instance*>(*scope.added));
  if (scope.pattern != nullptr) scope.components = found;
  return found;
}

Scopes Tree::scopes(Instance& instance) {
  Scope& scope = body(instance);
  if (!scope.scopes.empty()) return scope.scopes;
  Scopes found;
  collectScopes(scope, arena_, found);
  if (scope.pattern != nullptr) scope.scopes = found;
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
