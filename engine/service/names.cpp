#include "service/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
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

/// The position of a literal such as `Species.A` or `true`, if all that it may mean agree. Else 0.
std::size_t positionOf(std::string_view literal, const ir::Module& module) {
  if (literal == "false" || literal == "true") return literal == "true" ? 2 : 1;
  const std::string wanted = fmt::format(".{}", literal);
  std::size_t found = 0;
  for (const ir::Enumeration& enumeration : module.enumerations()) {
    for (std::size_t k = 1; k <= enumeration.literals.size(); ++k) {
      if (!fmt::format(".{}.{}", enumeration.name, enumeration.literals[k - 1].str()).ends_with(wanted)) continue;
      if (found != 0 && found != k) return 0;
      found = k;
    }
  }
  return found;
}

std::string withNumberedSubscripts(std::string name, const ir::Module& module) {
  for (std::size_t open = name.find('['); open != std::string::npos; open = name.find_first_of("[,", open + 1)) {
    const std::size_t length = name.find_first_of(",]", open + 1) - open - 1;
    const std::string_view subscript = std::string_view(name).substr(open + 1, length);
    if (subscript.empty() || std::isdigit(static_cast<unsigned char>(subscript[0])) != 0) continue;
    if (const std::size_t position = positionOf(subscript, module))
      name.replace(open + 1, length, std::to_string(position));
  }
  return name;
}

}  // namespace

int ResultNames::variableNamed(std::string_view name) const {
  const std::vector<flat::Variable>& variables = model_.variables;
  if (index_.size() == 0) {
    for (auto position = static_cast<int>(variables.size()); position-- > 0;)
      index_.set(variables[position].name, position);
  }
  const int* position = index_.find(name);
  return position != nullptr ? *position : -1;
}

std::optional<std::vector<Quantity>> ResultNames::find(std::string_view name) const {
  std::string stem = withoutBlanks(name);
  const int derivative = takeDerivatives(stem);
  int variable = variableNamed(stem);
  if (variable < 0) variable = variableNamed(stem = withNumberedSubscripts(stem, *model_.module));
  const std::vector<int> subscripts = variable < 0 ? takeSubscripts(stem) : std::vector<int>();
  if (!subscripts.empty()) variable = variableNamed(stem);
  if (variable < 0) return std::nullopt;

  const ir::Dims& dims = model_.variables[variable].type.dims;
  if (subscripts.size() > dims.size()) return std::nullopt;
  int first = 0;
  auto count = static_cast<int>(ir::elementCount(dims));
  for (std::size_t d = 0; d < subscripts.size(); ++d) {
    if (subscripts[d] < 1 || subscripts[d] > dims[d]) return std::nullopt;
    count /= dims[d];
    first += (subscripts[d] - 1) * count;
  }
  std::vector<Quantity> quantities(count);
  for (int i = 0; i < count; ++i) quantities[i] = {variable, first + i, derivative};
  return quantities;
}

bool ResultNames::hasLiterals(const std::string& name) const {
  const std::string stem = withoutBlanks(name);
  return withNumberedSubscripts(stem, *model_.module) != stem;
}

std::string ResultNames::spell(Quantity quantity) const {
  std::string name = model_.variables[quantity.variable].elementName(quantity.element);
  for (int order = 0; order < quantity.derivative; ++order) name = fmt::format("der({})", name);
  return name;
}

}  // namespace orrery::service
