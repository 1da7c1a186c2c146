#include "instance/quick_fixes.h"

#include "syntax/document.h"
#include "syntax/lexer.h"

namespace orrery::instance {
namespace {

bool isEditable(SourceRange range) { return isUserText(range) && !range.file->language().juliaSyntax; }

}  // namespace

Fixes replaceKeyword(SourceRange declaration, SourceRange name, std::string_view keyword, std::string replacement) {
  if (!isEditable(declaration)) return {};
  const std::string& text = declaration.file->text();
  for (auto token = syntax::scanCode(text, declaration.begin); token.begin < name.begin;
       token = syntax::scanCode(text, token.end)) {
    SourceRange word{declaration.file, token.begin, token.end};
    if (word.text() != keyword) continue;
    if (replacement.empty() && text[word.end] == ' ') ++word.end;
    return {{word, std::move(replacement)}};
  }
  return {};
}

Fixes addKeyword(SourceRange place, std::string_view keyword) {
  if (!isEditable(place)) return {};
  return {{{place.file, place.begin, place.begin}, std::string(keyword) + ' '}};
}

Fixes removeClause(SourceRange clause) {
  if (!isEditable(clause)) return {};
  const syntax::Token next = syntax::scanCode(clause.file->text(), clause.end);
  if (next.kind != syntax::TokenKind::Semicolon) return {};
  return {{{clause.file, clause.begin, next.end}, ""}};
}

}  // namespace orrery::instance
