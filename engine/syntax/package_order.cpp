#include "syntax/package_order.h"

#include <algorithm>

#include "syntax/document.h"
#include "syntax/lexer.h"
#include "syntax/path.h"

namespace orrery::syntax {
namespace {

/// Empty unless the package is the one that its folder stands for.
std::string orderBeside(Sources& sources, const Class& package) {
  if (!package.range || fileName(package.range.file->path()) != "package.mo") return {};
  const std::string& path = package.range.file->path();
  const Document* document = sources.document(path);
  const auto defines = [&](const Unit& unit) {
    return !unit.classes.empty() && unit.classes.front()->nameRange == package.nameRange;
  };
  if (document == nullptr || std::ranges::none_of(document->units, defines)) return {};
  return sources.readFile(joinPath(parentPath(path), "package.order")).value_or("");
}

}  // namespace

void putInOrder(std::vector<Name>& names, const std::string& order) {
  auto next = names.begin();
  for (Token token = scanCode(order, 0); token.kind != TokenKind::EndOfText; token = scanCode(order, token.end)) {
    const Name name(std::string_view(order).substr(token.begin, token.end - token.begin));
    const auto found = std::find(next, names.end(), name);
    if (found != names.end()) std::rotate(next++, found, found + 1);
  }
}

std::vector<Name> orderedClassNames(Sources& sources, const Class& package) {
  std::vector<Name> names;
  for (const Element* element : package.elements) {
    if (element->kind == Element::Kind::Class) names.push_back(element->name);
  }
  for (const Name name : sources.memberNames(package)) names.push_back(name);
  putInOrder(names, orderBeside(sources, package));
  return names;
}

}  // namespace orrery::syntax
