#include "syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "syntax/path.h"

namespace orrery::syntax {
namespace {

constexpr std::size_t kMostErrors = 100;
constexpr std::size_t kLongestQuotation = 40;

}  // namespace

Parser::Parser(Document& document, std::vector<Diagnostic>& errors, std::uint32_t offset)
    : document_(document), errors_(errors), text_(document.source.text()), token_{.begin = offset, .end = offset} {
  advance();
}

Parser::Nesting::Nesting(Parser& parser) : parser_(parser), guard_(parser.range(parser.token_)) {
  if (parser.depth_ >= limits::kSyntaxDepth) parser.tooDeep();
  ++parser.depth_;
}

void Parser::advance() {
  previous_ = token_;
  do {
    token_ = after(token_);
    if (token_.slip != Slip::None) reportSlip();
  } while (at(K::Comment));
}

bool Parser::atAny(std::initializer_list<K> kinds) const { return isOneOf(token_.kind, kinds); }

bool Parser::accept(K kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

SourceRange Parser::rangeFrom(std::uint32_t begin) const {
  return {&document_.source, begin, std::max(begin, previous_.end)};
}

Part Parser::identifier(std::string_view what) {
  if (!at(K::Identifier)) {
    if (!isKeyword(token_.kind) || token_.startsLine) expected(what);
    abandon("reserved-word", range(token_),
            fmt::format("'{}' is a reserved word of Modelica, so it cannot be {}", text(token_), what));
  }
  const std::string_view name = text(token_);
  Part part{name[0] == '\'' ? Name(plainQuoted(name)) : Name(name), range(token_)};
  advance();
  return part;
}

/// Goes on as if the character before `end` had been the last token.
void Parser::resumeAfter(K kind, std::uint32_t end) {
  token_ = {.kind = kind, .begin = end - 1, .end = end};
  advance();
}

/// Steps over `(...)` without reading what it holds. False, and without a step, if it is not closed.
bool Parser::skipParentheses() {
  if (!at(K::LeftParen)) return false;
  const std::uint32_t end = closingParenthesis(text_, token_.begin);
  if (end >= text_.size()) return false;
  resumeAfter(K::RightParen, end + 1);
  return true;
}

void Parser::expect(K kind) {
  if (!accept(kind)) expected(fmt::format("'{}'", spelling(kind)));
}

void Parser::expectClosing(K kind, const Token& opening) {
  if (!accept(kind)) missClosing(kind, opening);
}

void Parser::missClosing(K kind, const Token& opening) {
  const std::vector<Note> notes = {{range(opening), fmt::format("to close this '{}'", text(opening))}};
  const std::string closing(spelling(kind));
  if (atAny({K::RightParen, K::RightBracket, K::RightBrace})) expected(fmt::format("'{}'", closing), notes);
  if (!atAny({K::Semicolon, K::EndOfText, K::Then, K::Loop})) expected(fmt::format("',' or '{}'", closing), notes);
  report("missing-bracket", gap(), fmt::format("a '{}' is missing", closing), {{gap(), closing}}, notes);
}

/// For the `then` or `loop` that ends the head of a block.
void Parser::expectKeyword(K kind) {
  if (!accept(kind)) missKeyword(kind);
}

void Parser::missKeyword(K kind) {
  const std::string word(spelling(kind));
  if (atAny({K::Then, K::Loop}) || atWord("do") || lowerCase(text(token_)) == word) {
    replaceToken("wrong-keyword", fmt::format("write '{}' here, not '{}'", word, text(token_)), kind);
    advance();
    return;
  }
  if (!token_.startsLine) expected(fmt::format("'{}'", word));
  report("missing-keyword", gap(), fmt::format("'{}' is missing at the end of this line", word), {{gap(), " " + word}});
}

void Parser::expectSemicolon() {
  if (!accept(K::Semicolon)) missSemicolon();
}

void Parser::missSemicolon() {
  if (atAny({K::RightParen, K::RightBracket, K::RightBrace})) {
    report("stray-bracket", range(token_), fmt::format("this '{}' closes nothing", text(token_)),
           {{range(token_), ""}});
    throw Abandon();
  }
  if (!token_.startsLine && !atSectionEnd() && !atAny({K::Else, K::Elseif, K::Elsewhen})) expected("';'");
  report("missing-semicolon", gap(), "a ';' is missing here", {{gap(), ";"}});
}

void Parser::expectEndOfText() {
  if (!at(K::EndOfText)) expected("nothing more");
}

void Parser::report(ErrorCode code, SourceRange where, std::string message, std::vector<Fix> fixes,
                    std::vector<Note> notes) {
  if (!reportedAll()) return;
  // A second error at one place only follows from the first, unless each comes with its own cure.
  const bool follows = !errors_.empty() && errors_.back().range.begin == where.begin;
  if (follows && (fixes.empty() || errors_.back().fixes.empty())) return;
  // What follows an unclosed string or comment has not been read as it was meant.
  gaveUp_ = code.has(catalogue::kEndsReading);
  errors_.push_back({.code = code,
                     .range = where,
                     .message = std::move(message),
                     .notes = std::move(notes),
                     .fixes = std::move(fixes)});
}

void Parser::report(ErrorCode code, SourceRange where, const char* message) {
  report(code, where, std::string(message));
}

bool Parser::reportedAll() const { return !gaveUp_ && errors_.size() < kMostErrors; }

void Parser::reportSlip() {
  const std::string_view written = text(token_);
  const SourceRange first = {&document_.source, token_.begin, token_.begin + 1};
  switch (token_.slip) {
    case Slip::Spelling: {
      const std::string meant(spelling(token_.kind));
      const bool before = isKeyword(token_.kind) && token_.begin == previous_.end && !at(K::Not);
      const bool behind = isKeyword(token_.kind) && peek().begin == token_.end;
      report("wrong-operator", range(token_), fmt::format("Modelica writes '{}' for '{}'", meant, written),
             {{range(token_), (before ? " " : "") + meant + (behind ? " " : "")}});
      break;
    }
    case Slip::CurlyQuotes: {
      constexpr std::size_t kCurlyBytes = 3;
      const std::size_t closing = written.ends_with('"') ? 1 : kCurlyBytes;
      const std::string_view inside = written.substr(kCurlyBytes, written.size() - kCurlyBytes - closing);
      report("curly-quotes", range(token_),
             "these are curly quotes, as slides and word processors make them; a string needs straight ones (\")",
             {{range(token_), fmt::format("\"{}\"", inside)}});
      break;
    }
    case Slip::Unclosed:
      report("unclosed", first, at(K::String) ? "this string has no closing '\"'" : "this comment has no closing '*/'");
      break;
    case Slip::ForeignLetter:
      report("foreign-letter", range(token_),
             fmt::format("a name may hold only the letters A to Z, digits and '_', unless it is in single quotes: '{}'",
                         written),
             {{range(token_), fmt::format("'{}'", written)}});
      break;
    case Slip::ForeignComment:
      if (written[0] == '%' && !token_.startsLine && previous_.kind != K::Semicolon) {
        report("wrong-operator", first,
               "Modelica has no '%': a remainder is mod(a, b), and a comment starts with '//'");
      } else {
        report("wrong-comment", first, fmt::format("a comment starts with '//', not '{}'", written[0]),
               {{first, "//"}});
      }
      break;
    case Slip::None: break;
  }
}

/// Reports the present token, and goes on as if it were `meant`.
void Parser::replaceToken(ErrorCode code, std::string_view message, K meant) {
  report(code, range(token_), std::string(message), {{range(token_), std::string(spelling(meant))}});
  token_.kind = meant;
}

/// Where no name could stand, takes `Model` for `model` and `equations` for `equation`.
bool Parser::acceptMiscased(std::initializer_list<K> kinds) {
  if (!at(K::Identifier)) return false;
  std::string word = lowerCase(text(token_));
  if (word.ends_with('s') && keyword(word) == K::Identifier) word.pop_back();
  const K meant = keyword(word);
  if (std::ranges::find(kinds, meant) == kinds.end()) return false;
  replaceToken("wrong-keyword", fmt::format("the keyword is '{}', not '{}'", word, text(token_)), meant);
  return true;
}

void Parser::abandon(ErrorCode code, SourceRange where, std::string message) {
  report(code, where, std::move(message));
  throw Abandon();
}

void Parser::abandon(ErrorCode code, SourceRange where, const char* message) {
  abandon(code, where, std::string(message));
}

void Parser::expected(std::string_view what) { expected(what, {}); }

void Parser::expected(std::string_view what, std::vector<Note> notes) {
  std::string found = fmt::format("'{}'", text(token_));
  if (at(K::EndOfText)) found = "the end of the text";
  if (at(K::String)) found = "a string";
  if (found.size() > kLongestQuotation) found = "something else";
  if (at(K::Unknown) && text(token_) == "'") {
    abandon("syntax", range(token_), "this ' is not closed; if you meant a derivative, write der(x)");
  }
  if (previous_.kind == K::String && text(previous_).find('\n') != std::string_view::npos) {
    abandon("unclosed", {&document_.source, previous_.begin, previous_.begin + 1},
            "this string runs on into the next lines; is its closing '\"' missing?");
  }
  const bool lineIsShort = token_.startsLine && previous_.end > 0 && previous_.kind != K::Semicolon;
  report("syntax", lineIsShort ? gap() : range(token_), fmt::format("expected {}, but found {}", what, found), {},
         std::move(notes));
  throw Abandon();
}

void Parser::tooDeep() {
  report("limit", range(token_),
         fmt::format("this is nested or chained more deeply than the limit of {} levels", limits::kSyntaxDepth));
  // Every level that is still open would report its own missing end.
  token_ = scan(text_, static_cast<std::uint32_t>(text_.size()));
  previous_ = token_;
  gaveUp_ = true;
  throw Abandon();
}

/// Skips what is left of the item that started at `begin`.
void Parser::recover(std::uint32_t begin) {
  int brackets = 0;
  if (token_.begin == begin && !at(K::Semicolon)) advance();
  while (!at(K::EndOfText)) {
    const bool closesBlock = at(K::End) && brackets == 0;
    if (closesBlock || (token_.startsLine && (atSectionEnd() || atClass() || atAny({K::Within, K::Parameter})))) return;
    if (at(K::LeftBracket)) ++brackets;
    if (at(K::RightBracket)) brackets = std::max(0, brackets - 1);
    advance();
    if (previous_.kind == K::Semicolon && brackets == 0) return;
  }
}

}  // namespace orrery::syntax
