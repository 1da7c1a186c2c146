#include "service/study/gauge.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "service/json.h"

namespace orrery::service::study {
namespace {

constexpr int kIntervals = 500;
constexpr int kMostIntervals = 2000;

bool needsRows(const Limit& limit) { return limit.measurement.measure != Measure::FinalValue || limit.measurement.to; }

}  // namespace

double Limit::excess(double value) const {
  return std::isnan(value) ? value : std::max(atLeast.value_or(-HUGE_VAL) - value, value - atMost.value_or(HUGE_VAL));
}

Limit limitIn(const Json& given) {
  Limit limit{measurementIn(given), numberIn(given, "atLeast"), numberIn(given, "atMost")};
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

Gauge::Gauge(Trials& trials, std::vector<Limit> limits) : trials_(trials), limits_(std::move(limits)) {
  if (std::ranges::any_of(limits_, needsRows)) fineness.intervals = kIntervals;
  for (const Limit& limit : limits_) {
    const Measurement& asked = measurements_.emplace_back(limit.measurement);
    if (asked.from.value_or(HUGE_VAL) < trials.startTime() || asked.to.value_or(-HUGE_VAL) > trials.stopTime() ||
        asked.from.value_or(-HUGE_VAL) > trials.stopTime() || asked.to.value_or(HUGE_VAL) < trials.startTime())
      failUsage(describe(asked) + " is asked for at times that the run does not have");
  }
}

std::size_t Gauge::columnOf(const std::string& variable) const {
  return std::ranges::find(trials_.variables(), variable) - trials_.variables().begin();
}

void Gauge::placeRows(const Point& point, std::size_t most, bool evenly) {
  const int intervals = static_cast<int>(std::min<std::size_t>(kIntervals, most));
  times_ = trials_.evenTimes(intervals);
  const Trace trace = evenly ? Trace() : trials_.run(point, {.confirms = true, .intervals = intervals});
  std::vector<double> added;
  const std::vector<double>& rows = trace.time;
  for (std::size_t k = 1; k + 1 < rows.size(); ++k) {
    // The first and last row of an event move a little apart, so that each stays on its side in other runs.
    const double reach = 1e-5 * (trials_.stopTime() - trials_.startTime());
    const double before = rows[k] - rows[k - 1];
    const double after = rows[k + 1] - rows[k];
    const bool opens = after < 0.01 * reach;
    const bool closes = before < 0.01 * reach;
    if (opens && closes) continue;
    const double time = rows[k] + (opens ? -std::min(reach, before / 3) : closes ? std::min(reach, after / 3) : 0);
    if (!std::ranges::binary_search(times_, time)) added.push_back(time);
  }
  // An even choice among too many would alias.
  const double share = static_cast<double>(most - intervals) / static_cast<double>(added.size());
  std::minstd_rand random;
  for (const double time : added) {
    if (static_cast<double>(random()) < share * std::minstd_rand::max()) times_.push_back(time);
  }
  std::ranges::sort(times_);
  times_.erase(std::ranges::unique(times_).begin(), times_.end());
  if (added.size() > 4 * most) {
    aliasing_ = {
        "aliased", {}, "the curves swing too often for a study to show each swing; take a shorter run for that"};
  }
}

void Gauge::chooseSolver(const Point& point) { fineness.usesRadau = trials_.prefersRadau(point, {}); }

Trace Gauge::run(const Point& point, bool isTentative) {
  return trials_.run(point, {.level = fineness.level,
                             .usesRadau = fineness.usesRadau && fineness.level < kConfirmingLevel,
                             .intervals = fineness.intervals,
                             .times = times_,
                             .isTentative = isTentative,
                             .measurements = std::span(measurements_).first(fineness.traces ? limits_.size() : 0)});
}

Trace Gauge::confirm(const Point& point) {
  // Final values need no rows, but their errors count against the range of the curve.
  return trials_.run(point, {.level = fineness.level,
                             .confirms = true,
                             .intervals = std::max(fineness.intervals, kIntervals),
                             .times = times_,
                             .measurements = measurements_});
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
    case Measure::IntegralOfError: return std::max(3 * std::abs(value), 1e-4 * range * span);
    default: return range;
  }
}

/// A few rows may differ, since a jump may fall on either side of them.
bool Gauge::followsCurves(const Trace& quick, const Trace& reference) const {
  const std::vector<double> times = times_.empty() ? trials_.evenTimes(fineness.intervals) : times_;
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
  const std::vector<double> got = measures(quick);
  const std::vector<double> wanted = measures(reference);
  for (std::size_t k = 0; k < got.size(); ++k) {
    if (std::isnan(got[k]) != std::isnan(wanted[k])) return false;
    if (std::abs(got[k] - wanted[k]) > kAgreement * scaleOf(k, reference, wanted[k])) return false;
  }
  return true;
}

Trace Gauge::calibrate(const Point& point) {
  for (;;) {
    Trace reference = confirm(point);
    if (!reference.confirmed) return reference;
    const Trace quick = run(point);
    const bool follows = !quick.failure && followsCurves(quick, reference);
    if (follows && resolves(quick, reference)) return reference;
    if (follows && times_.empty() && fineness.intervals > 1 && fineness.intervals < kMostIntervals) {
      fineness.intervals *= 4;
    } else if (follows && !fineness.traces) {
      fineness.traces = true;
    } else if (fineness.level < kConfirmingLevel) {
      ++fineness.level;
    } else {
      reference.confirmed = false;
      reference.diagnostics.push_back(
          {"unconfirmed", {}, "the answer is not confirmed: even the finest runs disagree"});
      return reference;
    }
  }
}

}  // namespace orrery::service::study
