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
      nominals_(ode.nominals()),
      scales_(nominals_.begin(), nominals_.end()),
      nextMeasurement_(kFirstMeasurement) {}

void Tolerances::start(double time, const double* states) {
  const int n = ode_.size();
  const std::span<const double> nominals = nominals_;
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
  for (int i = 0; i < n; ++i) anyFine = anyFine || allowed(i, states[i]) < kFine * nominals_[i];
  if (!anyFine) return terms_.clear();
  terms_.resize(n);
  measuredAt_.assign(states, states + n);
  if (!ode_.derivatives(time, states, terms_.data()) || !ode_.measureTerms(std::abs(time), terms_)) terms_.clear();
}

void Tolerances::update(double time, const double* states, double lastStep) {
  if (updates_++ == 0) start(time, states);
  // A live run outlasts its span.
  const double deepest =
      span_ > 0 ? kOneSidedDepth * std::exp(-kFoldings * std::min((time - startTime_) / span_, 1.0)) : 1;
  if (updates_ >= nextMeasurement_) {
    measureRounding(time, states);
    nextMeasurement_ = updates_ + std::min(updates_, kLongestWait);
  }
  const double rounding = kRoundings * lastStep / relative();
  // A derivative that jumps with no event can be passed only with an error of the jump times the rounding of the time.
  const double atJump = lastStep > 0 && lastStep < 1e-10 * std::abs(time) ? 1e-8 / relative() : 0;
  const double passDepth = accuracy_.depth;
  const bool knowsTerms = !terms_.empty();
  // Through the members, each store would have the compiler read the addresses again.
  const std::span nominals = nominals_;
  const std::span scales(scales_);
  const std::span lows(lows_);
  const std::span highs(highs_);
  const std::span floors(floors_);
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const double x = states[i];
    if (x < lows[i]) lows[i] = x;
    if (x > highs[i]) highs[i] = x;
    const double above = highs[i];
    const double below = -lows[i];
    const double peak = std::max(above, below);
    const double lesser = std::min(above, below);
    const bool moved = peak > 0.1 * floors[i];
    const bool oneSided = moved && lesser < 1e-9 * peak;
    double share = 1;
    if (oneSided) {
      const bool decays = std::abs(x) < kOneSidedDepth * peak && lesser <= 0 && std::abs(x) > deepest * peak;
      share = decays ? std::abs(x) / peak : kOneSidedDepth;
    } else if (const double side = 1e3 * (x < 0 ? below : above); moved && side < peak) {
      share = std::max(side / peak, kOneSidedDepth);
    }
    const double depth = floors[i] == HUGE_VAL ? 1 : passDepth * share;
    scales[i] = std::max(depth, atJump) * std::min(nominals[i], std::max(peak, floors[i]));
    if (!knowsTerms) continue;
    // The terms of a state that dies away may do so with it.
    const double shrunk = oneSided && std::abs(x) < std::abs(measuredAt_[i]) ? x / measuredAt_[i] : 1;
    scales[i] = std::max(scales[i], std::min(nominals[i], rounding * terms_[i] * std::abs(shrunk)));
  }
}

}  // namespace orrery::runtime
