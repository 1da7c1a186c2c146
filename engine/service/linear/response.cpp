#include "service/linear/response.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "service/linear/matrix.h"

namespace orrery::service::linear {
namespace {

using std::numbers::pi;

/// The point on the imaginary axis or, less 1, on the unit circle.
Complex pointAt(double frequency, double period) {
  const double angle = frequency * period;
  return period > 0 ? Complex(-2 * std::pow(std::sin(angle / 2), 2), std::sin(angle)) : Complex(0, frequency);
}

/// The angle of that point less the root, which changes steadily with the frequency.
double angleFrom(Complex root, double frequency, double period) {
  const Complex way = pointAt(frequency, period) - root;
  if (period == 0)
    return root.real() > 0 ? pi - std::atan2(way.imag(), root.real()) : std::atan2(way.imag(), std::abs(root.real()));
  if (std::abs(1.0 + root) > 1 + 1e-12) return std::arg(-1.0 - root) + std::arg(way / (-1.0 - root));
  return way == 0.0 ? 0 : frequency * period + std::arg(way * std::polar(1.0, -frequency * period));
}

double logGainOf(const Transfer& transfer) {
  return std::log(std::abs(transfer.gain)) + transfer.gainDecades * std::numbers::ln10;
}

double rawPhase(const Transfer& transfer, double frequency) {
  double phase = (transfer.gain < 0 ? -pi : 0) - frequency * transfer.delay;
  for (const Complex zero : transfer.zeros) phase += angleFrom(zero, frequency, transfer.period);
  for (const Complex pole : transfer.poles) phase -= angleFrom(pole, frequency, transfer.period);
  return phase;
}

/// With the phase taken in the turn that is nearest to a neighbour's, where it is known only within one.
FrequencyPoint respondBeside(const Transfer& transfer, double frequency, const FrequencyPoint& neighbour) {
  FrequencyPoint point = respond(transfer, frequency);
  if (transfer.irrational) point.phase = neighbour.phase + std::remainder(point.phase - neighbour.phase, 2 * pi);
  return point;
}

using Measure = std::function<double(const FrequencyPoint&)>;

/// The points at which `level` passes through zero.
std::vector<FrequencyPoint> crossings(const Transfer& loop, const std::vector<FrequencyPoint>& response,
                                      const Measure& level) {
  std::vector<FrequencyPoint> found;
  for (std::size_t k = 1; k < response.size(); ++k) {
    FrequencyPoint low = response[k - 1];
    FrequencyPoint high = response[k];
    if (level(low) * level(high) > 0 || level(low) == level(high)) continue;
    while (high.frequency > low.frequency * (1 + 1e-12)) {
      const FrequencyPoint middle = respondBeside(loop, std::sqrt(low.frequency * high.frequency), low);
      (level(middle) * level(low) > 0 ? low : high) = middle;
    }
    if (std::abs(level(high)) < 1e-6) found.push_back(high);
  }
  return found;
}

std::optional<FrequencyPoint> nearest(const std::vector<FrequencyPoint>& points, const Measure& distance) {
  if (points.empty()) return std::nullopt;
  return std::ranges::min(points, {}, distance);
}

double logGainAt(const FrequencyPoint& point) { return std::log(point.gain); }
double offHalfTurn(const FrequencyPoint& point) { return std::cos(point.phase / 2); }

StepResponse sampleStep(const Channel& channel, double duration, double period) {
  constexpr int kIntervals = 1000;
  // The input is one more state, which stays at 1.
  const std::size_t n = channel.b.size();
  Matrix growth(n + 1, n + 1);
  growth.put(0, 0, {n, n, channel.a});
  growth.put(0, n, {n, 1, channel.b});
  double h = period > 0 ? period : duration / kIntervals;
  if (period == 0) growth = exponentialLessIdentity(h * growth);
  while (period > 0 && duration > kIntervals * h) {
    growth = 2 * growth + growth * growth;
    h *= 2;
  }
  Matrix x(n + 1, 1);
  x(n, 0) = 1;
  StepResponse step;
  for (int k = 0; k <= std::max(10L, std::lround(duration / h)); ++k) {
    double y = channel.d;
    for (std::size_t i = 0; i < n; ++i) y += channel.c[i] * x(i, 0);
    if (!std::isfinite(y)) break;
    step.times.push_back(k * h);
    step.values.push_back(y);
    x = x + growth * x;
  }
  return step;
}

StepResponse::Settling measure(const StepResponse& step, double finalValue) {
  constexpr double kBand = 0.02;
  const auto fraction = [&](std::size_t k) { return step.values[k] / finalValue; };
  const auto passing = [&](std::size_t k, double level) {
    if (k == 0 || k == step.times.size()) return step.times[k == 0 ? 0 : k - 1];
    return std::lerp(step.times[k - 1], step.times[k], (level - fraction(k - 1)) / (fraction(k) - fraction(k - 1)));
  };
  const auto reaching = [&](double level) {
    std::size_t k = 0;
    while (k < step.times.size() && fraction(k) < level) ++k;
    return passing(k, level);
  };
  StepResponse::Settling settling{finalValue, 0, reaching(0.9) - reaching(0.1), 0};
  for (std::size_t k = 0; k < step.times.size(); ++k) {
    settling.overshoot = std::max(settling.overshoot, fraction(k) - 1);
    if (std::abs(fraction(k) - 1) > kBand)
      settling.settlingTime = passing(k + 1, fraction(k) > 1 ? 1 + kBand : 1 - kBand);
  }
  return settling;
}

/// The frequencies of the roots, with more around each resonance.
std::vector<double> cornersOf(const Transfer& transfer) {
  std::vector<double> frequencies;
  for (const std::vector<Complex>* roots : {&transfer.zeros, &transfer.poles}) {
    for (const Complex given : *roots) {
      const Complex root = continuousRoot(given, transfer.period);
      if (root == 0.0 || !std::isfinite(std::abs(root))) continue;
      frequencies.push_back(std::abs(root));
      const double width = std::max(std::abs(root.real()), 1e-3 * root.imag());
      for (int k = -10; k < 10 && root.imag() > 5 * width; ++k)
        frequencies.push_back(root.imag() + (k + 0.5) * 0.3 * width);
    }
  }
  if (transfer.delay > 0) frequencies.push_back(1 / transfer.delay);
  if (transfer.period > 0) frequencies.push_back(pi / transfer.period);
  return frequencies;
}

/// A delay turns the phase without end, so its response is followed for a few turns, or as far as the gain is over 1.
double highestWithDelay(const Transfer& transfer, double highest) {
  constexpr double kFewTurns = 15;
  constexpr double kManyTurns = 300;
  highest = std::min(highest, kManyTurns / transfer.delay);
  while (highest > kFewTurns / transfer.delay && respond(transfer, highest / 3).gain < 1) highest /= 1.1;
  return highest;
}

StepResponse undelayedStep(const Channel& channel, const Transfer& transfer) {
  double duration = 0;
  double growthTime = HUGE_VAL;
  bool stable = true;
  for (const Complex root : transfer.poles) {
    const Complex pole = continuousRoot(root, transfer.period);
    stable = stable && pole.real() < 0;
    if (pole.real() > 0) growthTime = std::min(growthTime, 4 / pole.real());
    if (pole != 0.0) duration = std::max(duration, std::min(8 / std::abs(pole.real()), 100 * pi / std::abs(pole)));
  }
  duration = std::min(duration > 0 ? duration : (transfer.period > 0 ? transfer.period : 1), growthTime);
  StepResponse step = sampleStep(channel, duration, transfer.period);
  const FrequencyPoint steady = respond(transfer, 0);
  if (!stable || !(steady.gain > 0)) return step;

  const double finalValue = std::cos(steady.phase) > 0 ? steady.gain : -steady.gain;
  const auto resample = [&](double length) {
    duration = length;
    step = sampleStep(channel, duration, transfer.period);
    step.settling = measure(step, finalValue);
    return step.settling->settlingTime;
  };
  // The poles overstate the time that a faint slow mode matters for, and understate that of a repeated one.
  double settlingTime = resample(duration);
  for (int attempt = 0; attempt < 12 && settlingTime > 0; ++attempt) {
    if (settlingTime < 0.75 * duration && settlingTime > 0.25 * duration) break;
    settlingTime = resample(2 * settlingTime);
  }
  return step;
}

}  // namespace

FrequencyPoint respond(const Transfer& transfer, double frequency) {
  if (transfer.irrational) {
    const Complex value = transfer.irrational(frequency);
    return {frequency, std::abs(value), std::arg(value)};
  }
  const Complex s = pointAt(frequency, transfer.period);
  double logGain = logGainOf(transfer);
  for (const Complex zero : transfer.zeros) logGain += std::log(std::abs(s - zero));
  for (const Complex pole : transfer.poles) logGain -= std::log(std::abs(s - pole));
  // At low frequencies the phase is that of the integrators, less half a turn if the gain is negative.
  const double turns = std::ceil(rawPhase(transfer, 0) / (2 * pi) - 0.25);
  return {frequency, std::exp(logGain), rawPhase(transfer, frequency) - 2 * pi * turns};
}

std::vector<FrequencyPoint> frequencyResponse(const Transfer& transfer) {
  constexpr double kPointsPerDecade = 50;
  constexpr double kDelayStep = 0.15;
  if (transfer.gain == 0 && !transfer.irrational) return {};
  std::vector<double> frequencies = cornersOf(transfer);
  // Where the asymptote of high frequencies passes a gain of 1, so that a crossover beyond the poles is shown too.
  const auto slope = static_cast<double>(std::ssize(transfer.poles) - std::ssize(transfer.zeros));
  const double unity = slope > 0 ? std::exp(logGainOf(transfer) / slope) : 1;
  if (frequencies.empty()) frequencies.push_back(unity);
  const auto [slowest, fastest] = std::ranges::minmax(frequencies);
  double lowest = slowest / 100;
  while (std::ranges::count(transfer.poles, 0.0) > 0 && respond(transfer, lowest).gain < 1 && lowest > 1e-12)
    lowest /= 10;
  double highest = std::max(100 * fastest, slope > 0 ? 10 * unity : 0);
  if (transfer.period > 0) highest = pi / transfer.period;
  if (transfer.delay > 0) highest = highestWithDelay(transfer, highest);
  for (int k = 1; transfer.delay > 0 && k * kDelayStep < highest * transfer.delay; ++k)
    frequencies.push_back((k + 0.013) * kDelayStep / transfer.delay);
  std::erase_if(frequencies, [&](double frequency) {
    return !(respond(transfer, frequency).gain > 0 && respond(transfer, frequency).gain < HUGE_VAL);
  });
  const auto last = std::lround(std::log10(highest) * kPointsPerDecade);
  for (auto k = std::lround(std::log10(lowest) * kPointsPerDecade); k <= last; ++k) {
    frequencies.push_back(std::pow(10.0, (static_cast<double>(k) + 0.37) / kPointsPerDecade));
  }
  if (transfer.period > 0 || transfer.delay > 0)
    std::erase_if(frequencies, [&](double frequency) { return frequency > highest; });
  std::ranges::sort(frequencies);
  frequencies.erase(std::unique(frequencies.begin(), frequencies.end()), frequencies.end());
  std::vector<FrequencyPoint> response;
  response.reserve(frequencies.size());
  // As for a product, the phase starts below 45 degrees.
  const FrequencyPoint start{0, 0, -0.75 * pi};
  for (const double frequency : frequencies) {
    const FrequencyPoint point = respondBeside(transfer, frequency, response.empty() ? start : response.back());
    // Past the poles of a long chain, the gain is less than a double can hold.
    if (point.gain != 0) response.push_back(point);
  }
  return response;
}

std::vector<FrequencyPoint> phaseCrossovers(const Transfer& loop, const std::vector<FrequencyPoint>& response) {
  std::vector<FrequencyPoint> found = crossings(loop, response, offHalfTurn);
  // A curve that starts or ends on the negative real axis crosses it there, together with its mirror image.
  for (const double end : {0.0, loop.period > 0 ? pi / loop.period : 0.0}) {
    const FrequencyPoint point = respond(loop, end);
    const bool isKnown =
        std::ranges::any_of(found, [&](const auto& other) { return std::abs(other.frequency - end) <= 1e-6 * end; });
    if (!isKnown && point.gain > 1e-12 && point.gain < HUGE_VAL && std::abs(offHalfTurn(point)) < 1e-6)
      found.push_back(point);
  }
  return found;
}

Margins marginsOf(const Transfer& loop, const std::vector<FrequencyPoint>& response) {
  return {nearest(crossings(loop, response, logGainAt), [](const auto& point) { return std::abs(offHalfTurn(point)); }),
          nearest(phaseCrossovers(loop, response), [](const auto& point) { return std::abs(logGainAt(point)); })};
}

std::optional<FrequencyPoint> cornerOf(const Transfer& transfer, const std::vector<FrequencyPoint>& response) {
  const double halfPower = respond(transfer, 0).gain / std::numbers::sqrt2;
  if (!(halfPower > 0 && halfPower < HUGE_VAL)) return std::nullopt;
  return nearest(crossings(transfer, response, [&](const auto& point) { return std::log(point.gain / halfPower); }),
                 [](const auto& point) { return point.frequency; });
}

StepResponse stepResponse(const Channel& channel, const Transfer& transfer) {
  StepResponse step = undelayedStep(channel, transfer);
  if (transfer.delay == 0) return step;
  for (double& time : step.times) time += transfer.delay;
  step.times.insert(step.times.begin(), {0, transfer.delay});
  step.values.insert(step.values.begin(), 2, 0);
  if (step.settling) step.settling->settlingTime += transfer.delay;
  return step;
}

}  // namespace orrery::service::linear
