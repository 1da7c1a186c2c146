#include "instance/class_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/diagnostic.h"

namespace orrery::instance {

using syntax::Causality;
using syntax::Class;
using syntax::Element;
using syntax::Restriction;
using syntax::Transport;

namespace {

void require(bool holds, SourceRange range, const std::string& message) {
  if (!holds) fail("class-rule", range, message);
}

bool isOneOf(Restriction kind, std::initializer_list<Restriction> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool isComponent(const Element& element) { return element.kind == Element::Kind::Component; }

void checkFunctionElement(const Element& element) {
  require(!element.inner && !element.outer, element.nameRange, "a function's elements cannot be inner or outer");
  if (!isComponent(element)) return;
  require(element.condition == nullptr, element.nameRange, "a function's variables cannot be conditional");
  require(!element.isProtected || element.causality == Causality::None, element.nameRange,
          "a function's inputs and outputs must be public");
}

void checkElement(const Class& definition, const Element& element) {
  const Restriction kind = definition.restriction;
  const SourceRange at = element.nameRange ? element.nameRange : element.range;
  if (isOneOf(kind, {Restriction::Record, Restriction::Connector})) {
    require(!element.isProtected, at, fmt::format("a {} cannot have protected elements", keyword(kind)));
    require(!element.inner && !element.outer, at,
            fmt::format("a {}'s elements cannot be inner or outer", keyword(kind)));
  }
  if (kind == Restriction::Function) checkFunctionElement(element);
  if (element.outer && !element.inner && isComponent(element)) {
    require(element.modification.arguments.empty() && element.modification.binding == nullptr, at,
            "an outer component cannot be modified: modify the inner one");
  }
  if (kind == Restriction::Operator && element.kind == Element::Kind::Class) {
    require(element.definition->restriction == Restriction::Function, at, "an operator holds only functions");
  }
  if (!isComponent(element)) return;
  if (kind == Restriction::Record) {
    require(element.causality == Causality::None && element.transport == Transport::Potential, at,
            "a record's components cannot be input, output, flow or stream");
  }
  if (kind == Restriction::Package) {
    require(element.variability == syntax::Variability::Constant, at, "a package holds only classes and constants");
  }
  require(kind != Restriction::Operator && kind != Restriction::Type, at,
          fmt::format("a {} cannot have components", keyword(kind)));
  require(element.transport != Transport::Stream || kind == Restriction::Connector, at,
          "a stream variable belongs in a connector");
  require(!definition.expandable || element.transport != Transport::Flow, at,
          "an expandable connector cannot have flow variables of its own");
}

void checkSections(const Class& definition) {
  const Restriction kind = definition.restriction;
  int algorithms = definition.external ? 1 : 0;
  for (const syntax::Section& section : definition.sections) {
    if (kind == Restriction::Function) {
      require(section.algorithm && !section.initial, section.range,
              "a function has an algorithm, and no equations or initial sections");
      require(++algorithms == 1, section.range, "a function has one algorithm section or one external clause");
    } else {
      require(isOneOf(kind, {Restriction::Class, Restriction::Model, Restriction::Block}), section.range,
              fmt::format("a {} cannot have equations or algorithms", keyword(kind)));
    }
  }
  if (definition.external) {
    require(kind == Restriction::Function, definition.external->range, "only a function can be external");
  }
}

std::string withoutSpace(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; });
  return packed;
}

bool sameText(SourceRange a, SourceRange b) { return withoutSpace(a.text()) == withoutSpace(b.text()); }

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

void checkClass(const Class& definition) {
  if (!isUserText(definition.nameRange)) return;
  for (const Element* element : definition.elements) checkElement(definition, *element);
  checkSections(definition);
  static constexpr std::array kAttributes = {"quantity", "min", "max", "start", "fixed"};
  for (auto literal = definition.literals.begin(); literal != definition.literals.end(); ++literal) {
    const auto same = [&](const auto& other) { return other.name == literal->name; };
    require(std::none_of(definition.literals.begin(), literal, same), literal->range,
            fmt::format("the literal '{}' appears twice", literal->name.str()));
    require(std::find(kAttributes.begin(), kAttributes.end(), literal->name.str()) == kAttributes.end(), literal->range,
            fmt::format("'{}' is an attribute of enumerations, so it cannot be a literal", literal->name.str()));
  }
}

void checkBase(const Class& heir, const Class& base, SourceRange range) {
  if (!isUserText(range)) return;
  const Restriction from = base.restriction;
  bool allowed = from == heir.restriction || from == Restriction::Class;
  switch (heir.restriction) {
    case Restriction::Class: allowed = true; break;
    case Restriction::Model: allowed = allowed || isOneOf(from, {Restriction::Block, Restriction::Record}); break;
    case Restriction::Block: allowed = allowed || from == Restriction::Record; break;
    case Restriction::Connector: allowed = allowed || isOneOf(from, {Restriction::Type, Restriction::Record}); break;
    default: break;
  }
  require(allowed, range, fmt::format("a {} cannot extend a {}", keyword(heir.restriction), keyword(from)));
  if (from == Restriction::Class || heir.restriction == Restriction::Class) return;
  if (from == Restriction::Record && base.isOperator) {
    require(heir.form == Class::Form::Short && (heir.isOperator || heir.restriction == Restriction::Connector), range,
            "an operator record can only be extended by the short definition of an operator record or connector");
  } else if (heir.restriction == Restriction::Record) {
    require(!heir.isOperator, range, "an operator record cannot extend a plain record");
  }
  if (from == Restriction::Function) {
    require(heir.isOperator || !base.isOperator, range, "a function cannot extend an operator function");
  }
  if (heir.restriction == Restriction::Connector && heir.form != Class::Form::Short) {
    require(heir.expandable == base.expandable, range, "expandable and plain connectors cannot extend each other");
  }
}

void checkPrimitiveHeir(const Class& heir, const Class& base, const Element& clause) {
  checkBase(heir, base, clause.type.range);
  if (!isUserText(clause.range)) return;
  for (const Element* element : heir.elements) {
    require(!isComponent(*element), element->range, "a class that extends a simple type cannot have components");
  }
  require(heir.sections.empty(), clause.range, "a class that extends a simple type cannot have equations");
}

void checkComponent(const Instance& component, const Ancestry& kind) {
  const Element& element = *component.declaration;
  const SourceRange at = element.type.range;
  if (!isUserText(at)) return;
  const Instance& owner = *component.parent;
  const Restriction around = owner.ancestry != nullptr ? owner.ancestry->restriction : Restriction::Class;
  const Restriction own = kind.restriction;
  const bool isData = kind.primitive || isOneOf(own, {Restriction::Record, Restriction::Type, Restriction::Class});
  require(!isOneOf(own, {Restriction::Package, Restriction::Operator}) &&
              (own != Restriction::Function || around == Restriction::Function),
          at, fmt::format("a component cannot be of a {}", keyword(own)));
  if (around == Restriction::Function) {
    require((isData && !kind.connector) || own == Restriction::Function, at,
            fmt::format("a function cannot have a {} as a variable", keyword(own)));
    require(element.isProtected || component.declaredIn->isProtected || component.causality != Causality::None ||
                kind.causality != Causality::None,
            element.nameRange, "a function's public variables must be inputs or outputs");
  }
  require(around != Restriction::Record || (isData && !kind.connector), at,
          fmt::format("a record cannot hold a {}", keyword(own)));
  require(around != Restriction::Connector || isData || kind.connector, at,
          fmt::format("a connector cannot hold a {}", keyword(own)));
  const bool prefixed = element.variability != syntax::Variability::Continuous ||
                        element.causality != Causality::None || element.transport != Transport::Potential;
  require(!prefixed || isData || kind.connector || own == Restriction::Function, at,
          fmt::format("a {} cannot have a prefix such as parameter, input or flow", keyword(own)));
  require(!kind.connector || element.variability > syntax::Variability::Parameter, at,
          "a connector cannot be a parameter or constant");
  const bool ownCausality = element.causality != Causality::None || kind.causality != Causality::None;
  require(!ownCausality || owner.causality == Causality::None, at,
          "the enclosing component is already input or output");
  require(
      element.causality == Causality::None || kind.causality == Causality::None || element.causality == kind.causality,
      at, "the class is already an input or an output");
  require(element.transport == Transport::Potential || owner.transport == Transport::Potential, at,
          "the enclosing component is already flow or stream");
  require(component.transport == Transport::Potential || !kind.primitive || kind.primitive == ir::Scalar::Real, at,
          "flow and stream variables must be Real");
}

void checkRedeclarable(const Element& newer, const Element& older) {
  const SourceRange at = newer.nameRange;
  const auto demand = [&](bool holds, std::string_view reason) {
    if (holds) return;
    fail("bad-redeclaration", at, fmt::format("'{}' cannot be redeclared: {}", newer.name.str(), reason),
         {{older.nameRange, "declared here"}});
  };
  demand(newer.kind == older.kind, "a class and a component cannot replace each other");
  if (!isUserText(at)) return;
  // Restating a component with its own class, say to give it a size, needs no `replaceable`.
  demand(older.replaceable || (isComponent(newer) && sameText(newer.type.range, older.type.range)),
         "it is not replaceable");
  if (!isComponent(newer)) return;
  demand(older.replaceable || older.variability != syntax::Variability::Constant, "it is a constant");
  demand(newer.transport == Transport::Potential || newer.transport == older.transport, "flow or stream differs");
  demand(newer.causality == Causality::None || older.causality == Causality::None || newer.causality == older.causality,
         "input or output differs");
  demand(newer.variability == syntax::Variability::Continuous || newer.variability <= older.variability,
         "it would vary more than before");
  demand(newer.dimensions.empty() || older.dimensions.empty() || newer.dimensions.size() == older.dimensions.size(),
         "the number of dimensions differs");
}

void checkSameDeclaration(const Element& first, const Element& second) {
  if (&first == &second || !isUserText(first.nameRange)) return;
  bool same = first.kind == second.kind && first.isProtected == second.isProtected;
  if (same && isComponent(first)) {
    same = first.type.parts.back().name == second.type.parts.back().name && first.variability == second.variability &&
           first.causality == second.causality && first.transport == second.transport &&
           sameText(first.modification.range, second.modification.range) &&
           std::equal(first.dimensions.begin(), first.dimensions.end(), second.dimensions.begin(),
                      second.dimensions.end(), [](auto* a, auto* b) { return sameText(a->range, b->range); });
  } else if (same) {
    same = sameText(first.definition->range, second.definition->range);
  }
  if (same) return;
  fail("duplicate-name", first.nameRange,
       fmt::format("'{}' is also inherited, with another declaration", first.name.str()),
       {{second.nameRange, "inherited from here"}});
}

}  // namespace orrery::instance
