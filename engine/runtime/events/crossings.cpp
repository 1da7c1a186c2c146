#include "runtime/events/crossings.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <utility>

#include "ir/arithmetic.h"
#include "runtime/events/schedule.h"
#include "runtime/surfaces/contact.h"

namespace orrery::runtime {

using ir::Op;
using vm::Crossing;

namespace {

constexpr double kNarrowestBand = 1e-14;
constexpr double kWidestBand = 1e-8;
constexpr double kJustPast = -std::numeric_limits<double>::min();
/// In grains: the narrowest band, and the distance at which a signal is clearly on its own side.
constexpr double kBandGrains = 100;
constexpr double kClearGrains = 10;
constexpr int kQuickSteps = 3;
constexpr int kSteadyMoves = 5;
constexpr int kFlipsOfStall = 10;

}  // namespace

Crossings::Crossings(const Model& model, double* slots, double span)
    : model_(model),
      system_(model.system),
      slots_(slots),
      span_(span),
      watches_(system_.crossings.size(), Watch{kNarrowestBand}),
      values_(system_.unannounced.variables.size()),
      previous_(values_) {}

double Crossings::bandOf(const Watch& watch, double grains) {
  const bool isCalm = watch.band == kNarrowestBand && !watch.strikes;
  return std::max(isCalm ? std::min(watch.band, grains * watch.grain) : watch.band, watch.impacts.clearance());
}

/// The usual case is taken in line.
[[gnu::always_inline]] inline double Crossings::margin(const Crossing& crossing) const {
  const double z = slots_[crossing.watched];
  return crossing.kind == Crossing::Kind::Relation && z != 0 ? crossing.side(slots_[crossing.held]) * z
                                                             : marginInFull(crossing);
}

double Crossings::marginInFull(const Crossing& crossing) const {
  const double held = slots_[crossing.held];
  const double z = slots_[crossing.watched];
  if (crossing.kind == Crossing::Kind::Timer) {
    // Timers are scheduled, and can be overdue only in a branch that was entered without an event.
    const double now = slots_[system_.time];
    if (!(z < now - simultaneous(now))) return std::nan("");
    const bool timeFirst = crossing.timeFirst;
    return ir::apply(crossing.op, timeFirst ? now : z, timeFirst ? z : now) == held ? std::nan("") : -1;
  }
  double distance = 0;
  if (crossing.kind == Crossing::Kind::Relation) {
    distance = crossing.side(held) * z;
  } else {
    const bool reachesUp = crossing.op == Op::Floor || (crossing.op == Op::Div && held >= 0);
    const bool reachesDown = crossing.op == Op::Ceil || (crossing.op == Op::Div && held <= 0);
    distance = std::min(z - (reachesDown ? held - 1 : held), (reachesUp ? held + 1 : held) - z);
  }
  return distance == 0 && ir::apply(crossing.op, z, crossing.op == Op::Div ? 1 : 0) != held ? kJustPast : distance;
}

/// With its band, and with the depth at which it has sunk in.
double Crossings::guardedMargin(std::size_t position, double distance) const {
  const Watch& watch = watches_[position];
  if (!hasImpacts_ || distance > kForced / 2) return distance + watch.threshold;
  const double depth = watch.impacts.sinkingDepth(slots_[system_.crossings[position].held]);
  return std::min(distance + watch.threshold, depth - distance);
}

bool Crossings::measure(std::vector<double>& margins) const {
  margins.resize(watches_.size() + 1);
  bool crossed = false;
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    margins[k] = guardedMargin(k, margin(system_.crossings[k]));
    crossed = crossed || margins[k] < 0;
  }
  system_.unannounced.variables.gather(slots_, values_.data());
  system_.unannounced.previous.gather(slots_, previous_.data());
  const bool unannounced = values_ != previous_;
  margins.back() = unannounced ? -1 : std::nan("");
  return crossed || unannounced;
}

void Crossings::arm(std::vector<double>& margins) {
  margins.assign(watches_.size() + 1, std::nan(""));
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    Watch& watch = watches_[k];
    const double distance = margin(system_.crossings[k]);
    if (std::isinf(watch.lastTime)) watch.lastTime = slots_[system_.time];
    if (distance > kForced / 2) {
      watch.impacts.leave();
      margins[k] = distance;
      continue;
    }
    // Rounding noise does not move steadily, so a signal that does is real, however small.
    const double move = distance - std::exchange(watch.last, distance);
    const bool steady = distance > 0 && move != 0 && (move > 0) == (watch.steadyMoves > 0);
    watch.steadyMoves = (steady ? watch.steadyMoves : 0) + (move > 0 ? 1 : -1);
    // A band that stayed wide would let a stiff contact pull. Each narrowing waits longer, lest noise come back for
    // ever.
    const bool narrows =
        distance < 0 && watch.band > kNarrowestBand && slots_[system_.time] - watch.lastTime > watch.calm * span_;
    if (narrows) {
      watch.band = std::max(watch.band / 100, kNarrowestBand);
      watch.calm *= 2;
    }
    const double band = bandOf(watch, kClearGrains);
    if (narrows) watch.threshold = std::min(watch.threshold, band - 2 * distance);
    if (distance > band || (band <= kNarrowestBand && std::abs(watch.steadyMoves) > kSteadyMoves)) {
      watch.threshold = 0;
    }
    if (distance > watch.swing) watch.swing = distance;
    if (distance > watch.largest) watch.largest = distance;
    margins[k] = guardedMargin(k, distance);
  }
}

void Crossings::rearm() {
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    Watch& watch = watches_[k];
    const double distance = margin(system_.crossings[k]);
    watch.steadyMoves = 0;
    // The dead band of an event may have left it slightly on the wrong side.
    const double band = bandOf(watch, kBandGrains);
    watch.threshold = distance > band ? 0 : band + (distance < 0 ? -2 * distance : 0);
  }
}

void Crossings::measureGrain(const std::vector<double>& before, const std::vector<double>& after) {
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    const double change = before[k] - after[k];
    if (after[k] < 0) watches_[k].grain = change > -kJustPast ? change : HUGE_VAL;
  }
}

int Crossings::flip(const std::vector<double>& margins, std::int64_t step) {
  flipped_.clear();
  int first = vm::kNoSource;
  swungWidely_ = false;
  stall_.reset();
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    if (!(margins[k] < 0)) continue;
    const Crossing& crossing = system_.crossings[k];
    if (first == vm::kNoSource) first = crossing.source;
    Watch& watch = watches_[k];
    if (const double depth = watch.impacts.sinkingDepth(slots_[crossing.held]); margin(crossing) > depth) {
      const double now = slots_[system_.time];
      if (watch.impacts.sinkSlowly(now, lastImpact_ > watch.impacts.time()))
        stall_ = {crossing.source, watch.impacts.count(), depth, now - watch.impacts.time()};
      continue;
    }
    watch.impacts.noteOvershoot(std::min(-margins[k], 1e-9 * watch.largest));
    watch.quickFlips = step - watch.lastStep <= kQuickSteps ? watch.quickFlips + 1 : 0;
    watch.lastStep = step;
    const double swing = std::exchange(watch.swing, 0);
    const double size = std::max(watch.largest, 1.0);
    if (swing > 100 * kWidestBand * size) swungWidely_ = true;
    // A signal that still swings through its whole range is no noise, however small that range is.
    const double earlier = std::exchange(watch.lastSwing, swing);
    const double wider = watch.lastGap > 1e-6 * span_ ? std::max(swing, earlier) : swing;
    const bool fullSwing = wider > 10 * watch.band && wider > 0.1 * watch.largest;
    // Nor are impacts: a wider band would swallow the small hops of a ball.
    if (watch.quickFlips >= 2 && !fullSwing && !watch.strikes)
      watch.band = std::min(10 * watch.band, kWidestBand * std::min(size, 1e3));
    if (crossing.kind != Crossing::Kind::Timer) noteGap(k, swing);
    if (crossing.kind != Crossing::Kind::Relation) continue;
    watch.impacts.leave();
    slots_[crossing.held] = 1 - slots_[crossing.held];
    flipped_.push_back({k, slots_[crossing.held], swing, watch.lastGap});
  }
  return first;
}

/// Many faint flips in a row are a stall.
void Crossings::noteGap(std::size_t position, double swing) {
  const Crossing& crossing = system_.crossings[position];
  Watch& watch = watches_[position];
  const double gap = slots_[system_.time] - std::exchange(watch.lastTime, slots_[system_.time]);
  const bool faint = swing <= std::max(1e-4 * watch.largest, 100 * watch.band);
  watch.faintFlips = faint && (gap < 1e-5 * span_ || watch.quickFlips > 0) ? watch.faintFlips + 1 : 0;
  if (watch.faintFlips >= kFlipsOfStall && !stall_) {
    const double period = gap + watch.lastGap;
    const bool endless = period > 0.999 * std::exchange(watch.stalledPeriod, period);
    const bool madeByBand = swing <= 100 * watch.band && watch.band > kNarrowestBand;
    const bool asNone = madeByBand || (endless && swing <= 1e-4 * watch.largest && period < 1e-5 * span_);
    stall_ = {crossing.source, watch.impacts.count(), 0, asNone ? period : 0};
    watch.faintFlips = 0;
  }
  watch.lastGap = gap;
}

void Crossings::watchStart(double slack) {
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    const Crossing& crossing = system_.crossings[k];
    const double depth = std::abs(slots_[crossing.watched]);
    if (crossing.kind != Crossing::Kind::Relation || !(depth <= slack) || slots_[crossing.held] == 0) continue;
    watches_[k].impacts.startOnBoundary(slots_[system_.time], depth);
    hasImpacts_ = true;
  }
}

void Crossings::recordImpulse() {
  for (const Flip& flip : flipped_) watches_[flip.position].strikes = true;
}

void Crossings::recordImpact() {
  recordImpulse();
  for (const auto& [position, held, swing, gap] : flipped_) {
    const Crossing& crossing = system_.crossings[position];
    const double depth = margin(crossing);
    hasImpacts_ = true;
    lastImpact_ = slots_[system_.time];
    if (!watches_[position].impacts.comeAt(held)) continue;
    watches_[position].impacts.record(slots_[system_.time], held, swing, gap, depth);
    if (slots_[crossing.held] != held || !(depth < kForced / 2)) watches_[position].impacts.leave();
  }
  for (std::size_t k = 0; k < watches_.size(); ++k)
    watches_[k].impacts.watchAgain(slots_[system_.crossings[k].held], margin(system_.crossings[k]));
}

void Crossings::adoptImpacts(const Crossings& other) {
  if (!other.hasImpacts_) return;
  hasImpacts_ = true;
  lastImpact_ = other.lastImpact_;
  std::map<std::pair<const void*, std::uint32_t>, std::deque<Impacts>> byPlace;
  const auto at = [&](const Crossings& owner, std::size_t position) -> std::deque<Impacts>& {
    const SourceRange place = owner.model_.reporter.placeOf(owner.system_.crossings[position].source);
    return byPlace[{place.file, place.begin}];
  };
  for (std::size_t k = 0; k < other.watches_.size(); ++k) at(other, k).push_back(other.watches_[k].impacts);
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    std::deque<Impacts>& known = at(*this, k);
    if (known.empty()) continue;
    watches_[k].impacts = known.front();
    known.pop_front();
  }
}

}  // namespace orrery::runtime
