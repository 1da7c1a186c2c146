#include "service/study/slopes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/derivatives/tangent.h"

namespace orrery::service::study {
namespace {

/// What a step in the parameters does to a response.
struct Change {
  Response size;
  /// By how much a second step does something else. It is large where an event has moved past the time.
  Response roughness;
};

class Differences {
 public:
  Differences(Trials& trials, const Point& point, Manner manner) : trials_(trials), point_(point), manner_(manner) {
    // The errors of the runs must be small beside their differences.
    ++manner_.level;
  }

  /// It points away from the nearer bound, and leaves room for two.
  double stepOf(std::size_t parameter, double wanted) const {
    const Varied& varied = trials_.varied()[parameter];
    const double above = varied.high - point_[parameter];
    const double below = point_[parameter] - varied.low;
    return above > 2 * wanted || above >= below ? std::min(wanted, std::max(above, 0.0) / 2)
                                                : -std::min(wanted, below / 2);
  }

  /// To second order, from two steps to one side, which also works at a bound.
  std::optional<Change> along(const Point& step) {
    if (!base()) return std::nullopt;
    const std::optional<Response> near = at(step, 1);
    const std::optional<Response> far = near ? at(step, 2) : std::nullopt;
    if (!far) return std::nullopt;
    Change change;
    for (std::size_t i = 0; i < near->size(); ++i) {
      const double first = (*near)[i] - (*base_)[i];
      const double second = (*far)[i] - (*near)[i];
      const bool jumps = std::abs(first - second) > 0.5 * std::max(std::abs(first), std::abs(second));
      change.size.push_back(!jumps ? 1.5 * first - 0.5 * second : std::abs(first) < std::abs(second) ? first : second);
      change.roughness.push_back(std::abs(first - second));
    }
    return change;
  }

  /// Whether the runs bear the slopes out, along a direction in which each parameter counts about as much.
  bool confirm(std::span<const Response> slopes, std::span<const std::size_t> parameters) {
    if (!base()) return false;
    Point step(point_.size());
    Response expected(base_->size());
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      double wanted = 3e-3 * trials_.varied()[parameters[k]].sizeAt(point_[parameters[k]]);
      for (std::size_t v = 0; v < variables(); ++v) {
        if (const double slope = largest(slopes[k], v); slope > 0 && ranges_[v] > 0)
          wanted = std::min(wanted, std::max(1e-3 * ranges_[v] / slope, 1e-3 * wanted));
      }
      step[parameters[k]] = stepOf(parameters[k], wanted * std::abs(runtime::Tangent::scatter(0)[k]));
      for (std::size_t i = 0; i < expected.size(); ++i) expected[i] += step[parameters[k]] * slopes[k][i];
    }
    // At a time that an event passes within the step, only the other side tells the slope.
    std::vector<bool> doubted(expected.size(), true);
    for (const double side : {1.0, hasRoomBehind(step) ? -1.0 : 0.1}) {
      for (double& part : step) part *= side;
      const std::optional<Change> change = along(step);
      for (std::size_t v = 0; change && v < variables(); ++v) {
        const double allowed = 3e-3 * std::abs(side) * largest(expected, v) + noise(v);
        for (std::size_t i = v * times(); i < (v + 1) * times(); ++i) {
          if (std::abs(change->size[i] - side * expected[i]) <= allowed + 2 * change->roughness[i]) doubted[i] = false;
        }
      }
      if (std::ranges::count(doubted, true) == 0) return true;
    }
    return false;
  }

  /// The step shrinks until the response is nearly linear over it.
  bool addSlope(Slopes& slopes, std::size_t parameter) {
    constexpr int kTries = 3;
    double wanted = 1e-3 * trials_.varied()[parameter].sizeAt(point_[parameter]);
    for (int tries = 1;; ++tries, wanted /= 10) {
      Point step(point_.size());
      step[parameter] = stepOf(parameter, wanted);
      std::optional<Change> change = along(step);
      if (!change) {
        step[parameter] *= -1;
        change = along(step);
      }
      if (!change) return false;
      if (tries == 1 && isFaint(*change)) lengthen(step, parameter, *change);
      const bool settled = isSmooth(*change, 1);
      if (!settled && tries < kTries) continue;
      for (double& size : change->size) size /= step[parameter];
      slopes.byParameter.push_back(std::move(change->size));
      slopes.settled = slopes.settled && settled;
      return true;
    }
  }

 private:
  std::size_t variables() const { return trials_.variables().size(); }
  std::size_t times() const { return manner_.times.size(); }
  double noise(std::size_t variable) const { return 3e-6 * ranges_[variable]; }

  double largest(const Response& response, std::size_t variable) const {
    double found = 0;
    for (const double value : std::span(response).subspan(variable * times(), times()))
      found = std::max(found, std::abs(value));
    return found;
  }

  bool hasRoomBehind(const Point& step) const {
    for (std::size_t k = 0; k < step.size(); ++k) {
      if (step[k] != 0 && trials_.varied()[k].isAtBound(point_[k] - 2 * step[k])) return false;
    }
    return true;
  }

  bool isFaint(const Change& change) const {
    for (std::size_t v = 0; v < variables(); ++v) {
      if (largest(change.size, v) > 10 * noise(v)) return false;
    }
    return true;
  }

  /// Lifts the change above the errors of the runs, if the response is still linear that far.
  void lengthen(Point& step, std::size_t parameter, Change& change) {
    Point longer = step;
    longer[parameter] = stepOf(parameter, 100 * std::abs(step[parameter]));
    std::optional<Change> larger = along(longer);
    if (!larger || !isSmooth(*larger, 0.01)) return;
    step = std::move(longer);
    change = std::move(*larger);
  }

  bool isSmooth(const Change& change, double noises) const {
    for (std::size_t v = 0; v < variables(); ++v) {
      const double allowed = 0.03 * largest(change.size, v) + noises * noise(v);
      const auto rough = std::ranges::count_if(std::span(change.roughness).subspan(v * times(), times()),
                                               [&](double roughness) { return roughness > allowed; });
      if (20 * static_cast<std::size_t>(rough) > times()) return false;
    }
    return true;
  }

  bool base() {
    if (base_) return true;
    const Trace trace = trials_.run(point_, manner_);
    if (trace.failure) return false;
    base_ = responseOf(trace, manner_.times);
    for (const std::vector<double>& column : trace.columns) ranges_.push_back(rangeOf(column));
    return true;
  }

  std::optional<Response> at(const Point& step, double count) {
    Point moved = point_;
    for (std::size_t k = 0; k < moved.size(); ++k) moved[k] += count * step[k];
    const Trace trace = trials_.run(moved, manner_);
    return trace.failure ? std::nullopt : std::optional(responseOf(trace, manner_.times));
  }

  Trials& trials_;
  const Point& point_;
  Manner manner_;
  std::optional<Response> base_;
  std::vector<double> ranges_;
};

}  // namespace

Response responseOf(const Trace& trace, std::span<const double> times) {
  Response response;
  response.reserve(trace.columns.size() * times.size());
  for (std::size_t column = 0; column < trace.columns.size(); ++column) {
    for (const double time : times) response.push_back(trace.at(column, time));
  }
  return response;
}

bool extendSlopes(Slopes& slopes, Trials& trials, const Point& point, const Manner& manner, SlopeMethod method) {
  const std::size_t first = slopes.byParameter.size();
  std::vector<std::size_t> parameters(std::min<std::size_t>(runtime::kLanes, point.size() - first));
  std::iota(parameters.begin(), parameters.end(), first);
  Differences differences(trials, point, manner);

  std::vector<runtime::Lanes> lanes;
  if (method != SlopeMethod::Differences) lanes = trials.differentiate(point, parameters, manner);
  const std::size_t variables = trials.variables().size();
  for (std::size_t k = 0; k < parameters.size() && !lanes.empty(); ++k) {
    Response& slope = slopes.byParameter.emplace_back(lanes.size());
    const double size = trials.varied()[first + k].sizeAt(point[first + k]);
    for (std::size_t i = 0; i < lanes.size(); ++i)
      slope[i % variables * manner.times.size() + i / variables] = lanes[i][k] / size;
  }
  if (!lanes.empty() &&
      (method == SlopeMethod::Exact || differences.confirm(std::span(slopes.byParameter).subspan(first), parameters)))
    return true;

  slopes.byParameter.resize(first);
  slopes.exact = false;
  return std::ranges::all_of(parameters, [&](std::size_t k) { return differences.addSlope(slopes, k); });
}

}  // namespace orrery::service::study
