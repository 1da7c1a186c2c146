#include "flat/units/dimension.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace orrery::flat {
namespace {

struct NamedUnit {
  std::string_view symbol;
  Dimension dimension;
};

// The base units come first, in the order of their powers.
// clang-format off
constexpr std::array<NamedUnit, 37> kNamedUnits = {{
    {"kg", {{1}}}, {"m", {{0, 1}}}, {"s", {{0, 0, 1}}}, {"A", {{0, 0, 0, 1}}}, {"K", {{0, 0, 0, 0, 1}}},
    {"mol", {{0, 0, 0, 0, 0, 1}}}, {"cd", {{0, 0, 0, 0, 0, 0, 1}}}, {"1", {}},
    {"N", {{1, 1, -2}}}, {"Pa", {{1, -1, -2}}}, {"J", {{1, 2, -2}}}, {"W", {{1, 2, -3}}}, {"C", {{0, 0, 1, 1}}},
    {"V", {{1, 2, -3, -1}}}, {"F", {{-1, -2, 4, 2}}}, {"Ohm", {{1, 2, -3, -2}}}, {"S", {{-1, -2, 3, 2}}},
    {"Wb", {{1, 2, -2, -1}}}, {"T", {{1, 0, -2, -1}}}, {"H", {{1, 2, -2, -2}}}, {"1/s", {{0, 0, -1}}},
    {"Hz", {{0, 0, -1}}}, {"g", {{1}}}, {"rad", {}}, {"sr", {}}, {"deg", {}}, {"rev", {}}, {"rpm", {{0, 0, -1}}},
    {"min", {{0, 0, 1}}}, {"h", {{0, 0, 1}}}, {"d", {{0, 0, 1}}}, {"l", {{0, 3}}}, {"L", {{0, 3}}},
    {"bar", {{1, -1, -2}}}, {"degC", {{0, 0, 0, 0, 1}}}, {"degF", {{0, 0, 0, 0, 1}}}, {"eV", {{1, 2, -2}}},
}};
// clang-format on

/// Reads the unit grammar of Modelica 3.6, section 19.1.
class UnitReader {
 public:
  explicit UnitReader(std::string_view text) : rest_(text) {}

  std::optional<Dimension> whole() {
    const std::optional<Dimension> found = quotient();
    return rest_.empty() ? found : std::nullopt;
  }

 private:
  bool accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<Dimension> quotient() {
    std::optional<Dimension> total = factor();
    for (bool divides = false; total && (accept('.') || (divides = accept('/'))); divides = false) {
      const std::optional<Dimension> next = factor();
      total = next ? std::optional(total->times(*next, divides ? -1 : 1)) : std::nullopt;
    }
    return total;
  }

  std::optional<Dimension> factor() {
    if (accept('1')) return Dimension();
    if (accept('(')) {
      const std::optional<Dimension> inner = quotient();
      return accept(')') ? inner : std::nullopt;
    }
    const auto letters =
        std::ranges::find_if(rest_, [](char c) { return std::isalpha(static_cast<unsigned char>(c)) == 0; });
    const std::string_view symbol(rest_.begin(), letters);
    rest_.remove_prefix(symbol.size());
    auto unit = std::ranges::find(kNamedUnits, symbol, &NamedUnit::symbol);
    if (unit == kNamedUnits.end() && symbol.find_first_of("YZEPTGMkhdcmunpfazy") == 0) {
      unit = std::ranges::find(kNamedUnits, symbol.substr(1), &NamedUnit::symbol);
    }
    return unit != kNamedUnits.end() ? std::optional(Dimension().times(unit->dimension, exponent())) : std::nullopt;
  }

  double exponent() {
    const double sign = accept('-') ? -1 : 1;
    double size = 0;
    for (; !rest_.empty() && std::isdigit(static_cast<unsigned char>(rest_[0])) != 0; rest_.remove_prefix(1))
      size = 10 * size + (rest_[0] - '0');
    return size == 0 ? 1 : sign * size;
  }

  std::string_view rest_;
};

}  // namespace

Dimension Dimension::times(const Dimension& other, double power) const {
  Dimension product = *this;
  for (std::size_t i = 0; i < powers.size(); ++i) product.powers[i] += power * other.powers[i];
  return product;
}

std::optional<Dimension> dimensionOf(std::string_view unit) {
  constexpr std::size_t kLongestUnit = 100;
  return unit.size() <= kLongestUnit ? UnitReader(unit).whole() : std::nullopt;
}

std::string unitName(const Dimension& dimension) {
  const auto named = std::ranges::find(kNamedUnits, dimension, &NamedUnit::dimension);
  if (named != kNamedUnits.end()) return std::string(named->symbol);
  std::string above;
  std::string below;
  for (std::size_t i = 0; i < dimension.powers.size(); ++i) {
    const double power = dimension.powers[i];
    std::string& side = power > 0 ? above : below;
    if (power != 0)
      side += fmt::format("{}{}{}", side.empty() ? "" : ".", kNamedUnits[i].symbol,
                          power * power == 1 ? "" : fmt::format("{:g}", power > 0 ? power : -power));
  }
  if (below.find('.') != std::string::npos) below = "(" + below + ")";
  return (above.empty() ? "1" : above) + (below.empty() ? "" : "/" + below);
}

}  // namespace orrery::flat
