#include "runtime/steps/discontinuities.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/instance.h"

namespace orrery::runtime {

namespace {

constexpr std::int64_t kShortestWait = 30;
constexpr std::int64_t kLongestWait = 500;

bool isSign(double tag) { return static_cast<int>(tag) % vm::kTraceKinds == static_cast<int>(vm::WatchKind::Sign); }

}  // namespace

Discontinuities::Discontinuities(Instance& instance, Integrator& integrator, double span)
    : instance_(instance), integrator_(integrator), span_(span), wait_(kShortestWait) {
  const vm::WatchList& list = instance.system().rateWatches;
  for (const vm::Watch& watch : list.watches) {
    if (watch.jump != vm::kNoSource) sources_.insert(sources_.end(), watch.count, watch.jump);
  }
  for (const vm::Trace& trace : list.traces) sources_.insert(sources_.end(), trace.capacity, trace.source);
}

bool Discontinuities::evaluate(Point& point) {
  const vm::WatchList& list = instance_.system().rateWatches;
  double* slots = instance_.slots();
  for (const vm::Watch& watch : list.watches) {
    if (watch.jump != vm::kNoSource) std::fill_n(slots + watch.slot, watch.count, std::nan(""));
  }
  for (const vm::Trace& trace : list.traces) slots[trace.slot] = 0;
  point.rates.resize(point.states.size());
  if (!instance_.derivatives(point.time, point.states.data(), point.rates.data())) return false;
  for (const vm::Watch& watch : list.watches) {
    if (watch.jump != vm::kNoSource)
      point.arguments.insert(point.arguments.end(), slots + watch.slot, slots + watch.slot + watch.count);
  }
  for (const vm::Trace& trace : list.traces) {
    for (int entry = trace.slot + 1; entry < trace.slot + 2 * trace.capacity; entry += 2)
      point.arguments.push_back(entry < slots[trace.slot] && isSign(slots[entry]) ? slots[entry + 1] : std::nan(""));
  }
  return true;
}

std::optional<Discontinuities::Point> Discontinuities::ahead(const Point& from, double duration) {
  Point point{from.time + duration, from.states};
  for (std::size_t i = 0; i < point.states.size(); ++i) point.states[i] += duration * from.rates[i];
  return evaluate(point) ? std::optional(std::move(point)) : std::nullopt;
}

/// The argument has changed its sign between the two points.
std::optional<Stall> Discontinuities::judge(const Point& start, Point far, double reach, std::size_t argument) {
  constexpr int kHalvings = 24;
  const auto isPast = [&](const Point& point) { return point.arguments[argument] * start.arguments[argument] < 0; };
  const auto change = [&](const Point& a, const Point& b) {
    double largest = 0;
    for (int i = 0; i < std::ssize(a.rates); ++i)
      largest =
          std::max(largest, std::abs(a.rates[i] - b.rates[i]) / integrator_.tolerances().allowed(i, start.states[i]));
    return largest;
  };
  const double whole = change(start, far);
  Point near = start;
  double from = 0;
  double to = reach;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double middle = (from + to) / 2;
    std::optional<Point> point = ahead(start, middle);
    if (!point) return {};
    (isPast(*point) ? to : from) = middle;
    (isPast(*point) ? far : near) = std::move(*point);
  }
  // What is left of the change over so short a way is a jump, or the infinite slope of a root. It must be one that the
  // solver has to mind.
  const double jump = change(near, far);
  const bool crawls = reach < 1e-4 * span_;
  if (jump < (crawls ? 5e-5 : 0.1) * whole || whole * reach < 1e-2) return {};
  const std::optional<Point> back = ahead(far, reach);
  const bool returns = back && back->arguments[argument] * start.arguments[argument] > 0;
  // Where the jump acts on a higher derivative, the argument comes back all the same, only later.
  const bool recurs = ++findings_ > 2 && reach < 1e-3 * span_;
  return returns || recurs ? std::optional(Stall{sources_[argument]}) : std::nullopt;
}

std::optional<Stall> Discontinuities::find(double reach) {
  if (sources_.empty()) return {};
  const Instance::Trial trial(instance_, Instance::Trial::Histories::Read);
  Point start{integrator_.time(), {integrator_.states(), integrator_.states() + instance_.size()}};
  const std::optional<Point> far = evaluate(start) ? ahead(start, reach) : std::nullopt;
  for (std::size_t k = 0; far && k < sources_.size(); ++k) {
    if (!(start.arguments[k] * far->arguments[k] < 0)) continue;
    if (const std::optional<Stall> stall = judge(start, *far, reach, k)) return stall;
  }
  return {};
}

std::optional<Stall> Discontinuities::review() {
  if (sources_.empty() || integrator_.steps() < steps_ + wait_) return {};
  const auto steps = static_cast<double>(integrator_.steps() - std::exchange(steps_, integrator_.steps()));
  const auto failures = static_cast<double>(integrator_.failures() - std::exchange(failures_, integrator_.failures()));
  const double step = (integrator_.time() - std::exchange(time_, integrator_.time())) / steps;
  const bool struggles = failures > 0.1 * steps;
  wait_ = std::min(wait_ + wait_ / 4, kLongestWait);
  if (!struggles) findings_ = 0;
  return find(std::min(30 * step, 1e-2 * span_));
}

}  // namespace orrery::runtime
