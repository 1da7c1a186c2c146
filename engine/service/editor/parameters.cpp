#include "service/editor/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "service/editor/symbols.h"
#include "service/editor/text_edits.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

using syntax::Argument;
using syntax::Element;
using syntax::Modification;

struct Assignment {
  std::vector<Name> path;
  std::string value;

  Assignment inner() const { return {{path.begin() + 1, path.end()}, value}; }
};

/// Something that a modification follows, or could: a declaration, an `extends` clause, a modifier.
struct Holder {
  const Modification* modification = nullptr;
  std::vector<Assignment> assignments = {};
};

/// By the offset where the modification is or would be.
using Holders = std::map<std::uint32_t, Holder>;

const Modification& modificationOf(const Argument& argument) {
  return argument.redeclaration != nullptr ? argument.redeclaration->modification : argument.modification;
}

/// `a.b = 1` leaves no room for another modifier of `a`.
bool isDotted(const Modification& modification) {
  return !modification.arguments.empty() && !modification.range.text().starts_with('(');
}

bool reaches(const Modification& modification, std::span<const Name> path, bool mustBind) {
  if (!mustBind && !isDotted(modification)) return true;
  if (path.empty()) return modification.binding != nullptr;
  return std::ranges::any_of(modification.arguments, [&](const Argument& argument) {
    return argument.name == path[0] && reaches(modificationOf(argument), path.subspan(1), mustBind);
  });
}

const Argument* argumentFor(const Modification& modification, std::span<const Name> path) {
  for (const bool mustBind : {true, false}) {
    for (const Argument& argument : modification.arguments) {
      if (argument.name == path[0] && reaches(modificationOf(argument), path.subspan(1), mustBind)) return &argument;
    }
  }
  return nullptr;
}

/// Whether the argument says nothing but one value.
bool onlyBinds(const Argument& argument) {
  const Modification& modification = argument.modification;
  if (argument.redeclaration != nullptr || modification.arguments.size() > 1) return false;
  return modification.arguments.empty() || (modification.binding == nullptr && onlyBinds(modification.arguments[0]));
}

/// Where the modification of a declared name belongs: after its dimensions.
std::uint32_t afterName(SourceRange name) {
  const std::string& text = name.file->text();
  const syntax::Token next = syntax::scanCode(text, name.end);
  return next.kind == syntax::TokenKind::LeftBracket ? endOfList(text, next.end) + 1 : name.end;
}

void assign(const SourceFile& file, std::uint32_t position, const Holder& holder, std::vector<Fix>& edits) {
  const Modification& modification = *holder.modification;
  const List list = modification.range ? listAt(file, modification.range.begin) : List();
  const std::uint32_t listEnd = list.range ? list.range.end : position;
  Holders inner;
  std::vector<std::uint32_t> removed;
  std::string added;
  std::optional<std::string> value;
  for (const Assignment& assignment : holder.assignments) {
    if (assignment.path.empty()) {
      value = assignment.value;
      continue;
    }
    const Argument* argument = argumentFor(modification, assignment.path);
    if (argument != nullptr && !syntax::isIdentifier(argument->range.text())) {
      fail("cannot-edit", modification.range,
           "this is written for an older version of its library; convert the file first");
    }
    if (assignment.value.empty() && !reaches(modification, assignment.path, true)) continue;
    if (argument == nullptr) {
      for (const Name name : assignment.path) added += name.str() + ".";
      added.replace(added.size() - 1, 1, " = " + assignment.value + ", ");
    } else if (assignment.value.empty() && onlyBinds(*argument)) {
      removed.push_back(argument->range.begin);
    } else {
      Holder& next = inner[afterName(argument->range)];
      next.modification = &modificationOf(*argument);
      next.assignments.push_back(assignment.inner());
    }
  }
  for (const auto& [innerPosition, next] : inner) assign(file, innerPosition, next, edits);
  if (!added.empty()) added.resize(added.size() - 2);
  if (!added.empty() || !removed.empty()) {
    const auto changes = changeList(list.range ? list : List{{&file, position, position}, {}}, removed, added);
    edits.insert(edits.end(), changes.begin(), changes.end());
  }
  if (!value) return;
  if (modification.binding == nullptr && !modification.breaksBinding) {
    if (!value->empty()) edits.push_back({{&file, listEnd, listEnd}, " = " + *value});
  } else {
    edits.push_back(
        {value->empty() ? SourceRange{&file, listEnd, modification.range.end} : bindingRange(modification), *value});
  }
}

/// The element of the class's own text through which it has the element `name`.
const Element* carrier(Navigator& navigator, Instance& type, Name name) {
  for (const Element* element : type.declaration->definition->elements) {
    if (element->kind == Element::Kind::Component && element->name == name) return element;
  }
  for (const auto& [base, clause] : navigator.bases(type)) {
    if (navigator.member(*base, name) != nullptr) return clause != nullptr ? clause : type.declaration;
  }
  return nullptr;
}

}  // namespace

std::vector<Fix> setParameters(Navigator& navigator, const std::string& className,
                               const std::vector<Setting>& settings) {
  Instance& type = navigator.classNamed(className);
  const syntax::Class& definition = *type.declaration->definition;
  requireEditable(navigator.sources(), definition);
  Holders holders;
  for (const Setting& setting : settings) {
    if (setting.name.ends_with(']') || setting.name.find("].") != std::string::npos) {
      fail("cannot-edit", {}, fmt::format("'{}' is part of an array, and a text can set only the whole", setting.name));
    }
    if (!setting.value.empty()) navigator.sources().parseExpression(setting.name, setting.value);
    const Assignment assignment{splitName(setting.name), setting.value};
    const Element* element = assignment.path.empty() ? nullptr : carrier(navigator, type, assignment.path[0]);
    if (element == nullptr)
      fail("unknown-name", {}, fmt::format("'{}' has no parameter '{}'", className, setting.name));
    const bool isShort = element->definition != nullptr;
    Holder& holder = holders[afterName(isShort ? definition.base.range : element->nameRange)];
    holder.modification = isShort ? &definition.modification : &element->modification;
    holder.assignments.push_back(element->kind == Element::Kind::Component ? assignment.inner() : assignment);
  }
  std::vector<Fix> edits;
  for (const auto& [position, holder] : holders) assign(*definition.range.file, position, holder, edits);
  return edits;
}

}  // namespace orrery::service::editor
