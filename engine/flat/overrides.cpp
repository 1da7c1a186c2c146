#include "flat/overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "flat/variables.h"
#include "ir/arrays.h"

namespace orrery::flat {

using ir::Expr;

namespace {

/// A fault in a value that the user set is one of usage.
template <class Action>
auto asUsage(const std::string& name, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    failUsage(fmt::format("'{}' cannot be set: {}", name, error.diagnostic.message));
  }
}

}  // namespace

Overrides::Overrides(const std::vector<Override>& overrides, instance::Typer& typer, instance::Instance& root)
    : typer_(typer), root_(root) {
  for (const Override& given : overrides) {
    const syntax::Expr& name =
        *asUsage(given.name, [&] { return typer.tree().sources().parseExpression("--set", given.name); });
    if (name.kind != syntax::Expr::Kind::Reference)
      failUsage(fmt::format("'{}' is not the name of a parameter", given.name));
    Entry entry{given.name, {}, given.value};
    std::string path;
    for (const syntax::Part& part : name.reference.parts) {
      for (std::size_t i = 0; i < entry.subscripts.size(); ++i)
        path += fmt::format("{}{}", i == 0 ? '[' : ',', entry.subscripts[i]);
      path += fmt::format("{}{}{}", entry.subscripts.empty() ? "" : "]", path.empty() ? "" : ".", part.name.str());
      entry.subscripts.clear();
      for (const syntax::Expr* subscript : part.subscripts)
        entry.subscripts.push_back(static_cast<int>(std::min(subscript->number, 2e9)));
    }
    lastNames_.set(name.reference.parts.back().name, true);
    entries_[path].push_back(std::move(entry));
  }
}

const Expr* Overrides::value(const Entry& entry, instance::Instance& component) {
  const ir::Type type = typer_.components().elementType(component);
  // A literal needs no type in front, and results spell Booleans and enumerations as numbers.
  if (type.enumeration != nullptr) {
    const auto& literals = type.enumeration->literals;
    const auto found = std::ranges::find(literals, Name(entry.value.substr(entry.value.rfind('.') + 1)));
    if (found != literals.end())
      return typer_.module().literal(type, ir::Value::number(static_cast<double>(found - literals.begin() + 1)));
  }
  if (type.scalar == ir::Scalar::String && !entry.value.starts_with('"') && component.dimensions.empty())
    return typer_.module().string(entry.value);
  const Expr* typed = typer_.expressions().expression(*typer_.tree().sources().parseExpression("--set", entry.value),
                                                      {&typer_.tree().body(root_)});
  const int ordinal = typed->type.scalar == ir::Scalar::Integer ? ir::literalInteger(*typed).value_or(-1) : -1;
  const bool counted = type.scalar == ir::Scalar::Boolean ? ordinal == 0 || ordinal == 1
                                                          : type.enumeration != nullptr && ordinal >= 1 &&
                                                                ordinal <= std::ssize(type.enumeration->literals);
  if (counted) return typer_.module().literal(type, *typed->value);
  const std::size_t rank = component.dimensions.size() - std::min(entry.subscripts.size(), component.dimensions.size());
  return typer_.builder().conform(*typed, type.withDims(ir::Dims(rank, ir::kUnknown)));
}

const Expr* Overrides::apply(instance::Instance& component, const Expr* binding) {
  if (!lastNames_.contains(component.name)) return binding;
  const auto found = entries_.find(component.path());
  if (found == entries_.end() || !component.ancestry->primitive) return binding;
  for (Entry& entry : found->second) {
    entry.used = true;
    if (component.variability != syntax::Variability::Parameter)
      failUsage(fmt::format("'{}' cannot be set: it is not a parameter", entry.name));
    if (component.final) failUsage(fmt::format("'{}' cannot be set: it is final", entry.name));
    binding = asUsage(entry.name, [&] {
      const Expr* given = value(entry, component);
      if (entry.subscripts.empty()) return given;
      if (binding == nullptr || entry.subscripts.size() != binding->type.dims.size() ||
          !ir::known(binding->type.dims)) {
        fail("bad-subscript", {}, "it is not one element of an array that has a value");
      }
      const ir::Dims& dims = binding->type.dims;
      std::vector<std::optional<ir::Value>> subscripts;
      for (const int subscript : entry.subscripts) subscripts.emplace_back(ir::Value::number(subscript));
      const int offset = ir::select(dims, subscripts, {}).offsets.front();
      ir::Exprs items;
      for (int i = 0; i < ir::elementCount(dims); ++i) {
        items.push_back(i == offset ? given : typer_.builder().element(*binding, ir::subscriptsAt(dims, i)));
      }
      return typer_.builder().nest(items, dims, binding->range);
    });
  }
  return binding;
}

void Overrides::setStartValue(Model& model, VariableId variable, int element, const Entry& entry) {
  const Variable started = model.variable(variable);
  const Expr* typed = typer_.expressions().expression(*typer_.tree().sources().parseExpression("--set", entry.value),
                                                      {&typer_.tree().body(root_)});
  if (typed->variability != ir::Variability::Constant) fail("variability", {}, "it takes a number");
  ir::Builder& builder = typer_.builder();
  Variable parameter;
  parameter.name = started.elementName(element) + std::string(kStartSuffix);
  parameter.variability = ir::Variability::Parameter;
  parameter.origin = started.origin;
  parameter.description = Name("Start value of " + started.elementName(element)).str();
  parameter.binding = builder.conform(*typed, parameter.type);
  parameter.fixed = forAll(true);
  parameter.unit = started.unit;
  parameter.displayUnit = started.displayUnit;
  parameter.isDifference = started.isDifference;
  model.variables.push_back(std::move(parameter));

  const Expr* given = model.reference(model.lastVariable(), started.origin.range);
  const ir::Dims& dims = started.type.dims;
  const Expr* before = startValue(started, builder);
  ir::Exprs items;
  for (int i = 0; i < ir::elementCount(dims) && !dims.empty(); ++i)
    items.push_back(i == element ? given : builder.element(*before, ir::subscriptsAt(dims, i)));
  model.variable(variable).start = dims.empty() ? given : builder.nest(items, dims, started.origin.range);
  model.variable(variable).startDepth = -1;
}

void Overrides::setStartValues(Model& model) {
  for (auto& [path, entries] : entries_) {
    if (entries.back().used || !path.ends_with(kStartSuffix) || !entries.back().subscripts.empty()) continue;
    const std::string name = path.substr(0, path.size() - kStartSuffix.size());
    const std::string stem = name.ends_with(']') ? name.substr(0, name.rfind('[')) : name;
    const auto found = std::ranges::find(model.variables, stem, &Variable::name);
    if (found == model.variables.end() || found->variability <= ir::Variability::Parameter) continue;
    const std::int64_t count = ir::elementCount(found->type.dims);
    int element = 0;
    while (element < count && found->elementName(element) != name) ++element;
    if (element == count || found->type.scalar != ir::Scalar::Real)
      failUsage(fmt::format("'{}' cannot be set: only the start value of one Real number can", entries.back().name));
    const VariableId variable(static_cast<int>(found - model.variables.begin()));
    asUsage(entries.back().name, [&, &entry = entries.back()] { setStartValue(model, variable, element, entry); });
    entries.front().used = true;
  }
}

void Overrides::requireAllUsed(const Model& model) const {
  for (const auto& [path, entries] : entries_) {
    if (entries.front().used) continue;
    std::vector<Name> parameters;
    for (const Variable& variable : model.variables) {
      if (variable.variability == ir::Variability::Parameter) parameters.emplace_back(variable.name);
    }
    const Name closest = closestSpelling(path, parameters);
    failUsage(fmt::format("the model has no parameter '{}'{}", entries.front().name,
                          closest.empty() ? "" : fmt::format("; did you mean '{}'?", closest.str())));
  }
}

}  // namespace orrery::flat
