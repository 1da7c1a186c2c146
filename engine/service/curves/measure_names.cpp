// The words for measurements, in requests and in messages.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string_view>

#include "base/diagnostic.h"
#include "service/curves/measures.h"
#include "service/json.h"

namespace orrery::service {
namespace {

constexpr std::array<std::string_view, 12> kMeasureNames = {
    "final value", "maximum",   "minimum",   "peak",          "mean",   "rms",
    "peak time",   "overshoot", "rise time", "settling time", "period", "integral of error"};

}  // namespace

Measurement measurementIn(const Json& given) {
  const auto name = given.at("measure").get<std::string>();
  const auto found = std::ranges::find(kMeasureNames, name);
  if (found == kMeasureNames.end()) failUsage(fmt::format("there is no measure \"{}\"", name));
  Measurement measurement{static_cast<Measure>(found - kMeasureNames.begin()), given.at("variable").get<std::string>()};
  measurement.from = numberIn(given, "from");
  measurement.to = numberIn(given, "to");
  if (measurement.from && measurement.to && *measurement.from > *measurement.to)
    failUsage(fmt::format("{} ends before it begins", describe(measurement)));
  if (!given.contains("target")) return measurement;
  if (const Json& target = given["target"]; target.is_string()) {
    measurement.targetVariable = target.get<std::string>();
  } else {
    measurement.targetValue = target.get<double>();
  }
  return measurement;
}

std::string describe(const Measurement& measurement) {
  std::string text = fmt::format("the {} of {}", kMeasureNames.at(static_cast<std::size_t>(measurement.measure)),
                                 measurement.variable);
  if (measurement.from) text += fmt::format(" from {:g} s", *measurement.from);
  if (measurement.to) text += fmt::format(" {} {:g} s", measurement.from ? "to" : "up to", *measurement.to);
  return text;
}

}  // namespace orrery::service
