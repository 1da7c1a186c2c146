#include "service/diagram/routing.h"

#include <functional>
#include <queue>
#include <utility>

namespace orrery::service::diagram {
namespace {

constexpr double kPitch = 5;
constexpr double kMostPitches = 300;
constexpr double kTolerance = 1e-6;

// Costs, as lengths of free line or as factors of it.
constexpr double kSharedFactor = 0.4;
constexpr double kOverlapFactor = 40;
constexpr double kBendCost = 7;
constexpr double kCrossingCost = 12;
constexpr double kTouchCost = 300;
constexpr float kBodyToll = 20;
constexpr float kMarginToll = 2;
constexpr float kLabelToll = 1.5;

/// Past this many grid points times terminals, the search gives up finding the very best line.
constexpr double kThoroughWork = 1e7;

/// Through every terminal, and evenly between them.
std::vector<double> gridLines(std::vector<double> lines, double low, double high) {
  std::ranges::sort(lines);
  const std::vector<double> fixed = lines;
  const double pitch = kPitch * std::ceil((high - low) / (kPitch * kMostPitches));
  for (int k = 0; k <= kMostPitches + 1 && (k - 1) * pitch < high - low; ++k) {
    const double at = (std::floor(low / pitch) + k) * pitch;
    const auto near = std::ranges::lower_bound(fixed, at - (0.6 * kPitch));
    if (near == fixed.end() || *near > at + (0.6 * kPitch)) lines.push_back(at);
  }
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines, [](double a, double b) { return b - a < kTolerance; }).begin(), lines.end());
  return lines;
}

int firstFrom(const std::vector<double>& lines, double at) {
  return static_cast<int>(std::ranges::lower_bound(lines, at - kTolerance) - lines.begin());
}

}  // namespace

Router::Router(std::span<const Obstacle> obstacles, std::span<const Terminal> terminals) {
  Box all;
  for (const Obstacle& obstacle : obstacles) all.add(obstacle.drawn);
  for (const Terminal& terminal : terminals) {
    all.add(terminal.at);
    lines_[0].push_back(terminal.at.x);
    lines_[1].push_back(terminal.at.y);
  }
  all = all.grown(5 * kPitch);
  lines_ = {gridLines(lines_[0], all.left, all.right), gridLines(lines_[1], all.bottom, all.top)};
  nodes_.resize(lines_[0].size() * lines_[1].size());
  visits_.resize(2 * nodes_.size());
  greed_ =
      static_cast<double>(nodes_.size()) * static_cast<double>(terminals.size()) > kThoroughWork ? 2 : kSharedFactor;
  for (const Obstacle& obstacle : obstacles) {
    charge(obstacle.body.grown(-0.5), kBodyToll);
    charge(obstacle.body.grown(0.8 * kPitch), kMarginToll);
    charge(obstacle.drawn.grown(1), kLabelToll);
  }
  for (const Terminal& terminal : terminals) {
    Node& node = nodes_[nodeAt(terminal.at)];
    node.net = terminal.net;
    node.isTerminal = true;
  }
}

int Router::nodeAt(Point point) const {
  const auto index = [&](int axis, double at) {
    return std::min(firstFrom(lines_.at(axis), at), static_cast<int>(lines_.at(axis).size()) - 1);
  };
  return index(0, point.x) + (stride(1) * index(1, point.y));
}

Point Router::pointOf(int node) const { return {lines_[0][node % stride(1)], lines_[1][node / stride(1)]}; }

int Router::neighbour(int node, int axis, int sign) const {
  const int index = (axis == 0 ? node % stride(1) : node / stride(1)) + sign;
  return index < 0 || index >= std::ssize(lines_.at(axis)) ? -1 : node + (sign * stride(axis));
}

int Router::degree(int node, int net) const {
  int count = 0;
  for (const int axis : {0, 1}) {
    for (const int owner : {node, neighbour(node, axis, -1)}) {
      if (owner >= 0 && nodes_[owner].edgeNet.at(axis) == net) ++count;
    }
  }
  return count;
}

/// On each edge whose middle lies in the box.
void Router::charge(const Box& box, float toll) {
  const auto& [xs, ys] = lines_;
  for (int row = std::max(0, firstFrom(ys, box.bottom) - 1); row < firstFrom(ys, box.top); ++row) {
    for (int column = std::max(0, firstFrom(xs, box.left) - 1); column < firstFrom(xs, box.right); ++column) {
      const int node = column + (stride(1) * row);
      for (const int axis : {0, 1}) {
        const Point middle = (pointOf(node) + pointOf(std::max(node, neighbour(node, axis, 1)))) * 0.5;
        if (middle.x > box.left && middle.x < box.right && middle.y > box.bottom && middle.y < box.top) {
          nodes_[node].toll.at(axis) += toll;
        }
      }
    }
  }
}

void Router::take(int a, int b, int net) {
  nodes_[std::min(a, b)].edgeNet.at(std::abs(a - b) == 1 ? 0 : 1) = net;
  for (const int node : {a, b}) {
    if (nodes_[node].net == kFree) nodes_[node].net = net;
  }
}

void Router::occupy(std::span<const Point> points, int net) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto [first, last] = std::minmax({nodeAt(points[i - 1]), nodeAt(points[i])});
    const int step = stride(first / stride(1) == last / stride(1) ? 0 : 1);
    if ((last - first) % step != 0) continue;  // Slanted.
    for (int node = first; node < last; node += step) take(node, node + step, net);
  }
}

double Router::stepCost(int node, int next, int axis, int net) const {
  const Node& edge = nodes_[std::min(node, next)];
  const Point step = pointOf(next) - pointOf(node);
  const double length = std::abs(step.x + step.y);
  if (edge.edgeNet.at(axis) == net) return length * kSharedFactor;
  const double cost = length * (1 + edge.toll.at(axis) + (edge.edgeNet.at(axis) != kFree ? kOverlapFactor : 0));
  if (nodes_[next].net == kFree || nodes_[next].net == net) return cost;
  return cost + (nodes_[next].isTerminal ? kTouchCost : kCrossingCost);
}

/// The nodes from the goal back to the start. A state is twice a node, plus the axis that it was reached along.
std::vector<int> Router::search(int start, int goal, int net) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto estimate = [&](int state) {
    const Point left = pointOf(goal) - pointOf(state / 2);
    return visits_[state].cost + (greed_ * (std::abs(left.x) + std::abs(left.y)));
  };
  const auto reach = [&](int state, double cost, int previous) {
    if (visits_[state].search == searches_ && visits_[state].cost <= cost + kTolerance) return;
    visits_[state] = {cost, previous, searches_};
    open.emplace(estimate(state), state);
  };
  ++searches_;
  for (const int axis : {0, 1}) reach((2 * start) + axis, 0, -1);
  while (!open.empty() && open.top().second / 2 != goal) {
    const auto [queued, state] = open.top();
    open.pop();
    if (queued > estimate(state) + kTolerance) continue;
    const int node = state / 2;
    // A corner on another net's line would look like a junction.
    const double bend = nodes_[node].net == kFree || nodes_[node].net == net ? kBendCost : kTouchCost;
    for (const int axis : {0, 1}) {
      for (const int next : {neighbour(node, axis, -1), neighbour(node, axis, 1)}) {
        if (next < 0) continue;
        const double cost = stepCost(node, next, axis, net) + (axis == state % 2 ? 0 : bend);
        reach((2 * next) + axis, visits_[state].cost + cost, state);
      }
    }
  }
  std::vector<int> path;
  for (int state = open.empty() ? -1 : open.top().second; state >= 0; state = visits_[state].previous) {
    path.push_back(state / 2);
  }
  return path;
}

Route Router::route(Point from, Point to, int net) {
  const std::vector<int> path = search(nodeAt(to), nodeAt(from), net);
  std::vector<int> degrees;
  degrees.reserve(path.size());
  for (const int node : path) degrees.push_back(degree(node, net));
  for (std::size_t i = 1; i < path.size(); ++i) take(path[i - 1], path[i], net);
  Route found{{from}, {}};
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (path[i] - path[i - 1] != path[i + 1] - path[i]) found.points.push_back(pointOf(path[i]));
    if (degrees[i] < 3 && degree(path[i], net) >= 3) found.junctions.push_back(pointOf(path[i]));
  }
  found.points.push_back(to);
  return found;
}

}  // namespace orrery::service::diagram
