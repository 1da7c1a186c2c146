#include "syntax/lexer.h"

#include <array>
#include <bit>
#include <cstring>

namespace orrery::syntax {
namespace {

using K = TokenKind;

// clang-format off
constexpr auto kSpellings = std::to_array<std::string_view>({
    "", "", "", "", "", "", "",
    "(", ")", "[", "]", "{", "}", ",", ";", ".", ":", "=", ":=",
    "->", "+", "-", "*", "/", "^", ".+", ".-", ".*", "./", ".^",
    "<", "<=", ">", ">=", "==", "<>",
    "algorithm", "and", "annotation", "block", "break", "class", "connect", "connector", "constant", "constrainedby",
    "der", "discrete", "each", "else", "elseif", "elsewhen", "encapsulated", "end", "enumeration", "equation",
    "expandable", "extends", "external", "false", "final", "flow", "for", "function", "if", "import", "impure", "in",
    "initial", "inner", "input", "loop", "model", "not", "operator", "or", "outer", "output", "package", "parameter",
    "partial", "protected", "public", "pure", "record", "redeclare", "replaceable", "return", "stream", "then", "true",
    "type", "when", "while", "within"});
// clang-format on
static_assert(kSpellings.size() == static_cast<std::size_t>(K::Within) + 1);

/// For each letter, where the keywords that start with it begin.
constexpr auto kKeywordStarts = [] {
  std::array<std::size_t, 27> starts{};
  auto index = static_cast<std::size_t>(K::Algorithm);
  for (std::size_t letter = 0; letter < starts.size(); ++letter) {
    while (index < kSpellings.size() && static_cast<std::size_t>(kSpellings[index][0] - 'a') < letter) ++index;
    starts[letter] = index;
  }
  return starts;
}();

struct Lookalike {
  std::string_view text;
  TokenKind meant;
};

/// Operators of other languages and of typeset text.
constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"!=", K::NotEqual},  {"~=", K::NotEqual}, {"&&", K::And},       {"&", K::And},          {"||", K::Or},
    {"|", K::Or},         {"!", K::Not},       {"~", K::Not},        {"**", K::Caret},       {"−", K::Minus},
    {"–", K::Minus},      {"—", K::Minus},     {"×", K::Star},       {"·", K::Star},         {"⋅", K::Star},
    {"∗", K::Star},       {"÷", K::Slash},     {"≤", K::LessEqual},  {"≥", K::GreaterEqual}, {"≠", K::NotEqual},
    {"；", K::Semicolon}, {"，", K::Comma},    {"（", K::LeftParen}, {"）", K::RightParen},  {"→", K::Arrow},
});

/// They come with text copied from web pages and slides, and cannot be seen. The last is the byte-order mark.
constexpr auto kWideSpaces =
    std::to_array<std::string_view>({"\u00A0", "\u2002", "\u2003", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"});
constexpr auto kCurlyQuotes = std::to_array<std::string_view>({"“", "”", "„", "‘", "’"});

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80U; }
char charAt(std::string_view text, std::size_t i) { return i < text.size() ? text[i] : '\0'; }

template <std::size_t N>
std::size_t prefixLength(std::string_view text, const std::array<std::string_view, N>& candidates) {
  for (const std::string_view candidate : candidates) {
    if (text.starts_with(candidate)) return candidate.size();
  }
  return 0;
}

const Lookalike* lookalike(std::string_view text) {
  for (const Lookalike& candidate : kLookalikes) {
    if (text.starts_with(candidate.text)) return &candidate;
  }
  return nullptr;
}

std::size_t lineEnd(std::string_view text, std::size_t i) {
  while (i < text.size() && text[i] != '\n' && text[i] != '\r') ++i;
  return i;
}

/// The offset of the first of these characters from `i` on, or else the size of the text. Most of a library is stepped
/// over by this, so it looks at sixteen bytes at a time.
template <class... Chars>
std::size_t findAny(std::string_view text, std::size_t i, Chars... wanted) {
  static_assert(std::endian::native == std::endian::little);
  using Bytes = char __attribute__((vector_size(16)));
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  for (Bytes bytes; i + sizeof bytes <= text.size(); i += sizeof bytes) {
    std::memcpy(&bytes, text.data() + i, sizeof bytes);
    const auto hits = __builtin_bit_cast(Halves, ((bytes == wanted) | ...));
    if (hits[0] != 0) return i + (__builtin_ctzll(hits[0]) / 8);
    if (hits[1] != 0) return i + 8 + (__builtin_ctzll(hits[1]) / 8);
  }
  while (i < text.size() && ((text[i] != wanted) && ...)) ++i;
  return std::min(i, text.size());
}

/// Just past the quote that closes the one at `open`, or npos.
std::size_t quoteEnd(std::string_view text, std::size_t open) {
  const char quote = text[open];
  for (std::size_t i = open + 1; (i = findAny(text, i, quote, '\\')) < text.size(); i += 2) {
    if (text[i] == quote) return i + 1;
  }
  return std::string_view::npos;
}

/// A token, measured from the start of the text that remains.
struct Match {
  TokenKind kind;
  std::size_t length = 1;
  Slip slip = Slip::None;
};

Match number(std::string_view text) {
  Match match{K::Integer, 0};
  std::size_t& i = match.length;
  const auto digits = [&] {
    while (isDigit(charAt(text, i))) ++i;
  };
  digits();
  if (charAt(text, i) == '.') {
    match.kind = K::Real;
    ++i;
    digits();
  }
  if (charAt(text, i) == 'e' || charAt(text, i) == 'E') {
    const std::size_t sign = charAt(text, i + 1) == '+' || charAt(text, i + 1) == '-' ? 1 : 0;
    if (!isDigit(charAt(text, i + 1 + sign))) return match;
    match.kind = K::Real;
    i += 1 + sign;
    digits();
  }
  return match;
}

bool startsForeignLetter(std::string_view text) {
  return !text.empty() && !isAscii(text[0]) && lookalike(text) == nullptr && prefixLength(text, kWideSpaces) == 0 &&
         prefixLength(text, kCurlyQuotes) == 0;
}

Match word(std::string_view text) {
  Match match{K::Identifier, 0};
  for (std::size_t& i = match.length; i < text.size(); ++i) {
    if (isLetter(text[i]) || isDigit(text[i])) continue;
    if (!startsForeignLetter(text.substr(i))) break;
    match.slip = Slip::ForeignLetter;
  }
  match.kind = keyword(text.substr(0, match.length));
  return match;
}

Match curlyString(std::string_view text) {
  const std::size_t opening = prefixLength(text, kCurlyQuotes);
  const bool single = text.starts_with("‘") || text.starts_with("’");
  const std::size_t end = lineEnd(text, 0);
  for (std::size_t i = opening; i < end; ++i) {
    const std::string_view rest = text.substr(i);
    if (!single && rest.starts_with("’")) continue;
    const std::size_t closing = text[i] == '"' ? 1 : prefixLength(rest, kCurlyQuotes);
    if (closing > 0) return {K::String, i + closing, Slip::CurlyQuotes};
  }
  return {K::Unknown, opening};
}

Match irregular(std::string_view text) {
  if (const Lookalike* found = lookalike(text)) return {found->meant, found->text.size(), Slip::Spelling};
  if (prefixLength(text, kCurlyQuotes) > 0) return curlyString(text);
  if (text[0] == '#' || text[0] == '%') return {K::Comment, lineEnd(text, 0), Slip::ForeignComment};
  return isAscii(text[0]) ? Match{K::Unknown} : word(text);
}

Match quoted(std::string_view text) {
  const std::size_t end = quoteEnd(text, 0);
  if (text[0] == '\'') {
    const bool closed = end != std::string_view::npos && lineEnd(text.substr(0, end), 0) == end;
    return closed ? Match{K::Identifier, end} : Match{K::Unknown};
  }
  if (end != std::string_view::npos) return {K::String, end};
  return {K::String, lineEnd(text, 0), Slip::Unclosed};
}

Match slash(std::string_view text) {
  if (text.starts_with("//")) return {K::Comment, lineEnd(text, 0)};
  if (!text.starts_with("/*")) return {K::Slash};
  const std::size_t end = text.find("*/", 2);
  return end == std::string_view::npos ? Match{K::Comment, text.size(), Slip::Unclosed} : Match{K::Comment, end + 2};
}

Match dot(std::string_view text) {
  switch (charAt(text, 1)) {
    case '+': return {K::DotPlus, 2};
    case '-': return {K::DotMinus, 2};
    case '*': return {K::DotStar, 2};
    case '/': return {K::DotSlash, 2};
    case '^': return {K::DotCaret, 2};
    default: return isDigit(charAt(text, 1)) ? number(text) : Match{K::Dot};
  }
}

Match match(std::string_view text) {
  if (isLetter(text[0])) return word(text);
  if (isDigit(text[0])) return number(text);
  const char next = charAt(text, 1);
  const auto pair = [&](char second, K both, K alone) { return next == second ? Match{both, 2} : Match{alone}; };
  switch (text[0]) {
    case '(': return {K::LeftParen};
    case ')': return {K::RightParen};
    case '[': return {K::LeftBracket};
    case ']': return {K::RightBracket};
    case '{': return {K::LeftBrace};
    case '}': return {K::RightBrace};
    case ',': return {K::Comma};
    case ';': return {K::Semicolon};
    case '+': return {K::Plus};
    case '^': return {K::Caret};
    case '-': return pair('>', K::Arrow, K::Minus);
    case ':': return pair('=', K::Assign, K::Colon);
    case '=': return pair('=', K::EqualEqual, K::Equals);
    case '>': return pair('=', K::GreaterEqual, K::Greater);
    case '<': return next == '>' ? Match{K::NotEqual, 2} : pair('=', K::LessEqual, K::Less);
    case '*': return next == '*' ? irregular(text) : Match{K::Star};
    case '/': return slash(text);
    case '.': return dot(text);
    case '"':
    case '\'': return quoted(text);
    default: return irregular(text);
  }
}

/// The length of the well-formed character that starts the text, or 0 (Unicode, table 3-7).
std::size_t characterLength(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(charAt(text, i)); };
  const unsigned lead = byte(0);
  if (lead < 0xC2U || lead > 0xF4U) return 0;
  const std::size_t length = 2 + (lead >= 0xE0U ? 1 : 0) + (lead >= 0xF0U ? 1 : 0);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80U) return 0;
  }
  const bool overlong = (lead == 0xE0U && byte(1) < 0xA0U) || (lead == 0xF0U && byte(1) < 0x90U);
  const bool outOfRange = (lead == 0xEDU && byte(1) > 0x9FU) || (lead == 0xF4U && byte(1) > 0x8FU);
  return overlong || outOfRange ? 0 : length;
}

}  // namespace

Token scan(std::string_view text, std::uint32_t offset) {
  bool startsLine = offset == 0;
  while (offset < text.size()) {
    const char c = text[offset];
    std::size_t space = isSpace(c) ? 1 : 0;
    if (!isAscii(c)) space = prefixLength(text.substr(offset), kWideSpaces);
    if (space == 0) {
      const Match found = match(text.substr(offset));
      return {found.kind, found.slip, startsLine, offset, static_cast<std::uint32_t>(offset + found.length)};
    }
    startsLine = startsLine || c == '\n' || c == '\r';
    offset += space;
  }
  return {K::EndOfText, Slip::None, true, offset, offset};
}

Token scanCode(std::string_view text, std::uint32_t offset) {
  Token token = scan(text, offset);
  while (token.kind == K::Comment && token.slip == Slip::None) {
    const bool startsLine = token.startsLine;
    token = scan(text, token.end);
    token.startsLine = token.startsLine || startsLine;
  }
  return token;
}

std::uint32_t skipBalanced(std::string_view text, std::uint32_t offset) {
  int depth = 0;
  for (; offset < text.size(); ++offset) {
    switch (text[offset]) {
      case '(':
      case '[':
      case '{': ++depth; break;
      case ')':
      case ']':
      case '}':
        if (depth-- == 0) return offset;
        break;
      case ',':
      case ';':
        if (depth == 0) return offset;
        break;
      case '"':
      case '\'':
      case '/': offset += match(text.substr(offset)).length - 1; break;
      default: break;
    }
  }
  return offset;
}

std::uint32_t closingParenthesis(std::string_view text, std::uint32_t open) {
  int depth = 0;
  for (std::size_t i = open; (i = findAny(text, i, '(', ')', '"', '\'', '/')) < text.size(); ++i) {
    if (text[i] == '(') {
      ++depth;
    } else if (text[i] == ')') {
      if (--depth == 0) return i;
    } else {
      i += match(text.substr(i)).length - 1;
    }
  }
  return text.size();
}

std::optional<std::uint32_t> classEnd(std::string_view text, std::uint32_t offset, std::string_view name) {
  if (!isLetter(name[0])) return std::nullopt;
  const auto isInWord = [&](std::size_t i) { return isLetter(charAt(text, i)) || isDigit(charAt(text, i)); };
  std::size_t commentEnd = 0;
  for (std::size_t i = offset; (i = findAny(text, i, name[0], '"', '\'', '/')) < text.size(); ++i) {
    if (text[i] != name[0]) {
      const Match skipped = match(text.substr(i));
      if (skipped.kind == K::Comment) commentEnd = i + skipped.length;
      i += skipped.length - 1;
      continue;
    }
    if (isInWord(i - 1) || isInWord(i + name.size()) || !text.substr(i).starts_with(name)) continue;
    std::size_t gap = i;
    while (isSpace(text[gap - 1])) --gap;
    if (gap <= commentEnd || !isAscii(text[gap - 1])) break;
    if (!isInWord(gap - 1)) continue;
    if (text.substr(0, gap).ends_with("end") && !isInWord(gap - 4)) return i + name.size();
    break;
  }
  return std::nullopt;
}

std::string_view spelling(TokenKind kind) { return kSpellings[static_cast<std::size_t>(kind)]; }

TokenKind keyword(std::string_view word) {
  if (word.size() < 2 || word[0] < 'a' || word[0] > 'z') return K::Identifier;
  const auto letter = static_cast<std::size_t>(word[0] - 'a');
  for (std::size_t i = kKeywordStarts[letter]; i < kKeywordStarts[letter + 1]; ++i) {
    if (kSpellings[i] == word) return static_cast<TokenKind>(i);
  }
  return K::Identifier;
}

bool isIdentifier(std::string_view text) {
  const Token token = scan(text, 0);
  return token.kind == K::Identifier && token.slip == Slip::None && token.begin == 0 && token.end == text.size();
}

std::string plainQuoted(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '\\' && i + 1 < name.size()) {
      ++i;
      if (name[i] != '?' && name[i] != '"') result += '\\';
    }
    result += name[i];
  }
  return result;
}

std::string unescape(std::string_view literal) {
  constexpr std::string_view kEscaped = "'\"?\\abfnrtv";
  constexpr std::string_view kMeant = "'\"?\\\a\b\f\n\r\t\v";
  if (literal.size() >= 2 && findAny(literal, 0, '\\', '\r') == literal.size()) {
    return std::string(literal.substr(1, literal.size() - 2));
  }
  std::string result;
  result.reserve(literal.size());
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    const std::size_t escape = literal[i] == '\\' ? kEscaped.find(literal[i + 1]) : std::string_view::npos;
    if (escape != std::string_view::npos) {
      result += kMeant[escape];
      ++i;
    } else if (literal[i] != '\r') {
      result += literal[i];
    } else if (literal[i + 1] != '\n') {
      result += '\n';
    }
  }
  return result;
}

std::size_t firstInvalidByte(std::string_view text) {
  std::size_t i = 0;
  while (i < text.size()) {
    const std::size_t length = isAscii(text[i]) && text[i] != '\0' ? 1 : characterLength(text.substr(i));
    if (length == 0) break;
    i += length;
  }
  return i;
}

}  // namespace orrery::syntax
