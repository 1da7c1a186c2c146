#include "runtime/confirmation/comparison.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/confirmation/term_sizes.h"
#include "runtime/pair.h"

namespace orrery::runtime {

namespace {

/// A curve is not followed below this share of its own magnitude, nor below that of the model's largest (or of 1).
constexpr double kOfMagnitude = 1e-5;
constexpr double kOfLargest = 1e-13;
/// What rounding and the solution of loops leave of terms that cancel.
constexpr double kRounding = 1e-11;
/// Shares of a curve's range, by which the lines between rows miss it.
constexpr double kVisibleGap = 1e-2;
constexpr double kAllowedGap = 1.5e-3;
constexpr double kAliasingGap = 0.1;  // On average.

Candidate candidateOf(const Problem& problem, Pass& pass) {
  return {pass.samples(),
          pass.time(),
          pass.plan().accuracy.relative,
          pass.modes().outputsMayHide(),
          [&pass](int state) { return pass.modes().allowedError(state); },
          [&](std::span<const double> floors, bool ofStates) { return termSizes(problem, pass, floors, ofStates); }};
}

}  // namespace

Comparison::Comparison(const Problem& problem, Pass& fine, const Witness& coarse)
    : Comparison(problem, candidateOf(problem, fine), coarse) {}

Comparison::Comparison(const Problem& problem, Candidate fine, const Witness& coarse)
    : problem_(problem),
      fine_(std::move(fine)),
      coarse_(coarse),
      count_(std::min(fine_.samples.count(), coarse.samples.count())),
      curves_(problem.curves->size()) {
  measure();
  findFlatCurves();
  conclude();
}

double Comparison::swing(int curve) const { return fine_.samples.extent(curve).high - fine_.samples.extent(curve).low; }

double Comparison::peak(int curve) const {
  return std::max(fine_.samples.extent(curve).high, -fine_.samples.extent(curve).low);
}

void Comparison::measure() {
  const int size = problem_.curves->size();
  double largest = 0;
  for (int q = 0; q < size; ++q) largest = std::max(largest, swing(q));
  smallestRange_ = kOfLargest * std::min(largest, 1.0);
  for (int q = 0; q < size; ++q) measure(q);
}

/// Not inlined, since V8 optimises a function only for its next call.
[[gnu::noinline]] void Comparison::measure(int curve) {
  constexpr std::size_t kEnoughForSlack = 50;
  Pair lows = {HUGE_VAL, HUGE_VAL};
  Pair highs = -lows;
  double largest = 0;
  double second = 0;
  const double* const fine = fine_.samples.sample(0);
  const double* const coarse = coarse_.samples.sample(0);
  for (std::size_t at = curve, size = curves_.size(), end = count_ * size; at < end; at += size) {
    const Pair values = {fine[at], coarse[at]};
    lows = values < lows ? values : lows;
    highs = larger(highs, values);
    const double difference = std::abs(fine[at] - coarse[at]);
    if (!(difference > second)) continue;
    second = std::min(difference, largest);
    largest = std::max(largest, difference);
  }
  Curve& own = curves_[curve];
  own.range = std::max({swing(curve), kOfMagnitude * peak(curve), smallestRange_});
  own.largestDifference = largest;
  own.difference = count_ < kEnoughForSlack ? largest : second;
  own.fineSwing = highs[0] - lows[0];
  own.coarseSwing = highs[1] - lows[1];
}

/// Both passes may have damped such a state away in the same manner.
bool Comparison::isBelowTolerance(int curve) const {
  if (curve >= std::ssize(problem_.curves->states)) return false;
  return swing(curve) > smallestRange_ && peak(curve) < 100 * fine_.allowedError(problem_.curves->states[curve]);
}

bool Comparison::missesRows(int curve) const {
  const Samples::Extent& extent = fine_.samples.extent(curve);
  const double gap = std::max({extent.largestGap, extent.high - extent.rowHigh, extent.rowLow - extent.low});
  return !curves_[curve].flat && gap > kVisibleGap * curves_[curve].range;
}

/// An error shrinks with the tolerance, and a small curve that is real does not. But a coarse pass may bury one that is
/// real in a larger error, so one shrinking is not enough, unless it is a state that the tolerance cannot tell from
/// zero.
bool Comparison::isOnlyError(int q) const {
  const Curve& curve = curves_[q];
  const bool shrinks = curve.fineSwing < 0.5 * curve.coarseSwing;
  const double unresolved = 10 * fine_.tolerance * curve.terms;
  if (shrinks && q < std::ssize(problem_.curves->states) && peak(q) < std::min(2 * swing(q), unresolved)) return true;
  if (coarse_.history.empty() || curve.fineSwing > 3 * curve.largestDifference) return false;
  const Witness::History& history = coarse_.history[q];
  return (history.flat && curve.fineSwing < 2 * curve.coarseSwing) ||
         (shrinks && curve.fineSwing < 0.05 * history.largestSwing);
}

void Comparison::findFlatCurves() {
  // A state that is only error passes that on to the one that integrates it.
  constexpr int kRounds = 3;
  const int size = problem_.curves->size();
  const auto states = static_cast<int>(problem_.curves->states.size());
  const auto inDoubt = [&](int q) {
    const Curve& curve = curves_[q];
    return !curve.flat && (curve.difference > kAgreement * curve.range || isBelowTolerance(q) || missesRows(q) ||
                           (curve.difference > 0 && fine_.outputsMayHide));
  };
  std::vector<double> floors(states);
  for (int round = 0; round < kRounds; ++round) {
    int first = 0;
    while (first < size && !inDoubt(first)) ++first;
    if (first == size) return;
    const std::vector<double> terms = fine_.termSizes(floors, first < states);
    bool passedOn = false;
    for (int q = 0; q < size; ++q) {
      Curve& curve = curves_[q];
      if (curve.flat) continue;
      curve.terms = terms[q];
      curve.flat = swing(q) < kRounding * terms[q] || (swing(q) < kAgreement * terms[q] && isOnlyError(q));
      if (!curve.flat || q >= states || swing(q) == 0) continue;
      floors[q] = terms[q];
      passedOn = true;
    }
    if (!passedOn) return;
  }
}

void Comparison::conclude() {
  const Settings& settings = problem_.settings;
  const double end = fine_.endTime;
  verdict_ = {Doubt::None, 0, end};
  if (end != coarse_.endTime) {
    verdict_.error = std::abs(end - coarse_.endTime) / (std::max(end, coarse_.endTime) - settings.startTime);
    if (verdict_.error > kAgreement) verdict_.until = std::min(end, coarse_.endTime);
  }
  double culpritError = 0;
  problem_.curves->slots.forEach([&](int q, int slot) {
    const Curve& curve = curves_[q];
    const double scale = curve.flat ? std::max(curve.range, curve.terms) : curve.range;
    const bool unseen = !curve.flat && isBelowTolerance(q);
    const double error = unseen ? 1 : curve.difference > 0 ? std::min(curve.difference / scale, 1.0) : 0;
    verdict_.error = std::max(verdict_.error, error);
    if (error <= kAgreement) return;
    const auto agreesAt = [&](std::size_t k) {
      return std::abs(fine_.samples.sample(k)[q] - coarse_.samples.sample(k)[q]) <= kAgreement * scale;
    };
    std::size_t agreed = 0;
    while (!unseen && agreed < count_ && agreesAt(agreed)) ++agreed;
    const double until = agreed > 0 ? problem_.curves->times[agreed - 1] : settings.startTime;
    if (verdict_.slot != vm::kNoSlot && (until > verdict_.until || (until == verdict_.until && error <= culpritError)))
      return;
    verdict_.until = std::min(verdict_.until, until);
    verdict_.slot = slot;
    culpritError = error;
  });
}

bool Comparison::mayHideMotion(int curve) const {
  return curves_[curve].flat && swing(curve) > 100 * kRounding * curves_[curve].terms;
}

bool Comparison::mayHideMotion() const {
  for (int q = 0; q < problem_.curves->size(); ++q) {
    if (mayHideMotion(q)) return true;
  }
  return false;
}

std::vector<Witness::History> Comparison::history() const {
  std::vector<Witness::History> all = coarse_.history;
  all.resize(curves_.size());
  for (std::size_t q = 0; q < all.size(); ++q)
    all[q] = {std::max(all[q].largestSwing, curves_[q].coarseSwing), curves_[q].flat};
  return all;
}

std::vector<double> Comparison::stateSizes() const {
  std::vector<double> sizes(problem_.model.system.states.size(), HUGE_VAL);
  for (int q = 0; const int state : problem_.curves->states) {
    // A state that is flat about zero is nothing but error, unless this pass is to find out.
    const bool isNoise = curves_[q].flat && peak(q) <= 2 * swing(q) && !(agrees() && mayHideMotion(q));
    sizes[state] = peak(q) == 0 ? 0 : isNoise ? HUGE_VAL : std::max(peak(q), smallestRange_);
    ++q;
  }
  return sizes;
}

bool Comparison::needsRows() const {
  for (int q = 0; q < problem_.curves->size(); ++q) {
    if (missesRows(q)) return true;
  }
  return false;
}

std::vector<double> Comparison::allowances() const {
  std::vector<double> all;
  for (const Curve& curve : curves_) {
    // Rows need not trace an error, which may be all that an unsettled curve shows.
    const double allowance = std::max(kAllowedGap * curve.range, std::min(curve.difference, kVisibleGap * curve.range));
    // One that has not moved at any sample may still have a pulse between them.
    all.push_back(curve.flat ? HUGE_VAL : std::max(allowance, std::numeric_limits<double>::min()));
  }
  return all;
}

std::optional<int> Comparison::aliased() const {
  constexpr std::size_t kEnoughSamples = 12;
  const auto samples = static_cast<double>(fine_.samples.count());
  if (fine_.samples.count() < kEnoughSamples) return std::nullopt;
  double worst = kAliasingGap;
  std::optional<int> found;
  problem_.curves->slots.forEach([&](int q, int slot) {
    const double gap = fine_.samples.extent(q).totalGap / samples / curves_[q].range;
    if (curves_[q].flat || !(gap > worst) || !turnsBetweenRows(q)) return;
    worst = gap;
    found = slot;
  });
  return found;
}

/// Few rows draw any curve badly, but they alias it only if it goes up and down about as often as they come.
bool Comparison::turnsBetweenRows(int curve) const {
  const Samples& samples = fine_.samples;
  std::size_t turns = 0;
  for (std::size_t k = 2; k < samples.count(); ++k) {
    const double middle = samples.sample(k - 1)[curve];
    turns += (middle - samples.sample(k - 2)[curve]) * (samples.sample(k)[curve] - middle) < 0 ? 1 : 0;
  }
  return turns >= 4;
}

}  // namespace orrery::runtime
