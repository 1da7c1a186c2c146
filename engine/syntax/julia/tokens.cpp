#include "syntax/julia/tokens.h"

#include <algorithm>
#include <array>

#include "base/diagnostic.h"

namespace orrery::syntax::julia {
namespace {

// clang-format off
constexpr auto kJuliaKeywords = std::to_array<std::string_view>({
    "begin", "break", "catch", "const", "continue", "do", "else", "elseif", "end", "export", "finally", "for", "function",
    "global", "if", "import", "let", "local", "macro", "module", "quote", "return", "struct", "try", "using", "while"});

/// Longer ones first.
constexpr auto kLongSymbols = std::to_array<std::string_view>({
    "...", "===", "!==", ".==", ".!=", ".<=", ".>=", ".+=", ".-=", ".*=", "./=", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "^=", ":=", "::", "->", "=>", "<:", "|>", "<<", ">>", "//", ".+", ".-", ".*", "./", ".^", ".=", ".<",
    ".>", "÷", "⋅", "×", "√"});

constexpr auto kTypeset = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"}, {"∈", "in"}, {"\u00A0", ""}, {"\uFEFF", ""}});
// clang-format on

class Tokenizer {
 public:
  explicit Tokenizer(const SourceFile& file) : file_(file), text_(file.text()) {}

  std::vector<Lexeme> run() {
    while (true) {
      const std::size_t before = at_;
      skipSpace();
      Lexeme& token = tokens_.emplace_back();
      token.spaceBefore = at_ > before;
      const std::size_t begin = at_;
      if (at_ < text_.size()) read(token);
      if (token.text.empty()) token.text = text_.substr(begin, at_ - begin);
      token.range = {&file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
      if (token.kind == Lexeme::Kind::EndOfText) return std::move(tokens_);
      if (token.kind == Lexeme::Kind::Name && std::ranges::find(kJuliaKeywords, token.text) != kJuliaKeywords.end()) {
        token.kind = Lexeme::Kind::Keyword;
      }
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view what) const { return text_.substr(at_).starts_with(what); }
  bool seesDigit(std::size_t ahead = 0) const { return peek(ahead) >= '0' && peek(ahead) <= '9'; }
  bool take(std::string_view what) {
    if (!sees(what)) return false;
    at_ += what.size();
    return true;
  }

  bool seesLetter() const {
    const char c = peek();
    if (static_cast<unsigned char>(c) < 0x80U) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    return std::ranges::none_of(kTypeset, [&](const auto& pair) { return sees(pair.first); }) &&
           std::ranges::none_of(kLongSymbols, [&](std::string_view symbol) { return sees(symbol); });
  }

  [[noreturn]] void failAt(std::size_t offset, ErrorCode code, std::string message) const {
    const auto begin = static_cast<std::uint32_t>(offset);
    fail(code, {&file_, begin, begin + 1}, std::move(message));
  }

  void skipSpace() {
    while (true) {
      const std::size_t begin = at_;
      if (take("#=")) {
        for (int depth = 1; depth > 0;) {
          if (at_ >= text_.size()) failAt(begin, "unclosed", "this comment has no closing '=#'");
          if (take("#=")) {
            ++depth;
          } else if (take("=#")) {
            --depth;
          } else {
            ++at_;
          }
        }
      } else if (peek() == '#') {
        at_ = std::min(text_.size(), text_.find_first_of("\r\n", at_));
      } else if (!take(" ") && !take("\t") && !take("\u00A0") && !take("\uFEFF")) {
        return;
      }
    }
  }

  void read(Lexeme& token) {
    using enum Lexeme::Kind;
    if (sees("“") || sees("”"))
      failAt(at_, "curly-quotes", "these are curly quotes; a string needs straight ones (\")");
    if (take("\n") || take("\r")) {
      token.kind = Newline;
    } else if (seesDigit() || (peek() == '.' && seesDigit(1))) {
      token.kind = Number;
      number();
    } else if (seesLetter() || peek() == '@') {
      token.kind = take("@") ? Macro : Name;
      while (seesLetter() || seesDigit() || (peek() == '!' && peek(1) != '=')) ++at_;
    } else if (peek() == '"') {
      token.kind = String;
      string();
    } else if (peek() == '\'' && (token.spaceBefore || !followsValue())) {
      token.kind = Character;
      at_ = std::min(text_.size() - 1, text_.find('\'', at_ + (peek(1) == '\\' ? 3 : 2))) + 1;
    } else {
      symbol(token);
    }
  }

  bool followsValue() const {
    if (tokens_.size() < 2) return false;
    const Lexeme& before = tokens_[tokens_.size() - 2];
    return before.kind == Lexeme::Kind::Name || before.kind == Lexeme::Kind::Number || before.is(")") ||
           before.is("]") || before.is("'");
  }

  void number() {
    const auto digits = [&] {
      while (seesDigit() || (peek() == '_' && seesDigit(1))) ++at_;
    };
    digits();
    if (peek() == '.' && peek(1) != '.') {
      ++at_;
      digits();
    }
    const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && seesDigit(1 + sign)) {
      at_ += 1 + sign;
      digits();
    }
  }

  void string() {
    const std::size_t begin = at_;
    const std::string_view quote = sees(R"(""")") ? R"(""")" : "\"";
    at_ += quote.size();
    // Quotes inside `$(...)` do not end the string.
    for (int depth = 0; depth > 0 || !take(quote);) {
      if (at_ >= text_.size()) failAt(begin, "unclosed", "this string has no closing '\"'");
      if (take("$(") || (depth > 0 && take("("))) {
        ++depth;
      } else if (depth > 0 && take(")")) {
        --depth;
      } else {
        at_ = std::min(text_.size(), at_ + (peek() == '\\' ? 2 : 1));
      }
    }
  }

  void symbol(Lexeme& token) {
    token.kind = Lexeme::Kind::Symbol;
    for (const auto& [typeset, plain] : kTypeset) {
      if (!take(typeset)) continue;
      token.text = plain;
      if (plain == "in") token.kind = Lexeme::Kind::Name;
      return;
    }
    if (std::ranges::none_of(kLongSymbols, [&](std::string_view symbol) { return take(symbol); })) ++at_;
  }

  const SourceFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Lexeme> tokens_;
};

}  // namespace

std::vector<Lexeme> tokenize(const SourceFile& file) { return Tokenizer(file).run(); }

}  // namespace orrery::syntax::julia
