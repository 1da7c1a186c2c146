#include "instance/reference_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "instance/class_rules.h"
#include "instance/quick_fixes.h"
#include "instance/unknown_names.h"

namespace orrery::instance {

using syntax::Restriction;

namespace {

/// Declares a parameter of the record's class, and reads the value from that. The class is `reference` up to `named`.
Fixes readFromInstance(Tree& tree, const syntax::Reference& reference, const syntax::Part& named, const Scope* scope) {
  if (scope == nullptr || scope->instance->context != Context::Model || scope->definition->elements.empty() ||
      languageOf(scope).juliaSyntax)
    return {};
  std::string name = named.name.str();
  name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[0])));
  if (Name(name) == named.name || tree.member(*scope->instance, Name(name)) != nullptr) return {};
  const SourceRange type{reference.range.file, reference.range.begin, named.range.end};
  return {lineBefore(scope->definition->elements.front()->range, fmt::format("parameter {} {};", type.text(), name)),
          {type, name}};
}

}  // namespace

bool holdsOnlyConstants(Tree& tree, Instance& type) {
  return tree.ancestry(type).restriction == Restriction::Package ||
         std::ranges::all_of(tree.scopes(type), [](const Scope* scope) { return isPackageLike(*scope->definition); });
}

void checkValueOfClass(Tree& tree, Instance& component, const syntax::Reference& reference, std::size_t part,
                       const Scope* scope) {
  Instance* owner = component.parent;
  std::size_t depth = 1;
  for (; owner != nullptr && !owner->isClass; owner = owner->parent) ++depth;
  if (owner == nullptr) return;
  const Restriction kind = tree.ancestry(*owner).restriction;
  const bool isConstant = component.variability == syntax::Variability::Constant;
  const bool throughName = depth <= part;
  if (isConstant && (!throughName || holdsOnlyConstants(tree, *owner))) return;
  // A record's fields may read each other.
  if (kind == Restriction::Record && !throughName && scope != nullptr && scope->instance == owner) return;

  const SourceRange at = reference.parts[part].range;
  Diagnostics& diagnostics = tree.diagnostics();
  if (throughName && (isConstant || kind == Restriction::Record)) {
    diagnostics.warn(
        "bad-lookup/lenient", at,
        fmt::format("'{}' is a {} and no package, so its values belong to its instances; this reads the default",
                    owner->path(), keyword(kind)),
        {},
        kind == Restriction::Record ? readFromInstance(tree, reference, reference.parts[part - depth], scope)
                                    : Fixes());
    return;
  }
  const std::string message = fmt::format("'{}' is not a constant", component.path());
  const std::vector<Note> notes = {{component.range(), "declared here"}};
  // Whoever writes `Resistor.R` most likely means one of the model's resistors, and not the default.
  if (throughName && kind != Restriction::Package) fail("not-constant", at, message, notes);
  diagnostics.warn("not-constant/lenient", at, message, notes,
                   replaceKeyword(component.declaration->range, component.range(), "parameter", "constant"));
}

}  // namespace orrery::instance
