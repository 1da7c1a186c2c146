#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/limits.h"
#include "syntax/parser.h"

namespace orrery::syntax {
namespace {

using K = TokenKind;
using Kind = Expr::Kind;

/// Longer sums are split into groups of this many terms, which keeps their trees shallow.
constexpr int kTermsInGroup = 150;

std::optional<Operator> additive(K kind) {
  switch (kind) {
    case K::Plus: return Operator::Add;
    case K::Minus: return Operator::Subtract;
    case K::DotPlus: return Operator::ElementAdd;
    case K::DotMinus: return Operator::ElementSubtract;
    default: return std::nullopt;
  }
}

std::optional<Operator> multiplicative(K kind) {
  switch (kind) {
    case K::Star: return Operator::Multiply;
    case K::Slash: return Operator::Divide;
    case K::DotStar: return Operator::ElementMultiply;
    case K::DotSlash: return Operator::ElementDivide;
    default: return std::nullopt;
  }
}

std::optional<Operator> relational(K kind) {
  switch (kind) {
    case K::Less: return Operator::Less;
    case K::LessEqual: return Operator::LessEqual;
    case K::Greater: return Operator::Greater;
    case K::GreaterEqual: return Operator::GreaterEqual;
    case K::EqualEqual: return Operator::Equal;
    case K::NotEqual: return Operator::NotEqual;
    default: return std::nullopt;
  }
}

}  // namespace

Expr& Parser::node(Kind kind, std::uint32_t begin) {
  Expr& expr = document_.newExpr();
  expr.kind = kind;
  expr.range.begin = begin;
  return expr;
}

const Expr* Parser::finish(Expr& expr) {
  expr.range = rangeFrom(expr.range.begin);
  const auto above = [&](const Expr* child) {
    if (child != nullptr) expr.height = std::max(expr.height, static_cast<std::uint16_t>(child->height + 1));
  };
  std::ranges::for_each(expr.operands, above);
  for (const Part& part : expr.reference.parts) std::ranges::for_each(part.subscripts, above);
  for (const NamedArgument& named : expr.named) above(named.value);
  for (const Iterator& iterator : expr.iterators) above(iterator.values);
  if (expr.height > limits::kSyntaxDepth) tooDeep();
  return &expr;
}

const Expr* Parser::operation(Operator op, std::uint32_t begin, std::vector<const Expr*> operands) {
  Expr& expr = node(operands.size() == 1 ? Kind::Unary : Kind::Binary, begin);
  expr.op = op;
  expr.operands = std::move(operands);
  return finish(expr);
}

const Expr* Parser::expression() {
  const Nesting nesting(*this);
  return at(K::If) ? ifExpression() : simpleExpression();
}

const Expr* Parser::condition() {
  const Scoped inCondition(inCondition_, true);
  return expression();
}

const Expr* Parser::ifExpression() {
  const Nesting nesting(*this);
  Expr& expr = node(Kind::If, token_.begin);
  advance();
  expr.operands.push_back(condition());
  expect(K::Then);
  expr.operands.push_back(expression());
  if (!at(K::Elseif) && !accept(K::Else)) {
    abandon("missing-else", gap(), "an if-expression needs an 'else', so that it always has a value");
  }
  expr.operands.push_back(at(K::Elseif) || at(K::If) ? ifExpression() : expression());
  return finish(expr);
}

const Expr* Parser::simpleExpression() {
  const std::uint32_t begin = token_.begin;
  const Expr* first = logicalExpression();
  if (!accept(K::Colon)) return first;
  Expr& expr = node(Kind::Range, begin);
  expr.operands = {first, logicalExpression()};
  if (accept(K::Colon)) expr.operands.push_back(logicalExpression());
  return finish(expr);
}

const Expr* Parser::logicalExpression() {
  const std::uint32_t begin = token_.begin;
  const Expr* result = logicalTerm();
  while (accept(K::Or)) result = operation(Operator::Or, begin, {result, logicalTerm()});
  return result;
}

const Expr* Parser::logicalTerm() {
  const std::uint32_t begin = token_.begin;
  const Expr* result = logicalFactor();
  while (accept(K::And)) result = operation(Operator::And, begin, {result, logicalFactor()});
  return result;
}

const Expr* Parser::logicalFactor() {
  const std::uint32_t begin = token_.begin;
  return accept(K::Not) ? operation(Operator::Not, begin, {relation()}) : relation();
}

const Expr* Parser::relation() {
  const std::uint32_t begin = token_.begin;
  const Expr* left = arithmeticExpression();
  if (inCondition_ && at(K::Equals) && !token_.startsLine) {
    replaceToken("wrong-equals", "a condition compares with '=='; a single '=' makes an equation", K::EqualEqual);
  }
  const std::optional<Operator> op = relational(token_.kind);
  if (!op) return left;
  advance();
  const Expr* right = arithmeticExpression();
  const Expr* result = operation(*op, begin, {left, right});
  if (relational(token_.kind)) {
    report("chained-comparison", range(token_), "comparisons cannot be chained; join them with 'and'",
           {{gap(), fmt::format(" and {}", right->range.text())}});
    advance();
    arithmeticExpression();
  }
  return result;
}

const Expr* Parser::arithmeticExpression() {
  std::uint32_t begin = token_.begin;
  const std::optional<Operator> sign = additive(token_.kind);
  if (sign) advance();
  const Expr* group = sign ? operation(*sign, begin, {operand(&Parser::term)}) : term();
  const Expr* earlier = nullptr;
  const auto whole = [&] {
    return earlier != nullptr ? operation(Operator::Add, earlier->range.begin, {earlier, group}) : group;
  };
  for (int terms = 1; const std::optional<Operator> op = additive(token_.kind); ++terms) {
    if (earlier != nullptr && (op == Operator::ElementAdd || op == Operator::ElementSubtract)) {
      group = whole();
      begin = group->range.begin;
      earlier = nullptr;
    }
    const bool startsGroup = terms >= kTermsInGroup && op == Operator::Add;
    if (startsGroup) earlier = whole();
    advance();
    if (startsGroup) {
      begin = token_.begin;
      terms = 0;
    }
    const Expr* next = operand(&Parser::term);
    group = startsGroup ? next : operation(*op, begin, {group, next});
  }
  return whole();
}

const Expr* Parser::term() {
  const std::uint32_t begin = token_.begin;
  const Expr* result = factor();
  while (true) {
    const bool afterNumber = previous_.kind == K::Integer || previous_.kind == K::Real;
    if (const std::optional<Operator> op = multiplicative(token_.kind)) {
      advance();
      result = operation(*op, begin, {result, operand(&Parser::factor)});
    } else if (afterNumber && token_.begin == previous_.end && atAny({K::Identifier, K::LeftParen, K::Der})) {
      report("missing-operator", gap(), "a product needs its '*'; a unit belongs in the variable's type",
             {{gap(), "*"}});
      result = operation(Operator::Multiply, begin, {result, factor()});
    } else {
      return result;
    }
  }
}

const Expr* Parser::factor() {
  const std::uint32_t begin = token_.begin;
  const Expr* base = primary();
  if (!atAny({K::Caret, K::DotCaret})) return base;
  const Operator op = at(K::Caret) ? Operator::Power : Operator::ElementPower;
  advance();
  const Expr* result = operation(op, begin, {base, operand(&Parser::primary)});
  if (atAny({K::Caret, K::DotCaret})) {
    abandon("chained-power", range(token_), "a^b^c is ambiguous; write (a^b)^c or a^(b^c)");
  }
  return result;
}

/// What follows an operator. The grammar allows neither a sign nor an `if` there.
const Expr* Parser::operand(const Expr* (Parser::*rule)()) {
  if (!atAny({K::Minus, K::Plus, K::If})) return (this->*rule)();
  const Nesting nesting(*this);
  const Token before = previous_;
  const Token first = token_;
  const Expr* result = nullptr;
  if (at(K::If)) {
    result = ifExpression();
  } else {
    advance();
    result = operation(first.kind == K::Minus ? Operator::Subtract : Operator::Add, first.begin, {operand(rule)});
  }
  report("missing-parentheses", result->range,
         fmt::format("'{}' cannot follow '{}' directly; put it in parentheses", text(first), text(before)),
         {{result->range, fmt::format("({})", result->range.text())}});
  return result;
}

const Expr* Parser::primary() {
  switch (token_.kind) {
    case K::Integer:
    case K::Real: return number();
    case K::Identifier:
    case K::Dot:
    case K::Der:
    case K::Initial:
    case K::Pure: return referenceOrCall();
    case K::LeftParen: return parenthesized();
    case K::LeftBrace: return array();
    case K::LeftBracket: return matrix();
    case K::String:
    case K::True:
    case K::False: break;
    default:
      if (!at(K::End) || subscriptDepth_ == 0) expected("an expression");
  }
  Expr& expr = node(Kind::Boolean, token_.begin);
  if (at(K::End)) expr.kind = Kind::End;
  if (at(K::True)) expr.number = 1;
  if (at(K::String)) {
    expr.kind = Kind::String;
    expr.text = unescape(text(token_));
  }
  advance();
  return finish(expr);
}

const Expr* Parser::number() {
  Expr& expr = node(at(K::Integer) ? Kind::Integer : Kind::Real, token_.begin);
  fast_float::from_chars(text_.data() + token_.begin, text_.data() + token_.end, expr.number);
  if (std::isinf(expr.number)) report("number", range(token_), "this number is too large: the limit is about 1.8e308");
  advance();
  return finish(expr);
}

const Expr* Parser::referenceOrCall() {
  Expr& expr = node(Kind::Reference, token_.begin);
  if (isKeyword(token_.kind)) {
    expr.reference = {false, {{Name(text(token_)), range(token_)}}, range(token_)};
    advance();
    if (!at(K::LeftParen)) expected(fmt::format("'(' after '{}'", text(previous_)));
  } else {
    expr.reference = componentReference();
  }
  if (at(K::LeftParen)) {
    expr.kind = Kind::Call;
    functionArguments(expr);
  }
  return finish(expr);
}

const Expr* Parser::parenthesized() {
  const Token opening = token_;
  advance();
  std::vector<const Expr*> items;
  if (!at(K::RightParen)) {
    do {
      items.push_back(atAny({K::Comma, K::RightParen}) ? nullptr : expression());
    } while (accept(K::Comma));
  }
  expectClosing(K::RightParen, opening);
  const Expr* result = items.size() == 1 ? items[0] : nullptr;
  if (result == nullptr) {
    Expr& tuple = node(Kind::Tuple, opening.begin);
    tuple.operands = std::move(items);
    result = finish(tuple);
  }
  if (!at(K::LeftBracket)) return result;
  Expr& subscripted = node(Kind::Subscripted, opening.begin);
  subscripted.operands = {result};
  subscripts(subscripted.operands);
  return finish(subscripted);
}

const Expr* Parser::array() {
  const Token opening = token_;
  Expr& expr = node(Kind::Array, token_.begin);
  advance();
  // Annotations often hold `{}`. Elsewhere it is refused once it is clear that it is a value.
  if (!at(K::RightBrace)) {
    expr.operands.push_back(expression());
    if (accept(K::For)) expr.iterators = forIndices();
    while (expr.iterators.empty() && accept(K::Comma)) expr.operands.push_back(expression());
  }
  expectClosing(K::RightBrace, opening);
  return finish(expr);
}

const Expr* Parser::matrix() {
  const Token opening = token_;
  Expr& expr = node(Kind::Matrix, token_.begin);
  advance();
  do {
    Expr& row = node(Kind::Row, token_.begin);
    do {
      row.operands.push_back(expression());
    } while (accept(K::Comma));
    expr.operands.push_back(finish(row));
  } while (accept(K::Semicolon));
  expectClosing(K::RightBracket, opening);
  return finish(expr);
}

const Expr* Parser::functionArgument() {
  if (!at(K::Function)) return expression();
  const Nesting nesting(*this);
  Expr& expr = node(Kind::PartialCall, token_.begin);
  advance();
  expr.reference = typeName();
  functionArguments(expr);
  if (!expr.operands.empty()) {
    report("syntax", expr.operands[0]->range, "a function passed as an argument takes only named arguments");
  }
  return finish(expr);
}

void Parser::functionArguments(Expr& call) {
  const Scoped inCondition(inCondition_, false);
  const Token opening = token_;
  expect(K::LeftParen);
  if (accept(K::RightParen)) return;
  do {
    if (at(K::Identifier) && peek().kind == K::Equals) {
      const Part name = identifier("the name of an argument");
      advance();
      call.named.push_back({name.name, name.range, functionArgument()});
      continue;
    }
    call.operands.push_back(functionArgument());
    if (!call.named.empty()) {
      report("syntax", call.operands.back()->range, "after a named argument, the others need their names too");
    }
    if (call.operands.size() == 1 && accept(K::For)) call.iterators = forIndices();
  } while (accept(K::Comma));
  expectClosing(K::RightParen, opening);
}

void Parser::subscripts(std::vector<const Expr*>& into) {
  const Scoped depth(subscriptDepth_, subscriptDepth_ + 1);
  const Token opening = token_;
  advance();
  do {
    const std::uint32_t begin = token_.begin;
    into.push_back(accept(K::Colon) ? finish(node(Kind::Colon, begin)) : expression());
  } while (accept(K::Comma));
  expectClosing(K::RightBracket, opening);
}

std::vector<Iterator> Parser::forIndices() {
  std::vector<Iterator> result;
  do {
    if (result.size() >= limits::kSyntaxDepth) tooDeep();
    const Part name = identifier("the name of an index");
    if (at(K::Equals)) {
      report("wrong-keyword", range(token_), "a loop is written 'for i in 1:n loop'",
             {{{&document_.source, previous_.end, peek().begin}, " in "}});
      token_.kind = K::In;
    }
    result.push_back({name.name, name.range, accept(K::In) ? expression() : nullptr});
  } while (accept(K::Comma));
  return result;
}

Reference Parser::dottedName(bool ofClass) {
  const std::uint32_t begin = token_.begin;
  Reference result;
  result.global = accept(K::Dot);
  do {
    result.parts.push_back(identifier(ofClass ? "the name of a class" : "a name"));
    if (!ofClass && at(K::LeftBracket)) subscripts(result.parts.back().subscripts);
  } while (accept(K::Dot));
  result.range = rangeFrom(begin);
  return result;
}

}  // namespace orrery::syntax
