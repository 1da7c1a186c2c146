#include "instance/modification_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "instance/quick_fixes.h"

namespace orrery::instance {

using syntax::Causality;
using syntax::Element;

namespace {

std::string withoutSpace(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; });
  return packed;
}

bool sameText(SourceRange a, SourceRange b) { return withoutSpace(a.text()) == withoutSpace(b.text()); }

bool isFinal(const Layer& layer) {
  return layer.modifier.final || (layer.declaration != nullptr && layer.declaration->final);
}

/// Whether `newer` gives a value that `older` does not, to the element or to one of its parts.
bool changesValue(const syntax::Modification& newer, const syntax::Modification* older) {
  const syntax::Expr* before = older != nullptr ? older->binding : nullptr;
  if (newer.binding != nullptr) return before == nullptr || !sameText(newer.binding->range, before->range);
  // With a value of its own the element is a variable, and the arguments are only its attributes.
  return before == nullptr && !newer.arguments.empty() && (older == nullptr || !sameText(newer.range, older->range));
}

/// The keyword comes first unless the element has a prefix that precedes it.
Fixes makeReplaceable(const Element& element) {
  if (element.inner || element.outer || element.final || element.redeclare) return {};
  return addKeyword(element.range, "replaceable");
}

}  // namespace

void checkFinal(Name name, std::span<const Layer> layers, bool isAttribute, Diagnostics& diagnostics) {
  for (auto sealed = layers.begin(); sealed != layers.end(); ++sealed) {
    if (sealed->modifier.bindingOnly || !isFinal(*sealed)) continue;
    for (auto over = layers.begin(); over != sealed; ++over) {
      const Modifier& modifier = over->modifier;
      if (modifier.bindingOnly || modifier.range == sealed->modifier.range) continue;
      const std::string message = fmt::format("'{}' is final and cannot be modified", name.str());
      const std::vector<Note> notes = {{sealed->modifier.range, "made final here"}};
      // A redeclaration may say again what the declaration that it replaces has said.
      const bool restates = isFinal(*over) || sealed->modifier.fromConstraint;
      if (!isAttribute && !restates && changesValue(*modifier.modification, sealed->modifier.modification))
        fail("final-modified", modifier.range, message, notes);
      diagnostics.warn("final-modified/lenient", modifier.range, message, notes);
    }
  }
}

void checkRedeclarable(const Element& newer, const Element& older, Diagnostics& diagnostics) {
  const auto breach = [&](Code code, std::string_view reason, Fixes fixes = {}) {
    return Diagnostic{code,
                      newer.nameRange,
                      fmt::format("'{}' cannot be redeclared: {}", newer.name.str(), reason),
                      {{older.nameRange, "declared here"}},
                      std::move(fixes)};
  };
  const auto expect = [&](bool holds, std::string_view reason) {
    if (!holds) diagnostics.add(breach("bad-redeclaration/lenient", reason));
  };
  if (newer.kind != older.kind)
    throw Error(breach("bad-redeclaration", "a class and a component cannot replace each other"));
  const bool isComponent = newer.kind == Element::Kind::Component;
  // Restating a component with its own class, say to give it a size, needs no `replaceable`.
  if (!older.replaceable && !(isComponent && sameText(newer.type.range, older.type.range)))
    diagnostics.add(breach("bad-redeclaration/lenient", "it is not replaceable", makeReplaceable(older)));
  if (!isComponent) return;
  if (newer.transport != syntax::Transport::Potential && newer.transport != older.transport)
    throw Error(breach("bad-redeclaration", "flow or stream differs"));
  if (older.variability == syntax::Variability::Constant) {
    const Code code = older.replaceable ? Code("bad-redeclaration/strict") : Code("bad-redeclaration/lenient");
    diagnostics.add(breach(code, "it is a constant"));
  }
  expect(newer.causality == Causality::None || older.causality == Causality::None || newer.causality == older.causality,
         "input or output differs");
  expect(newer.variability == syntax::Variability::Continuous || newer.variability <= older.variability,
         "it would vary more than before");
  expect(newer.dimensions.empty() || older.dimensions.empty() || newer.dimensions.size() == older.dimensions.size(),
         "the number of dimensions differs");
}

void checkSameDeclaration(const Element& first, const Element& second, Diagnostics& diagnostics) {
  if (&first == &second) return;
  bool conflicts = first.kind != second.kind;
  bool same = !conflicts && first.isProtected == second.isProtected;
  if (!conflicts && first.kind == Element::Kind::Component) {
    const syntax::Expr* value = second.modification.binding;
    conflicts = first.transport != second.transport || first.dimensions.size() != second.dimensions.size() ||
                (value != nullptr && first.modification.binding != nullptr &&
                 !sameText(first.modification.binding->range, value->range));
    same = same && !conflicts && first.type.parts.back().name == second.type.parts.back().name &&
           first.variability == second.variability && first.causality == second.causality &&
           sameText(first.modification.range, second.modification.range) &&
           std::ranges::equal(first.dimensions, second.dimensions,
                              [](auto* a, auto* b) { return sameText(a->range, b->range); });
  } else if (same) {
    same = sameText(first.definition->range, second.definition->range);
  }
  if (same) return;
  const std::string message = fmt::format("'{}' is also inherited, with another declaration", first.name.str());
  const std::vector<Note> notes = {{second.nameRange, "inherited from here"}};
  if (conflicts) fail("duplicate-name", first.nameRange, message, notes);
  diagnostics.warn("duplicate-name/lenient", first.nameRange, message + ", which is ignored", notes);
}

}  // namespace orrery::instance
