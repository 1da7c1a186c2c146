#include "service/curves/measures.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orrery::service {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
/// A response has settled within this fraction of its step from its end.
constexpr double kSettlingBand = 0.02;

struct Point {
  double time;
  double value;
};

std::size_t rowsUpTo(Curve curve, double time) {
  return std::ranges::upper_bound(curve.time, time) - curve.time.begin();
}

double valueBetween(Point a, Point b, double time) {
  return a.value + (time - a.time) / (b.time - a.time) * (b.value - a.value);
}

double timeBetween(Point a, Point b, double level) {
  return a.time + (level - a.value) / (b.value - a.value) * (b.time - a.time);
}

/// At a jump, the value before it.
double valueUpTo(Curve curve, double time) {
  const auto row = std::ranges::lower_bound(curve.time, time);
  return row != curve.time.end() && *row == time ? curve.values[row - curve.time.begin()] : valueAt(curve, time);
}

/// The top of the parabola through a row and its neighbours. It is the row itself unless the curve bends alike at all
/// three, as it does not at a corner, a jump or the edge of a plateau.
Point vertexAt(Curve curve, std::size_t row) {
  const std::span<const double> time = curve.time;
  const std::span<const double> values = curve.values;
  const Point own{time[row], values[row]};
  if (row < 2 || row + 2 >= time.size()) return own;
  const auto slope = [&](std::size_t k) { return (values[k + 1] - values[k]) / (time[k + 1] - time[k]); };
  const auto bend = [&](std::size_t k) { return (slope(k) - slope(k - 1)) / (time[k + 1] - time[k - 1]); };
  const double middle = bend(row);
  const auto isAlike = [&](double other) { return other / middle > 0.5 && other / middle < 2; };
  if (!isAlike(bend(row - 1)) || !isAlike(bend(row + 1))) return own;
  const double rate = slope(row) - middle * (time[row + 1] - time[row]);
  const double shift = -rate / (2 * middle);
  return {own.time + shift, own.value + rate * shift / 2};
}

/// A curve between two of its times: a point at each, and the rows in between.
class Part {
 public:
  Part(Curve curve, double from, double to)
      : curve_(curve),
        start_{from, valueAt(curve, from)},
        end_{to, valueAt(curve, to)},
        offset_(rowsUpTo(curve, from) - 1),
        last_(rowsUpTo(curve, to) - offset_) {}

  Point start() const { return start_; }
  Point end() const { return end_; }
  double duration() const { return end_.time - start_.time; }
  /// The number of the last point.
  std::size_t last() const { return last_; }
  Point operator[](std::size_t k) const {
    return k == 0 ? start_ : k == last_ ? end_ : Point{curve_.time[offset_ + k], curve_.values[offset_ + k]};
  }

  /// Where `sign` times the curve is first greatest.
  Point extreme(double sign) const {
    Point best = start_;
    const auto consider = [&](Point point) {
      if (sign * point.value > sign * best.value) best = point;
    };
    const std::span<const double> values = curve_.values;
    // A row just outside may have its vertex inside.
    for (std::size_t row = offset_; row <= offset_ + last_ && row < values.size(); ++row) {
      const bool turns = row > 0 && row + 1 < values.size() && sign * values[row] > sign * values[row - 1] &&
                         sign * values[row] > sign * values[row + 1];
      if (row > offset_ && row < offset_ + last_) consider({curve_.time[row], values[row]});
      if (!turns) continue;
      const Point vertex = vertexAt(curve_, row);
      if (vertex.time > start_.time && vertex.time < end_.time) consider(vertex);
    }
    consider(end_);
    return best;
  }

  /// `mean` takes the number of the point at which a line ends, and gives the integrand's mean over that line.
  template <class Mean>
  double integral(const Mean& mean) const {
    double sum = 0;
    for (std::size_t k = 1; k <= last_; ++k) sum += ((*this)[k].time - (*this)[k - 1].time) * mean(k);
    return sum;
  }

 private:
  Curve curve_;
  Point start_;
  Point end_;
  std::size_t offset_;
  std::size_t last_;
};

double meanOf(const Part& part) {
  return part.integral([&](std::size_t k) { return (part[k - 1].value + part[k].value) / 2; }) / part.duration();
}

double rmsOf(const Part& part) {
  const double area = part.integral([&](std::size_t k) {
    const double a = part[k - 1].value;
    const double b = part[k].value;
    return (a * a + a * b + b * b) / 3;
  });
  return std::sqrt(area / part.duration());
}

/// From another curve with the same rows, or else from a level.
double integralOfDistance(const Part& part, const std::optional<Part>& target, double level) {
  const auto error = [&](std::size_t k) { return part[k].value - (target ? (*target)[k].value : level); };
  return part.integral([&](std::size_t k) {
    const double a = error(k - 1);
    const double b = error(k);
    return a * b < 0 ? (a * a + b * b) / (2 * std::abs(a - b)) : std::abs(a + b) / 2;
  });
}

double periodOf(const Part& part) {
  const double level = meanOf(part);
  double first = kNone;
  double latest = kNone;
  int rises = 0;
  for (std::size_t k = 1; k <= part.last(); ++k) {
    if (!(part[k - 1].value < level && part[k].value >= level)) continue;
    latest = timeBetween(part[k - 1], part[k], level);
    if (rises++ == 0) first = latest;
  }
  return rises > 1 ? (latest - first) / (rises - 1) : kNone;
}

/// When it has first made this fraction of its step.
double timeToReach(const Part& part, double step, double fraction) {
  const double level = part.start().value + fraction * step;
  for (std::size_t k = 1; k <= part.last(); ++k) {
    if (step > 0 ? part[k].value >= level : part[k].value <= level) return timeBetween(part[k - 1], part[k], level);
  }
  return kNone;
}

double settlingTimeOf(const Part& part, double goal, double band) {
  std::size_t k = part.last();
  while (k > 0 && std::abs(part[k].value - goal) <= band) --k;
  if (k == part.last()) return kNone;
  return timeBetween(part[k], part[k + 1], goal + std::copysign(band, part[k].value - goal)) - part.start().time;
}

double measureStep(Measure measure, const Part& part, double goal, bool hasTarget) {
  // A curve that comes into the band later than this may only be passing through it.
  constexpr double kLatestRest = 0.95;
  // A smaller change may be no more than the error of the run.
  constexpr double kFlat = 1e-5;
  const double step = goal - part.start().value;
  if (std::abs(step) <= (hasTarget ? 0 : kFlat * std::abs(goal))) return kNone;
  const double settlingTime = settlingTimeOf(part, goal, kSettlingBand * std::abs(step));
  const bool rests = settlingTime <= kLatestRest * part.duration();
  // The last value of a curve that has not come to rest is the end of no step.
  if (!rests && (!hasTarget || measure == Measure::SettlingTime)) return kNone;
  if (measure == Measure::RiseTime) return timeToReach(part, step, 0.9) - timeToReach(part, step, 0.1);
  if (measure == Measure::SettlingTime) return settlingTime;
  return std::max(0.0, 100 * (part.extreme(step > 0 ? 1 : -1).value - goal) / step);
}

/// Of peaks that are alike within a line's width, the first counts.
double peakTimeOf(Curve curve, const Part& part) {
  const double top = part.extreme(1).value;
  const double width = 1e-3 * (top - part.extreme(-1).value);
  std::size_t k = 0;
  while (k < part.last() && part[k].value < top - width) ++k;
  while (k < part.last() && part[k].value >= top - 2 * width) ++k;
  return Part(curve, part.start().time, part[k].time).extreme(1).time - part.start().time;
}

}  // namespace

double valueAt(Curve curve, double time) {
  if (curve.time.empty() || !(time >= curve.time.front() && time <= curve.time.back())) return kNone;
  const std::size_t row = rowsUpTo(curve, time) - 1;
  if (curve.time[row] == time) return curve.values[row];
  return valueBetween({curve.time[row], curve.values[row]}, {curve.time[row + 1], curve.values[row + 1]}, time);
}

void appendValuesAt(Curve curve, std::span<const double> times, std::vector<double>& values) {
  for (std::size_t row = 0; const double time : times) {
    while (row + 1 < curve.time.size() && curve.time[row + 1] <= time) ++row;
    values.push_back(row < curve.time.size() && curve.time[row] == time ? curve.values[row] : valueAt(curve, time));
  }
}

double measure(const Measurement& measurement, Curve curve, std::span<const double> target) {
  if (curve.time.empty()) return kNone;
  const double to = measurement.to.value_or(curve.time.back());
  const double from = measurement.from.value_or(curve.time.front());
  if (!(from >= curve.time.front() && from <= to && to <= curve.time.back())) return kNone;
  const Part part(curve, from, to);
  // A target that jumps just as the part ends begins the next step.
  const double goal =
      target.empty() ? measurement.targetValue.value_or(part.end().value) : valueUpTo({curve.time, target}, to);
  switch (measurement.measure) {
    case Measure::FinalValue: return part.end().value;
    case Measure::Maximum: return part.extreme(1).value;
    case Measure::Minimum: return part.extreme(-1).value;
    case Measure::Peak: return std::max(std::abs(part.extreme(1).value), std::abs(part.extreme(-1).value));
    case Measure::Mean: return meanOf(part);
    case Measure::Rms: return rmsOf(part);
    case Measure::PeakTime: return peakTimeOf(curve, part);
    case Measure::Period: return periodOf(part);
    case Measure::IntegralOfError:
      return integralOfDistance(part, target.empty() ? std::optional<Part>() : Part({curve.time, target}, from, to),
                                goal);
    default: return measureStep(measurement.measure, part, goal, !target.empty() || measurement.targetValue);
  }
}

}  // namespace orrery::service
