// Changed bytes seldom get past the parser, so most mutations here move whole words and lines.
#include <algorithm>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/lexer.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

namespace orrery::tests {
namespace {

using syntax::Token;
using syntax::TokenKind;

constexpr std::string_view kOperands =
    "0|1|2|-1|(-1)|0.0|0.5|401|1e-9|1e308|-1e308|1e-320|2147483647|9007199254740993|time|true|\"\"|end|:|"
    "(1:0)|{1,2}|[1,2;3,4]|fill(0,0)|Clock(0.1)|initial()|Real|Integer|Boolean|String|StateSelect.never";
/// `$` stands for the word that is replaced.
constexpr std::string_view kWrappers =
    "der($)|pre($)|edge($)|previous($)|hold($)|sample($,$)|subSample($,2)|delay($,$)|noEvent($)|abs($)|sqrt($)|"
    "integer($)|mod($,$)|div($,0)|max($)|sum($)|size($,1)|zeros($)|fill($,$)|identity($)|linspace(0,1,$)|transpose($)|"
    "cat(1,$,$)|String($)|inStream($)|homotopy($,$)|{$}|{$,$}|[$]|($,$)|($:$)|$[1]|$[:]|$[0]|$[$]|$[2,2]|$[500]|$.$|$()"
    "|"
    "$($)|$(start=$)|$^$|$/$|($-$)|($>0)|not $|(if time>1 then $ else 0)|{$ for i in 1:500}|sum($ for i)";
constexpr std::string_view kPrefixes =
    "parameter|constant|discrete|input|output|flow|stream|inner|outer|final|each|replaceable|redeclare|partial|"
    "expandable|extends|protected|equation|algorithm|initial equation|initial algorithm";
constexpr std::string_view kBlocks =
    "when time>1 then $ end when;|when initial() then $ end when;|when Clock(1) then $ end when;|"
    "if time>1 then $ end if;|if time>1 then $ else $ end if;|for i in 1:2 loop $ end for;|"
    "for i in 1:500 loop $ end for;|for i loop $ end for;";

/// Tokens of one sort can often stand in for each other.
TokenKind sortOf(TokenKind kind) {
  if (syntax::isKeyword(kind)) return TokenKind::Algorithm;
  if (kind >= TokenKind::Plus) return TokenKind::Plus;
  return kind == TokenKind::Integer || kind == TokenKind::Real ? TokenKind::Identifier : kind;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  std::string_view anyLine(std::string_view text) {
    const std::size_t begin = text.rfind('\n', below(text.size() + 1)) + 1;
    return text.substr(begin, text.find('\n', begin) - begin);
  }

  std::string withLineAdded(std::string_view text, std::string_view line) {
    return replaced(text, anyLine(text).substr(0, 0), std::string(line) + '\n');
  }

  std::string mutated(std::string_view text) {
    const std::string_view line = anyLine(text);
    switch (below(14)) {
      case 0: return replaced(text, line, "");
      case 1: return withLineAdded(text, line);
      case 2: return replaced(text, line, filled(kBlocks, line));
      case 3: return replaced(text, line.substr(0, 0), filled(kPrefixes, "") + ' ');
      case 4: {
        const std::string_view word = anyWord(text, below(2) == 0 ? TokenKind::Plus : TokenKind::Algorithm);
        return replaced(text, word, anyWord(text, sortOf(syntax::scan(word, 0).kind)));
      }
      case 5: return replaced(text, anyWord(text, TokenKind::String), anyWord(text, TokenKind::String));
      case 6: return withStringChanged(text);
      default: break;
    }
    const std::string_view word = anyWord(text, TokenKind::Identifier);
    if (below(2) == 0) return replaced(text, word, filled(kWrappers, word));
    return replaced(text, word, below(2) == 0 ? filled(kOperands, "") : anyWord(text, TokenKind::Identifier));
  }

 private:
  static std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(part.data() - text.data(), part.size(), replacement);
  }

  /// Conversion rules, units and recordings keep names and code in their strings.
  std::string withStringChanged(std::string_view text) {
    const std::string_view literal = anyWord(text, TokenKind::String);
    if (literal.size() < 2) return std::string(text);
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    const std::string_view word = anyWord(inside, TokenKind::Identifier);
    if (below(2) == 0) return replaced(text, inside, below(3) == 0 ? std::string(word) : mutated(inside));
    return replaced(text, word, anyWord(text, TokenKind::Identifier));
  }

  std::string_view anyWord(std::string_view text, TokenKind sort) {
    std::vector<std::string_view> words;
    for (Token token = syntax::scan(text, 0); token.kind != TokenKind::EndOfText;
         token = syntax::scan(text, token.end)) {
      if (sortOf(token.kind) == sort) words.push_back(text.substr(token.begin, token.end - token.begin));
    }
    return words.empty() ? text.substr(0, 0) : words[below(words.size())];
  }

  std::string filled(std::string_view choices, std::string_view word) {
    for (auto skipped = below(std::ranges::count(choices, '|') + 1); skipped > 0; --skipped) {
      choices.remove_prefix(choices.find('|') + 1);
    }
    std::string result;
    for (const char& c : choices.substr(0, choices.find('|'))) result += c == '$' ? word : std::string_view(&c, 1);
    return result;
  }

  std::mt19937 random_;
};

}  // namespace
}  // namespace orrery::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
  orrery::tests::Mutator mutator(seed);
  if (mutator.below(4) == 0) return LLVMFuzzerMutate(data, size, capacity);
  return mutator.mutated(std::string(data, size)).copy(data, capacity);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const char* first, std::size_t firstSize, const char* second,
                                                 std::size_t secondSize, char* out, std::size_t capacity,
                                                 unsigned seed) {
  orrery::tests::Mutator mutator(seed);
  return mutator.withLineAdded({first, firstSize}, mutator.anyLine({second, secondSize})).copy(out, capacity);
}
