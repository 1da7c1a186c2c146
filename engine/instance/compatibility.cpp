#include "instance/compatibility.h"

#include <fmt/core.h>

#include <algorithm>

#include "instance/class_rules.h"
#include "instance/quick_fixes.h"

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
    return ir::convertible(typer.components().elementType(offered), typer.components().elementType(required))
               ? ""
               : "their literals differ";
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

/// The rules of section 7.3.2 that few tools check.
void checkRareConstraint(Typer& typer, Instance& element, Instance& constraint) {
  const syntax::Element& declaration = *element.declaration;
  if (!typer.diagnostics().isStrict() || !declaration.constraint) return;
  Tree& tree = typer.tree();
  Instance& own = tree.lookupClass(element.declaredIn, declaration.constraint->type);
  std::string reason = shortfall(typer, own, constraint);
  const syntax::Reference& named = element.isClass ? declaration.definition->base : declaration.type;
  if (!named.parts.empty() && tree.ancestry(tree.lookupClass(element.declaredIn, named)).dimensions.size() !=
                                  tree.ancestry(own).dimensions.size())
    reason = "their dimensions differ";
  if (reason.empty()) return;
  typer.diagnostics().warn("bad-redeclaration/strict", declaration.constraint->type.range,
                           "this class cannot constrain '{}': {}", element.name.str(), reason);
}

void checkConstraints(Typer& typer, Instance& element) {
  const syntax::Element& declaration = *element.declaration;
  if (!Diagnostics::showsPedantic(declaration.nameRange) || (element.replaced.empty() && !declaration.constraint))
    return;
  Tree& tree = typer.tree();
  std::vector<Layer> layers(element.replaced.begin(), element.replaced.end());
  layers.push_back({&declaration, {nullptr, element.declaredIn, {}}});
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    if (layer.declaration == nullptr || (!layer.declaration->constraint && i + 2 != layers.size())) continue;
    tree.ancestry(element);
    Instance* constraint = namedClass(tree, layer);
    if (constraint == nullptr) constraint = &tree.replacedClass(element);
    const std::string reason = shortfall(typer, element.isClass ? element : *element.type, *constraint);
    if (reason.empty()) {
      checkRareConstraint(typer, element, *constraint);
      continue;
    }
    typer.diagnostics().warn("bad-redeclaration/lenient", declaration.nameRange,
                             "'{}' does not fit the constraining class '{}': {}", element.name.str(),
                             Tree::fullName(*constraint), reason);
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
  if (component.variability <= syntax::Variability::Parameter || kind.expandable ||
      !typer.components().enabled(component))
    return;
  if (Instance* constraint = tree.member(*component.type, Name("equalityConstraint"))) {
    for (Instance* variable : tree.components(tree.instantiate(*constraint, Context::Function))) {
      if (variable->causality == syntax::Causality::Output)
        balance.potentials += ir::elementCount(typer.components().dims(*variable));
    }
  } else if (!kind.primitive) {
    for (Instance* element : typer.components().elements(component)) {
      for (Instance* part : tree.components(*element)) count(typer, *part, balance);
    }
  } else if (component.transport != Transport::Potential) {
    (component.transport == Transport::Flow ? balance.flows : balance.streams) +=
        ir::elementCount(typer.components().dims(component));
  } else if (component.causality == syntax::Causality::None) {
    balance.potentials += ir::elementCount(typer.components().dims(component));
  }
}

/// Marks a connector without flows as an output if its owner's equations set it, and as an input if they only read it.
Fixes giveDirection(Tree& tree, const Instance& connector) {
  bool isSet = false;
  for (const Scope* scope : tree.scopes(*connector.parent)) {
    for (const syntax::Section& section : scope->definition->sections) {
      for (const syntax::Clause& clause : section.clauses) {
        if (clause.kind == syntax::Clause::Kind::Connect) return {};
        isSet = isSet || (clause.left != nullptr && clause.left->kind == syntax::Expr::Kind::Reference &&
                          clause.left->reference.parts.front().name == connector.name);
      }
    }
  }
  const auto sharesPrefixes = [&](const syntax::Element* other) {
    return other != connector.declaration && other->type.range == connector.declaration->type.range;
  };
  if (std::ranges::any_of(connector.declaredIn->definition->elements, sharesPrefixes)) return {};
  return addKeyword(connector.declaration->type.range, isSet ? "output" : "input");
}

/// Flows are added and negated, and a flow that is not connected is zero (section 9.2).
void checkFlowOperators(Typer& typer, Instance& flow) {
  Tree& tree = typer.tree();
  if (!tree.ancestry(flow).last->declaration->definition->isOperator) return;
  for (const char* name : {"'+'", "'-'", "'0'"}) {
    if (tree.member(*flow.type, Name(name)) != nullptr) continue;
    typer.diagnostics().warn("class-rule/strict", flow.range(), "an operator record that flows needs the operator {}",
                             name);
  }
}

void checkConnector(Typer& typer, Instance& connector) {
  const SourceRange at = connector.ancestry->last->range();
  if (connector.ancestry->expandable) return;
  if (connector.ancestry->last->declaration->definition->language->connectsAnything) return;
  const Instances parts = typer.tree().components(connector);
  if (std::ranges::count(parts, Transport::Stream, &Instance::transport) > 0) {
    const auto flow = std::ranges::find(parts, Transport::Flow, &Instance::transport);
    if (std::ranges::count(parts, Transport::Flow, &Instance::transport) != 1 || !(*flow)->dimensions.empty()) {
      fail("class-rule", at, "a connector with stream variables needs exactly one scalar flow variable");
    }
  }
  if (!Diagnostics::showsPedantic(at) || connector.parent == nullptr) return;
  for (Instance* part : parts) {
    if (part->transport == Transport::Flow) checkFlowOperators(typer, *part);
  }
  Balance balance;
  count(typer, connector, balance);
  Diagnostics& diagnostics = typer.diagnostics();
  if (connector.parent->ancestry->restriction == syntax::Restriction::Block && balance.potentials > 0 &&
      !connector.isProtected) {
    diagnostics.warn("class-rule/lenient", connector.range(), "a block's connectors hold only inputs and outputs");
  }
  if (balance.potentials == balance.flows || connector.parent->ancestry->connector) return;
  // Without flows it is a signal, which each declaration can give a direction.
  const bool isSignal = balance.flows == 0 && isUserText(connector.range());
  const bool canBeInput = connector.parent->parent != nullptr;
  diagnostics.warn(
      "unbalanced-connector", isSignal ? connector.range() : at,
      fmt::format("a connector needs as many flow variables as potentials, and this has {} and {}{}", balance.flows,
                  balance.potentials, isSignal ? "; a signal is an input or an output" : ""),
      {}, isSignal && canBeInput ? giveDirection(typer.tree(), connector) : Fixes());
}

}  // namespace

void checkInstance(Typer& typer, Instance& component) {
  Tree& tree = typer.tree();
  if (component.ancestry->partial && Diagnostics::showsPedantic(component.range())) {
    const syntax::Class& definition = *component.type->declaration->definition;
    typer.diagnostics().warn(
        "partial-instance", component.range(),
        fmt::format("'{}' is of the partial class '{}'", component.name.str(), Tree::fullName(*component.type)), {},
        replaceKeyword(definition.range, definition.nameRange, "partial", ""));
  }
  if (component.ancestry->connector) checkConnector(typer, component);
  for (const Scope* scope : tree.scopes(component)) {
    const bool own = Diagnostics::showsPedantic(scope->definition->nameRange);
    const bool modified =
        std::ranges::any_of(scope->modifiers, [](const Modifier& m) { return Diagnostics::showsPedantic(m.range); });
    if (!own && !modified) continue;
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind != syntax::Element::Kind::Component && element->kind != syntax::Element::Kind::Class) continue;
      try {
        if (Instance* member = tree.member(component, element->name)) checkConstraints(typer, *member);
      } catch (const Error& error) {
        // If the element is used, the fault is met again.
        const Diagnostic& fault = error.diagnostic;
        if (element->kind == syntax::Element::Kind::Class)
          typer.diagnostics().warn("unreached-fault", fault.range, fault.message, fault.notes, fault.fixes);
      }
    }
  }
}

void checkOuter(Typer& typer, Instance& outer) {
  Instance& inner = typer.tree().target(outer);
  const auto misfit = [&](std::string_view reason) {
    return fmt::format("the inner '{}' does not fit the outer '{}': {}", inner.path(), outer.path(), reason);
  };
  if (inner.isClass) fail("inner-mismatch", outer.range(), misfit("it is a class"), {{inner.range(), "declared here"}});
  const SourceRange at = isUserText(outer.range()) ? outer.range() : inner.range();
  if (!Diagnostics::showsPedantic(at)) return;
  std::string reason = shortfall(typer, inner, outer);
  const bool open =
      std::ranges::any_of(outer.dimensions, [](auto& size) { return size.expr->kind == syntax::Expr::Kind::Colon; });
  if (reason.empty() && (open ? inner.dimensions.size() != outer.dimensions.size()
                              : typer.components().dims(inner) != typer.components().dims(outer)))
    reason = "their dimensions differ";
  if (reason.empty() && inner.variability > outer.variability) reason = "it varies more";
  if (!outer.inner && !outer.modifiers.empty()) {
    typer.diagnostics().warn("class-rule/lenient", outer.modifiers.front().range,
                             "an outer component cannot be modified, so this is ignored: modify the inner one");
  }
  if (!reason.empty()) typer.diagnostics().warn("inner-mismatch/lenient", at, misfit(reason));
}

}  // namespace orrery::instance
