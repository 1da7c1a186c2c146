#include "service/diagram/routing.h"

namespace orrery::service::diagram {
namespace {

constexpr double kClearance = 6;
constexpr double kBendCost = 8;
constexpr double kCrossingCost = 1000;
constexpr double kTolerance = 1e-6;

/// Just outside the side of the component that the port is on.
Point stub(const Terminal& terminal) {
  const Box& body = terminal.body;
  const Point offset = terminal.at - body.centre();
  if (offset.length() < kTolerance) return terminal.at;
  if (std::abs(offset.x) * (body.top - body.bottom) >= std::abs(offset.y) * (body.right - body.left)) {
    const double x = offset.x > 0 ? std::max(body.right + kClearance, terminal.at.x)
                                  : std::min(body.left - kClearance, terminal.at.x);
    return {x, terminal.at.y};
  }
  const double y =
      offset.y > 0 ? std::max(body.top + kClearance, terminal.at.y) : std::min(body.bottom - kClearance, terminal.at.y);
  return {terminal.at.x, y};
}

/// Without the points that lie on a straight line with their neighbours.
std::vector<Point> corners(const std::vector<Point>& points) {
  std::vector<Point> kept;
  for (const Point point : points) {
    if (kept.size() >= 2) {
      const Point a = kept.back() - kept[kept.size() - 2];
      const Point b = point - kept.back();
      if (std::abs((a.x * b.y) - (a.y * b.x)) < kTolerance) kept.pop_back();
    }
    if (kept.empty() || (point - kept.back()).length() > kTolerance) kept.push_back(point);
  }
  if (kept.size() == 1) kept.push_back(kept[0]);
  return kept;
}

double cost(const std::vector<Point>& points, std::span<const Box> obstacles) {
  double total = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    Box segment;
    segment.add(points[i - 1]);
    segment.add(points[i]);
    total += (points[i] - points[i - 1]).length() + kBendCost;
    for (const Box& obstacle : obstacles) {
      const auto meets = [&](const Box& box) {
        return segment.left < box.right && box.left < segment.right && segment.bottom < box.top &&
               box.bottom < segment.top;
      };
      if (meets(obstacle.grown(-1))) total += kCrossingCost;
      // Running along an edge would seem to touch the ports there.
      if (meets(obstacle.grown(kClearance / 2))) total += kCrossingCost / 10;
    }
  }
  return total;
}

}  // namespace

std::vector<Point> route(const Terminal& from, const Terminal& to, std::span<const Box> obstacles) {
  const Point a = stub(from);
  const Point b = stub(to);
  Box both = from.body;
  both.add(to.body);
  std::vector<Point> crossings = {(a + b) * 0.5, a, b};
  for (const Box& box : {from.body, to.body, both.grown(kClearance)}) {
    crossings.push_back({box.left - kClearance, box.bottom - kClearance});
    crossings.push_back({box.right + kClearance, box.top + kClearance});
  }
  std::vector<Point> best;
  double least = std::numeric_limits<double>::infinity();
  for (const Point via : crossings) {
    for (const auto& candidate : {corners({from.at, a, {via.x, a.y}, {via.x, b.y}, b, to.at}),
                                  corners({from.at, a, {a.x, via.y}, {b.x, via.y}, b, to.at})}) {
      const double found = cost(candidate, obstacles);
      if (found + kTolerance >= least) continue;
      least = found;
      best = candidate;
    }
  }
  return best;
}

}  // namespace orrery::service::diagram
