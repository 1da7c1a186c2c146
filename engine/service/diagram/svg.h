#pragma once

#include <string>

#include "service/diagram/graphics.h"

namespace orrery::service::diagram {

/// Draws shapes as SVG elements, with the point (x, y) at (x, -y). Shapes are transformed here rather than by SVG, so
/// that lines keep their width and text stays readable however a component is scaled, turned or mirrored.
class Canvas {
 public:
  /// With `hairlines`, line widths are in pixels, which suits a picture of unknown size.
  explicit Canvas(bool hairlines = false) : hairlines_(hairlines) {}

  void draw(const Shape& shape, const Transform& outer = {});
  const std::string& elements() const { return elements_; }
  /// Around everything drawn.
  const Box& box() const { return box_; }

 private:
  class Path;
  std::string stroke(const Shape& shape) const;
  std::string fill(const Shape& shape, const Transform& transform, const Path& path);
  void arrow(const Shape& line, const Transform& transform, std::size_t end);
  void text(const Shape& shape, const Transform& transform);
  void bitmap(const Shape& shape, const Transform& transform);

  bool hairlines_;
  std::string elements_;
  Box box_;
};

/// A whole `<svg>` element that shows `box`.
std::string svgDocument(const Box& box, const std::string& elements);
/// To a thousandth, without needless digits.
std::string decimal(double number);

}  // namespace orrery::service::diagram
