#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace orrery::flat {

/// The powers of kg, m, s, A, K, mol and cd in a unit.
struct Dimension {
  std::array<double, 7> powers = {};

  bool operator==(const Dimension&) const = default;
  /// This, times `other` to the given power.
  Dimension times(const Dimension& other, double power = 1) const;
};

/// Of a unit in Modelica's spelling, such as "N.m/(rad/s)". Nothing if it is empty or not understood.
std::optional<Dimension> dimensionOf(std::string_view unit);
/// As a named unit if there is one, else in base units.
std::string unitName(const Dimension& dimension);

}  // namespace orrery::flat
