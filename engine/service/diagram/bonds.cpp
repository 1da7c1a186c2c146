#include "service/diagram/bonds.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "service/editor/symbols.h"
#include "service/editor/text_edits.h"
#include "syntax/lexer.h"
#include "syntax/text_lists.h"

namespace orrery::service::diagram {
namespace {

[[noreturn]] void refuseBond(std::string reason) { fail("cannot-edit", {}, std::move(reason)); }

std::string endName(const syntax::Reference& end) {
  std::string name(end.range.text());
  if (!name.starts_with('\'')) std::erase(name, ' ');
  return name;
}

bool isPassive(const std::string& kind) { return kind == "R" || kind == "C" || kind == "I"; }
bool hasTwoPorts(const std::string& kind) { return kind == "TF" || kind == "GY"; }

}  // namespace

std::vector<WrittenBond> bondsOf(Navigator& navigator, Instance& type) {
  std::vector<WrittenBond> bonds;
  for (const Scope* scope : navigator.scopes(type)) {
    for (const syntax::Bond& bond : scope->definition->bonds)
      bonds.push_back({endName(bond.from), endName(bond.to), scope != navigator.body(type), &bond});
  }
  return bonds;
}

std::string bondKindOf(const std::string& className) {
  constexpr std::string_view kPackage = "Orrery.BondGraph.";
  const bool isElement = className.starts_with(kPackage) && className.size() <= kPackage.size() + 2;
  return isElement ? className.substr(kPackage.size()) : "";
}

BondEditor::BondEditor(Navigator& navigator, const std::string& className)
    : navigator_(navigator),
      type_(navigator.classNamed(className)),
      definition_(*type_.declaration->definition),
      components_(diagramOf(navigator, className, {.elements = true}).components),
      bonds_(bondsOf(navigator, navigator.model(className, ""))) {
  if (definition_.notation != syntax::Notation::BondGraph)
    refuseBond(fmt::format("'{}' is not a bondgraph, so it can have no bonds", className));
}

std::string BondEditor::kindOf(const std::string& element) const {
  for (const Component& component : components_) {
    std::string kind =
        component.name == element ? bondKindOf(editor::classNameOf(navigator_, *component.instance)) : "";
    if (!kind.empty()) return kind;
  }
  refuseBond(fmt::format("'{}' is not an element of this bond graph", element));
}

std::vector<std::size_t> BondEditor::bondsAt(const std::string& element) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < bonds_.size(); ++i) {
    if (bonds_[i].from == element || bonds_[i].to == element) found.push_back(i);
  }
  return found;
}

std::string BondEditor::declaration(const std::string& kind) {
  const std::string stem = kind == "J0" ? "zero" : kind == "J1" ? "one" : kind;
  int number = 1;
  while (navigator_.lookup(navigator_.scopeOf(type_), Name(stem + std::to_string(number)), {}) != nullptr) ++number;
  std::string declared = fmt::format("{} {}{}", kind, stem, number);
  if (kind[0] == 'J') return declared;
  const std::string given = isPassive(kind) ? kind : kind == "TF" ? "n" : kind == "GY" ? "r" : kind.substr(1);
  return fmt::format("{}({} = 1)", declared, given);
}

/// Why the element cannot take one more such bond; empty if it can.
std::string BondEditor::objection(const std::string& element, bool pointsIn) const {
  const std::string kind = kindOf(element);
  const std::vector<std::size_t> present = bondsAt(element);
  if (kind[0] == 'J') return "";
  if (present.size() >= (hasTwoPorts(kind) ? 2U : 1U))
    return fmt::format("'{}' has all the bonds that it can take; join more through a junction", element);
  if (isPassive(kind) && !pointsIn) return fmt::format("power must point into '{}'; join it to a junction", element);
  if (!present.empty() && (bonds_[present[0]].to == element) == pointsIn)
    return fmt::format("'{}' needs one bond in and one out", element);
  return "";
}

std::vector<Fix> BondEditor::add(std::string from, std::string to, std::uint32_t endOfDeclarations) const {
  if (from == to) refuseBond("a bond joins two different elements");
  for (const std::string& reason : {objection(from, false), objection(to, true)}) {
    if (reason.empty()) continue;
    if (!objection(from, true).empty() || !objection(to, false).empty()) refuseBond(reason);
    std::swap(from, to);
    break;
  }
  const SourceFile& file = *definition_.range.file;
  const std::string indent = editor::indentationAt(file, definition_.range.begin);
  const std::string line = fmt::format("{}  {} -> {};", indent, from, to);
  if (definition_.bonds.empty()) {
    const syntax::Token next = syntax::scanCode(file.text(), endOfDeclarations);
    if (SourceRange{&file, next.begin, next.end}.text() == "bonds")
      return {editor::insertLines(file, next.end, {line})};
    return {editor::insertLines(file, endOfDeclarations, {indent + "bonds", line})};
  }
  // It goes last, so that the others keep their numbers.
  const syntax::Bond& last = definition_.bonds.back();
  if (endName(last.from) == from) return {{{&file, last.to.range.end, last.to.range.end}, ", " + to}};
  return {editor::insertLines(file, editor::throughSemicolon(last.to.range).end, {line})};
}

void BondEditor::mark(Marks& marks, std::size_t bond) const {
  if (bond >= bonds_.size()) refuseBond(fmt::format("there is no bond {}", bond + 1));
  if (bonds_[bond].inherited) refuseBond(fmt::format("bond {} is inherited; change it in the base class", bond + 1));
  marks[bond] = true;
}

/// Whether it follows a comma, as the second of `a -> b, c` does.
bool BondEditor::continuesStatement(std::size_t bond) const {
  return bond > 0 && bond < bonds_.size() && bonds_[bond].inherited == bonds_[bond - 1].inherited &&
         bonds_[bond].text->from.range.begin == bonds_[bond - 1].text->from.range.begin;
}

std::vector<Fix> BondEditor::turn(std::size_t bond) const {
  Marks turned(bonds_.size());
  mark(turned, bond);
  for (std::vector<std::size_t> pending = {bond}; !pending.empty();) {
    const WrittenBond& own = bonds_[pending.back()];
    pending.pop_back();
    if (isPassive(kindOf(own.to))) refuseBond(fmt::format("power must point into '{}'", own.to));
    for (const std::string& end : {own.from, own.to}) {
      if (!hasTwoPorts(kindOf(end))) continue;
      for (const std::size_t other : bondsAt(end)) {
        // One that points as this one does is mended by turning this one alone.
        if (turned[other] || (bonds_[other].to == end) == (own.to == end)) continue;
        mark(turned, other);
        pending.push_back(other);
      }
    }
  }
  // A statement is cut at its commas, so that every bond keeps its number.
  std::vector<Fix> edits;
  for (std::size_t i = 0; i < bonds_.size(); ++i) {
    const auto& [from, to, inherited, written] = bonds_[i];
    if (!continuesStatement(i)) {
      if (!turned[i]) continue;
      edits.push_back({written->from.range, to});
      edits.push_back({written->to.range, from});
    } else if (turned[i] || turned[i - 1]) {
      const SourceFile* file = written->to.range.file;
      const syntax::Token comma = syntax::scanCode(file->text(), bonds_[i - 1].text->to.range.end);
      edits.push_back({{file, comma.begin, comma.end}, ";"});
      edits.push_back({written->to.range, fmt::format("{} -> {}", turned[i] ? to : from, turned[i] ? from : to)});
    }
  }
  return edits;
}

std::vector<Fix> BondEditor::removeMarked(const Marks& removed) const {
  std::vector<Fix> edits;
  for (std::size_t first = 0, end = 0; first < bonds_.size(); first = end) {
    for (end = first + 1; continuesStatement(end);) ++end;
    const SourceRange from = bonds_[first].text->from.range;
    syntax::List targets{{from.file, from.begin, bonds_[end - 1].text->to.range.end}, {}};
    std::vector<std::uint32_t> offsets;
    for (std::size_t i = first; i < end; ++i) {
      targets.items.push_back(bonds_[i].text->to.range);
      if (removed[i]) offsets.push_back(targets.items.back().begin);
    }
    if (offsets.size() == targets.items.size()) {
      edits.push_back(editor::removeStatement(targets.range));
    } else {
      std::ranges::move(syntax::changeList(targets, offsets, ""), std::back_inserter(edits));
    }
  }
  return edits;
}

std::vector<Fix> BondEditor::remove(std::size_t bond) const {
  Marks removed(bonds_.size());
  mark(removed, bond);
  return removeMarked(removed);
}

std::vector<Fix> BondEditor::removeAllAt(const std::string& element) const {
  Marks removed(bonds_.size());
  for (std::size_t i = 0; i < bonds_.size(); ++i) {
    const syntax::Bond& bond = *bonds_[i].text;
    if (bond.from.parts[0].name == element || bond.to.parts[0].name == element) mark(removed, i);
  }
  return removeMarked(removed);
}

}  // namespace orrery::service::diagram
