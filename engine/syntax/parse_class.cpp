#include <fmt/core.h>

#include <algorithm>

#include "syntax/parser.h"

namespace orrery::syntax {
namespace {

using K = TokenKind;

std::optional<Restriction> restrictionOf(K kind) {
  switch (kind) {
    case K::Class: return Restriction::Class;
    case K::Model: return Restriction::Model;
    case K::Block: return Restriction::Block;
    case K::Record: return Restriction::Record;
    case K::Connector: return Restriction::Connector;
    case K::Type: return Restriction::Type;
    case K::Package: return Restriction::Package;
    case K::Function: return Restriction::Function;
    default: return std::nullopt;
  }
}

}  // namespace

void Parser::storedDefinition() {
  document_.units.emplace_back();
  while (!at(K::EndOfText)) {
    const std::uint32_t begin = token_.begin;
    try {
      topLevelItem();
      expectSemicolon();
    } catch (const Abandon&) {
      if (token_.begin == begin) advance();
      while (!at(K::EndOfText) && !(token_.startsLine && (atClass() || at(K::Within)))) advance();
    }
  }
}

void Parser::topLevelItem() {
  acceptMiscased({K::Model, K::Class, K::Block, K::Package, K::Function, K::Record, K::Connector, K::Within});
  if (accept(K::Within)) {
    document_.units.push_back({at(K::Semicolon) ? Reference() : typeName(), {}});
    return;
  }
  if (at(K::Import)) abandon("misplaced-import", range(token_), "an import belongs inside the class that uses it");
  if (at(K::Annotation))
    abandon("outside-class", range(token_), "an annotation belongs inside its class, before the 'end'");
  const std::uint32_t begin = token_.begin;
  Element& result = document_.newElement();
  result.final = accept(K::Final);
  if (!atClass()) {
    abandon("outside-class", range(token_), "everything must stand inside a class: 'model Name ... end Name;'");
  }
  classDefinition(result);
  result.range = rangeFrom(begin);
  document_.units.back().classes.push_back(&result);
}

bool Parser::atClass() const {
  if (atWord("bondgraph") || atWord("lagrangian")) {
    // These are keywords only here, so a component may still have a type of such a name.
    const K following = after(peek()).kind;
    return peek().kind == K::Identifier && following != K::Semicolon && following != K::LeftParen &&
           following != K::LeftBracket && following != K::Comma;
  }
  return restrictionOf(token_.kind) || atAny({K::Encapsulated, K::Partial, K::Operator, K::Expandable, K::Impure}) ||
         (at(K::Pure) && peek().kind != K::LeftParen);
}

bool Parser::atNotationSection() const {
  if (openClasses_.empty()) return false;
  const Notation notation = openClasses_.back()->notation;
  if (notation == Notation::Equations || !atWord(notation == Notation::BondGraph ? "bonds" : "energy")) return false;
  return peek().kind == K::Identifier || isKeyword(peek().kind);
}

void Parser::classDefinition(Element& result) {
  const Nesting nesting(*this);
  const std::uint32_t begin = token_.begin;
  Class& definition = document_.newClass();
  classPrefixes(definition);
  if (accept(K::Extends)) definition.form = Class::Form::Extending;
  const Part name = identifier("the name of a class");
  result.kind = Element::Kind::Class;
  result.definition = &definition;
  result.name = definition.name = name.name;
  result.nameRange = definition.nameRange = name.range;
  definition.range = rangeFrom(begin);
  if (definition.form == Class::Form::Long && accept(K::Equals)) {
    shortClassSpecifier(definition);
    definition.description = descriptionString();
    if (accept(K::Annotation)) definition.annotations.push_back(annotation());
  } else {
    if (definition.form == Class::Form::Extending && at(K::LeftParen)) classModification(definition.modification);
    definition.description = descriptionString();
    if (at(K::Semicolon)) {
      report("stray-semicolon", range(token_), "no ';' follows the name of a class", {{range(token_), ""}});
      advance();
    }
    const Scoped open(openClasses_, appended(openClasses_, &definition));
    composition(definition);
    endClass(definition);
  }
  result.description = definition.description;
  definition.range = rangeFrom(begin);
}

/// A model uses few of the classes in a library's file, so they are left for `ClassPointer` to parse.
void Parser::packageMember(Element& result) {
  const Token first = token_;
  const Token before = previous_;
  if (document_.source.inLibrary() && errors_.empty() && skipClass(result)) {
    result.definition = ClassPointer(document_.skipClass(first.begin, depth_));
    return;
  }
  token_ = first;
  previous_ = before;
  classDefinition(result);
}

/// Reads the name and description of a class, and steps over the rest. False if its end is not plain to see.
bool Parser::skipClass(Element& result) {
  Class prefixes;
  classPrefixes(prefixes);
  if (!at(K::Identifier)) return false;
  const Part name = identifier("the name of a class");
  std::string description;
  if (accept(K::Equals)) {
    do {
      if (!accept(K::Identifier) && !accept(K::Enumeration)) return false;
    } while (accept(K::Dot));
    skipParentheses();
    description = descriptionString();
    if (accept(K::Annotation)) annotation();
    if (!at(K::Semicolon)) return false;
  } else {
    description = descriptionString();
    const std::optional<std::uint32_t> end = classEnd(text_, previous_.end, name.range.text());
    if (!end) return false;
    resumeAfter(K::Identifier, *end);
  }
  result.kind = Element::Kind::Class;
  result.name = name.name;
  result.nameRange = name.range;
  result.description = std::move(description);
  return true;
}

const Class* Parser::skippedClass(int depth) {
  depth_ = depth;
  Element element;
  classDefinition(element);
  return element.definition;
}

void Parser::classPrefixes(Class& result) {
  result.encapsulated = accept(K::Encapsulated);
  result.partial = accept(K::Partial);
  if (atWord("bondgraph") || atWord("lagrangian")) {
    result.notation = atWord("bondgraph") ? Notation::BondGraph : Notation::Lagrangian;
    result.restriction = Restriction::Model;
    advance();
    return;
  }
  result.expandable = accept(K::Expandable);
  if (result.expandable && !at(K::Connector)) expected("'connector'");
  result.pure = accept(K::Pure);
  result.impure = !result.pure && accept(K::Impure);
  const bool isOperator = accept(K::Operator);
  if ((result.pure || result.impure) && !at(K::Function)) expected("'function'");
  if (isOperator && !atAny({K::Record, K::Function})) {
    result.restriction = Restriction::Operator;
    return;
  }
  const std::optional<Restriction> restriction = restrictionOf(token_.kind);
  if (!restriction) expected("a kind of class, such as 'model'");
  result.isOperator = isOperator;
  result.restriction = *restriction;
  advance();
}

void Parser::shortClassSpecifier(Class& result) {
  if (accept(K::Enumeration)) {
    enumeration(result);
    return;
  }
  if (accept(K::Der)) {
    const Token opening = token_;
    expect(K::LeftParen);
    result.base = typeName();
    result.form = Class::Form::Derivative;
    expect(K::Comma);
    do {
      result.withRespectTo.push_back(identifier("the name of an input"));
    } while (accept(K::Comma));
    expectClosing(K::RightParen, opening);
    return;
  }
  if (accept(K::Input)) {
    result.causality = Causality::Input;
  } else if (accept(K::Output)) {
    result.causality = Causality::Output;
  }
  result.base = typeName();
  result.form = Class::Form::Short;
  if (at(K::LeftBracket)) subscripts(result.dimensions);
  if (at(K::LeftParen)) classModification(result.modification);
}

void Parser::enumeration(Class& result) {
  result.form = Class::Form::Enumeration;
  const Token opening = token_;
  expect(K::LeftParen);
  result.openEnumeration = accept(K::Colon);
  if (!result.openEnumeration && !at(K::RightParen)) {
    do {
      const Part name = identifier("the name of a literal");
      result.literals.push_back({name.name, name.range, descriptionString()});
      if (accept(K::Annotation)) annotation();
    } while (accept(K::Comma));
  }
  expectClosing(K::RightParen, opening);
}

void Parser::composition(Class& result) {
  bool isProtected = false;
  while (!atAny({K::EndOfText, K::Within})) {
    const std::uint32_t begin = token_.begin;
    try {
      if (atWord("End") && text(peek()) == result.name.str()) acceptMiscased({K::End});
      if (!at(K::End)) {
        compositionItem(result, isProtected);
        continue;
      }
      const Token next = peek();
      if (next.kind != K::If && next.kind != K::For && next.kind != K::When && next.kind != K::While) return;
      advance();
      // After an error in the head of a block, its end is no news.
      if (!errors_.empty()) throw Abandon();
      abandon("stray-end", {&document_.source, begin, next.end},
              fmt::format("there is no '{}' for this to close", text(next)));
    } catch (const Abandon&) {
      recover(begin);
      const bool wasInSection = previous_.kind == K::Semicolon && scanCode(text_, begin).kind == K::End;
      if (wasInSection && !result.sections.empty()) clauses(result.sections.back().algorithm);
    }
  }
}

void Parser::compositionItem(Class& result, bool& isProtected) {
  const Token next = peek();
  if (next.startsLine && token_.startsLine && after(next).kind != K::Semicolon &&
      (atWord("Equation") || atWord("equations") || atWord("Equations") || atWord("Algorithm"))) {
    acceptMiscased({K::Equation, K::Algorithm});
  } else if ((atWord("Parameter") || atWord("Constant")) && after(next).kind == K::Identifier &&
             !after(next).startsLine) {
    acceptMiscased({K::Parameter, K::Constant});
  }
  const bool atEquation =
      atAny({K::Der, K::Connect, K::When, K::If, K::For}) ||
      (at(K::Identifier) && (next.kind == K::Equals || next.kind == K::Assign || next.kind == K::Star));
  if (atAny({K::Public, K::Protected})) {
    isProtected = at(K::Protected);
    advance();
  } else if (atAny({K::Initial, K::Equation, K::Algorithm})) {
    section(result);
  } else if (atNotationSection()) {
    advance();
    result.notation == Notation::BondGraph ? bonds(result) : energyTerms(result, {});
  } else if (atEquation) {
    const bool algorithm = result.restriction == Restriction::Function;
    const std::string word = algorithm ? "algorithm" : "equation";
    report("missing-section", range(token_),
           fmt::format("the word '{}' must come before this; if it declares a variable, it needs a type", word),
           {{gap(), "\n" + word}});
    result.sections.push_back({algorithm, false, range(token_), clauses(algorithm)});
  } else {
    if (accept(K::Annotation)) {
      result.annotations.push_back(annotation());
    } else if (at(K::External)) {
      externalClause(result);
    } else {
      element(result, isProtected);
    }
    expectSemicolon();
  }
}

void Parser::section(Class& result) {
  const std::uint32_t begin = token_.begin;
  const bool initial = accept(K::Initial);
  acceptMiscased({K::Equation, K::Algorithm});
  const bool algorithm = accept(K::Algorithm);
  if (!algorithm) expect(K::Equation);
  const SourceRange keywords = rangeFrom(begin);
  if (atAny({K::Colon, K::Semicolon})) {
    report("stray-semicolon", range(token_), fmt::format("no '{}' follows '{}'", text(token_), keywords.text()),
           {{range(token_), ""}});
    advance();
  }
  result.sections.push_back({algorithm, initial, keywords, clauses(algorithm)});
}

void Parser::externalClause(Class& result) {
  const std::uint32_t begin = token_.begin;
  if (result.external) report("syntax", range(token_), "a function can have only one 'external' clause");
  advance();
  External external;
  if (accept(K::String)) external.language = unescape(text(previous_));
  if (atAny({K::Identifier, K::Dot})) {
    const Expr* call = referenceOrCall();
    if (call->kind == Expr::Kind::Reference) {
      external.result = call;
      expect(K::Equals);
      call = referenceOrCall();
    }
    if (call->kind != Expr::Kind::Call || call->reference.parts.size() != 1 || !call->named.empty()) {
      abandon("syntax", call->range, "expected a call of the external function, such as 'y = f(x)'");
    }
    external.function = call->reference.parts[0].name;
    external.arguments = call->operands;
  }
  external.range = rangeFrom(begin);
  if (accept(K::Annotation)) external.annotation = annotation();
  result.external = std::move(external);
}

void Parser::endClass(const Class& result) {
  if (!at(K::End) || result.name != text(peek())) return missClassEnd(result);
  advance();
  advance();
}

/// The name may still prove right, if it is quoted in another way.
void Parser::missClassEnd(const Class& result) {
  const std::string& name = result.name.str();
  const Token next = peek();
  const bool closesOuter = text(next) != name && std::ranges::any_of(openClasses_, [&](const Class* open) {
                             return open->name == text(next);
                           });
  if (!at(K::End) || closesOuter) {
    report("missing-end", result.nameRange, fmt::format("'{0}' has no 'end {0};'", name),
           {{gap(), fmt::format("\nend {};", name)}});
    // The cure includes the semicolon that the caller expects.
    token_ = {.kind = K::Semicolon, .begin = previous_.end, .end = previous_.end};
    return;
  }
  const std::uint32_t begin = token_.begin;
  advance();
  const bool named = at(K::Identifier) || (!token_.startsLine && restrictionOf(token_.kind));
  if (at(K::Identifier)) {
    if (identifier("a name").name == result.name) return;
  } else if (named) {
    advance();
  }
  report("wrong-end", rangeFrom(begin), fmt::format("this must be 'end {}': a class ends with its own name", name),
         {{rangeFrom(begin), "end " + name}}, {{result.nameRange, "the class begins here"}});
}

}  // namespace orrery::syntax
