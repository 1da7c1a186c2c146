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
  const SourceFile* file = list.range.file;
  const auto hasComment = [&](std::uint32_t begin, std::uint32_t end) { return file->text().find('/', begin) < end; };
  // The list's comments stay, and so does the list if it has any.
  bool isBare = list.items.empty() || !hasComment(list.items.back().end, list.range.end);
  for (std::size_t i = 0; i < list.items.size(); ++i)
    isBare = isBare && !hasComment(i > 0 ? list.items[i - 1].end : list.range.begin, list.items[i].begin);
  if (isBare && std::ranges::all_of(list.items, isRemoved))
    return {{list.range, added.empty() ? "" : "(" + added + ")"}};
  std::vector<Fix> edits;
  const auto erase = [&](std::uint32_t begin, std::uint32_t end) { edits.push_back({{file, begin, end}, ""}); };
  // What lies between an item and the next.
  const auto eraseGap = [&](std::size_t i) {
    const std::uint32_t begin = list.items[i].end;
    const std::uint32_t end = list.items[i + 1].begin;
    const Token comma = scanCode(file->text(), begin);
    hasComment(begin, end) ? erase(comma.begin, comma.end) : erase(begin, end);
  };
  bool keptOne = false;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    const SourceRange& item = list.items[i];
    if (!isRemoved(item)) {
      keptOne = true;
      continue;
    }
    if (keptOne) eraseGap(i - 1);
    erase(item.begin, item.end);
    if (!keptOne && i + 1 < list.items.size()) eraseGap(i);
  }
  if (!added.empty())
    edits.push_back({{file, list.items.back().end, list.items.back().end}, keptOne ? ", " + added : added});
  return edits;
}

}  // namespace orrery::syntax
