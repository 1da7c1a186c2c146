#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "syntax/parser.h"

namespace orrery::syntax {
namespace {

using K = TokenKind;

bool opensBlock(K kind) { return kind == K::If || kind == K::For || kind == K::When || kind == K::While; }

/// In the order of `EnergyTerm::Kind`.
constexpr auto kEnergyWords =
    std::to_array<std::string_view>({"kinetic", "potential", "dissipation", "force", "constraint"});

}  // namespace

bool Parser::atSectionEnd() const {
  if (at(K::Initial)) return peek().kind != K::LeftParen;
  return atAny({K::End, K::Equation, K::Algorithm, K::Public, K::Protected, K::External, K::EndOfText}) ||
         atNotationSection();
}

/// Two names in a row on one line, as in `SI.Mass m`, can only be a declaration.
bool Parser::atDeclaration() const {
  if (atAny({K::Parameter, K::Constant, K::Discrete, K::Input, K::Output, K::Flow, K::Import, K::Extends})) return true;
  Token name = token_;
  while (name.kind == K::Identifier && after(name).kind == K::Dot) name = after(after(name));
  return name.kind == K::Identifier && after(name).kind == K::Identifier && !after(name).startsLine;
}

std::vector<Clause> Parser::clauses(bool algorithm) {
  std::vector<Clause> result;
  while (!atSectionEnd() && !atAny({K::Model, K::Package, K::Within})) {
    if (atWord("End") && peek().kind == K::Identifier && acceptMiscased({K::End})) break;
    if (!openBlocks_.empty()) {
      if (atAny({K::Else, K::Elseif, K::Elsewhen})) break;
      if (at(K::Identifier) && peek().kind == K::Semicolon && text(token_).starts_with("end")) break;
    }
    const std::uint32_t begin = token_.begin;
    try {
      if (accept(K::Annotation)) {
        openClasses_.back()->annotations.push_back(annotation());
      } else {
        result.push_back(clause(algorithm));
      }
      expectSemicolon();
    } catch (const Abandon&) {
      recover(begin);
    }
  }
  return result;
}

Clause Parser::clause(bool algorithm) {
  const Nesting nesting(*this);
  const std::uint32_t begin = token_.begin;
  Clause result;
  if (atDeclaration() && !acceptMiscased({K::If, K::For, K::When, K::While})) {
    abandon("misplaced-declaration", range(token_),
            fmt::format("a declaration cannot stand here; move it above '{}'", algorithm ? "algorithm" : "equation"));
  }
  if (!algorithm && atAny({K::While, K::Break, K::Return})) {
    report("misplaced-statement", range(token_),
           fmt::format("'{}' belongs in an algorithm section, not among equations", text(token_)));
  }
  if (opensBlock(token_.kind)) {
    block(result, algorithm);
  } else if (at(K::Connect)) {
    if (algorithm) report("misplaced-equation", range(token_), "'connect' belongs in an equation section");
    connectClause(result);
  } else if (accept(K::Break)) {
    result.kind = Clause::Kind::Break;
  } else if (accept(K::Return)) {
    result.kind = Clause::Kind::Return;
    if (!token_.startsLine && atAny({K::Identifier, K::Integer, K::Real, K::LeftParen, K::Minus})) {
      abandon("syntax", range(token_), "'return' takes no value; assign the result to the function's output");
    }
  } else {
    simpleClause(result, algorithm);
  }
  result.range = rangeFrom(begin);
  descriptionString();
  if (accept(K::Annotation)) result.annotation = annotation();
  return result;
}

void Parser::simpleClause(Clause& result, bool algorithm) {
  if (at(K::Identifier) && isOneOf(peek().kind, {K::Plus, K::Minus, K::Star, K::Slash}) &&
      after(peek()).kind == K::Equals) {
    abandon(
        "wrong-operator", range(peek()),
        fmt::format("Modelica has no '{1}='; in an algorithm write {0} := {0} {1} ...", text(token_), text(peek())));
  }
  result.left = simpleExpression();
  const K sign = algorithm ? K::Assign : K::Equals;
  if (!atAny({K::Equals, K::Assign})) {
    if (result.left->kind == Expr::Kind::Call) {
      result.kind = Clause::Kind::Call;
      return;
    }
    missSign(*result.left, algorithm);
  }
  if (!at(sign)) {
    replaceToken("wrong-equals",
                 algorithm ? "an algorithm assigns with ':='; '=' belongs in an equation section"
                           : "an equation is written with '='; ':=' belongs in an algorithm section",
                 sign);
  }
  const Expr::Kind target = result.left->kind;
  if (algorithm && target != Expr::Kind::Reference && target != Expr::Kind::Tuple) {
    report("syntax", result.left->range, "only a variable can stand to the left of ':='");
  }
  advance();
  result.kind = algorithm ? Clause::Kind::Assign : Clause::Kind::Equal;
  result.right = expression();
}

void Parser::missSign(const Expr& left, bool algorithm) {
  const K sign = algorithm ? K::Assign : K::Equals;
  if (left.kind != Expr::Kind::Binary || left.op != Operator::Equal) {
    expected(fmt::format("'{}'", spelling(sign)));
  }
  Token comparison = scanCode(text_, left.operands[0]->range.end);
  while (comparison.kind == K::RightParen) comparison = after(comparison);
  report("wrong-equals", range(comparison),
         fmt::format("'==' only compares; {} is written with '{}'", algorithm ? "an assignment" : "an equation",
                     spelling(sign)),
         {{range(comparison), std::string(spelling(sign))}});
  throw Abandon();
}

void Parser::connectClause(Clause& result) {
  const auto connector = [&] {
    Expr& expr = node(Expr::Kind::Reference, token_.begin);
    expr.reference = componentReference();
    return finish(expr);
  };
  const std::uint32_t begin = token_.begin;
  result.kind = Clause::Kind::Connect;
  advance();
  const Token opening = token_;
  expect(K::LeftParen);
  result.left = connector();
  expect(K::Comma);
  result.right = connector();
  if (at(K::Comma)) abandon("syntax", range(token_), "'connect' joins two connectors; write another for the third");
  expectClosing(K::RightParen, opening);
  result.range = rangeFrom(begin);
}

void Parser::block(Clause& result, bool algorithm) {
  const Token opening = token_;
  const Scoped open(openBlocks_, appended(openBlocks_, opening.kind));
  const auto branch = [&](const Expr* condition) { result.branches.push_back({condition, clauses(algorithm)}); };
  SourceRange elseIf;
  advance();
  if (opening.kind == K::For) {
    result.kind = Clause::Kind::For;
    result.iterators = forIndices();
    expectKeyword(K::Loop);
    branch(nullptr);
  } else if (opening.kind == K::While) {
    result.kind = Clause::Kind::While;
    branch(blockCondition(K::Loop));
  } else {
    const bool isIf = opening.kind == K::If;
    result.kind = isIf ? Clause::Kind::If : Clause::Kind::When;
    do {
      if (result.branches.size() >= limits::kSyntaxDepth) tooDeep();
      branch(blockCondition(K::Then));
    } while (accept(isIf ? K::Elseif : K::Elsewhen));
    if (!isIf && at(K::Else)) {
      report("syntax", range(token_), "'when' has no 'else': it acts only at the instant its condition becomes true",
             {}, {{{}, "use 'elsewhen' for another event, or 'if' for equations that hold all the time"}});
    }
    if (at(K::Else) && peek().kind == K::If && !peek().startsLine)
      elseIf = {&document_.source, token_.begin, peek().end};
    if (accept(K::Else)) branch(nullptr);
  }
  if (elseIf && atSectionEnd() && (!at(K::End) || peek().kind == K::Identifier)) {
    report("missing-end", elseIf, "'else if' opens another 'if', which needs an end of its own; write 'elseif'",
           {{elseIf, "elseif"}});
    throw Abandon();
  }
  endBlock(opening);
}

/// An error in the condition does not lose the block, whose `end` would then be taken for the class's.
const Expr* Parser::blockCondition(K closing) {
  const std::uint32_t begin = token_.begin;
  try {
    const Expr* result = condition();
    expectKeyword(closing);
    return result;
  } catch (const Abandon&) {
    while (!token_.startsLine && !atAny({closing, K::End})) advance();
    accept(closing);
    return finish(node(Expr::Kind::Invalid, begin));
  }
}

void Parser::endBlock(const Token& opening) {
  if (!at(K::End) || peek().kind != opening.kind) return missBlockEnd(opening);
  advance();
  advance();
}

void Parser::missBlockEnd(const Token& opening) {
  const std::string word(spelling(opening.kind));
  const Token next = peek();
  const std::vector<Note> opened = {{range(opening), fmt::format("the '{}' is here", word)}};
  const auto rewrite = [&](std::uint32_t begin) {
    report("wrong-end", rangeFrom(begin), fmt::format("this must be 'end {}'", word),
           {{rangeFrom(begin), "end " + word}}, opened);
  };
  const std::uint32_t begin = token_.begin;
  const bool closesOuter = std::ranges::find(openBlocks_, next.kind) != openBlocks_.end();
  if (at(K::Identifier) || (at(K::End) && (next.kind == K::Semicolon || next.startsLine))) {
    advance();
    rewrite(begin);
  } else if (at(K::End) && ((opensBlock(next.kind) && !closesOuter) || next.kind == K::Loop)) {
    advance();
    advance();
    rewrite(begin);
  } else {
    report("missing-end", range(opening), fmt::format("this '{0}' has no 'end {0};'", word),
           {{gap(), fmt::format(" end {};", word)}});
    throw Abandon();
  }
}

void Parser::bonds(Class& owner) {
  while (!atSectionEnd() && !at(K::Annotation)) {
    const std::uint32_t begin = token_.begin;
    try {
      const Reference from = componentReference();
      expect(K::Arrow);
      do {
        owner.bonds.push_back({from, componentReference()});
      } while (accept(K::Comma));
      descriptionString();
      expectSemicolon();
    } catch (const Abandon&) {
      recover(begin);
    }
  }
}

void Parser::energyTerms(Class& owner, const std::vector<Iterator>& iterators) {
  while (!atSectionEnd() && !at(K::Annotation)) {
    const std::uint32_t begin = token_.begin;
    try {
      energyTerm(owner, iterators);
      descriptionString();
      expectSemicolon();
    } catch (const Abandon&) {
      recover(begin);
    }
  }
}

void Parser::energyTerm(Class& owner, const std::vector<Iterator>& iterators) {
  const Nesting nesting(*this);
  const Token first = token_;
  if (accept(K::For)) {
    const Scoped open(openBlocks_, appended(openBlocks_, K::For));
    std::vector<Iterator> inner = iterators;
    for (const Iterator& iterator : forIndices()) inner.push_back(iterator);
    expectKeyword(K::Loop);
    energyTerms(owner, inner);
    endBlock(first);
    return;
  }
  const auto index = std::ranges::find(kEnergyWords, text(first)) - kEnergyWords.begin();
  if (index == std::ssize(kEnergyWords)) expected("'kinetic', 'potential', 'dissipation', 'force' or 'constraint'");
  advance();
  EnergyTerm result{.kind = static_cast<EnergyTerm::Kind>(index), .value = expression(), .iterators = iterators};
  if (result.kind == EnergyTerm::Kind::Force) {
    if (!atWord("on")) expected("'on' and the position that the force acts on");
    advance();
    result.target = expression();
  } else if (result.kind == EnergyTerm::Kind::Constraint) {
    const Expr& value = *result.value;
    const bool oneSided =
        value.kind == Expr::Kind::Binary && value.op >= Operator::Less && value.op <= Operator::GreaterEqual;
    if (!oneSided && !accept(K::Equals)) expected("'=', '>=' or '<='");
    if (!oneSided) result.target = expression();
    if (atWord("restitution")) {
      if (!oneSided) abandon("bad-constraint", range(token_), "only a constraint with '>=' or '<=' has a restitution");
      advance();
      result.target = expression();
    }
  }
  result.range = rangeFrom(first.begin);
  owner.energy.push_back(std::move(result));
}

}  // namespace orrery::syntax
