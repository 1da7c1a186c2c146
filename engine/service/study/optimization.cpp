// The parameters that give the least or greatest measure, within limits on others.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "service/study/gauge.h"
#include "service/study/simplex.h"
#include "service/study/statistics.h"
#include "service/study/study.h"

namespace orrery::service::study {
namespace {

/// Where there is no bound, a parameter stays within so many times its size.
constexpr double kFurthest = 1e6;

std::vector<Limit> goalAndLimitsIn(const Json& question) {
  std::vector<Limit> all = {{measurementIn(question.at("goal")), {}, {}}};
  for (const Json& each : question.value("limits", Json::array())) {
    if (!all.emplace_back(limitIn(each)).isSet())
      failUsage("the limit on " + describe(all.back().measurement) + " needs a least or a greatest value");
  }
  return all;
}

/// Scattered points show where to begin, and simplex searches go on from there. Limits enter through an augmented
/// Lagrangian. The answer is the best run of all that keeps to them.
///
/// The search is written as if it were never interrupted. When a slice of time is over it is left by an exception, and
/// the next slice repeats it from the runs that it has made.
class Optimization final : public Study {
 public:
  Optimization(Compiler& compiler, Setup setup, const Model& model, const std::vector<Limit>& asked,
               const Json& question)
      : Study(compiler, question),
        trials_(compiler, tally_, std::move(setup), model, variedIn(question, model), variablesOf(asked, {})),
        gauge_(trials_, asked),
        sign_(question.value("maximize", false) ? -1 : 1),
        start_(presentValues(varied())),
        margins_(limits().size()) {
    for (const Varied& each : varied()) present_.push_back(describeVaried(model, each.name).value);
  }

 private:
  /// The goal's, and then those of the limits.
  using Measures = std::vector<double>;
  using Place = std::vector<double>;
  struct Pause {};
  struct Penalty {
    double weight = 0;
    std::vector<double> multipliers;
  };

  const std::vector<Varied>& varied() const { return trials_.varied(); }
  const std::vector<Limit>& limits() const { return gauge_.limits(); }

  void step() override {
    if (confirming_) return confirm();
    if (!before_) return begin();
    try {
      ranInSlice_ = false;
      search();
    } catch (const Pause&) {
      return;
    }
    if (!best_ && tally_.failed == tally_.runs) throw Error(*tally_.firstFailure);
    if (!best_) failRun("no-solution", {}, "no values were found at which the run has " + lacking());
    confirming_ = true;
  }

  void begin() {
    gauge_.chooseSolver(start_);
    const Trace trace = quick_ ? gauge_.run(start_) : gauge_.calibrate(start_);
    before_ = gauge_.measures(present_ == start_ ? trace : gauge_.confirm(present_));
  }

  std::string lacking() const {
    for (std::size_t k = limits().size() - 1; k > 0; --k) {
      if (std::ranges::all_of(known_, [&](const auto& run) { return std::isnan(run.second[k]); }))
        return service::describe(limits()[k].measurement);
    }
    return service::describe(limits()[0].measurement);
  }

  const Measures& measuresAt(const Point& point) {
    if (const auto found = known_.find(point); found != known_.end()) return found->second;
    if (std::exchange(ranInSlice_, true) && isDue()) throw Pause();
    Trace trace = gauge_.run(point, true);
    const Measures& measures = known_[point] = gauge_.measures(trace);
    if (!isWhole(measures)) return measures;
    for (std::size_t k = sizes_.size(); k < limits().size(); ++k) {
      const double level = limits()[k].atMost.value_or(limits()[k].atLeast.value_or(measures[k]));
      sizes_.push_back(std::max({std::abs(level), 0.1 * gauge_.scaleOf(k, trace, level), 1e-300}));
    }
    if (!best_ || rank(measures) < rank(known_.at(*best_))) show(point, std::move(trace));
    return measures;
  }

  void show(const Point& point, Trace trace) {
    best_ = point;
    shown_ = std::move(trace);
    hasNews_ = true;
  }

  static bool isWhole(const Measures& measures) {
    return std::ranges::all_of(measures, [](double value) { return std::isfinite(value); });
  }

  double excessOf(const Measures& measures, std::size_t limit) const {
    return (limits()[limit].excess(measures[limit]) + margins_[limit]) / sizes_[limit];
  }

  /// First by how far it breaks the limits, and then by the goal.
  std::pair<double, double> rank(const Measures& measures) const {
    if (!isWhole(measures)) return {HUGE_VAL, HUGE_VAL};
    double breach = 0;
    for (std::size_t k = 1; k < measures.size(); ++k) breach += std::max(excessOf(measures, k), 0.0);
    return {breach, sign_ * measures[0]};
  }

  double merit(const Point& point, const Penalty& penalty) {
    const Measures& measures = measuresAt(point);
    if (!isWhole(measures)) return HUGE_VAL;
    double sum = sign_ * measures[0] / goalSize_;
    for (std::size_t k = 1; k < measures.size(); ++k) {
      const double push = std::max(penalty.multipliers[k] + penalty.weight * excessOf(measures, k), 0.0);
      sum += push * push / (2 * penalty.weight);
    }
    return sum;
  }

  Point descend(const Point& from, double firstStep, double precision, const Penalty& penalty) {
    SimplexSearch search{.precision = precision};
    for (std::size_t k = 0; k < from.size(); ++k) {
      const Varied& each = varied()[k];
      search.start.push_back(each.coordinate(from[k]));
      search.low.push_back(each.coordinate(std::isinf(each.low) ? -kFurthest * each.scale : each.low));
      search.high.push_back(each.coordinate(std::isinf(each.high) ? kFurthest * each.scale : each.high));
      search.firstStep.push_back(firstStep * std::min((search.high[k] - search.low[k]) / 2, 1.0));
    }
    const auto pointAt = [&](const Place& place) {
      Point point = from;
      for (std::size_t k = 0; k < point.size(); ++k) {
        if (place[k] != search.start[k]) point[k] = varied()[k].valueAt(place[k]);
      }
      return point;
    };
    return pointAt(minimizeBySimplex(search, [&](const Place& place) { return merit(pointAt(place), penalty); }));
  }

  /// The best of the scattered points, and the start.
  std::vector<Point> chooseStarts(const Penalty& penalty) {
    constexpr std::size_t kStarts = 4;
    const int count = 12 * (static_cast<int>(varied().size()) + 1);
    std::vector<Point> points;
    std::vector<double> goals;
    // It looks further if no run so far has had every measure.
    for (int k = -1; k < count || (goals.empty() && k < 10 * count); ++k) {
      const Point point = k < 0 ? start_ : scatteredPoint(varied(), k);
      if (!isWhole(measuresAt(point))) continue;
      points.push_back(point);
      goals.push_back(sign_ * measuresAt(point)[0]);
    }
    if (points.empty()) return points;
    const std::vector<double> levels = quantiles(goals, std::vector{0.0, 0.25, 1.0});
    goalSize_ = levels[1] > levels[0] ? levels[1] - levels[0] : levels[2] > levels[0] ? levels[2] - levels[0] : 1;
    std::vector<Point> starts = {points.front()};
    for (std::size_t k = 0; k < kStarts && points.size() > 1; ++k) {
      const auto best = std::ranges::min_element(points.begin() + 1, points.end(), {},
                                                 [&](const Point& point) { return merit(point, penalty); });
      starts.push_back(*best);
      points.erase(best);
    }
    return starts;
  }

  void search() {
    constexpr int kMostRounds = 10;
    Penalty penalty{30, std::vector<double>(limits().size())};
    std::optional<Point> here;
    for (const Point& start : chooseStarts(penalty)) {
      const Point end = descend(start, 0.5, 0.03, penalty);
      if (!here || merit(end, penalty) < merit(*here, penalty)) here = end;
    }
    // A simplex can stall short of a minimum, so each round begins with a new one.
    double lastBreach = HUGE_VAL;
    for (int round = 0; here && round < kMostRounds; ++round) {
      const double was = merit(*here, penalty);
      here = descend(*here, round == 0 ? 0.2 : 0.05, 3e-4, penalty);
      const double gain = was - merit(*here, penalty);
      double breach = 0;
      for (std::size_t k = 1; k < limits().size(); ++k) {
        const double excess = excessOf(measuresAt(*here), k);
        breach = std::max(breach, std::abs(std::max(excess, -penalty.multipliers[k] / penalty.weight)));
        penalty.multipliers[k] = std::max(penalty.multipliers[k] + penalty.weight * excess, 0.0);
      }
      if (round > 0 && gain < 1e-5 && breach < 1e-4) break;
      if (breach > 1e-4 && breach > 0.25 * std::exchange(lastBreach, breach)) penalty.weight *= 10;
    }
    if (best_) tryBounds();
  }

  /// A simplex comes near a bound, but does not land on it. Gives the best point with this parameter moved there.
  std::optional<Point> atNearBound(std::size_t parameter) const {
    const Varied& each = varied()[parameter];
    const double width = std::min(each.coordinate(each.high) - each.coordinate(each.low), 1.0);
    Point point = *best_;
    for (const double bound : {each.low, each.high}) {
      if (!(std::abs(each.coordinate(point[parameter]) - each.coordinate(bound)) < 1e-3 * width)) continue;
      point[parameter] = bound;
      return point;
    }
    return std::nullopt;
  }

  /// Also where a limit keeps it a hair away.
  bool isAtBound(std::size_t parameter) const {
    const auto found = known_.find(atNearBound(parameter).value_or(Point()));
    const double goal = known_.at(*best_)[0];
    return found != known_.end() && std::abs(found->second[0] - goal) <= 1e-4 * std::abs(goal);
  }

  void tryBounds() {
    for (std::optional<Point> last; last != best_;) {
      last = best_;
      for (std::size_t k = 0; k < varied().size(); ++k) measuresAt(atNearBound(k).value_or(*best_));
    }
  }

  void confirm() {
    constexpr int kMostRetreats = 3;
    if (quick_) return conclude(shown_);
    const Fineness before = gauge_.fineness;
    Trace reference = gauge_.calibrate(*best_);
    if (reference.failure) gauge_.fineness.level = kConfirmingLevel;
    if (gauge_.fineness != before) {
      start_ = *std::exchange(best_, std::nullopt);
      known_.clear();
      confirming_ = hasNews_ = false;
      return;
    }
    if (reference.failure) throw Error(*reference.failure);
    // The best run lies right at a limit, and a finer one may lie just past it.
    const Measures fine = gauge_.measures(reference);
    const Measures& coarse = known_.at(*best_);
    bool retreats = false;
    for (std::size_t k = 1; k < limits().size() && retreats_ < kMostRetreats; ++k) {
      if (!(limits()[k].excess(fine[k]) > 0) || limits()[k].excess(coarse[k]) > 0) continue;
      margins_[k] = 2 * std::max(margins_[k], std::abs(fine[k] - coarse[k]));
      retreats = true;
    }
    if (!retreats) return conclude(std::move(reference));
    ++retreats_;
    best_ = std::ranges::min_element(known_, {}, [&](const auto& run) { return rank(run.second); })->first;
    hasNews_ = false;
  }

  void conclude(Trace trace) {
    shown_ = std::move(trace);
    const Measures measures = gauge_.measures(shown_);
    for (std::size_t k = 1; k < limits().size(); ++k) {
      if (limits()[k].excess(measures[k]) <= 0) continue;
      remarks_.push_back(fmt::format("No values were found that keep {} to its limit. These come closest.",
                                     service::describe(limits()[k].measurement)));
    }
    const bool isFlat = std::ranges::all_of(
        known_, [&](const auto& run) { return !(std::abs(run.second[0] - known_.at(*best_)[0]) > 0); });
    if (isFlat)
      remarks_.push_back(
          fmt::format("Nothing that was varied changes {}.", service::describe(limits()[0].measurement)));
    for (std::size_t k = 0; k < varied().size() && !isFlat; ++k) {
      const Varied& each = varied()[k];
      if (isAtBound(k)) {
        remarks_.push_back(fmt::format("{} is at its bound, so a wider one may give a better result.", each.name));
      } else if (std::abs((*best_)[k]) > 1e-3 * kFurthest * each.scale && std::isinf(each.high - each.low)) {
        remarks_.push_back(
            fmt::format("{} has moved very far, and may have no best value. Give it a bound.", each.name));
      }
    }
    if (tally_.firstFailure) tellOfFailures(tally_.failed, tally_.runs, *tally_.firstFailure, Severity::Note);
    hasNews_ = true;
    finish(shown_.confirmed, shown_.diagnostics);
  }

  Json answer(std::string& data) const override {
    const Measures measures = gauge_.measures(shown_);
    Json optimum = {{"parameters", Json::array()},
                    {"value", measures[0]},
                    {"before", before_->front()},
                    {"limits", Json::array()},
                    {"time", attach(data, shown_.time)},
                    {"curve", attach(data, shown_.columns[0])},
                    {"remarks", remarks_}};
    for (std::size_t k = 0; k < varied().size(); ++k) {
      optimum["parameters"].push_back({{"name", varied()[k].name}, {"value", (*best_)[k]}, {"atBound", isAtBound(k)}});
    }
    for (std::size_t k = 1; k < limits().size(); ++k)
      optimum["limits"].push_back({{"value", measures[k]}, {"met", limits()[k].excess(measures[k]) <= 0}});
    return optimum;
  }

  Trials trials_;
  Gauge gauge_;
  double sign_;
  Point start_;
  Point present_;  ///< It may lie outside the bounds.
  std::optional<Measures> before_;
  std::map<Point, Measures> known_;
  bool ranInSlice_ = false;

  double goalSize_ = 1;
  std::vector<double> sizes_;    ///< By which the excess over each limit is measured.
  std::vector<double> margins_;  ///< By which quick runs must stay inside each limit.
  int retreats_ = 0;

  std::optional<Point> best_;
  Trace shown_;
  std::vector<std::string> remarks_;
};

}  // namespace

std::unique_ptr<Study> makeOptimization(Compiler& compiler, Setup setup, const Json& question) {
  const Model model = compiler.compile(setup.request);
  return std::make_unique<Optimization>(compiler, std::move(setup), model, goalAndLimitsIn(question), question);
}

}  // namespace orrery::service::study
