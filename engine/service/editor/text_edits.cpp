#include "service/editor/text_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "service/editor/symbols.h"
#include "syntax/document.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

using K = syntax::TokenKind;
using syntax::scanCode;
using syntax::Token;

std::uint32_t lineStart(const SourceFile& file, std::uint32_t offset) {
  return file.offset({file.position(offset).line, 1});
}

/// Past the comments that follow on the same line.
std::uint32_t pastComments(const std::string& text, std::uint32_t offset) {
  for (Token token = syntax::scan(text, offset); token.kind == K::Comment && !token.startsLine;
       token = syntax::scan(text, offset)) {
    offset = token.end;
  }
  return offset;
}

}  // namespace

SourceRange itemNamed(const List& list, std::string_view name) {
  for (const SourceRange& item : list.items) {
    if (item.text().substr(0, scanCode(item.text(), 0).end) == name) return item;
  }
  return {};
}

List argumentsOf(SourceRange item) {
  if (!item) return {};
  const std::string& text = item.file->text();
  return listAt(*item.file, scanCode(text, scanCode(text, item.begin).end).begin);
}

SourceRange throughSemicolon(SourceRange statement) {
  const std::string& text = statement.file->text();
  const std::uint32_t end = endOfList(text, statement.end);
  if (text[end] == ';') statement.end = end + 1;
  return statement;
}

Fix removeStatement(SourceRange statement) {
  SourceRange range = throughSemicolon(statement);
  const SourceFile& file = *range.file;
  const std::uint32_t start = lineStart(file, range.begin);
  const bool startsLine = start + indentationAt(file, range.begin).size() == range.begin;
  const Token next = syntax::scan(file.text(), range.end);
  if (startsLine && next.startsLine && next.kind != K::EndOfText) {
    range = {&file, start, file.offset({file.position(range.end).line + 1, 1})};
  } else if (!next.startsLine) {
    range.end = next.begin;
  }
  return {range, ""};
}

std::string indentationAt(const SourceFile& file, std::uint32_t offset) {
  const std::string_view line = file.line(file.position(offset).line);
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

Fix insertLines(const SourceFile& file, std::uint32_t offset, const std::vector<std::string>& lines) {
  const std::string& text = file.text();
  const std::string newline = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  offset = pastComments(text, offset);
  Fix edit{{&file, offset, offset}, ""};
  for (const std::string& line : lines) edit.replacement += newline + line;
  if (const Token next = syntax::scan(text, offset); !next.startsLine) {
    edit.range.end = next.begin;
    edit.replacement += newline + indentationAt(file, offset);
  }
  return edit;
}

void requireEditable(syntax::Sources& sources, const syntax::Class& definition) {
  const syntax::Document* document = definition.range ? sources.document(definition.range.file->path()) : nullptr;
  const std::string& name = definition.name.str();
  if (document == nullptr || document->source.inLibrary()) {
    fail("cannot-edit", {}, fmt::format("'{}' belongs to a library; extend it or copy it to change it", name));
  }
  if (definition.language->juliaSyntax) {
    fail("cannot-edit", definition.nameRange, fmt::format("'{}' is not Modelica, so change its text instead", name));
  }
  if (!document->errors.empty()) fail("cannot-edit", document->errors[0].range, "mend the syntax errors first");
}

}  // namespace orrery::service::editor
