#include "runtime/steps/watcher.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

using vm::WatchKind;
using Reason = Split::Reason;

namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
/// The most that a phase may advance between two points.
constexpr double kRadians = 1;
/// A phase that would advance further than this in a run cannot be followed all the way. It is left alone while it has
/// been of no consequence for so many points, as the carrier of a burst that has died out is.
constexpr double kMostRadians = 1e7;
constexpr int kQuietPoints = 2000;
/// The most that an exponent may advance, within the range where its exponential is neither nothing nor everything.
constexpr double kFoldings = 4;
constexpr double kExponentRange = 36;
/// An exponent that sags more than this over an interval may hide the top of a bell.
constexpr double kSharpTop = 0.05;
/// Of an argument, as a share of its peak.
constexpr double kRounding = 1e-14;
/// Off centre, so that a signal that is symmetric about the middle shows.
constexpr double kGoldenSection = 0.382;

/// The parabola from `start` at 0 to `end` at 1 that lies `sag` u (1 - u) below its chord.
struct Parabola {
  double start;
  double end;
  double sag;

  bool turns() const { return sag > std::abs(end - start); }
  double vertex() const { return 0.5 - (end - start) / (2 * sag); }
  double lowest() const { return turns() ? start - sag * vertex() * vertex() : std::min(start, end); }
  /// Where it first has this value, or NaN.
  double reaches(double value) const {
    const double slope = end - start - sag;
    const double rise = value - start;
    const double u = 2 * rise / (slope + std::copysign(std::sqrt(slope * slope + 4 * sag * rise), rise));
    return u > 0 && u < 1 ? u : kNaN;
  }
};

}  // namespace

struct Watcher::Enclosure {
  double start;
  double end;
  double sag;
  double doubt;  ///< In the sag.

  Parabola below() const { return {start, end, sag + doubt}; }
  Parabola aboveMirrored() const { return {-start, -end, doubt - sag}; }
  double lowest() const { return below().lowest(); }
  double highest() const { return -aboveMirrored().lowest(); }

  /// Where it may come nearer to `boundary` than this share of the nearer end's distance; else 1.
  double dip(double boundary, double share, double noise) const {
    const double side = start + end >= 2 * boundary ? 1 : -1;
    const Parabola distance{std::max(side * (start - boundary), 0.0), std::max(side * (end - boundary), 0.0),
                            side * sag + doubt};
    // Just short of the vertex, which may be singular.
    const bool dips = distance.lowest() < share * std::min(distance.start, distance.end) - noise;
    return dips ? 0.98 * distance.vertex() : 1;
  }

  double resolveExponent() const {
    const auto clamped = [](double value) { return std::clamp(value, -kExponentRange, kExponentRange); };
    const double from = clamped(start);
    const bool rises = clamped(highest()) - from > kFoldings;
    const bool falls = from - clamped(lowest()) > kFoldings;
    const Parabola likely{start, end, sag};
    if (!rises && !falls) {
      // The top of a bell is far sharper than its flanks suggest, so it gets a point of its own.
      const double turn = likely.vertex();
      const double nearest = std::min(turn, 1 - turn);
      const bool turns = std::abs(sag) > kSharpTop && nearest > 0 && std::abs(sag) * nearest * nearest > 1e-5;
      return turns && std::abs(start) < kExponentRange ? turn : 1;
    }
    const double u = std::fmin(rises ? likely.reaches(from + 0.8 * kFoldings) : kNaN,
                               falls ? likely.reaches(from - 0.8 * kFoldings) : kNaN);
    if (!std::isnan(u)) return u;
    const Parabola widest = rises ? aboveMirrored() : below();
    return widest.turns() ? widest.vertex() : 0.5;
  }

  /// The end must come near a singular point, but never onto it.
  double resolveMagnitude(double noise) const {
    const double near = std::min(std::abs(start), std::abs(end));
    const double far = std::max(std::abs(start), std::abs(end));
    if (start * end < 0 && near > std::max(noise, 1e-6 * far)) return 0.98 * start / (start - end);
    return dip(0, 0.1, std::max(noise, 1e-12 * far));
  }
};

Watcher::Watcher(const vm::WatchList& list, double* slots, const Resolution& resolution)
    : list_(list),
      slots_(slots),
      resolution_(resolution),
      curveShare_(std::max(0.3 * std::sqrt(resolution.relative), 1e-6)) {
  for (const vm::Watch& watch : list.watches) {
    for (int slot = watch.slot; slot < watch.slot + watch.count; ++slot) {
      watches_.push_back(static_cast<int>(tracks_.size()));
      if (watch.kind < WatchKind::Crossing) cleared_.push_back(slot);
      addTrack(slot, vm::traceTag(0, watch.kind), watch.slack);
    }
  }
  for (const vm::Trace& trace : list.traces) {
    traceStarts_.push_back(static_cast<int>(tracks_.size()));
    for (int k = 0; k < trace.capacity; ++k) addTrack(trace.slot + 2 + 2 * k, 0, vm::kNoSlot);
  }
}

void Watcher::addTrack(int slot, int tag, int slack) {
  tracks_.push_back({slot, slack});
  for (Point* point : {&here_, &next_, &beyond_}) {
    point->values.push_back(kNaN);
    point->tags.push_back(tag);
    point->positions.push_back(0);
  }
}

void Watcher::follow(int slot, double allowance) {
  watches_.push_back(static_cast<int>(tracks_.size()));
  addTrack(slot, vm::traceTag(0, WatchKind::Curve), vm::kNoSlot);
  tracks_.back().allowance = allowance;
}

void Watcher::clear() {
  for (const int slot : cleared_) slots_[slot] = kNaN;
  for (const vm::Trace& trace : list_.traces) slots_[trace.slot] = 0;
}

void Watcher::read(double time) {
  const double* const slots = slots_;
  double* const values = next_.values.data();
  Track* const tracks = tracks_.data();
  for (const int position : next_.present()) values[position] = kNaN;
  next_.time = time;
  std::size_t count = 0;
  int* const present = next_.positions.data();
  const auto take = [&](int position) {
    Track& track = tracks[position];
    const double value = slots[track.slot];
    if (!(std::abs(value) < HUGE_VAL)) return;
    values[position] = value;
    present[count++] = position;
    if (std::abs(value) > track.peak) track.peak = std::abs(value);
  };
  for (const int position : watches_) take(position);
  for (std::size_t k = 0; k < traceStarts_.size(); ++k) {
    const int first = list_.traces[k].slot + 1;
    for (int slot = first, position = traceStarts_[k]; slot < slots[first - 1]; slot += 2, ++position) {
      next_.tags[position] = static_cast<int>(slots[slot]);
      take(position);
    }
  }
  next_.count = count;
  screened_ = false;
}

void Watcher::accept() {
  const double length = next_.time - here_.time;
  // Two points that nearly coincide would make a slope of their rounding.
  const bool crowds = started_ && (length <= 0 || (!crowded_ && length < 1e-5 * (here_.time - before_)));
  const double slack = 3 * std::max(resolution_.relative, 1e-12);
  for (const int position : next_.present()) {
    Track& track = tracks_[position];
    if (track.slack != vm::kNoSlot) slots_[track.slack] = std::max(slots_[track.slack], slack * track.peak);
    if (!started_ || !comparable(here_, position)) {
      track.slope = track.bend = kNaN;
    } else if (!crowds) {
      const double slope = (next_.values[position] - here_.values[position]) / length;
      track.bend = (slope - track.slope) / (next_.time - before_);
      track.slope = slope;
    }
  }
  if (!crowds) before_ = started_ ? here_.time : next_.time;
  crowded_ = crowds;
  started_ = true;
  rejections_ = 0;
  ++accepted_;
  if (step_ > 3 * length) ++quietPoints_;
  std::swap(here_, next_);
  screened_ = false;
}

void Watcher::reject(Reason reason) {
  ++rejections_;
  std::swap(beyond_, next_);
  screened_ = false;
  if (reason == Reason::Pace || growth_ < 0.9) beyond_.time = -HUGE_VAL;
}

void Watcher::trustAgain() {
  for (const int position : here_.present()) tracks_[position].suspicions = 0;
}

void Watcher::forget() {
  alert();
  started_ = screened_ = false;
  beyond_.time = -HUGE_VAL;
}

/// Rounding that was measured where an argument was far larger says little of it here. This is how much of it counts.
double Watcher::shrinkage(int position) const {
  constexpr double kFar = 1e3;
  const Track& track = tracks_[position];
  const double size = kFar * std::fmax(std::abs(here_.values[position]), std::abs(next_.values[position]));
  return size < track.measured && track.measured > kFar * track.rounding ? size / track.measured : 1;
}

double Watcher::noise(int position) const {
  const Track& track = tracks_[position];
  return std::max({track.noise, rounding(position), kRounding * std::min(track.peak, 1.0)});
}

/// The second divided difference over the interval; NaN if there is no third point.
double Watcher::bend(int position) const {
  const double end = next_.values[position];
  const double slope = (end - here_.values[position]) / (next_.time - here_.time);
  if (!std::isnan(tracks_[position].slope)) return (slope - tracks_[position].slope) / (next_.time - before_);
  if (!(beyond_.time > next_.time)) return kNaN;
  // An argument that is gone further on has been left by some other switch, which is found first.
  if (!comparable(beyond_, position)) return rejections_ > 1 ? 0 : kNaN;
  return ((beyond_.values[position] - end) / (beyond_.time - next_.time) - slope) / (beyond_.time - here_.time);
}

/// Whether it is clear at a glance that a watch has no kink or pole in the interval, wants no point in it, and would
/// let the next interval grow as fast as any may. `reach` is the share that the interval has of itself and the one
/// before.
[[gnu::always_inline]] inline bool Watcher::isCalm(int position, double length, double reach) const {
  const Track& track = tracks_[position];
  const double start = here_.values[position];
  const double end = next_.values[position];
  if (track.slope == 0 && track.bend == 0 && start == end) return true;
  // These are NaN until there is a history.
  const double sag = (end - start - track.slope * length) * reach;
  const double widest = std::abs(sag) + std::abs(sag - track.bend * length * length);
  switch (kind(position)) {
    case WatchKind::Phase: return std::abs(end - start) + widest < 0.25 * radians();
    case WatchKind::Exponent:
      return std::abs(end - start) + widest < 0.9 * kFoldings && std::abs(sag) < 0.9 * kSharpTop;
    case WatchKind::Orientation: return start * end > 0;
    case WatchKind::Curve:
    case WatchKind::Root: return std::abs(sag) < 0.3 * allowance(position, 0);
    case WatchKind::Cell:
    case WatchKind::Rounding: {
      const double cell = std::floor(start);
      const double clearance = std::min(std::min(start, end) - cell, cell + 1 - std::max(start, end));
      return clearance > widest + 2 * kRounding * track.peak;
    }
    default: return start * end > 0 && std::min(std::abs(start), std::abs(end)) > widest + kRounding;
  }
}

/// Most watches are calm in most intervals, so one pass sets them aside for all that is asked about the candidate.
std::span<const int> Watcher::restless() {
  if (!screened_) {
    const double length = next_.time - here_.time;
    const double reach = length / (next_.time - before_);
    restless_.clear();
    for (const int position : next_.present()) {
      if (started_ && comparable(here_, position) && !isCalm(position, length, reach)) restless_.push_back(position);
    }
    screened_ = true;
  }
  return restless_;
}

double Watcher::radians() const { return kRadians * std::min(resolution_.stride + 0.2, 1.3); }

/// How far a curve or a root may be from its chord.
double Watcher::allowance(int position, double noise) const {
  const Track& track = tracks_[position];
  if (track.allowance > 0) return track.allowance;
  return (kind(position) == WatchKind::Root ? 0.1 : curveShare_) * track.peak + 10 * noise;
}

/// Lowers `fraction` to where this watch wants a point, and says why.
Reason Watcher::judge(int position, double step, bool roughly, double& fraction) {
  const Track& track = tracks_[position];
  const double length = next_.time - here_.time;
  const double start = here_.values[position];
  const double end = next_.values[position];
  const auto want = [&](double wanted, Reason reason) {
    if (!(wanted < fraction)) return Reason::None;
    fraction = wanted;
    return reason;
  };
  const auto pace = [&](double allowed) {
    growth_ = std::min(growth_, 0.9 * allowed);
    return want(allowed < 1 ? 0.9 * allowed : 1, Reason::Pace);
  };
  const WatchKind watched = kind(position);
  if (watched == WatchKind::Orientation) {
    // Branches that only come close part again in a short enough interval. Where they cross, the root goes straight on.
    return want(start * end < 0 && length > 1e-8 * resolution_.span ? 0.5 : 1, Reason::Pace);
  }
  if (watched == WatchKind::Phase && quietPoints_ > kQuietPoints &&
      std::abs(end - start) * resolution_.span > kMostRadians * length) {
    return Reason::None;
  }
  if (watched == WatchKind::Phase && std::abs(end - start) > radians()) return pace(radians() / std::abs(end - start));
  const double second = bend(position);
  if (std::isnan(second)) return want(kGoldenSection, Reason::NoHistory);
  if (roughly) return Reason::None;
  const double change = std::isnan(track.bend) ? 0.5 * std::abs(second) : std::abs(second - track.bend);
  const Enclosure enclosure{start, end, second * length * length, change * length * length};
  if (watched == WatchKind::Phase) return pace(radians() / (enclosure.highest() - enclosure.lowest()));
  if (watched == WatchKind::Exponent) return want(enclosure.resolveExponent(), Reason::Dip);
  if (length < std::max(1e-6 * step, 1e-11 * resolution_.span)) return Reason::None;
  if (watched == WatchKind::Curve || watched == WatchKind::Root) {
    if (enclosure.sag == 0) return Reason::None;
    return pace(std::max(0.1, std::sqrt(4 * allowance(position, noise(position)) / std::abs(enclosure.sag))));
  }
  if (watched == WatchKind::Cell || watched == WatchKind::Rounding) {
    const double cell = std::floor((start + end) / 2);
    const double least = std::max(noise(position), kRounding * track.peak);
    return want(std::min(enclosure.dip(cell, 0.5, least), enclosure.dip(cell + 1, 0.5, least)), Reason::Dip);
  }
  if (start * end > 0 && std::abs(enclosure.sag) + enclosure.doubt <= std::abs(end - start)) return Reason::None;
  if (std::max(std::abs(start), std::abs(end)) < std::max(track.noise, rounding(position))) return Reason::None;
  // An end that stays where it is as the interval shrinks lies beyond a jump, and not beyond a bend.
  const bool shrunk = rejections_ > 0 && beyond_.time - next_.time > length && comparable(beyond_, position);
  if (shrunk && std::abs(beyond_.values[position] - end) < 1e-3 * std::abs(end - start)) return Reason::None;
  // A curvature that holds from point to point is no rounding, so an event is sought however faint its dip is.
  if (watched == WatchKind::Crossing && change < 0.01 * std::abs(second))
    return want(enclosure.dip(0, 0.5, std::max(track.noise, rounding(position))), Reason::Dip);
  return want(watched == WatchKind::Magnitude ? enclosure.resolveMagnitude(noise(position))
                                              : enclosure.dip(0, 0.5, noise(position)),
              Reason::Dip);
}

Split Watcher::split(double step, bool roughly) {
  const double length = next_.time - here_.time;
  // Points that are as close as they may be must not be evenly spaced, or a faster wave would pass for a slow one.
  const double closest = resolution_.shortest;
  const double uneven = closest > 0 ? closest * (1 + 0.4 * std::sin(1e3 * here_.time / closest)) : 0;
  const double shortest = std::max({uneven, 1e-13 * resolution_.span, 4e-15 * std::abs(next_.time)});
  growth_ = HUGE_VAL;
  step_ = step;
  if (!started_ || length < 2 * shortest) return {};
  Split split;
  double fraction = 1;
  int who = 0;
  for (const int position : restless()) {
    const Reason reason = judge(position, step, roughly, fraction);
    if (reason == Reason::None) continue;
    split.reason = reason;
    who = position;
  }
  if (!split) return {};
  if (split.reason != Reason::NoHistory && kind(who) != WatchKind::Phase) {
    ++doubts_;
    alert();
  }
  const double size = std::max(std::abs(here_.values[who]), std::abs(next_.values[who]));
  const bool faint = size < std::max(1e-6 * std::min(tracks_[who].peak, 1.0), 1e4 * rounding(who));
  // Noise does not keep its curvature.
  const bool steady = std::abs(bend(who) - tracks_[who].bend) < 0.1 * std::abs(tracks_[who].bend);
  if (split.reason == Reason::Dip && faint && !steady) suspectNoise(tracks_[who], size);
  if (shrinkage(who) < 1) knowsNoise_ = false;
  // A parabola through a distant end says little of the start, and would have the points creep from there.
  constexpr double kLeastFraction = 0.05;
  if (split.reason == Reason::Dip) fraction = std::max(fraction, kLeastFraction);
  // Halving makes up for an estimate that keeps falling short.
  if (rejections_ >= 3) fraction = std::min(fraction, 0.5);
  split.time = here_.time + std::clamp(fraction * length, shortest, length - shortest);
  return split;
}

double Watcher::poleCrossing() {
  double first = 1;
  for (const int position : restless()) {
    const Track& track = tracks_[position];
    // The argument of a root has slack, and no pole.
    if (kind(position) != WatchKind::Magnitude || track.slack != vm::kNoSlot) continue;
    const double start = here_.values[position];
    const double end = next_.values[position];
    if (start * end < 0 && std::abs(start) > kRounding * track.peak) first = std::min(first, start / (start - end));
  }
  return first;
}

bool Watcher::collapses() const {
  return std::ranges::any_of(next_.present(), [&](int position) {
    if (kind(position) != WatchKind::Magnitude && kind(position) != WatchKind::Orientation) return false;
    const double size = std::abs(next_.values[position]);
    return comparable(here_, position) && size < 1e-11 * tracks_[position].peak &&
           size < std::abs(here_.values[position]);
  });
}

bool Watcher::findKinks() {
  kinks_.clear();
  for (const int position : restless()) {
    if (kind(position) > WatchKind::Cell) continue;
    const double start = here_.values[position];
    const double end = next_.values[position];
    const bool inCells = kind(position) == WatchKind::Cell;
    const double rounding = kRounding * (inCells ? tracks_[position].peak : std::min(tracks_[position].peak, 1.0));
    if (!inCells && start * end > 0 && std::min(std::abs(start), std::abs(end)) > rounding) continue;
    const double side = end < start ? 1 : -1;
    const double least = std::max(noise(position), rounding);
    const bool startsOnEdge = std::abs(start - std::round(start)) <= rounding && tracks_[position].slope != 0;
    const double boundary = !inCells       ? 0
                            : startsOnEdge ? std::round(start)
                                           : side * (std::ceil(side * start - least) - 1);
    const double before = side * (start - boundary);
    const double after = side * (boundary - end);
    const auto add = [&](double shift) {
      kinks_.push_back({position, boundary + side * shift, side, std::abs(end - start)});
    };
    // A row at a round time often falls right on a kink, and may show either side. Each side then gets a point.
    if (before > least && after > least) {
      add(0);
    } else if (before > 4 * least && std::abs(after) <= rounding) {
      add(2 * rounding);
    } else if (after > 4 * least && std::abs(before) <= rounding && startsOnEdge) {
      add(-2 * rounding);
    }
  }
  if (!kinks_.empty()) doubts_ += 4;
  if (std::ranges::any_of(kinks_, [&](const Kink& kink) { return shrinkage(kink.position) < 1; })) knowsNoise_ = false;
  return !kinks_.empty();
}

void Watcher::appendMargins(std::vector<double>& margins, bool atCandidate) const {
  const Point& point = atCandidate ? next_ : here_;
  for (const auto& [position, boundary, side, change] : kinks_) {
    const bool same = point.tags[position] == here_.tags[position];
    margins.push_back(same ? side * (point.values[position] - boundary) : kNaN);
  }
}

bool Watcher::crossesSmoothly(std::span<const double> before, std::span<const double> after) const {
  for (std::size_t k = 0; k < kinks_.size(); ++k) {
    if (after[k] < 0 && !(before[k] - after[k] > 0.1 * kinks_[k].change)) return true;
  }
  return false;
}

void Watcher::noteJumps() {
  for (const Kink& kink : kinks_) suspectNoise(tracks_[kink.position], kink.change);
}

void Watcher::suspectNoise(Track& track, double size) {
  constexpr int kSuspicions = 6;
  if (++track.suspicions >= kSuspicions) track.noise = std::max(track.noise, 3 * size);
}

bool Watcher::wantsNoise() const {
  constexpr int kFirstDoubts = 60;
  constexpr int kLongestWait = 500;
  return knowsNoise_ ? std::max(doubts_, accepted_) > kLongestWait : doubts_ > kFirstDoubts;
}

void Watcher::takeNoise(const Instance& instance) {
  for (Track& track : tracks_) {
    track.rounding = instance.spread(track.slot);
    track.measured = std::abs(slots_[track.slot]);
    track.noise = 0;
    track.suspicions /= 2;
  }
  knowsNoise_ = true;
  doubts_ = accepted_ = 0;
}

}  // namespace orrery::runtime
