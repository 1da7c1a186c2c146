#include "service/names.h"

#include <fmt/core.h>

#include <charconv>

namespace orrery::service {
namespace {

/// Drops the blanks outside quoted identifiers.
std::string withoutBlanks(std::string_view name) {
  std::string kept;
  bool quoted = false;
  for (const char c : name) {
    if (c == '\'' && !kept.ends_with('\\')) quoted = !quoted;
    if (quoted || c != ' ') kept += c;
  }
  return kept;
}

/// Strips each `der(...)` and counts them. Other tools write `a.der(x)` for `der(a.x)`.
int takeDerivatives(std::string& name) {
  constexpr std::string_view kDer = "der(";
  int order = 0;
  for (; name.ends_with(')'); ++order) {
    std::size_t at = name.starts_with(kDer) ? 0 : name.find(".der(");
    if (at == std::string::npos) break;
    if (name[at] == '.') ++at;
    name.pop_back();
    name.erase(at, kDer.size());
  }
  return order;
}

/// Strips the last subscripts, if they are all numbers.
std::vector<int> takeSubscripts(std::string& name) {
  const std::size_t open = name.rfind('[');
  if (open == std::string::npos || !name.ends_with(']')) return {};
  std::vector<int> subscripts;
  const char* const close = &name.back();
  for (const char* at = &name[open]; at != close;) {
    const auto [end, error] = std::from_chars(at + 1, close, subscripts.emplace_back());
    if (error != std::errc() || (end != close && *end != ',')) return {};
    at = end;
  }
  name.resize(open);
  return subscripts;
}

}  // namespace

ResultNames::ResultNames(const flat::Model& model) : model_(model) {
  for (int index = 0; const flat::Variable& variable : model.variables) variables_.emplace(variable.name, index++);
}

std::optional<std::vector<Quantity>> ResultNames::find(std::string_view name) const {
  std::string stem = withoutBlanks(name);
  const int derivative = takeDerivatives(stem);
  const std::vector<int> subscripts = variables_.contains(stem) ? std::vector<int>() : takeSubscripts(stem);
  const auto found = variables_.find(stem);
  if (found == variables_.end()) return std::nullopt;

  const ir::Dims& dims = model_.variables[found->second].type.dims;
  if (subscripts.size() > dims.size()) return std::nullopt;
  int first = 0;
  auto count = static_cast<int>(ir::elementCount(dims));
  for (std::size_t d = 0; d < subscripts.size(); ++d) {
    if (subscripts[d] < 1 || subscripts[d] > dims[d]) return std::nullopt;
    count /= dims[d];
    first += (subscripts[d] - 1) * count;
  }
  std::vector<Quantity> quantities(count);
  for (int i = 0; i < count; ++i) quantities[i] = {found->second, first + i, derivative};
  return quantities;
}

std::string ResultNames::spell(Quantity quantity) const {
  std::string name = model_.variables[quantity.variable].elementName(quantity.element);
  for (int order = 0; order < quantity.derivative; ++order) name = fmt::format("der({})", name);
  return name;
}

}  // namespace orrery::service
