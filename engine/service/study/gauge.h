#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/study/trials.h"

namespace orrery::service::study {

/// A measure, and what it must keep to.
struct Limit {
  Measurement measurement;
  std::optional<double> atLeast;
  std::optional<double> atMost;

  bool isSet() const { return atLeast || atMost; }
  /// How far the value is outside; negative inside, and NaN with the value.
  double excess(double value) const;
};

Limit limitIn(const Json& given);
/// The curves, and then each other variable that the limits read, once.
std::vector<std::string> variablesOf(const std::vector<Limit>& limits, std::vector<std::string> curves);

/// The rows that a study gives of a curve.
constexpr std::size_t kMostRows = 8000;

/// How closely quick runs follow a model.
struct Fineness {
  int level = 0;
  int intervals = 1;
  bool usesRadau = false;
  /// No rows resolve the measures, so each run takes them of the solution itself.
  bool traces = false;

  bool operator==(const Fineness&) const = default;
};

/// Takes measures from quick runs, and makes those finer where a confirmed run shows the need.
class Gauge {
 public:
  /// The trials have the variables that `variablesOf` gives.
  Gauge(Trials& trials, std::vector<Limit> limits);

  const std::vector<Limit>& limits() const { return limits_; }
  /// Places about this many rows at most, where the curves need them at this point. All later runs have those rows.
  void placeRows(const Point& point, std::size_t most, bool evenly);
  const std::vector<double>& times() const { return times_; }
  /// A warning, if the curves needed far more.
  const std::optional<Diagnostic>& aliasing() const { return aliasing_; }
  /// Before many runs.
  void chooseSolver(const Point& point);
  Trace run(const Point& point, bool isTentative = false);
  /// A run that confirms itself.
  Trace confirm(const Point& point);
  /// NaN if the run has failed.
  std::vector<double> measures(const Trace& trace) const;
  /// The size against which an error in a measure counts.
  double scaleOf(std::size_t limit, const Trace& trace, double value) const;
  /// Gives a run that has confirmed itself, after raising `fineness` until a quick one agrees with it.
  Trace calibrate(const Point& point);

  Fineness fineness;

 private:
  std::size_t columnOf(const std::string& variable) const;
  bool followsCurves(const Trace& quick, const Trace& reference) const;
  bool resolves(const Trace& quick, const Trace& reference) const;

  Trials& trials_;
  std::vector<Limit> limits_;
  std::vector<Measurement> measurements_;
  std::vector<double> times_;
  std::optional<Diagnostic> aliasing_;
};

}  // namespace orrery::service::study
