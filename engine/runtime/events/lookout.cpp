#include "runtime/events/lookout.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orrery::runtime {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();
/// Of a sine's phase, between two points.
constexpr double kRadians = 0.6;
constexpr double kGrowth = 1.7;
constexpr double kShareOfPeak = 1e-3;
constexpr double kRoundingNoise = 1e-8;
constexpr int kMostHalvings = 10;

}  // namespace

Lookout::Lookout(const codegen::SystemProgram& program, double span)
    : shortest_(1e-7 * span), spacing_(1e-6 * span), reach_(spacing_) {
  for (const codegen::Crossing& crossing : program.crossings) {
    if (crossing.kind != codegen::Crossing::Kind::Timer) signals_.push_back({crossing.watched});
  }
}

/// From the parabola through the last three points.
double Lookout::spacingFor(Signal& signal, double value, double time) {
  const double last = time - times_[1];
  const double chord = (value - signal.values[1]) / last;
  const double curvature =
      2 * (chord - (signal.values[1] - signal.values[0]) / (times_[1] - times_[0])) / (time - times_[0]);
  if (!(std::abs(curvature) > 0) || !std::isfinite(curvature)) return kNoLimit;
  const double slope = chord + curvature * last / 2;
  const double size = std::max({std::abs(value), kShareOfPeak * signal.peak, signal.noise, kRoundingNoise});
  const double spacing = kRadians * std::max(std::sqrt(size / std::abs(curvature)), std::abs(slope / curvature));
  const bool rough = spacing < last && last > spacing_ / 2;
  signal.unresolved = rough ? signal.unresolved + 1 : 0;
  if (signal.unresolved > kMostHalvings || (rough && last < 2 * shortest_))
    signal.noise = std::max(signal.noise, 10 * std::abs(curvature) * last * last);
  // Closing in as Newton's method does finds a peak that barely passes the boundary.
  if (value * slope < 0) {
    const double passing = std::max(1.2 * size / std::max(std::abs(slope), std::abs(chord)), spacing_ / 36);
    approach_ = approach_ > 0 ? std::min(approach_, passing) : passing;
  }
  return spacing;
}

void Lookout::observe(double time, const double* slots) {
  const double last = time - times_[1];
  // Points that nearly coincide show only rounding.
  if (signals_.empty() || (points_ > 0 && last < 1e-3 * spacing_)) return;
  double wanted = kNoLimit;
  approach_ = 0;
  for (Signal& signal : signals_) {
    const double value = slots[signal.slot];
    if (std::abs(value) > signal.peak) signal.peak = std::abs(value);
    if (points_ == 2) wanted = std::min(wanted, spacingFor(signal, value, time));
    signal.values = {signal.values[1], value};
  }
  if (points_ == 2)
    spacing_ =
        std::max({std::min(wanted, std::max(spacing_, kGrowth * last)), std::min(spacing_, last) / 2, shortest_});
  if (points_ == 2) reach_ = std::max(reach_, 6 * last);
  times_ = {times_[1], time};
  points_ = std::min(points_ + 1, 2);
}

void Lookout::forget() {
  points_ = 0;
  reach_ = spacing_ / 36;
}

double Lookout::next(double wanted) const {
  const double spacing = std::min({spacing_, reach_, approach_ > 0 ? approach_ : kNoLimit});
  const double due = times_[1] + spacing;
  return !signals_.empty() && due > times_[1] && wanted > due + 0.2 * spacing ? due : wanted;
}

double Lookout::nextAfterImpact(double now, double wanted) const {
  const double usual = next(wanted);
  const double close = lastImpact_ + std::max(8 * (now - lastImpact_), 1e-6 * (usual - lastImpact_));
  return close > now ? std::min(usual, close) : usual;
}

}  // namespace orrery::runtime
