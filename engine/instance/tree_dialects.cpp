// Where Modia and Engee differ from Modelica in what a declaration or a name means.
#include "instance/dialects.h"
#include "syntax/julia/marks.h"

namespace orrery::instance {

/// The class of a component that Modia or Engee text declares. Sizes that are left open are filled in.
Instance& Tree::deducedClass(Instance& variable) {
  const syntax::Reference& written = variable.declaration->type;
  const bool openType = written.parts[0].name == syntax::julia::kDeducedType;
  const bool openShape = variable.dimensions.size() == 1 && syntax::julia::isDeducedShape(*variable.dimensions[0].expr);
  const ir::Type found = dialects != nullptr && (openType || openShape) ? dialects->deduce(variable) : ir::Type();
  if (openShape) {
    variable.dimensions = {};
    for (const int size : found.dims) {
      const syntax::Expr& literal = arena_.add<syntax::Expr>(syntax::Expr{
          .kind = syntax::Expr::Kind::Integer, .range = variable.range(), .number = static_cast<double>(size)});
      variable.dimensions = arena_.appended(variable.dimensions, ScopedExpr{&literal, variable.declaredIn});
    }
  }
  if (!openType) return lookupClass(variable.declaredIn, written);
  // A whole number is Real too, so that a slider can move it.
  const bool keepsType =
      found.scalar == ir::Scalar::Boolean || found.scalar == ir::Scalar::String || found.scalar == ir::Scalar::Clock;
  return *predefined_.at(Name(keepsType ? ir::describe(found.withDims({})) : "Real"));
}

/// In Engee, a value passed for a variable is its start value.
void Tree::setStartValues(Instance& variable) {
  if (variable.isClass || variable.variability <= syntax::Variability::Parameter) return;
  if (variable.causality != syntax::Causality::None && languageOf(variable.declaredIn).modifiersBindSignals) return;
  for (std::size_t m = 0; m < variable.modifiers.size(); ++m) {
    const Modifier& modifier = variable.modifiers[m];
    if (!languageOf(modifier.scope).modifiersGiveStarts || modifier.bindingOnly ||
        modifier.modification == &variable.declaration->modification || modifier.modification->binding == nullptr) {
      continue;
    }
    syntax::Modification& start = arena_.add<syntax::Modification>();
    start.arguments.push_back({.name = Name("start"), .range = modifier.range, .modification = *modifier.modification});
    const std::span<Modifier> changed = arena_.copy(variable.modifiers);
    changed[m].modification = &start;
    variable.modifiers = changed;
  }
}

/// A package of the language's own library, or a class in one.
Instance* Tree::libraryClass(const Language& language, Name name) {
  Instance* library = language.library.empty() ? nullptr : topLevel(Name(language.library), {});
  if (library == nullptr) return nullptr;
  for (const Name package : memberNames(body(*library))) {
    Instance* part = member(*library, package);
    if (Instance* found = package == name ? part : member(*part, name)) return found;
  }
  return nullptr;
}

}  // namespace orrery::instance
