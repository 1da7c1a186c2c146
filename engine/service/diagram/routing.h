#pragma once

#include <array>
#include <span>
#include <vector>

#include "service/diagram/geometry.h"

namespace orrery::service::diagram {

struct Obstacle {
  Box body;
  Box drawn;  ///< With its labels.
};

/// A port. Those that are connected, however indirectly, share a net.
struct Terminal {
  Point at;
  int net = 0;
};

struct Route {
  std::vector<Point> points;
  std::vector<Point> junctions;  ///< Where it meets earlier lines of its net.
};

/// Finds lines of level and upright segments by A* search on a grid through all the ports. A line goes round
/// components, follows its own net where it can, and may cross another net but avoids running along it.
class Router {
 public:
  Router(std::span<const Obstacle> obstacles, std::span<const Terminal> terminals);

  /// Takes note of a line that was drawn by hand.
  void occupy(std::span<const Point> points, int net);
  /// Between two of the terminals.
  Route route(Point from, Point to, int net);

 private:
  static constexpr int kFree = -1;

  /// A point of the grid, with the edges that leave it to the right and upwards.
  struct Node {
    std::array<float, 2> toll = {};  ///< Per unit of length.
    std::array<int, 2> edgeNet = {kFree, kFree};
    int net = kFree;
    bool isTerminal = false;
  };
  /// How the search reached a node along one axis.
  struct Visit {
    double cost = 0;
    int previous = -1;
    int search = 0;
  };

  int nodeAt(Point point) const;
  Point pointOf(int node) const;
  int stride(int axis) const { return axis == 0 ? 1 : static_cast<int>(lines_[0].size()); }
  /// -1 beyond the grid.
  int neighbour(int node, int axis, int sign) const;
  int degree(int node, int net) const;
  void charge(const Box& box, float toll);
  void take(int a, int b, int net);
  double stepCost(int node, int next, int axis, int net) const;
  std::vector<int> search(int start, int goal, int net);

  std::array<std::vector<double>, 2> lines_;
  std::vector<Node> nodes_;
  std::vector<Visit> visits_;
  int searches_ = 0;
  double greed_;
};

}  // namespace orrery::service::diagram
