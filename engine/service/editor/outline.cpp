#include "service/editor/outline.h"

#include <algorithm>

#include "service/editor/text_edits.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

using syntax::Element;
using syntax::TokenKind;

OutlineItem itemFor(const Element& element) {
  OutlineItem item{element.name.str(), kindOf(element), dotted(element.type), element.range, element.nameRange};
  if (element.definition == nullptr) return item;
  const syntax::Class& definition = *element.definition;
  item.detail = definition.description;
  for (const syntax::EnumerationLiteral& literal : definition.literals) {
    item.children.push_back({literal.name.str(), "literal", literal.description, literal.range, literal.range});
  }
  for (const Element* inner : definition.elements) {
    if (inner->name.str().starts_with('$')) continue;
    if (inner->kind == Element::Kind::Component || inner->kind == Element::Kind::Class) {
      item.children.push_back(itemFor(*inner));
    }
  }
  for (const syntax::Section& section : definition.sections) {
    SourceRange whole = section.range;
    if (!section.clauses.empty()) whole.end = std::max(whole.end, section.clauses.back().range.end);
    const std::string name = section.algorithm ? "algorithm" : "equation";
    item.children.push_back({section.initial ? "initial " + name : name, "section", "", whole, section.range});
  }
  return item;
}

bool isGraphical(SourceRange item) {
  const syntax::Token first = syntax::scanCode(item.text(), 0);
  const std::string_view name = item.text().substr(0, first.end);
  return name == "Placement" || name == "Line" || name == "Text" || name == "Icon" || name == "Diagram";
}

}  // namespace

std::vector<OutlineItem> outline(const syntax::Document& document) {
  std::vector<OutlineItem> items;
  for (const syntax::Unit& unit : document.units) {
    for (const Element* element : unit.classes) items.push_back(itemFor(*element));
  }
  return items;
}

std::vector<SourceRange> folds(const syntax::Document& document) {
  const std::string& text = document.source.text();
  std::vector<SourceRange> ranges;
  for (auto token = syntax::scanCode(text, 0); token.kind != TokenKind::EndOfText;
       token = syntax::scanCode(text, token.end)) {
    if (token.kind != TokenKind::Annotation) continue;
    const List list = argumentsOf({&document.source, token.begin, token.end});
    if (list.items.empty()) continue;
    if (std::ranges::all_of(list.items, isGraphical)) {
      ranges.push_back({&document.source, list.range.begin + 1, list.range.end - 1});
      continue;
    }
    for (const SourceRange& item : list.items) {
      const List inner = argumentsOf(item);
      if (isGraphical(item) && !inner.items.empty()) {
        ranges.push_back({&document.source, inner.range.begin + 1, inner.range.end - 1});
      }
    }
  }
  return ranges;
}

}  // namespace orrery::service::editor
