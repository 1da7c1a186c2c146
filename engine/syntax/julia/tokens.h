#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace orrery::syntax::julia {

struct Lexeme {
  enum class Kind : std::uint8_t { Name, Keyword, Macro, Number, String, Character, Symbol, Newline, EndOfText };
  Kind kind = Kind::EndOfText;
  std::string_view text;  ///< An operator has its ASCII spelling.
  SourceRange range;
  bool spaceBefore = false;  ///< In Julia it tells `[a -b]` from `[a - b]` and `f (x)` from `f(x)`.

  bool is(std::string_view spelling) const {
    return (kind == Kind::Symbol || kind == Kind::Keyword) && text == spelling;
  }
};

/// Ends with EndOfText. Throws if a string or comment is not closed.
std::vector<Lexeme> tokenize(const SourceFile& file);

}  // namespace orrery::syntax::julia
