#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// Numbers that describe a curve. docs/results.md defines them.
namespace orrery::service {

using Json = nlohmann::json;

enum class Measure : std::uint8_t {
  FinalValue,
  Maximum,
  Minimum,
  Peak,
  Mean,
  Rms,
  PeakTime,
  Overshoot,
  RiseTime,
  SettlingTime,
  Period,
  IntegralOfError
};

struct Measurement {
  Measure measure;
  std::string variable;
  std::optional<double> from, to;
  // At most one of these two is given.
  std::optional<double> targetValue;
  std::string targetVariable;
};

/// Straight lines between rows. Times never fall, and a repeated one is a jump.
struct Curve {
  std::span<const double> time, values;
};

/// At a jump, the value after it. NaN outside the curve.
double valueAt(Curve curve, double time);
/// Appends the same for each of some ascending times.
void appendValuesAt(Curve curve, std::span<const double> times, std::vector<double>& values);

/// NaN where the curve does not have it. `target` has the target variable's values at the same rows, or is empty.
/// A smooth peak is placed between its rows; all else is only as good as the rows are. It does not allocate.
double measure(const Measurement& measurement, Curve curve, std::span<const double> target);

/// From the shape that wasm-bindings/api/curve-types.ts declares. A wrong one is a usage error.
Measurement measurementIn(const Json& given);

/// As in "the overshoot of arm.phi".
std::string describe(const Measurement& measurement);

}  // namespace orrery::service
