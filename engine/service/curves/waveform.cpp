#include "service/curves/waveform.h"

#include <algorithm>
#include <cmath>

namespace orrery::service {
namespace {

using Arc = Waveform::Arc;

/// Gauss's rule with three points, which is exact for a parabola times a cubic. `visit` takes a phase and its weight.
template <class Visit>
void integrate(double from, double to, const Visit& visit) {
  constexpr double kOffset = 0.3872983346207417;  // sqrt(0.15)
  const double width = to - from;
  visit(from + (0.5 - kOffset) * width, width * (5.0 / 18));
  visit(from + 0.5 * width, width * (8.0 / 18));
  visit(from + (0.5 + kOffset) * width, width * (5.0 / 18));
}

/// The arc from one point to the next, in time. It bends as the cubic through their neighbours does at its middle.
Arc arcAfter(Curve curve, std::size_t row) {
  // A far shorter interval is a jump or a kink, and says nothing of this one.
  constexpr double kShortest = 0.02;
  const std::span<const double> time = curve.time;
  const double length = time[row + 1] - time[row];
  const auto slope = [&](std::size_t k) { return (curve.values[k + 1] - curve.values[k]) / (time[k + 1] - time[k]); };
  const auto bend = [&](std::size_t k) { return (slope(k) - slope(k - 1)) / (time[k + 1] - time[k - 1]); };
  const bool hasLeft = row > 0 && time[row] - time[row - 1] > kShortest * length;
  const bool hasRight = row + 2 < time.size() && time[row + 2] - time[row + 1] > kShortest * length;
  Arc arc{time[row], time[row + 1], curve.values[row], slope(row), 0};
  if (hasLeft != hasRight) arc.bend = bend(hasLeft ? row : row + 1);
  if (!hasLeft || !hasRight) return arc;
  const double left = bend(row);
  const double right = bend(row + 1);
  const double share = (time[row] + length / 2 - time[row - 1]) / (time[row + 2] - time[row - 1]);
  // A corner on one side must not bend it.
  const double most = 3 * std::min(std::abs(left), std::abs(right));
  arc.bend = std::clamp(left + share * (right - left), -most, most);
  return arc;
}

std::vector<Arc> arcsOfPeriod(Curve curve, double from, double to) {
  std::vector<Arc> arcs;
  const double length = to - from;
  std::size_t row = std::ranges::upper_bound(curve.time, from) - curve.time.begin() - 1;
  for (; row + 1 < curve.time.size() && curve.time[row] < to; ++row) {
    if (curve.time[row + 1] == curve.time[row]) continue;
    const Arc arc = arcAfter(curve, row).between(std::max(from, curve.time[row]), std::min(to, curve.time[row + 1]));
    arcs.push_back({(arc.start - from) / length, (arc.end - from) / length, arc.first, arc.slope * length,
                    arc.bend * length * length});
  }
  return arcs;
}

std::vector<Arc> sumOf(const std::vector<Arc>& some, const std::vector<Arc>& others) {
  std::vector<Arc> sum;
  sum.reserve(some.size() + others.size());
  double start = 0;
  for (auto one = some.begin(), other = others.begin(); one != some.end() && other != others.end();) {
    const double end = std::min(one->end, other->end);
    const Arc a = one->between(start, end);
    const Arc b = other->between(start, end);
    if (end > start) sum.push_back({start, end, a.first + b.first, a.slope + b.slope, a.bend + b.bend});
    start = end;
    if (one->end == end) ++one;
    if (other->end == end) ++other;
  }
  return sum;
}

/// By halves, so that no arc is cut more often than the logarithm of their number.
std::vector<Arc> sumOfPeriods(Curve curve, double from, double to, int periods) {
  if (periods == 1) return arcsOfPeriod(curve, from, to);
  const int half = periods / 2;
  const double middle = from + (to - from) * half / periods;
  return sumOf(sumOfPeriods(curve, from, middle, half), sumOfPeriods(curve, middle, to, periods - half));
}

}  // namespace

Waveform::Waveform(Curve curve, double from, double to, int periods) : arcs_(sumOfPeriods(curve, from, to, periods)) {
  for (Arc& arc : arcs_) {
    arc = {arc.start, arc.end, arc.first / periods, arc.slope / periods, arc.bend / periods};
    integrate(arc.start, arc.end, [&](double phase, double weight) { mean_ += weight * arc.at(phase); });
  }
  for (Arc& arc : arcs_) {
    arc.first -= mean_;
    integrate(arc.start, arc.end,
              [&](double phase, double weight) { power_ += weight * arc.at(phase) * arc.at(phase); });
  }
}

std::vector<double> Waveform::smoothed(std::size_t count) const {
  const auto cells = static_cast<double>(count);
  // With one more sample before the period and two after it.
  std::vector<double> samples(count + 3);
  for (const Arc& arc : arcs_) {
    for (auto cell = static_cast<std::size_t>(arc.start * cells); static_cast<double>(cell) < arc.end * cells; ++cell) {
      const auto edge = static_cast<double>(cell);
      integrate(std::max(arc.start * cells - edge, 0.0), std::min(arc.end * cells - edge, 1.0),
                [&](double u, double weight) {
                  const double share = weight * arc.at((edge + u) / cells) / 6;
                  const double v = 1 - u;
                  samples[cell] += share * v * v * v;
                  samples[cell + 1] += share * (4 - 3 * u * u * (1 + v));
                  samples[cell + 2] += share * (4 - 3 * v * v * (1 + u));
                  samples[cell + 3] += share * u * u * u;
                });
    }
  }
  samples[count] += samples[0];
  samples[1] += samples[count + 1];
  samples[2] += samples[count + 2];
  return {samples.begin() + 1, samples.end() - 2};
}

}  // namespace orrery::service
