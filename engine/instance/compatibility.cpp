#include "instance/compatibility.h"

#include <fmt/core.h>

#include <algorithm>

#include "instance/class_rules.h"

namespace orrery::instance {

using syntax::Transport;

namespace {

/// Why `offered` cannot stand for `required`; empty if it can. Both are classes, or both components.
std::string shortfall(Typer& typer, Instance& offered, Instance& required, int depth = 0) {
  Tree& tree = typer.tree();
  const Ancestry& has = tree.ancestry(offered);
  const Ancestry& needs = tree.ancestry(required);
  if (has.primitive != needs.primitive) return "their types differ";
  if (has.primitive) {
    return ir::convertible(typer.elementType(offered), typer.elementType(required)) ? "" : "their literals differ";
  }
  if (has.last == needs.last || depth > 2) return "";
  for (Instance* part : tree.components(*needs.last)) {
    if (part->isProtected) continue;
    Instance* twin = tree.member(*has.last, part->name);
    if (twin == nullptr || twin->isClass || twin->isProtected) return fmt::format("it lacks '{}'", part->name.str());
    std::string reason = shortfall(typer, *twin, *part, depth + 1);
    if (twin->transport != part->transport || twin->causality != part->causality) reason = "their prefixes differ";
    if (twin->variability > part->variability) reason = "it varies more";
    if (twin->dimensions.size() != part->dimensions.size()) reason = "their dimensions differ";
    if (!reason.empty()) return fmt::format("for '{}', {}", part->name.str(), reason);
  }
  return "";
}

/// The class that a declaration names: a component's type, or the base of a short class.
Instance* namedClass(Tree& tree, const Layer& layer) {
  const syntax::Element& element = *layer.declaration;
  if (element.constraint) return &tree.lookupClass(layer.modifier.scope, element.constraint->type);
  if (element.kind == syntax::Element::Kind::Component) return &tree.lookupClass(layer.modifier.scope, element.type);
  if (element.definition->form != syntax::Class::Form::Short) return nullptr;
  return &tree.lookupClass(layer.modifier.scope, element.definition->base);
}

void checkConstraints(Typer& typer, Instance& element) {
  const syntax::Element& declaration = *element.declaration;
  if (!isUserText(declaration.nameRange) || (element.replaced.empty() && !declaration.constraint)) return;
  Tree& tree = typer.tree();
  std::vector<Layer> layers = element.replaced;
  layers.push_back({&declaration, {nullptr, element.declaredIn, {}}});
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    if (layer.declaration == nullptr || (!layer.declaration->constraint && i + 2 != layers.size())) continue;
    tree.ancestry(element);
    Instance* constraint = namedClass(tree, layer);
    if (constraint == nullptr) constraint = &tree.replacedClass(element);
    const std::string reason = shortfall(typer, element.isClass ? element : *element.type, *constraint);
    if (reason.empty()) continue;
    fail("bad-redeclaration", declaration.nameRange,
         fmt::format("'{}' does not fit the constraining class '{}': {}", element.name.str(),
                     Tree::fullName(*constraint), reason));
  }
}

struct Balance {
  std::int64_t potentials = 0;
  std::int64_t flows = 0;
  std::int64_t streams = 0;
};

void count(Typer& typer, Instance& component, Balance& balance) {
  Tree& tree = typer.tree();
  const Ancestry& kind = tree.ancestry(component);
  if (component.variability <= syntax::Variability::Parameter || kind.expandable || !typer.enabled(component)) return;
  if (Instance* constraint = tree.member(*component.type, Name("equalityConstraint"))) {
    for (Instance* variable : tree.components(tree.instantiate(*constraint, Context::Function))) {
      if (variable->causality == syntax::Causality::Output)
        balance.potentials += ir::elementCount(typer.dims(*variable));
    }
  } else if (!kind.primitive) {
    for (Instance* element : typer.elements(component)) {
      for (Instance* part : tree.components(*element)) count(typer, *part, balance);
    }
  } else if (component.transport != Transport::Potential) {
    (component.transport == Transport::Flow ? balance.flows : balance.streams) +=
        ir::elementCount(typer.dims(component));
  } else if (component.causality == syntax::Causality::None) {
    balance.potentials += ir::elementCount(typer.dims(component));
  }
}

void checkConnector(Typer& typer, Instance& connector) {
  const SourceRange at = connector.ancestry->last->range();
  if (!isUserText(at) || connector.ancestry->expandable) return;
  if (connector.ancestry->last->declaration->definition->language == syntax::Language::Modia) return;
  Balance balance;
  count(typer, connector, balance);
  const std::vector<Instance*> parts = typer.tree().components(connector);
  if (std::ranges::count(parts, Transport::Stream, &Instance::transport) > 0) {
    const auto flow = std::ranges::find(parts, Transport::Flow, &Instance::transport);
    if (std::ranges::count(parts, Transport::Flow, &Instance::transport) != 1 || !(*flow)->dimensions.empty()) {
      fail("class-rule", at, "a connector with stream variables needs exactly one scalar flow variable");
    }
  }
  if (connector.parent->ancestry->restriction == syntax::Restriction::Block && balance.potentials > 0 &&
      !connector.isProtected) {
    fail("class-rule", connector.range(), "a block's connectors hold only inputs and outputs");
  }
  if (balance.potentials != balance.flows && !connector.parent->ancestry->connector) {
    fail("unbalanced-connector", at,
         fmt::format("a connector needs as many flow variables as potentials, and this has {} and {}", balance.flows,
                     balance.potentials));
  }
}

}  // namespace

void checkInstance(Typer& typer, Instance& component) {
  Tree& tree = typer.tree();
  if (component.ancestry->partial && isUserText(component.range())) {
    fail("partial-instance", component.range(),
         fmt::format("'{}' is of the partial class '{}'", component.name.str(), Tree::fullName(*component.type)));
  }
  if (component.ancestry->connector) checkConnector(typer, component);
  for (const Scope* scope : tree.scopes(component)) {
    const bool own = isUserText(scope->definition->nameRange);
    const bool modified = std::ranges::any_of(scope->modifiers, [](const Modifier& m) { return isUserText(m.range); });
    if (!own && !modified) continue;
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind != syntax::Element::Kind::Component && element->kind != syntax::Element::Kind::Class) continue;
      if (Instance* member = tree.member(component, element->name)) checkConstraints(typer, *member);
    }
  }
}

void checkOuter(Typer& typer, Instance& outer) {
  Instance& inner = typer.tree().target(outer);
  if (!isUserText(outer.range()) && !isUserText(inner.range())) return;
  std::string reason = inner.isClass ? "it is a class" : shortfall(typer, inner, outer);
  const bool open =
      std::ranges::any_of(outer.dimensions, [](auto& size) { return size.expr->kind == syntax::Expr::Kind::Colon; });
  if (reason.empty() &&
      (open ? inner.dimensions.size() != outer.dimensions.size() : typer.dims(inner) != typer.dims(outer)))
    reason = "their dimensions differ";
  if (reason.empty() && inner.variability > outer.variability) reason = "it varies more";
  if (!outer.inner && std::ranges::any_of(outer.modifiers, [](const Modifier& m) { return isUserText(m.range); })) {
    fail("class-rule", outer.modifiers.front().range, "an outer component cannot be modified: modify the inner one");
  }
  if (reason.empty()) return;
  fail("inner-mismatch", outer.range(), fmt::format("the inner '{}' does not fit this outer: {}", inner.path(), reason),
       {{inner.range(), "declared here"}});
}

}  // namespace orrery::instance
