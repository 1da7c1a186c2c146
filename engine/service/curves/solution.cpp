#include "service/curves/solution.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace orrery::service {
namespace {

/// Whether the rows answer it as well as the solution would.
bool needsOnlyRows(const Measurement& measurement, std::span<const double> times) {
  const double from = *measurement.from;
  const double to = *measurement.to;
  if (!(from >= times.front() && from <= to && to <= times.back())) return true;
  return from == to && std::ranges::binary_search(times, to);
}

/// With both its times. A final value needs only the second.
Measurement withTimes(Measurement measurement, std::span<const double> times) {
  // The last row may lie a rounding before the stop time.
  constexpr double kRounding = 1e-13;
  const double end = times.back();
  if (!measurement.to || std::abs(*measurement.to - end) < kRounding * std::abs(end)) measurement.to = end;
  if (!measurement.from) measurement.from = times.front();
  if (measurement.measure == Measure::FinalValue) measurement.from = std::max(measurement.from, measurement.to);
  return measurement;
}

/// Whether a traced curve swings so often that the lines between its points miss it, as a rule by 0.5 % of its range.
bool outrunsPoints(const Measurement& measurement, Curve curve) {
  constexpr double kMostGap = 5e-3;
  // A curve that is nothing but rounding swings at every point, and no harm is done.
  constexpr double kRounding = 1e-10;
  const std::span<const double> time = curve.time;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double area = 0;
  for (std::size_t k = 1; k + 1 < time.size(); ++k) {
    if (time[k] < *measurement.from || time[k] > *measurement.to) continue;
    low = std::min(low, curve.values[k]);
    high = std::max(high, curve.values[k]);
    const double before = time[k] - time[k - 1];
    const double after = time[k + 1] - time[k];
    if (before == 0 || after == 0) continue;
    const double chord = (after * curve.values[k - 1] + before * curve.values[k + 1]) / (before + after);
    // The two points of a kink thus count for nothing.
    area += std::min(before, after) * std::abs(curve.values[k] - chord);
  }
  return high - low > kRounding && area > kMostGap * (high - low) * (*measurement.to - *measurement.from);
}

bool needsEverySwing(Measure measure) {
  return measure == Measure::Rms || measure == Measure::Period || measure == Measure::IntegralOfError;
}

}  // namespace

vm::Reading scalarReading(const Run& run, const std::string& name) {
  const Executable& executable = *run.model().compilation().executable;
  if (name == "time") return {executable.model().system.time, 1, true};
  const std::vector<Quantity> quantities = run.select({&name, 1});
  if (quantities.size() != 1) failUsage(fmt::format("{} is an array; name one of its elements", name));
  return *executable.reading(quantities[0]);
}

std::vector<double> measureSolution(Run& run, std::span<const Measurement> measurements, int rung) {
  runtime::TraceRequest request;
  request.rung = rung;
  std::vector<std::string> names;
  const auto numberOf = [&](const std::string& name) {
    const auto number = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (number < std::ssize(names)) return number;
    request.readings.push_back(scalarReading(run, name));
    names.push_back(name);
    return number;
  };
  const std::span<const double> times = run.times();
  for (const Measurement& given : measurements) {
    const int own = numberOf(given.variable);
    const int target = given.targetVariable.empty() ? own : numberOf(given.targetVariable);
    if (times.empty()) continue;
    const Measurement timed = withTimes(given, times);
    if (needsOnlyRows(timed, times)) continue;
    for (const int number : {own, target}) request.windows.push_back({number, *timed.from, *timed.to});
  }
  std::vector<double> results(measurements.size(), std::nan(""));
  if (times.empty()) return results;

  const bool traces = !request.windows.empty() && run.simulation().status() != runtime::Status::Running;
  const std::optional<runtime::Trace> trace = traces ? run.simulation().trace(request) : std::nullopt;
  std::vector<std::vector<double>> rows;
  for (std::size_t k = 0; k < measurements.size(); ++k) {
    const Measurement timed = withTimes(measurements[k], times);
    const bool traced = trace && !needsOnlyRows(timed, times);
    if (!traced && rows.empty()) rows = run.values(names);
    const std::vector<std::vector<double>>& columns = traced ? trace->values : rows;
    const Curve curve{traced ? trace->times : times, columns[numberOf(timed.variable)]};
    if (traced && needsEverySwing(timed.measure) && outrunsPoints(timed, curve)) continue;
    results[k] =
        measure(timed, curve,
                timed.targetVariable.empty() ? std::span<const double>() : columns[numberOf(timed.targetVariable)]);
  }
  return results;
}

}  // namespace orrery::service
