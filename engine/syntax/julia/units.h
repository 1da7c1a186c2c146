#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery::syntax::julia {

/// A value `x` in the unit is `x*factor + offset` in `si`, which is spelt as Modelica spells units.
struct Conversion {
  std::string si;
  double factor = 1;
  double offset = 0;
};

/// Reads units such as `mH`, `V/(rad/s)`, `g*cm^2` and `degC`. Nothing if a symbol is unknown.
std::optional<Conversion> conversionOf(std::string_view unit);

}  // namespace orrery::syntax::julia
