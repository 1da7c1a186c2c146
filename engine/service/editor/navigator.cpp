#include "service/editor/navigator.h"

#include <fmt/core.h>

#include <algorithm>

#include "instance/typer.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {

using syntax::Element;

struct Navigator::Typing {
  Typing(instance::Tree& tree, Diagnostics& diagnostics) : typer(tree, module, context, diagnostics) {
    context.readFile = [&tree](const std::string& path) { return tree.sources().readResource(path); };
  }

  ir::Module module;
  externals::Context context;
  instance::Typer typer;
  std::map<std::pair<const syntax::Expr*, const Scope*>, const ir::Expr*> typed;
};

Navigator::Navigator(syntax::Sources& sources) : tree_(sources, ignored_) {}
Navigator::~Navigator() = default;

const syntax::Document& Navigator::document(const std::string& path) {
  const syntax::Document* found = sources().document(path);
  if (found == nullptr) failUsage(fmt::format("there is no file \"{}\"", path));
  return *found;
}

Instance& Navigator::classNamed(const std::string& fullName) {
  Instance* found = nullptr;
  for (const Name name : splitName(fullName)) {
    found = found == nullptr ? tree_.lookup(nullptr, name, {}).instance : member(*found, name);
    if (found == nullptr) break;
  }
  if (found == nullptr || !found->isClass) fail("unknown-name", {}, fmt::format("there is no class '{}'", fullName));
  return *found;
}

Instance& Navigator::model(const std::string& className, const std::string& componentPath) {
  Instance& type = classNamed(className);
  const Scope* scope = scopeOf(type);
  Instance* found = scope != nullptr ? scope->instance : &type;
  for (const Name name : splitName(componentPath)) {
    found = member(*found, name);
    if (found == nullptr) fail("unknown-name", {}, fmt::format("'{}' has no component '{}'", className, componentPath));
  }
  return *found;
}

Instance* Navigator::package(const syntax::Reference& within, std::size_t count) {
  Instance* found = lookup(nullptr, within.parts[0].name, within.range);
  for (std::size_t i = 1; i < count && found != nullptr; ++i) found = member(*found, within.parts[i].name);
  return found;
}

Instance* Navigator::outermost(const syntax::Unit& unit, const Element& element) {
  if (unit.within.parts.empty()) return lookup(nullptr, element.name, element.range);
  Instance* around = package(unit.within, unit.within.parts.size());
  return around != nullptr ? member(*around, element.name) : nullptr;
}

Scope* Navigator::scopeOf(Instance& type) {
  Scope*& scope = opened_[&type];
  if (scope != nullptr) return scope;
  const instance::Ancestry* kind = ancestry(type);
  using enum syntax::Restriction;
  if (kind != nullptr && !kind->primitive &&
      (kind->restriction == Model || kind->restriction == Block || kind->restriction == Class)) {
    scope = attempt([&] { return &tree_.body(tree_.instantiate(type, instance::Context::Model)); });
  }
  if (scope == nullptr) scope = body(type);
  return scope;
}

const instance::Ancestry* Navigator::ancestry(Instance& instance) {
  return attempt([&] { return &tree_.ancestry(instance); });
}

Instance* Navigator::classOf(Instance& instance) {
  if (instance.isClass) return &instance;
  ancestry(instance);
  return instance.type;
}

Scope* Navigator::body(Instance& instance) {
  if (Scope* whole = attempt([&] { return &tree_.body(instance); })) return whole;
  if (!instance.isClass) return instance.type != nullptr ? body(*instance.type) : nullptr;
  // Its bases are wrong, so it goes on with what it declares itself.
  return instance.body =
             &standIns_.emplace_back(Scope{&instance, instance.declaration->definition, instance.declaredIn});
}

instance::Scopes Navigator::scopes(Instance& instance) {
  const Scope* scope = body(instance);
  return scope != nullptr ? attempt([&] { return tree_.scopes(*scope->instance); }) : instance::Scopes();
}

Instance* Navigator::member(Instance& owner, Name name) {
  const Scope* scope = body(owner);
  return scope != nullptr ? attempt([&] { return tree_.member(*scope->instance, name); }) : nullptr;
}

std::vector<Name> Navigator::memberNames(Instance& owner) {
  const Scope* scope = body(owner);
  std::vector<Name> names;
  if (scope == nullptr) return names;
  for (const Name name : tree_.memberNames(*scope)) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

std::vector<Instance*> Navigator::components(Instance& owner) {
  std::vector<Instance*> found;
  for (const Scope* scope : scopes(owner)) {
    for (const Element* element : scope->definition->elements) {
      Instance* component = element->kind == Element::Kind::Component ? member(owner, element->name) : nullptr;
      if (component != nullptr && std::ranges::find(found, component) == found.end()) found.push_back(component);
    }
  }
  return found;
}

std::vector<std::pair<Instance*, const Element*>> Navigator::bases(Instance& type) {
  std::vector<std::pair<Instance*, const Element*>> found;
  const auto add = [&](Scope* scope, const syntax::Reference& name, const Element* clause) {
    Instance* base = lookup(scope, name);
    if (base != nullptr && base->isClass) found.emplace_back(base, clause);
  };
  const syntax::Class& definition = *type.declaration->definition;
  if (definition.form == syntax::Class::Form::Short) add(type.declaredIn, definition.base, nullptr);
  for (const Element* element : definition.elements) {
    if (element->kind == Element::Kind::Extends) add(body(type), element->type, element);
  }
  return found;
}

Instance* Navigator::lookup(Scope* scope, Name name, SourceRange from) {
  return attempt([&] { return tree_.lookup(scope, name, from).instance; });
}

Instance* Navigator::lookup(Scope* scope, const syntax::Reference& reference) {
  if (reference.parts.empty()) return nullptr;
  Instance* found = lookup(reference.global ? nullptr : scope, reference.parts[0].name, reference.range);
  for (std::size_t i = 1; i < reference.parts.size() && found != nullptr; ++i) {
    found = member(*found, reference.parts[i].name);
  }
  return found;
}

bool Navigator::isConnector(Instance& component) {
  const instance::Ancestry* kind = component.isClass ? nullptr : ancestry(component);
  return kind != nullptr && kind->connector;
}

std::optional<instance::Modifier> Navigator::binding(Instance& component, std::string_view attribute) {
  return attempt([&]() -> std::optional<instance::Modifier> {
    instance::Modifiers modifiers = tree_.allModifiers(component);
    if (!attribute.empty()) modifiers = tree_.modifiersOf(modifiers, Name(attribute));
    const instance::Modifier* found = instance::bindingOf(modifiers);
    if (found == nullptr || found->modification == nullptr) return std::nullopt;
    return *found;
  });
}

const ir::Expr* Navigator::typed(const syntax::Expr& expr, Scope* scope) {
  instance::Typer& own = typer();
  const auto [entry, isNew] = typing_->typed.try_emplace({&expr, scope});
  if (isNew) entry->second = attempt([&] { return own.expressions().expression(expr, {scope}); });
  return entry->second;
}

std::optional<ir::Value> Navigator::evaluate(const syntax::Expr& expr, Scope* scope) {
  const ir::Expr* found = typed(expr, scope);
  return found != nullptr ? attempt([&] { return typer().values().tryEvaluate(*found); }) : std::nullopt;
}

void Navigator::requireTypable(const syntax::Expr& expr, Scope* scope) {
  typer().expressions().expression(expr, {scope});
}

instance::Typer& Navigator::typer() {
  if (!typing_) typing_ = std::make_unique<Typing>(tree_, ignored_);
  return typing_->typer;
}

std::vector<Name> splitName(std::string_view dotted) {
  using syntax::TokenKind;
  std::vector<Name> names;
  int depth = 0;
  for (auto token = syntax::scanCode(dotted, 0); token.kind != TokenKind::EndOfText;
       token = syntax::scanCode(dotted, token.end)) {
    if (token.kind == TokenKind::LeftBracket) ++depth;
    if (token.kind == TokenKind::RightBracket) --depth;
    if (token.kind == TokenKind::Identifier && depth == 0) {
      names.emplace_back(dotted.substr(token.begin, token.end - token.begin));
    }
  }
  return names;
}

}  // namespace orrery::service::editor
