#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace orrery::syntax {

// clang-format off
enum class TokenKind : std::uint8_t {
  EndOfText, Unknown, Comment, Identifier, Integer, Real, String,
  // Punctuation
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, Comma, Semicolon, Dot, Colon, Equals, Assign,
  Arrow, Plus, Minus, Star, Slash, Caret, DotPlus, DotMinus, DotStar, DotSlash, DotCaret,
  Less, LessEqual, Greater, GreaterEqual, EqualEqual, NotEqual,
  // Keywords, in alphabetical order
  Algorithm, And, Annotation, Block, Break, Class, Connect, Connector, Constant, Constrainedby, Der, Discrete, Each,
  Else, Elseif, Elsewhen, Encapsulated, End, Enumeration, Equation, Expandable, Extends, External, False, Final, Flow,
  For, Function, If, Import, Impure, In, Initial, Inner, Input, Loop, Model, Not, Operator, Or, Outer, Output, Package,
  Parameter, Partial, Protected, Public, Pure, Record, Redeclare, Replaceable, Return, Stream, Then, True, Type, When,
  While, Within,
};
// clang-format on

/// What is wrong with a token that was read as what its writer must have meant.
enum class Slip : std::uint8_t { None, Spelling, CurlyQuotes, Unclosed, ForeignLetter, ForeignComment };

struct Token {
  TokenKind kind = TokenKind::EndOfText;
  Slip slip = Slip::None;
  bool startsLine = false;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The first token at or after `offset`, comments included.
Token scan(std::string_view text, std::uint32_t offset);
/// The same, past any well-formed comments.
Token scanCode(std::string_view text, std::uint32_t offset);

/// The offset of the first `,`, `;` or closing bracket from `offset` on that is outside all brackets, strings and
/// comments, or else the size of the text. It is much faster than scanning.
std::uint32_t skipBalanced(std::string_view text, std::uint32_t offset);
/// The offset of the parenthesis that closes the one at `open`, or else the size of the text.
std::uint32_t closingParenthesis(std::string_view text, std::uint32_t open);
/// The offset just past the `end name` that closes a class whose body starts at `offset`. Nothing if there is none, or
/// if a class inside may have the same name.
std::optional<std::uint32_t> classEnd(std::string_view text, std::uint32_t offset, std::string_view name);

/// The fixed text of a keyword or punctuation mark.
std::string_view spelling(TokenKind kind);
/// The keyword spelt so, or else Identifier.
TokenKind keyword(std::string_view word);
inline bool isKeyword(TokenKind kind) { return kind >= TokenKind::Algorithm; }
inline bool isOneOf(TokenKind kind, std::initializer_list<TokenKind> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}
/// Whether the whole text is one identifier, plain or quoted.
bool isIdentifier(std::string_view text);
/// `'\?'` and `'?'` are the same name.
std::string plainQuoted(std::string_view name);

/// The characters between a string's quotes, with escapes resolved and every line ending as `\n`.
std::string unescape(std::string_view literal);
/// The offset of the first byte that is not part of well-formed UTF-8, or else the size of the text.
std::size_t firstInvalidByte(std::string_view text);

}  // namespace orrery::syntax
