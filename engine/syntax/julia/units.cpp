#include "syntax/julia/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/text.h"

namespace orrery::syntax::julia {
namespace {

struct UnitSymbol {
  std::string_view name;
  std::string_view si;
  double factor = 1;
  bool takesPrefix = true;
  double offset = 0;
};

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kPoundForce = 0.45359237 * 9.80665;
constexpr int kLargestPower = 20;
constexpr std::size_t kLongestUnit = 100;

// clang-format off
constexpr auto kUnitSymbols = std::to_array<UnitSymbol>({
    {"A", "A"}, {"C", "C"}, {"F", "F"}, {"H", "H"}, {"Hz", "Hz"}, {"J", "J"}, {"K", "K"}, {"m", "m"}, {"mol", "mol"},
    {"N", "N"}, {"Ohm", "Ohm"}, {"Ω", "Ohm"}, {"Pa", "Pa"}, {"rad", "rad"}, {"S", "S"}, {"s", "s"}, {"T", "T"}, {"V", "V"},
    {"W", "W"}, {"Wb", "Wb"}, {"g", "kg", 1e-3}, {"atm", "Pa", 101325}, {"bar", "Pa", 1e5}, {"cal", "J", 4.184},
    {"dyn", "N", 1e-5}, {"eV", "J", 1.602176634e-19}, {"G", "T", 1e-4}, {"l", "m^3", 1e-3}, {"L", "m^3", 1e-3},
    {"P", "Pa*s", 0.1}, {"St", "m^2/s", 1e-4}, {"Wh", "J", 3600},
    {"percent", "1", 0.01, false}, {"mi", "m", 1609.344, false}, {"hp", "W", 550 * 0.3048 * kPoundForce, false},
    {"ac", "m^2", 4046.8564224, false}, {"arcmin", "rad", kDegree / 60, false}, {"arcsec", "rad", kDegree / 3600, false},
    {"deg", "rad", kDegree, false}, {"rev", "rad", 360 * kDegree, false}, {"rpm", "rad/s", 6 * kDegree, false},
    {"Btu_IT", "J", 1055.05585262, false}, {"d", "s", 86400, false}, {"hr", "s", 3600, false}, {"h", "s", 3600, false},
    {"min", "s", 60, false}, {"in", "m", 0.0254, false}, {"ft", "m", 0.3048, false}, {"lbm", "kg", 0.45359237, false},
    {"lbf", "N", kPoundForce, false}, {"slug", "kg", kPoundForce / 0.3048, false},
    {"psi", "Pa", kPoundForce / (0.0254 * 0.0254), false}, {"degC", "K", 1, false, 273.15},
    {"degF", "K", 5.0 / 9, false, 459.67 * 5 / 9}, {"degR", "K", 5.0 / 9, false}, {"deltaK", "K", 1, false},
    {"deltadegC", "K", 1, false}, {"deltadegF", "K", 5.0 / 9, false}, {"deltadegR", "K", 5.0 / 9, false}});

constexpr auto kUnitPrefixes = std::to_array<std::pair<std::string_view, double>>({
    {"", 1}, {"p", 1e-12}, {"n", 1e-9}, {"u", 1e-6}, {"μ", 1e-6}, {"µ", 1e-6}, {"m", 1e-3}, {"c", 1e-2}, {"d", 0.1},
    {"h", 1e2}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}});
// clang-format on

class UnitReader {
 public:
  std::optional<Conversion> read(std::string text) {
    std::erase(text, ' ');
    std::string_view rest = text;
    if (text.size() > kLongestUnit || !product(rest, 1, false) || !rest.empty()) return std::nullopt;
    // Within a product, such as J/degC, a temperature is a difference.
    if (text.find_first_of("*/^") != std::string::npos) result_.offset = 0;
    std::string above;
    std::string below;
    for (const auto& [symbol, power] : powers_) {
      std::string& side = power > 0 ? above : below;
      if (power == 0) continue;
      addListed(side, std::string(symbol) + (std::abs(power) > 1 ? std::to_string(std::abs(power)) : ""), ".");
    }
    result_.si = above.empty() ? "1" : above;
    if (!below.empty()) result_.si += below.find('.') == std::string::npos ? "/" + below : "/(" + below + ")";
    return result_;
  }

 private:
  bool product(std::string_view& rest, int power, bool isSi) {
    int sign = 1;
    while (factor(rest, power * sign, isSi)) {
      if (!rest.starts_with('*') && !rest.starts_with('/')) return true;
      sign = rest[0] == '/' ? -1 : 1;
      rest.remove_prefix(1);
    }
    return false;
  }

  bool factor(std::string_view& rest, int power, bool isSi) {
    std::size_t length = std::min(rest.size(), rest.find_first_of("*/^()"));
    const bool grouped = rest.starts_with('(');
    for (int depth = 0; grouped && length < rest.size() && (length == 0 || depth > 0); ++length) {
      depth += static_cast<int>(rest[length] == '(') - static_cast<int>(rest[length] == ')');
    }
    std::string_view base = rest.substr(0, length);
    rest.remove_prefix(length);
    if (rest.starts_with('^')) {
      const bool enclosed = rest.starts_with("^(");
      rest.remove_prefix(enclosed ? 2 : 1);
      if (rest.starts_with('-')) power = -power;
      rest.remove_prefix(rest.starts_with('-') ? 1 : 0);
      if (rest.empty() || rest[0] < '1' || rest[0] > '9' || (enclosed && !rest.substr(1).starts_with(')')))
        return false;
      power *= rest[0] - '0';
      rest.remove_prefix(enclosed ? 2 : 1);
    }
    if (std::abs(power) > kLargestPower) return false;
    if (!grouped) return base == "1" || symbol(base, power, isSi);
    base.remove_prefix(1);
    return product(base, power, isSi) && base == ")";
  }

  bool symbol(std::string_view name, int power, bool isSi) {
    if (isSi) {
      const auto found = std::ranges::find_if(powers_, [&](const auto& entry) { return entry.first == name; });
      (found != powers_.end() ? *found : powers_.emplace_back(name, 0)).second += power;
      return true;
    }
    for (const auto& [prefix, scale] : kUnitPrefixes) {
      for (const UnitSymbol& known : kUnitSymbols) {
        if (!name.starts_with(prefix) || name.substr(prefix.size()) != known.name) continue;
        if (!prefix.empty() && !known.takesPrefix) continue;
        result_.factor *= std::pow(scale * known.factor, power);
        result_.offset = known.offset;
        std::string_view si = known.si;
        return product(si, power, true);
      }
    }
    return false;
  }

  Conversion result_;
  std::vector<std::pair<std::string_view, int>> powers_;
};

}  // namespace

std::optional<Conversion> conversionOf(std::string_view unit) { return UnitReader().read(std::string(unit)); }

}  // namespace orrery::syntax::julia
