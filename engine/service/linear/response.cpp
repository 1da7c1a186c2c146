#include "service/linear/response.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace orrery::service::linear {
namespace {

using std::numbers::pi;
using Matrix = std::vector<double>;

/// The angle of jw - root, which changes steadily with w.
double angleFrom(Complex root, double frequency) {
  const double rise = frequency - root.imag();
  return root.real() > 0 ? pi - std::atan2(rise, root.real()) : std::atan2(rise, std::abs(root.real()));
}

double rawPhase(const Transfer& transfer, double frequency) {
  double phase = transfer.gain < 0 ? -pi : 0;
  for (const Complex zero : transfer.zeros) phase += angleFrom(zero, frequency);
  for (const Complex pole : transfer.poles) phase -= angleFrom(pole, frequency);
  return phase;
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
      const FrequencyPoint middle = respond(loop, std::sqrt(low.frequency * high.frequency));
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

Matrix product(const Matrix& a, const Matrix& b, std::size_t n) {
  const std::size_t columns = b.size() / n;
  Matrix result(b.size());
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t k = 0; k < n; ++k) {
      for (std::size_t j = 0; j < columns; ++j) result[i * columns + j] += a[i * n + k] * b[k * columns + j];
    }
  }
  return result;
}

/// exp(M) - I, by scaling and squaring. Leaving the identity out keeps the slow modes of a stiff system exact.
Matrix exponentialLessIdentity(Matrix m, std::size_t n) {
  constexpr int kTerms = 6;
  double norm = 0;
  for (const double entry : m) norm += std::abs(entry);
  const int squarings = norm > 0 ? std::max(0, std::ilogb(norm) + 7) : 0;
  for (double& entry : m) entry = std::ldexp(entry, -squarings);
  Matrix sum = m;
  Matrix term = m;
  for (int k = 2; k <= kTerms; ++k) {
    term = product(term, m, n);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += term[i] /= k;
  }
  for (int k = 0; k < squarings; ++k) {
    const Matrix square = product(sum, sum, n);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = 2 * sum[i] + square[i];
  }
  return sum;
}

StepResponse sampleStep(const Channel& channel, double duration) {
  constexpr int kIntervals = 1000;
  // The input is one more state, which stays at 1.
  const std::size_t n = channel.b.size();
  const double h = duration / kIntervals;
  Matrix m((n + 1) * (n + 1));
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) m[i * (n + 1) + j] = h * channel.a[i * n + j];
    m[i * (n + 1) + n] = h * channel.b[i];
  }
  const Matrix growth = exponentialLessIdentity(std::move(m), n + 1);
  std::vector<double> x(n + 1);
  x[n] = 1;
  StepResponse step;
  for (int k = 0; k <= kIntervals; ++k) {
    double y = channel.d;
    for (std::size_t i = 0; i < n; ++i) y += channel.c[i] * x[i];
    if (!std::isfinite(y)) break;
    step.times.push_back(k * h);
    step.values.push_back(y);
    const std::vector<double> change = product(growth, x, n + 1);
    for (std::size_t i = 0; i < n; ++i) x[i] += change[i];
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

}  // namespace

FrequencyPoint respond(const Transfer& transfer, double frequency) {
  const Complex s(0, frequency);
  double logGain = std::log(std::abs(transfer.gain));
  for (const Complex zero : transfer.zeros) logGain += std::log(std::abs(s - zero));
  for (const Complex pole : transfer.poles) logGain -= std::log(std::abs(s - pole));
  // At low frequencies the phase is that of the integrators, less half a turn if the gain is negative.
  const double turns = std::ceil(rawPhase(transfer, 0) / (2 * pi) - 0.25);
  return {frequency, std::exp(logGain), rawPhase(transfer, frequency) - 2 * pi * turns};
}

std::vector<FrequencyPoint> frequencyResponse(const Transfer& transfer) {
  constexpr double kPointsPerDecade = 50;
  if (transfer.gain == 0) return {};
  std::vector<double> frequencies;
  for (const std::vector<Complex>* roots : {&transfer.zeros, &transfer.poles}) {
    for (const Complex root : *roots) {
      if (root != 0.0) frequencies.push_back(std::abs(root));
      const double width = std::max(std::abs(root.real()), 1e-3 * root.imag());
      for (int k = -10; k < 10 && root.imag() > 5 * width; ++k)
        frequencies.push_back(root.imag() + (k + 0.5) * 0.3 * width);
    }
  }
  // Where the asymptote of high frequencies passes a gain of 1, so that a crossover beyond the poles is shown too.
  const auto slope = static_cast<double>(std::ssize(transfer.poles) - std::ssize(transfer.zeros));
  const double unity = slope > 0 ? std::pow(std::abs(transfer.gain), 1 / slope) : 1;
  if (frequencies.empty()) frequencies.push_back(unity);
  const auto [slowest, fastest] = std::ranges::minmax(frequencies);
  double lowest = slowest / 100;
  while (std::ranges::count(transfer.poles, 0.0) > 0 && respond(transfer, lowest).gain < 1 && lowest > 1e-12)
    lowest /= 10;
  const double highest = std::max(100 * fastest, slope > 0 ? 10 * unity : 0);
  std::erase_if(frequencies, [&](double frequency) {
    return !(respond(transfer, frequency).gain > 0 && respond(transfer, frequency).gain < HUGE_VAL);
  });
  const auto last = std::lround(std::log10(highest) * kPointsPerDecade);
  for (auto k = std::lround(std::log10(lowest) * kPointsPerDecade); k <= last; ++k) {
    frequencies.push_back(std::pow(10.0, (static_cast<double>(k) + 0.37) / kPointsPerDecade));
  }
  std::ranges::sort(frequencies);
  frequencies.erase(std::unique(frequencies.begin(), frequencies.end()), frequencies.end());
  std::vector<FrequencyPoint> response;
  response.reserve(frequencies.size());
  for (const double frequency : frequencies) response.push_back(respond(transfer, frequency));
  return response;
}

std::vector<FrequencyPoint> phaseCrossovers(const Transfer& loop, const std::vector<FrequencyPoint>& response) {
  std::vector<FrequencyPoint> found = crossings(loop, response, offHalfTurn);
  // A curve that starts on the negative real axis crosses it there, together with its mirror image.
  const FrequencyPoint rest = respond(loop, 0);
  if (rest.gain > 0 && rest.gain < HUGE_VAL && std::abs(offHalfTurn(rest)) < 1e-6) found.insert(found.begin(), rest);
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
  double duration = 0;
  double growthTime = HUGE_VAL;
  for (const Complex pole : transfer.poles) {
    if (pole.real() > 0) growthTime = std::min(growthTime, 4 / pole.real());
    if (pole != 0.0) duration = std::max(duration, std::min(8 / std::abs(pole.real()), 100 * pi / std::abs(pole)));
  }
  duration = std::min(duration > 0 ? duration : 1, growthTime);
  StepResponse step = sampleStep(channel, duration);
  const FrequencyPoint steady = respond(transfer, 0);
  const bool stable = std::ranges::all_of(transfer.poles, [](Complex pole) { return pole.real() < 0; });
  if (!stable || !(steady.gain > 0)) return step;

  const double finalValue = std::cos(steady.phase) > 0 ? steady.gain : -steady.gain;
  const auto resample = [&](double length) {
    duration = length;
    step = sampleStep(channel, duration);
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

}  // namespace orrery::service::linear
