#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

/// The plane of Modelica's graphical annotations, whose y points up.
namespace orrery::service::diagram {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
  double length() const { return std::hypot(x, y); }
};

inline Point direction(double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return {std::cos(angle), std::sin(angle)};
}

/// Two opposite corners, in an order that may mirror.
struct Extent {
  Point first = {-100, -100};
  Point second = {100, 100};

  Point centre() const { return (first + second) * 0.5; }
  Point size() const { return second - first; }
};

/// Empty until a point is added.
struct Box {
  double left = std::numeric_limits<double>::infinity();
  double bottom = left;
  double right = -left;
  double top = -left;

  bool empty() const { return left > right; }
  Point centre() const { return {(left + right) / 2, (bottom + top) / 2}; }
  Box grown(double margin) const { return {left - margin, bottom - margin, right + margin, top + margin}; }
  void add(Point p) { *this = {std::min(left, p.x), std::min(bottom, p.y), std::max(right, p.x), std::max(top, p.y)}; }
  void add(const Box& other) {
    if (other.empty()) return;
    add(Point{other.left, other.bottom});
    add(Point{other.right, other.top});
  }
};

/// An affine map, as the images of the two axes and of the origin.
struct Transform {
  Point x = {1, 0};
  Point y = {0, 1};
  Point origin = {};

  Point operator()(Point p) const { return x * p.x + y * p.y + origin; }
  Box operator()(const Extent& extent) const {
    Box box;
    for (const Point corner : {extent.first, extent.second, Point{extent.first.x, extent.second.y},
                               Point{extent.second.x, extent.first.y}}) {
      box.add((*this)(corner));
    }
    return box;
  }
  /// First `inner`, then this.
  Transform operator*(const Transform& inner) const {
    return {(*this)(inner.x) - origin, (*this)(inner.y) - origin, (*this)(inner.origin)};
  }

  static Transform turn(double degrees, Point origin) {
    const Point x = direction(degrees);
    return {x, {-x.y, x.x}, origin};
  }
  static Transform fit(const Extent& from, const Extent& to) {
    const auto ratio = [](double a, double b) { return b != 0 ? a / b : 1; };
    const Transform scale{{ratio(to.size().x, from.size().x), 0}, {0, ratio(to.size().y, from.size().y)}};
    return {scale.x, scale.y, to.centre() - scale(from.centre())};
  }
};

/// An icon is scaled to `size`, where a negative one mirrors it, and then turned about its centre.
struct Placement {
  Point centre;
  Point size = {20, 20};
  double rotation = 0;

  Extent extent() const { return {size * -0.5, size * 0.5}; }
  Box box() const { return Transform::turn(rotation, centre)(extent()); }
  Transform from(const Extent& icon) const {
    return Transform::turn(rotation, centre) * Transform::fit(icon, extent());
  }
};

}  // namespace orrery::service::diagram
