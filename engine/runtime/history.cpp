#include "runtime/history.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

double secantOf(const HistoryPoint& a, const HistoryPoint& b) {
  return (b.value - a.value) / (b.position - a.position);
}

}  // namespace

void DelayLine::record(double time, double value, double longest) {
  // A point that crowds its neighbour would spoil the slopes.
  if (points_.size() >= 2) {
    const double last = points_.back().position;
    const double before = points_[points_.size() - 2].position;
    if (last > before && time - last < 1e-3 * (last - before)) points_.pop_back();
  }
  if (points_.empty() || time > points_.back().position) points_.push_back({time, value});
  while (points_.size() > 4 && points_[3].position < time - longest &&
         (jumps_.empty() || jumps_.front() > dropped_ + 3)) {
    points_.pop_front();
    ++dropped_;
  }
  while (!released_.empty() && released_.front() <= dropped_) released_.pop_front();
}

void DelayLine::recordBreak(double time, double value, bool schedule) {
  const double before = points_.back().value;
  points_.back().position = time;
  points_.push_back({time, value});
  if (schedule && std::abs(value - before) > 1e-9 * (std::abs(value) + std::abs(before)) + 1e-14) {
    jumps_.push_back(dropped_ + points_.size() - 1);
  }
}

double DelayLine::nextJump() const { return jumps_.empty() ? HUGE_VAL : point(jumps_.front()).position; }

void DelayLine::release(double time, double delay) {
  while (!released_.empty() && point(released_.back()).position + delay > time) {
    jumps_.push_front(released_.back());
    released_.pop_back();
  }
  while (nextJump() + delay <= time) {
    released_.push_back(jumps_.front());
    jumps_.pop_front();
  }
}

/// Of the parabola through a point and its neighbours, limited so that the curve does not overshoot them.
double DelayLine::slope(std::size_t number, double secant) const {
  if (number == dropped_ || number + 1 == dropped_ + points_.size()) return secant;
  const double before = point(number).position - point(number - 1).position;
  const double after = point(number + 1).position - point(number).position;
  if (before == 0 || after == 0) return secant;
  const double left = secantOf(point(number - 1), point(number));
  const double right = secantOf(point(number), point(number + 1));
  if (left * right <= 0) return 0;
  const double parabola = (after * left + before * right) / (before + after);
  return std::copysign(std::min({std::abs(parabola), 3 * std::abs(left), 3 * std::abs(right)}), left);
}

DelayLine::Reading DelayLine::at(double time) const {
  const std::size_t first = released_.empty() ? dropped_ : released_.back();
  const std::size_t last = (jumps_.empty() ? dropped_ + points_.size() : jumps_.front()) - 1;
  if (time <= point(first).position || first == last) return {point(first).value, static_cast<double>(first)};
  if (time >= point(last).position) {
    const bool extend = jumps_.empty() && point(last - 1).position < point(last).position;
    const double rise = extend ? secantOf(point(last - 1), point(last)) * (time - point(last).position) : 0;
    return {point(last).value + rise, static_cast<double>(last)};
  }
  const auto next = std::ranges::upper_bound(points_, time, {}, &HistoryPoint::position);
  const std::size_t k = dropped_ + (next - points_.begin()) - 1;
  const double secant = secantOf(point(k), *next);
  const double passed = time - point(k).position;
  const double u = passed / (next->position - point(k).position);
  const double bend = (1 - u) * (slope(k, secant) - secant) - u * (slope(k + 1, secant) - secant);
  return {point(k).value + passed * (secant + (1 - u) * bend), static_cast<double>(k) + u};
}

Transport::Transport(std::span<const double> points, std::span<const double> values, double position)
    : position_(position) {
  for (std::size_t k = 0; k < points.size(); ++k) points_.push_back({points[k] - position, values[k]});
}

double Transport::valueAt(double place) const {
  const auto next = std::ranges::upper_bound(points_, place, {}, &HistoryPoint::position);
  if (next == points_.begin()) return next->value;
  const HistoryPoint& before = *(next - 1);
  return next == points_.end() ? before.value : before.value + secantOf(before, *next) * (place - before.position);
}

double Transport::at(int end, double position) const { return valueAt(end - position); }

void Transport::record(double in0, double in1, double position, bool forwards) {
  // What has left the interval is gone, should the flow turn round.
  if (position > position_) {
    const HistoryPoint exit{1 - position, valueAt(1 - position)};
    while (!points_.empty() && points_.back().position >= exit.position) points_.pop_back();
    points_.push_back(exit);
  } else if (position < position_) {
    const HistoryPoint exit{-position, valueAt(-position)};
    while (!points_.empty() && points_.front().position <= exit.position) points_.pop_front();
    points_.push_front(exit);
  }
  const bool moved = position != position_;
  if (moved ? position > position_ : forwards) {
    if (moved || in0 != points_.front().value) points_.push_front({-position, in0});
  } else if (moved || in1 != points_.back().value) {
    points_.push_back({1 - position, in1});
  }
  position_ = position;
}

}  // namespace orrery::runtime
