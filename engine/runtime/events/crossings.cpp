#include "runtime/events/crossings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "ir/arithmetic.h"
#include "runtime/events/schedule.h"

namespace orrery::runtime {

using ir::Op;
using vm::Crossing;

namespace {

constexpr double kNarrowestBand = 1e-14;
constexpr double kWidestBand = 1e-8;
constexpr double kJustPast = -std::numeric_limits<double>::min();
constexpr int kQuickSteps = 3;
constexpr int kSteadyMoves = 5;
// Shares of the highest swing, or of the longest time, between two impacts.
constexpr double kTinySwing = 1e-4;
constexpr double kTinyGap = 3e-2;
constexpr double kSunk = 1e-3;

}  // namespace

Crossings::Crossings(const vm::System& system, double* slots)
    : system_(system),
      slots_(slots),
      watches_(system.crossings.size(), Watch{kNarrowestBand}),
      values_(system.unannounced.variables.size()),
      previous_(values_) {}

double Crossings::margin(const Crossing& crossing) const {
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
    const bool less = crossing.op == Op::Less || crossing.op == Op::LessEqual;
    distance = less == (held != 0) ? -z : z;
  } else {
    const bool reachesUp = crossing.op == Op::Floor || (crossing.op == Op::Div && held >= 0);
    const bool reachesDown = crossing.op == Op::Ceil || (crossing.op == Op::Div && held <= 0);
    distance = std::min(z - (reachesDown ? held - 1 : held), (reachesUp ? held + 1 : held) - z);
  }
  return distance == 0 && ir::apply(crossing.op, z, crossing.op == Op::Div ? 1 : 0) != held ? kJustPast : distance;
}

bool Crossings::measure(std::vector<double>& margins) const {
  margins.resize(watches_.size() + 1);
  bool crossed = false;
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    margins[k] = margin(system_.crossings[k]) + watches_[k].threshold;
    crossed = crossed || margins[k] < 0;
  }
  system_.unannounced.variables.gather(slots_, values_.data());
  system_.unannounced.previous.gather(slots_, previous_.data());
  const bool unannounced = values_ != previous_;
  margins.back() = unannounced ? -1 : std::nan("");
  return crossed || unannounced;
}

void Crossings::arm(std::vector<double>& margins) {
  acceptedTime_ = slots_[system_.time];
  startTime_ = std::min(startTime_, acceptedTime_);
  margins.assign(watches_.size() + 1, std::nan(""));
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    Watch& watch = watches_[k];
    const double distance = margin(system_.crossings[k]);
    // Rounding noise does not move steadily, so a signal that does is real, however small.
    const double move = distance - std::exchange(watch.last, distance);
    const bool steady = distance > 0 && move != 0 && (move > 0) == (watch.steadyMoves > 0);
    watch.steadyMoves = (steady ? watch.steadyMoves : 0) + (move > 0 ? 1 : -1);
    if (distance > watch.band || (watch.band == kNarrowestBand && std::abs(watch.steadyMoves) > kSteadyMoves)) {
      watch.threshold = 0;
    }
    if (distance > watch.swing) watch.swing = distance;
    if (distance > watch.largest) watch.largest = distance;
    margins[k] = distance + watch.threshold;
  }
}

void Crossings::rearm() {
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    Watch& watch = watches_[k];
    const double distance = margin(system_.crossings[k]);
    watch.steadyMoves = 0;
    // The dead band of an event may have left it slightly on the wrong side.
    watch.threshold = distance > watch.band ? 0 : watch.band + (distance < 0 ? -2 * distance : 0);
  }
}

int Crossings::flip(const std::vector<double>& margins, std::int64_t step) {
  flipped_.clear();
  int first = vm::kNoSource;
  swungWidely_ = false;
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    if (!(margins[k] < 0)) continue;
    const Crossing& crossing = system_.crossings[k];
    if (first == vm::kNoSource) first = crossing.source;
    Watch& watch = watches_[k];
    watch.quickFlips = step - watch.lastStep <= kQuickSteps ? watch.quickFlips + 1 : 0;
    watch.lastStep = step;
    const double swing = std::exchange(watch.swing, 0);
    const double size = std::max(watch.largest, 1.0);
    if (swing > 100 * kWidestBand * size) swungWidely_ = true;
    // A signal that still swings through its whole range is no noise, however small that range is.
    const bool fullSwing = swing > 10 * watch.band && swing > 0.1 * watch.largest;
    // Nor are impacts: a wider band would swallow the small hops of a ball.
    if (watch.quickFlips >= 2 && !fullSwing && watch.impacts.count == 0)
      watch.band = std::min(10 * watch.band, kWidestBand * std::min(size, 1e3));
    if (crossing.kind != Crossing::Kind::Relation) continue;
    if (slots_[crossing.held] == watch.impacts.beyond) watch.impacts.deepest = std::max(watch.impacts.deepest, swing);
    slots_[crossing.held] = 1 - slots_[crossing.held];
    flipped_.emplace_back(k, swing);
  }
  return first;
}

void Crossings::recordImpact() {
  for (const auto& [k, swing] : flipped_) {
    Impacts& impacts = watches_[k].impacts;
    const double now = slots_[system_.time];
    const double gap = now - (impacts.count++ > 0 ? impacts.lastTime : startTime_);
    impacts.lastTime = now;
    impacts.beyond = slots_[system_.crossings[k].held];
    impacts.highest = std::max(impacts.highest, swing);
    impacts.longestGap = std::max(impacts.longestGap, gap);
    impacts.piledUp = swing < kTinySwing * impacts.highest && gap < kTinyGap * impacts.longestGap;
  }
}

int Crossings::piledUp() const {
  const auto found = std::ranges::find_if(watches_, [&](const Watch& watch) {
    return watch.impacts.piledUp && acceptedTime_ - watch.impacts.lastTime < watch.impacts.longestGap;
  });
  return found != watches_.end() ? system_.crossings[found - watches_.begin()].source : vm::kNoSource;
}

int Crossings::fallenThrough(const std::vector<double>& margins) const {
  for (std::size_t k = 0; k < watches_.size(); ++k) {
    const Impacts& impacts = watches_[k].impacts;
    if (!impacts.piledUp || slots_[system_.crossings[k].held] != impacts.beyond) continue;
    // What sinks in long after the last impact has rested in between.
    const bool soon = acceptedTime_ - impacts.lastTime < impacts.longestGap;
    if (soon && impacts.deepest < kSunk * impacts.highest && margins[k] > kSunk * impacts.highest) {
      return system_.crossings[k].source;
    }
  }
  return vm::kNoSource;
}

}  // namespace orrery::runtime
