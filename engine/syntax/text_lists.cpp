#include "syntax/text_lists.h"

#include <algorithm>

#include "syntax/lexer.h"

namespace orrery::syntax {

List listAt(const SourceFile& file, std::uint32_t offset) {
  const std::string& text = file.text();
  if (offset >= text.size() || text[offset] != '(') return {};
  List list;
  std::uint32_t separator = offset;
  do {
    const Token first = scanCode(text, separator + 1);
    separator = skipBalanced(text, separator + 1);
    std::uint32_t end = first.begin;
    for (Token token = first; token.begin < separator; token = scanCode(text, token.end)) end = token.end;
    if (end > first.begin) list.items.push_back({&file, first.begin, end});
  } while (text[separator] == ',');
  if (text[separator] != ')') return {};
  list.range = {&file, offset, separator + 1};
  return list;
}

std::vector<Fix> changeList(const List& list, const std::vector<std::uint32_t>& removed, const std::string& added) {
  const auto isRemoved = [&](const SourceRange& item) {
    return std::ranges::any_of(removed, [&](std::uint32_t at) { return item.begin <= at && at < item.end; });
  };
  if (std::ranges::all_of(list.items, isRemoved)) return {{list.range, added.empty() ? "" : "(" + added + ")"}};
  const SourceFile* file = list.range.file;
  std::vector<Fix> edits;
  bool keptOne = false;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    const SourceRange& item = list.items[i];
    if (!isRemoved(item)) {
      keptOne = true;
    } else if (keptOne) {
      edits.push_back({{file, list.items[i - 1].end, item.end}, ""});
    } else {
      edits.push_back({{file, item.begin, list.items[i + 1].begin}, ""});
    }
  }
  if (!added.empty()) edits.push_back({{file, list.items.back().end, list.items.back().end}, ", " + added});
  return edits;
}

}  // namespace orrery::syntax
