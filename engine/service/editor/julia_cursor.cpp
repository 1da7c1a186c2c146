#include <algorithm>

#include "service/editor/cursor.h"
#include "service/editor/navigator.h"

namespace orrery::service::editor {
namespace {

bool isNameByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80U;
}

/// Takes `a[1].b` off the end of the text, and gives its names.
std::vector<Name> takeDottedName(std::string_view& text) {
  std::size_t begin = text.size();
  for (int depth = 0; begin > 0; --begin) {
    const char c = text[begin - 1];
    depth += static_cast<int>(c == ']') - static_cast<int>(c == '[');
    if (depth < 0 || (depth == 0 && !isNameByte(c) && c != '.' && c != '[')) break;
  }
  const std::string_view name = text.substr(begin);
  text = text.substr(0, begin);
  return splitName(name);
}

/// Up to the parenthesis that is still open at the end of the text; empty if there is none.
std::string_view beforeOpenCall(std::string_view text) {
  for (int depth = 0; !text.empty(); text.remove_suffix(1)) {
    depth += static_cast<int>(text.back() == ')') - static_cast<int>(text.back() == '(');
    if (depth < 0) return text.substr(0, text.size() - 1);
  }
  return text;
}

}  // namespace

Cursor juliaCursorAt(const syntax::Document& document, std::uint32_t offset) {
  const std::string_view text = document.source.text();
  Cursor cursor;
  cursor.word = {&document.source, offset, offset};
  while (cursor.word.begin > 0 && isNameByte(text[cursor.word.begin - 1])) --cursor.word.begin;
  while (cursor.word.end < text.size() && isNameByte(text[cursor.word.end])) ++cursor.word.end;
  std::string_view line = text.substr(0, cursor.word.begin);
  line.remove_prefix(line.find_last_of("\r\n") + 1);
  if (line.find('#') != std::string_view::npos || std::ranges::count(line, '"') % 2 == 1) return cursor;

  for (const syntax::Unit& unit : document.units) {
    cursor.unit = &unit;
    for (const std::vector<const syntax::Element*>* level = &unit.classes; level != nullptr;) {
      const auto around = std::ranges::find_if(
          *level, [&](const syntax::Element* e) { return e->definition != nullptr && holds(e->range, offset); });
      level = around != level->end() ? &cursor.classes.emplace_back(*around)->definition->elements : nullptr;
    }
  }
  cursor.wants = line.ends_with('@') ? Cursor::Wants::Macro : Cursor::Wants::Value;
  if (line.ends_with('.')) {
    cursor.qualifier = takeDottedName(line);
    if (cursor.qualifier.empty()) cursor.wants = Cursor::Wants::Nothing;
  }
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  if (!line.ends_with('(') && !line.ends_with(',')) return cursor;
  std::string_view call = beforeOpenCall(line);
  cursor.modified = takeDottedName(call);
  if (cursor.modified.size() == 1 && cursor.modified[0] == "connect" && !document.source.language().connectsAnything) {
    cursor.wants = Cursor::Wants::Port;
  }
  return cursor;
}

}  // namespace orrery::service::editor
