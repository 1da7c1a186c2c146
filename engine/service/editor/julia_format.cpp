#include <algorithm>

#include "service/editor/format.h"
#include "syntax/julia/tokens.h"

namespace orrery::service::editor {

using syntax::julia::Lexeme;

std::vector<Fix> formatJulia(const syntax::Document& document) {
  constexpr int kWidth = 4;
  const SourceFile& file = document.source;
  const std::string_view text = file.text();
  const std::vector<Lexeme> tokens = syntax::julia::tokenize(file);
  std::vector<Fix> edits;
  std::vector<int> blocks;  // How far each open block indents.
  int level = 0;
  int brackets = 0;
  int shift = 0;  // How far the statement's first line has moved, and so its other lines move.
  bool continues = false;
  std::uint32_t lineStart = file.offset({1, 1});
  bool startsLine = true;
  for (std::size_t k = 0; k < tokens.size(); ++k) {
    const Lexeme& token = tokens[k];
    const bool closes = brackets == 0 && token.is("end") && !blocks.empty();
    if (closes) {
      level -= blocks.back();
      blocks.pop_back();
    }
    if (startsLine) {
      const auto first = static_cast<std::uint32_t>(std::min(text.size(), text.find_first_not_of(" \t", lineStart)));
      const auto present = static_cast<int>(first - lineStart);
      const bool turns = token.is("else") || token.is("elseif") || token.is("catch") || token.is("finally") ||
                         token.text == "@elsewhen";
      int wanted = std::max(0, level - (turns ? kWidth : 0));
      if (brackets > 0 || continues) wanted = std::max(level, present + shift);
      if (brackets == 0 && !continues) shift = wanted - present;
      const bool isBlank = token.kind >= Lexeme::Kind::Newline && first == token.range.begin;
      const SourceRange gap{&file, lineStart, first};
      std::string spaces(isBlank ? 0 : wanted, ' ');
      if (gap.text() != spaces) edits.push_back({gap, std::move(spaces)});
    }
    startsLine = token.kind == Lexeme::Kind::Newline;
    lineStart = token.range.end;
    if (startsLine) continue;
    if (token.is("(") || token.is("[") || token.is("{")) ++brackets;
    if (token.is(")") || token.is("]") || token.is("}")) --brackets;
    continues =
        token.kind == Lexeme::Kind::Symbol && std::string_view(")]};'").find(token.text) == std::string_view::npos;
    const auto isWord = [&](const char* word) { return token.is(word); };
    const bool opens =
        std::ranges::any_of(std::initializer_list<const char*>{"begin", "function", "for", "if", "while", "let", "try",
                                                               "struct", "do", "quote", "macro"},
                            isWord) ||
        (token.text == "type" && k > 0 && tokens[k - 1].text == "abstract");
    if (brackets == 0 && (opens || token.is("module"))) level += blocks.emplace_back(opens ? kWidth : 0);
  }
  return edits;
}

}  // namespace orrery::service::editor
