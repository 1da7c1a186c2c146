#include "instance/class_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "instance/quick_fixes.h"

namespace orrery::instance {

using syntax::Causality;
using syntax::Class;
using syntax::Element;
using syntax::Restriction;
using syntax::Transport;

namespace {

/// The rules that bear on one place. A `{}` in a message stands for the keyword of `subject`.
struct Rules {
  /// Without this the text has no clear meaning.
  void require(bool holds, const char* message) const {
    if (!holds) fail("class-rule", at, worded(message));
  }
  void expect(bool holds, const char* message) const {
    if (!holds) warn(message, {});
  }
  void warn(const char* message, Fixes fixes) const {
    diagnostics.warn("class-rule/lenient", at, worded(message), {}, std::move(fixes));
  }
  std::string worded(const char* message) const { return fmt::format(fmt::runtime(message), keyword(subject)); }

  Diagnostics& diagnostics;
  SourceRange at;
  Restriction subject = Restriction::Class;
};

bool isOneOf(Restriction kind, std::initializer_list<Restriction> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool isComponent(const Element& element) { return element.kind == Element::Kind::Component; }

void checkFunctionElement(const Element& element, const Rules& rules) {
  rules.require(!element.inner && !element.outer, "a function's elements cannot be inner or outer");
  if (!isComponent(element)) return;
  rules.require(element.condition == nullptr, "a function's variables cannot be conditional");
  rules.require(!element.isProtected || element.causality == Causality::None,
                "a function's inputs and outputs must be public");
}

void checkElement(const Class& definition, const Element& element, Diagnostics& diagnostics) {
  const Restriction kind = definition.restriction;
  const Rules rules{diagnostics, element.nameRange ? element.nameRange : element.range, kind};
  if (isOneOf(kind, {Restriction::Record, Restriction::Connector})) {
    rules.expect(!element.isProtected, "a {} cannot have protected elements");
    rules.expect(!element.inner && !element.outer, "a {}'s elements cannot be inner or outer");
  }
  if (kind == Restriction::Function) checkFunctionElement(element, rules);
  if (kind == Restriction::Operator && element.kind == Element::Kind::Class) {
    rules.expect(element.definition->restriction == Restriction::Function, "an operator holds only functions");
  }
  if (!isComponent(element)) return;
  if (element.outer && !element.inner) {
    rules.expect(element.modification.arguments.empty() && element.modification.binding == nullptr,
                 "an outer component cannot be modified, so this is ignored: modify the inner one");
  }
  if (kind == Restriction::Record) {
    rules.expect(element.causality == Causality::None && element.transport == Transport::Potential,
                 "a record's components cannot be input, output, flow or stream");
  }
  if (kind == Restriction::Package && element.variability != syntax::Variability::Constant) {
    rules.warn("a package holds only classes and constants",
               element.variability == syntax::Variability::Continuous
                   ? addKeyword(element.type.range, "constant")
                   : replaceKeyword(element.range, element.nameRange, "parameter", "constant"));
  }
  rules.require(kind != Restriction::Operator && kind != Restriction::Type, "a {} cannot have components");
  rules.expect(element.transport != Transport::Stream || kind == Restriction::Connector,
               "a stream variable belongs in a connector");
  rules.require(!definition.expandable || element.transport != Transport::Flow,
                "an expandable connector cannot have flow variables of its own");
}

void checkSections(const Class& definition, Diagnostics& diagnostics) {
  const Restriction kind = definition.restriction;
  int algorithms = definition.external ? 1 : 0;
  for (const syntax::Section& section : definition.sections) {
    const Rules rules{diagnostics, section.range, kind};
    const bool isEmpty = section.clauses.empty();
    if (kind == Restriction::Function) {
      const char* const single = "a function has one algorithm section or one external clause";
      rules.require(section.algorithm && !section.initial,
                    "a function has an algorithm, and no equations or initial sections");
      rules.require(isEmpty || !definition.external, single);
      rules.expect(++algorithms == 1, single);
    } else if (!isOneOf(kind, {Restriction::Class, Restriction::Model, Restriction::Block})) {
      const char* const none = "a {} cannot have equations or algorithms";
      rules.require(isEmpty || isOneOf(kind, {Restriction::Record, Restriction::Connector}), none);
      rules.expect(false, none);
    }
  }
  if (definition.external) {
    Rules{diagnostics, definition.external->range}.require(kind == Restriction::Function,
                                                           "only a function can be external");
  }
}

bool mayExtend(Restriction heir, Restriction base) {
  if (base == heir || base == Restriction::Class) return true;
  switch (heir) {
    case Restriction::Class: return true;
    case Restriction::Model: return isOneOf(base, {Restriction::Block, Restriction::Record});
    case Restriction::Block: return base == Restriction::Record;
    case Restriction::Connector: return isOneOf(base, {Restriction::Type, Restriction::Record});
    default: return false;
  }
}

void reportWrongBase(const Class& heir, const Class& base, const Element* clause, const Rules& rules) {
  const std::string message =
      fmt::format("a {} cannot extend a {}", keyword(heir.restriction), keyword(base.restriction));
  const bool ofFunction = heir.restriction == Restriction::Function || base.restriction == Restriction::Function;
  const bool hasContent =
      !base.sections.empty() || std::ranges::any_of(base.elements, [](const Element* e) { return isComponent(*e); });
  rules.require(!ofFunction || !hasContent, message.c_str());
  Fixes fixes;
  if (clause != nullptr && base.form == Class::Form::Long && base.elements.empty() && !hasContent && base.nameRange) {
    fixes = removeClause(clause->range);  // The base is only an icon.
  } else if (base.restriction == Restriction::Model && heir.restriction == Restriction::Block) {
    fixes = replaceKeyword(heir.range, heir.nameRange, "block", "model");
  }
  rules.warn(message.c_str(), std::move(fixes));
}

/// The rules of sections 4.6 and 4.7 that few tools check.
void checkRareBase(const Class& heir, const Class& base, SourceRange at, Diagnostics& diagnostics) {
  const auto isContent = [](const Element* e) { return isComponent(*e) || e->kind == Element::Kind::Extends; };
  if (base.causality != Causality::None && std::ranges::count_if(heir.elements, isContent) > 1)
    diagnostics.warn("bad-base/strict", at, "a class that extends an input or output class can hold nothing else");
  const auto isOperatorRecord = [](const Element* e) {
    return e->kind == Element::Kind::Class && e->definition->isOperator &&
           e->definition->restriction == Restriction::Record;
  };
  if (heir.form == Class::Form::Long && std::ranges::any_of(base.elements, isOperatorRecord))
    diagnostics.warn("bad-base/strict", at, "a class that holds an operator record cannot be extended");
}

}  // namespace

const char* keyword(Restriction restriction) {
  static constexpr std::array kKeywords = {"class", "model",   "block",    "record",  "connector",
                                           "type",  "package", "function", "operator"};
  return kKeywords[static_cast<std::size_t>(restriction)];
}

bool isPackageLike(const Class& definition) {
  return definition.sections.empty() &&
         std::all_of(definition.elements.begin(), definition.elements.end(), [](const Element* element) {
           return !isComponent(*element) || element->variability == syntax::Variability::Constant;
         });
}

void checkClass(const Class& definition, Diagnostics& diagnostics) {
  for (const Element* element : definition.elements) checkElement(definition, *element, diagnostics);
  checkSections(definition, diagnostics);
  static constexpr std::array kAttributes = {"quantity", "min", "max", "start", "fixed"};
  for (auto literal = definition.literals.begin(); literal != definition.literals.end(); ++literal) {
    const std::string& name = literal->name.str();
    if (std::any_of(definition.literals.begin(), literal, [&](auto& other) { return other.name == literal->name; }))
      fail("class-rule", literal->range, "the literal '{}' appears twice", name);
    if (std::ranges::find(kAttributes, name) != kAttributes.end()) {
      diagnostics.warn("class-rule/lenient", literal->range,
                       "'{}' is an attribute of enumerations, so it cannot be a literal", name);
    }
  }
}

void checkBase(const Class& heir, const Class& base, const Element* clause, Diagnostics& diagnostics) {
  const SourceRange head = heir.base.range ? heir.base.range : heir.nameRange;
  const Rules rules{diagnostics, clause != nullptr ? clause->type.range : head};
  const Restriction from = base.restriction;
  if (!mayExtend(heir.restriction, from)) return reportWrongBase(heir, base, clause, rules);
  if (diagnostics.isStrict() && Diagnostics::showsPedantic(rules.at)) checkRareBase(heir, base, rules.at, diagnostics);
  if (from == Restriction::Class || heir.restriction == Restriction::Class) return;
  if (from == Restriction::Record && base.isOperator) {
    rules.expect(heir.form == Class::Form::Short && (heir.isOperator || heir.restriction == Restriction::Connector),
                 "an operator record can only be extended by the short definition of an operator record or connector");
  } else if (heir.restriction == Restriction::Record) {
    rules.expect(!heir.isOperator, "an operator record cannot extend a plain record");
  }
  if (from == Restriction::Function) {
    rules.expect(heir.isOperator || !base.isOperator, "a function cannot extend an operator function");
  }
  if (heir.restriction == Restriction::Connector && heir.form != Class::Form::Short) {
    rules.expect(heir.expandable == base.expandable, "expandable and plain connectors cannot extend each other");
  }
}

void checkPrimitiveHeir(const Class& heir, const Class& base, const Element& clause, Diagnostics& diagnostics) {
  checkBase(heir, base, &clause, diagnostics);
  for (const Element* element : heir.elements) {
    Rules{diagnostics, element->range}.require(!isComponent(*element),
                                               "a class that extends a simple type cannot have components");
  }
  Rules{diagnostics, clause.range}.require(heir.sections.empty(),
                                           "a class that extends a simple type cannot have equations");
}

void checkComponent(const Instance& component, const Ancestry& kind, Diagnostics& diagnostics) {
  const Element& element = *component.declaration;
  const Instance& owner = *component.parent;
  const Restriction around = owner.ancestry != nullptr ? owner.ancestry->restriction : Restriction::Class;
  const Restriction own = kind.restriction;
  const Rules rules{diagnostics, element.type.range, own};
  const bool isData = kind.primitive || isOneOf(own, {Restriction::Record, Restriction::Type, Restriction::Class});
  rules.require(!isOneOf(own, {Restriction::Package, Restriction::Operator}) &&
                    (own != Restriction::Function || around == Restriction::Function),
                "a component cannot be of a {}");
  if (around == Restriction::Function) {
    const char* const onlyData = "a function cannot have a {} as a variable";
    rules.require(isData || kind.connector || own == Restriction::Function, onlyData);
    rules.expect(!kind.connector, onlyData);
    Rules{diagnostics, element.nameRange}.expect(element.isProtected || component.declaredIn->isProtected ||
                                                     component.causality != Causality::None ||
                                                     kind.causality != Causality::None,
                                                 "a function's public variables must be inputs or outputs");
  }
  rules.expect(around != Restriction::Record || (isData && !kind.connector), "a record cannot hold a {}");
  rules.expect(around != Restriction::Connector || isData || kind.connector, "a connector cannot hold a {}");
  const bool prefixed = element.variability != syntax::Variability::Continuous ||
                        element.causality != Causality::None || element.transport != Transport::Potential;
  rules.expect(!prefixed || isData || kind.connector || own == Restriction::Function,
               "a {} cannot have a prefix such as parameter, input or flow");
  rules.expect(!kind.connector || element.variability > syntax::Variability::Parameter,
               "a connector cannot be a parameter or constant");
  const bool ownCausality = element.causality != Causality::None || kind.causality != Causality::None;
  rules.expect(!ownCausality || owner.causality == Causality::None,
               "the enclosing component is already input or output");
  rules.expect(
      element.causality == Causality::None || kind.causality == Causality::None || element.causality == kind.causality,
      "the class is already an input or an output");
  if (element.transport != Transport::Potential && owner.transport != Transport::Potential) {
    const char* const twice = "the enclosing component is already flow or stream";
    rules.require(element.transport == owner.transport, twice);
    rules.expect(false, twice);
  }
  rules.require(component.transport == Transport::Potential || !kind.primitive || kind.primitive == ir::Scalar::Real,
                "flow and stream variables must be Real");
}

}  // namespace orrery::instance
