#include "runtime/integration/tolerances.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orrery::runtime {

namespace {

constexpr double kFloor = 1e-3;
constexpr double kNegligible = 1e-20;
constexpr double kOneSidedDepth = 1e-6;
/// A decay is followed further while it keeps to a pace of so many e-folds in the run.
constexpr double kFoldings = 300;
/// The error allowed over that of rounding, which leaves the step room to grow.
constexpr double kRoundings = 30 * std::numeric_limits<double>::epsilon();
/// An absolute tolerance below this share of the nominal value may be near the rounding.
constexpr double kFine = 1e-10;
constexpr std::int64_t kFirstMeasurement = 60;
constexpr std::int64_t kLongestWait = 1000;

}  // namespace

Tolerances::Tolerances(Ode& ode, const Accuracy& accuracy, double span)
    : ode_(ode),
      accuracy_(accuracy),
      span_(span),
      scales_(ode.nominals().begin(), ode.nominals().end()),
      nextMeasurement_(kFirstMeasurement) {}

void Tolerances::start(double time, const double* states) {
  const int n = ode_.size();
  const std::span<const double> nominals = ode_.nominals();
  startTime_ = time;
  lows_.assign(states, states + n);
  highs_ = lows_;
  floors_.assign(n, 0);
  std::vector<double> rates(n);
  const auto reach = [&](int i) { return std::max(std::abs(states[i]), std::abs(rates[i]) * span_); };
  const bool defined = ode_.derivatives(time, states, rates.data());
  bool anySmall = false;
  for (int i = 0; i < n; ++i) anySmall = anySmall || reach(i) < kFloor * nominals[i];
  // A rate may be small only because large terms cancel, or because the time is still zero.
  if (!defined || (anySmall && !ode_.measureTerms(span_, rates))) std::ranges::fill(rates, HUGE_VAL);
  double largest = 0;
  for (int i = 0; i < n; ++i) largest = std::max(largest, std::min(reach(i) / nominals[i], 1.0));
  for (int i = 0; i < n; ++i) {
    // Far below all other states lies only the tail of a wave that is yet to come.
    const bool tells = reach(i) > std::max(kNegligible * largest, 1e-200) * nominals[i];
    floors_[i] = kFloor * (tells ? std::min(reach(i), nominals[i]) : nominals[i]);
    const double known = accuracy_.sizes.empty() ? 0 : accuracy_.sizes[i];
    if (known > 0) floors_[i] = std::isinf(known) ? known : std::min(floors_[i], known);
    // Once passes disagree, a tiny start value may be the seed of it.
    if (known > 0 && std::isfinite(known) && states[i] != 0)
      floors_[i] = std::min(floors_[i], std::max(std::abs(states[i]), 1e-100 * known));
  }
}

void Tolerances::measureRounding(double time, const double* states) {
  const int n = ode_.size();
  bool anyFine = false;
  for (int i = 0; i < n; ++i) anyFine = anyFine || allowed(i, states[i]) < kFine * ode_.nominals()[i];
  if (!anyFine) return terms_.clear();
  terms_.resize(n);
  measuredAt_.assign(states, states + n);
  if (!ode_.derivatives(time, states, terms_.data()) || !ode_.measureTerms(std::abs(time), terms_)) terms_.clear();
}

void Tolerances::update(double time, const double* states, double lastStep) {
  if (updates_++ == 0) start(time, states);
  const double deepest = span_ > 0 ? kOneSidedDepth * std::exp(-kFoldings * (time - startTime_) / span_) : 1;
  if (updates_ >= nextMeasurement_) {
    measureRounding(time, states);
    nextMeasurement_ = updates_ + std::min(updates_, kLongestWait);
  }
  const std::span<const double> nominals = ode_.nominals();
  const double rounding = kRoundings * lastStep / relative();
  // A derivative that jumps with no event can be passed only with an error of the jump times the rounding of the time.
  const double atJump = lastStep > 0 && lastStep < 1e-10 * std::abs(time) ? 1e-8 / relative() : 0;
  for (std::size_t i = 0; i < scales_.size(); ++i) {
    const double low = lows_[i] = std::min(lows_[i], states[i]);
    const double high = highs_[i] = std::max(highs_[i], states[i]);
    const double peak = std::max(high, -low);
    const bool oneSided = std::min(high, -low) < 1e-9 * peak && peak > 0.1 * floors_[i];
    const double side = peak > 0.1 * floors_[i] ? (states[i] < 0 ? -low : high) / peak : 1;
    double share = oneSided ? kOneSidedDepth : std::clamp(1e3 * side, kOneSidedDepth, 1.0);
    if (oneSided && std::min(high, -low) <= 0 && std::abs(states[i]) > deepest * peak)
      share = std::min(share, std::abs(states[i]) / peak);
    const double depth = std::isinf(floors_[i]) ? 1 : accuracy_.depth * share;
    scales_[i] = std::max(depth, atJump) * std::min(nominals[i], std::max(peak, floors_[i]));
    if (terms_.empty()) continue;
    // The terms of a state that dies away may do so with it.
    const double shrunk = oneSided && std::abs(states[i]) < std::abs(measuredAt_[i]) ? states[i] / measuredAt_[i] : 1;
    scales_[i] = std::max(scales_[i], std::min(nominals[i], rounding * terms_[i] * std::abs(shrunk)));
  }
}

}  // namespace orrery::runtime
