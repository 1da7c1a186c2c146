#include "service/study/gauge.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace orrery::service::study {
namespace {

constexpr int kIntervals = 500;
constexpr int kMostIntervals = 8000;

bool needsRows(const Limit& limit) { return limit.measurement.measure != Measure::FinalValue || limit.measurement.to; }

}  // namespace

double Limit::excess(double value) const {
  return std::isnan(value) ? value : std::max(atLeast.value_or(-HUGE_VAL) - value, value - atMost.value_or(HUGE_VAL));
}

Limit limitIn(const Json& given) {
  Limit limit{measurementIn(given), {}, {}};
  if (given.contains("atLeast")) limit.atLeast = given["atLeast"].get<double>();
  if (given.contains("atMost")) limit.atMost = given["atMost"].get<double>();
  if (limit.atLeast && limit.atMost && *limit.atLeast > *limit.atMost)
    failUsage("the limits on " + describe(limit.measurement) + " leave no room");
  return limit;
}

std::vector<std::string> variablesOf(const std::vector<Limit>& limits, std::vector<std::string> curves) {
  for (const Limit& limit : limits) {
    for (const std::string& name : {limit.measurement.variable, limit.measurement.targetVariable}) {
      if (!name.empty() && std::ranges::count(curves, name) == 0) curves.push_back(name);
    }
  }
  return curves;
}

Gauge::Gauge(Trials& trials, std::vector<Limit> limits, std::size_t curves)
    : trials_(trials), limits_(std::move(limits)), curves_(curves) {
  if (curves_ > 0 || std::ranges::any_of(limits_, needsRows)) fineness.intervals = kIntervals;
  for (const Limit& limit : limits_) {
    const Measurement& asked = limit.measurement;
    if (asked.from.value_or(HUGE_VAL) < trials.startTime() || asked.to.value_or(-HUGE_VAL) > trials.stopTime() ||
        asked.from.value_or(-HUGE_VAL) > trials.stopTime() || asked.to.value_or(HUGE_VAL) < trials.startTime())
      failUsage(describe(asked) + " is asked for at times that the run does not have");
  }
}

std::size_t Gauge::columnOf(const std::string& variable) const {
  return std::ranges::find(trials_.variables(), variable) - trials_.variables().begin();
}

Trace Gauge::run(const Point& point, bool isTentative) {
  return trials_.run(point, {.level = fineness.level, .intervals = fineness.intervals, .isTentative = isTentative});
}

std::vector<double> Gauge::measures(const Trace& trace) const {
  if (!trace.measures.empty()) return trace.measures;
  std::vector<double> values(limits_.size(), std::nan(""));
  for (std::size_t k = 0; k < limits_.size() && !trace.failure; ++k) {
    const Measurement& asked = limits_[k].measurement;
    std::span<const double> target;
    if (!asked.targetVariable.empty()) target = trace.columns[columnOf(asked.targetVariable)];
    values[k] = measure(asked, trace.curve(columnOf(asked.variable)), target);
  }
  return values;
}

double Gauge::scaleOf(std::size_t limit, const Trace& trace, double value) const {
  const Measurement& asked = limits_[limit].measurement;
  const double span = trials_.stopTime() - trials_.startTime();
  const double range = rangeOf(trace.columns[columnOf(asked.variable)]);
  switch (asked.measure) {
    case Measure::Overshoot: return std::max(std::abs(value), 100.0);
    case Measure::PeakTime:
    case Measure::RiseTime:
    case Measure::SettlingTime:
    case Measure::Period: return std::max(5 * std::abs(value), 0.1 * span);
    case Measure::IntegralOfError: return std::max(std::abs(value), 0.03 * range * span);
    default: return range;
  }
}

/// A few rows may differ, since a jump may fall on either side of them.
bool Gauge::followsCurves(const Trace& quick, const Trace& reference) const {
  const std::vector<double> times = trials_.evenTimes(fineness.intervals);
  for (std::size_t column = 0; column < quick.columns.size(); ++column) {
    const double allowed = kAgreement * rangeOf(reference.columns[column]);
    const auto differs = [&](double time) {
      return std::abs(quick.at(column, time) - reference.at(column, time)) > allowed;
    };
    if (100 * std::ranges::count_if(times, differs) > std::ssize(times)) return false;
  }
  return true;
}

bool Gauge::resolves(const Trace& quick, const Trace& reference) const {
  if (curves_ > 0 && reference.time.size() > 3 * quick.time.size() && fineness.intervals < kMostIntervals) return false;
  const std::vector<double> got = measures(quick);
  const std::vector<double> wanted = measures(reference);
  for (std::size_t k = 0; k < got.size(); ++k) {
    if (std::isnan(got[k]) != std::isnan(wanted[k])) return false;
    if (std::abs(got[k] - wanted[k]) > kAgreement * scaleOf(k, reference, wanted[k])) return false;
  }
  return true;
}

Trace Gauge::calibrate(const Point& point) {
  std::vector<Measurement> measurements;
  for (const Limit& limit : limits_) measurements.push_back(limit.measurement);
  for (;;) {
    // Final values need no rows, but their errors count against the range of the curve.
    const int intervals = std::max(fineness.intervals, kIntervals);
    Trace reference = trials_.run(
        point, {.level = fineness.level, .confirms = true, .intervals = intervals, .measurements = measurements});
    if (!reference.confirmed || fineness.level >= kConfirmingLevel) return reference;
    const Trace quick = run(point);
    if (quick.failure || !followsCurves(quick, reference)) {
      ++fineness.level;
    } else if (resolves(quick, reference)) {
      return reference;
    } else if (fineness.intervals > 1 && fineness.intervals < kMostIntervals) {
      fineness.intervals *= 4;
    } else {
      fineness.level = kConfirmingLevel;
    }
  }
}

}  // namespace orrery::service::study
