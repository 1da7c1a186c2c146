#include <fmt/core.h>

#include "syntax/parser.h"

namespace orrery::syntax {

void Parser::element(Class& owner, bool isProtected) {
  const std::uint32_t begin = token_.begin;
  Element prototype{.range = range(token_), .isProtected = isProtected};
  if (at(K::Import)) {
    importClause(owner, prototype);
    return;
  }
  // An element joins its class as soon as it has a name, so that the editor knows of one that is half written.
  std::vector<Element*> declared;
  const auto add = [&](void (Parser::*rule)(Element&)) {
    Element& result = *declared.emplace_back(&(document_.newElement() = prototype));
    const auto keep = [&] {
      result.range = rangeFrom(begin);
      if (!result.name.empty() || result.kind == Element::Kind::Extends) owner.elements.push_back(&result);
    };
    try {
      (this->*rule)(result);
    } catch (const Abandon&) {
      keep();
      throw;
    }
    keep();
  };
  if (at(K::Extends)) {
    add(&Parser::extendsClause);
    return;
  }
  prototype.redeclare = accept(K::Redeclare);
  prototype.final = accept(K::Final);
  prototype.inner = accept(K::Inner);
  prototype.outer = accept(K::Outer);
  prototype.replaceable = accept(K::Replaceable);
  if (atClass()) {
    add(owner.restriction == Restriction::Package ? &Parser::packageMember : &Parser::classDefinition);
  } else {
    prototype.coordinate = owner.notation == Notation::Lagrangian && atWord("coordinate") && atDeclaration();
    if (prototype.coordinate) advance();
    componentType(prototype);
    do {
      add(&Parser::declaration);
    } while (accept(K::Comma));
  }
  if (!prototype.replaceable || !at(K::Constrainedby)) return;
  Element& last = *declared.back();
  Constraint& constraint = constrainingClause(last);
  const std::string description = descriptionString();
  const Annotation annotated = accept(K::Annotation) ? annotation() : Annotation();
  constraint.annotation = annotated;
  if (last.description.empty()) last.description = description;
  if (!last.annotation.range) last.annotation = annotated;
  last.range = rangeFrom(begin);
  for (Element* each : declared) each->constraint = &constraint;
}

void Parser::importClause(Class& owner, Element prototype) {
  prototype.kind = Element::Kind::Import;
  advance();
  std::vector<Part> names;
  if (peek().kind == K::Equals) {
    names.push_back(identifier("a name"));
    advance();
  }
  const std::uint32_t begin = token_.begin;
  Reference& path = prototype.type;
  path.global = accept(K::Dot);
  do {
    path.parts.push_back(identifier("the name of a class"));
    path.range = rangeFrom(begin);
  } while (accept(K::Dot) && !atAny({K::Star, K::LeftBrace}));
  const bool several = names.empty() && previous_.kind == K::Dot && at(K::LeftBrace);
  if (several) {
    const Token opening = token_;
    do {
      advance();
      names.push_back(identifier("a name"));
    } while (at(K::Comma));
    expectClosing(K::RightBrace, opening);
  } else if (names.empty()) {
    const bool all = previous_.kind == K::Dot ? accept(K::Star) : accept(K::DotStar);
    names.push_back(all ? Part{{}, range(previous_)} : path.parts.back());
  }
  prototype.description = descriptionString();
  if (accept(K::Annotation)) prototype.annotation = annotation();
  prototype.range = rangeFrom(prototype.range.begin);
  for (const Part& name : names) {
    Element& result = document_.newElement() = prototype;
    result.name = name.name;
    result.nameRange = name.range;
    if (several) result.type.parts.push_back(name);
    owner.elements.push_back(&result);
  }
}

void Parser::extendsClause(Element& result) {
  advance();
  result.type = typeName();
  result.nameRange = result.type.range;
  result.kind = Element::Kind::Extends;
  if (at(K::LeftParen)) classModification(result.modification, &result);
  if (accept(K::Annotation)) result.annotation = annotation();
}

void Parser::componentType(Element& result) {
  if (accept(K::Flow)) {
    result.transport = Transport::Flow;
  } else if (accept(K::Stream)) {
    result.transport = Transport::Stream;
  }
  if (accept(K::Discrete)) {
    result.variability = Variability::Discrete;
  } else if (accept(K::Parameter)) {
    result.variability = Variability::Parameter;
  } else if (accept(K::Constant)) {
    result.variability = Variability::Constant;
  }
  if (accept(K::Input)) {
    result.causality = Causality::Input;
  } else if (accept(K::Output)) {
    result.causality = Causality::Output;
  }
  const Token before = previous_;
  if (atAny({K::Flow, K::Stream, K::Discrete, K::Parameter, K::Constant, K::Input, K::Output, K::Final, K::Inner,
             K::Outer, K::Redeclare, K::Replaceable})) {
    abandon("syntax", range(token_), fmt::format("'{}' cannot follow '{}'", text(token_), text(before)));
  }
  result.type = typeName();
  const bool lacksType = result.variability != Variability::Continuous && result.type.parts.size() == 1;
  if (lacksType && atAny({K::Equals, K::Semicolon, K::LeftParen})) {
    report("missing-type", result.type.range, fmt::format("'{}' needs a type, such as Real", result.type.range.text()),
           {{result.type.range, fmt::format("Real {}", result.type.range.text())}});
    throw Abandon();
  }
  if (at(K::LeftBracket)) subscripts(result.dimensions);
}

void Parser::declaration(Element& result) {
  if (token_.startsLine && previous_.kind == K::Identifier && atDeclaration()) {
    abandon("missing-name", gap(), "a component needs a name after its class, and then a ';'");
  }
  const bool afterDigit = previous_.begin > 0 && text_[previous_.begin - 1] >= '0' && text_[previous_.begin - 1] <= '9';
  if (previous_.kind == K::Comma && afterDigit && atAny({K::Integer, K::Real}) && token_.begin == previous_.end) {
    report("decimal-comma", range(previous_), "a number has a decimal point, not a comma", {{range(previous_), "."}});
    throw Abandon();
  }
  const Part name = identifier("the name of a component");
  result.name = name.name;
  result.nameRange = name.range;
  if (at(K::LeftBracket)) {
    std::vector<const Expr*> own;
    subscripts(own);
    result.dimensions.insert(result.dimensions.begin(), own.begin(), own.end());
  }
  if (!token_.startsLine && (atWord("start") || atWord("unit") || atWord("fixed"))) {
    abandon("syntax", range(token_),
            fmt::format("'{0}' stands in parentheses after the name: {1}({0} = ...)", text(token_), name.name.str()));
  }
  result.modification = modification();
  if (at(K::Identifier) && !token_.startsLine && isOneOf(previous_.kind, {K::Integer, K::Real}) && !atDeclaration()) {
    abandon("syntax", range(token_),
            "a number has no unit after it: values are in SI units, and a type such as SI.Mass gives the unit");
  }
  if (accept(K::If)) result.condition = condition();
  result.description = descriptionString();
  if (accept(K::Annotation)) result.annotation = annotation();
}

Constraint& Parser::constrainingClause(Element& result) {
  advance();
  Constraint& constraint = document_.newConstraint();
  constraint.type = typeName();
  if (at(K::LeftParen)) classModification(constraint.modification);
  result.constraint = &constraint;
  return constraint;
}

Modification Parser::modification() {
  const std::uint32_t begin = token_.begin;
  Modification result;
  if (at(K::LeftParen)) classModification(result);
  if (at(K::EqualEqual)) replaceToken("wrong-equals", "'==' only compares; a value is given with '='", K::Equals);
  if (accept(K::Equals) || accept(K::Assign)) {
    result.breaksBinding = accept(K::Break);
    if (!result.breaksBinding) result.binding = expression();
  }
  if (token_.begin != begin) result.range = rangeFrom(begin);
  return result;
}

/// `inheritor` is the `extends` clause that it belongs to, if any: only that may hold `break`.
void Parser::classModification(Modification& result, Element* inheritor) {
  const Token opening = token_;
  expect(K::LeftParen);
  if (!at(K::RightParen)) {
    do {
      if (inheritor == nullptr || !accept(K::Break)) {
        result.arguments.push_back(argument());
      } else if (at(K::Connect)) {
        Clause connection;
        connectClause(connection);
        inheritor->brokenConnections.push_back(std::move(connection));
      } else {
        inheritor->brokenElements.push_back(identifier("the name of a component"));
      }
    } while (accept(K::Comma));
  }
  expectClosing(K::RightParen, opening);
  result.range = rangeFrom(opening.begin);
}

Argument Parser::argument() {
  const Nesting nesting(*this);
  const SourceRange first = range(token_);
  const bool redeclare = accept(K::Redeclare);
  const bool each = accept(K::Each);
  const bool final = accept(K::Final);
  const bool replaceable = accept(K::Replaceable);
  if (!redeclare && !replaceable) {
    Argument result = elementModification(final);
    result.each = each;
    return result;
  }
  Element* element = &document_.newElement();
  element->range = first;
  element->final = final;
  element->replaceable = replaceable;
  element->redeclare = redeclare;
  redeclaration(*element);
  return {.name = element->name,
          .range = element->nameRange,
          .each = each,
          .final = element->final,
          .redeclaration = element,
          .description = element->description};
}

Argument Parser::elementModification(bool final) {
  const Nesting nesting(*this);
  if (atAny({K::Integer, K::Real, K::Minus, K::String, K::LeftBrace})) {
    abandon("unnamed-modifier", range(token_),
            "a value needs the name of what it sets, as in (start = 1) or (R = 100)");
  }
  const Part name = identifier("the name of what to modify");
  Argument result{.name = name.name, .range = name.range};
  if (at(K::LeftBracket)) {
    abandon("syntax", range(token_), "one element of an array cannot be modified alone; give the whole array");
  }
  if (accept(K::Dot)) {
    const std::uint32_t begin = token_.begin;
    result.modification.arguments.push_back(elementModification(final));
    result.modification.range = rangeFrom(begin);
    return result;
  }
  result.final = final;
  // The rules in `conversion(from(change(...)))` are calls, which conversion/rules.cpp reads.
  if (name.name == "change" && text(peek()).starts_with("convert") && skipParentheses()) return result;
  result.modification = modification();
  result.description = descriptionString();
  return result;
}

void Parser::redeclaration(Element& result) {
  if (atClass()) {
    classDefinition(result);
    const Class::Form form = result.definition->form;
    if (form == Class::Form::Long || form == Class::Form::Extending) {
      abandon("syntax", result.nameRange, "inside a modification a class is redeclared in short: 'model A = B'");
    }
  } else {
    componentType(result);
    declaration(result);
    if (result.condition != nullptr) {
      report("syntax", result.condition->range, "a redeclaration cannot have a condition; it keeps the original's");
    }
  }
  if (result.replaceable && at(K::Constrainedby)) constrainingClause(result);
  result.range = rangeFrom(result.range.begin);
}

std::string Parser::descriptionString() {
  std::string result;
  if (!at(K::String)) return result;
  do {
    if (!at(K::String)) expected("a string");
    result = result.empty() ? unescape(text(token_)) : result + unescape(text(token_));
    advance();
  } while (accept(K::Plus));
  return result;
}

Annotation Parser::annotation() {
  const Token opening = token_;
  if (document_.source.inLibrary() && skipParentheses()) return {rangeFrom(opening.begin), &document_};
  // The user's own are checked now, so that a mistake in one shows while it is typed.
  const std::size_t errors = errors_.size();
  Modification checked;
  classModification(checked);
  return {checked.range, errors_.size() == errors ? &document_ : nullptr};
}

}  // namespace orrery::syntax
