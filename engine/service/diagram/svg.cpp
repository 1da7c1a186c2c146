#include "service/diagram/svg.h"

#include <fmt/core.h>

#include <functional>

namespace orrery::service::diagram {
namespace {

/// Widths for a line of thickness 1, in a diagram's units and in pixels.
constexpr double kUnitsPerThickness = 1.4;
constexpr double kPixelsPerThickness = 3.5;
/// A font's size in points, as a diagram's units.
constexpr double kUnitsPerPoint = 0.4;
constexpr double kLineHeight = 1.15;
constexpr double kHatchSpacing = 2;

std::string coordinates(Point p) { return decimal(p.x) + " " + decimal(-p.y); }
std::string hex(Color color) { return fmt::format("#{:06x}", color); }

std::string matrix(const Transform& t) {
  return fmt::format("matrix({} {} {})", coordinates(t.x), coordinates(t.y), coordinates(t.origin));
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return result;
}

/// An estimate for a sans-serif font, in ems.
double textWidth(std::string_view text) {
  double width = 0;
  for (const char c : text) {
    if ((static_cast<unsigned char>(c) & 0xC0U) == 0x80U) continue;
    const bool isWide = (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || static_cast<unsigned char>(c) >= 0x80U;
    const double usual = isWide ? 0.74 : 0.58;
    width += std::string_view("iljtfr.,:;'()[]{}/|1 I").find(c) != std::string_view::npos ? 0.38 : usual;
  }
  return width;
}

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string gradient(const Shape& shape, const std::string& id, const Transform& unitSquare) {
  const auto stop = [](double offset, Color color) {
    return fmt::format(R"(<stop offset="{}" stop-color="{}"/>)", offset, hex(color));
  };
  const std::string common =
      fmt::format(R"(id="{}" gradientUnits="userSpaceOnUse" gradientTransform="{}")", id, matrix(unitSquare));
  if (shape.fill == FillPattern::Sphere) {
    return fmt::format(R"(<radialGradient {} cx="0" cy="0" r="1.3">{}{}</radialGradient>)", common,
                       stop(0, shape.fillColor), stop(1, shape.color));
  }
  const double x = shape.fill == FillPattern::VerticalCylinder ? 1.3 : 0;
  const double y = 1.3 - x;
  return fmt::format(R"(<linearGradient {} x1="{}" y1="{}" x2="{}" y2="{}">{}{}{}</linearGradient>)", common, -x, -y, x,
                     y, stop(0, shape.color), stop(0.5, shape.fillColor), stop(1, shape.color));
}

std::string hatching(const Shape& shape, const std::string& id, double spacing) {
  using enum FillPattern;
  const bool isCrossed = shape.fill == Cross || shape.fill == CrossDiag;
  int angle = shape.fill == Vertical ? 90 : 0;
  if (shape.fill >= Forward) angle = shape.fill == Backward ? -45 : 45;
  return fmt::format(
      R"x(<pattern id="{}" width="1" height="1" patternUnits="userSpaceOnUse" patternTransform="rotate({}) scale({})">)x"
      R"(<path d="M0 0H1V1H0Z" fill="{}"/><path d="M0 .5H1{}" stroke="{}" stroke-width=".15"/></pattern>)",
      id, angle, spacing, hex(shape.fillColor), isCrossed ? "M.5 0V1" : "", hex(shape.color));
}

}  // namespace

/// Made of straight lines and Bézier curves alone, since an affine map keeps those what they are.
class Canvas::Path {
 public:
  Path(const Shape& shape, const Transform& transform) : transform_(transform) {
    const Point centre = shape.extent.centre();
    const Point half = {std::abs(shape.extent.size().x) / 2, std::abs(shape.extent.size().y) / 2};
    if (shape.kind == Shape::Kind::Rectangle) {
      rectangle(centre, half, shape.radius);
    } else if (shape.kind == Shape::Kind::Ellipse) {
      const double sweep = std::clamp(shape.endAngle - shape.startAngle, -360.0, 360.0);
      if (shape.closure == Closure::Radial && std::abs(sweep) < 360) add('L', {centre});
      arc(centre, half, shape.startAngle, sweep);
    } else {
      polyline(shape.points, shape.smooth);
    }
    if (shape.kind != Shape::Kind::Line && shape.closure != Closure::None) data += 'Z';
  }

  std::string data;
  Box box;
  Box localBox;

 private:
  void add(char command, std::initializer_list<Point> points) {
    data += data.empty() ? 'M' : command;
    for (const Point& point : points) {
      if (&point != points.begin()) data += ' ';
      data += coordinates(transform_(point));
    }
    box.add(transform_(*(points.end() - 1)));
    localBox.add(*(points.end() - 1));
  }

  /// A smooth line passes through the middles of its segments, with its corners as control points.
  void polyline(const std::vector<Point>& points, bool smooth) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!smooth || i == 0 || i + 1 == points.size()) {
        add('L', {points[i]});
        continue;
      }
      if (i == 1) add('L', {(points[0] + points[1]) * 0.5});
      add('Q', {points[i], (points[i] + points[i + 1]) * 0.5});
    }
  }

  void arc(Point centre, Point radii, double start, double sweep) {
    const auto scaled = [&](double angle) { return Point{radii.x * direction(angle).x, radii.y * direction(angle).y}; };
    const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / 90)));
    const double step = sweep / pieces;
    const double handle = 4.0 / 3 * direction(step / 4).y / direction(step / 4).x;
    add('L', {centre + scaled(start)});
    for (int i = 0; i < pieces; ++i) {
      const double from = start + (i * step);
      const Point end = centre + scaled(from + step);
      add('C', {centre + scaled(from) + scaled(from + 90) * handle, end - scaled(from + step + 90) * handle, end});
    }
  }

  void rectangle(Point centre, Point half, double radius) {
    const Point radii = {std::min(radius, half.x), std::min(radius, half.y)};
    double angle = 0;
    for (const Point side : {Point{1, 1}, Point{-1, 1}, Point{-1, -1}, Point{1, -1}}) {
      if (radius > 0) {
        arc(centre + Point{side.x * (half.x - radii.x), side.y * (half.y - radii.y)}, radii, angle, 90);
      } else {
        add('L', {centre + Point{side.x * half.x, side.y * half.y}});
      }
      angle += 90;
    }
  }

  const Transform& transform_;
};

void Canvas::draw(const Shape& shape, const Transform& outer) {
  const Transform transform = outer * shape.transform;
  if (shape.kind == Shape::Kind::Text) return text(shape, transform);
  if (shape.kind == Shape::Kind::Bitmap) return bitmap(shape, transform);
  const Path path(shape, transform);
  box_.add(path.box);
  const std::string paint = fill(shape, transform, path);
  elements_ += fmt::format(R"(<path d="{}" fill="{}"{}/>)", path.data, paint, stroke(shape));
  if (shape.kind != Shape::Kind::Line) return;
  arrow(shape, transform, 0);
  arrow(shape, transform, 1);
}

std::string Canvas::stroke(const Shape& shape) const {
  if (shape.pattern == LinePattern::None) return {};
  const double width = std::max(shape.thickness, 0.25) * (hairlines_ ? kPixelsPerThickness : kUnitsPerThickness);
  std::string attributes =
      fmt::format(R"( stroke="{}" stroke-width="{}" stroke-linejoin="round")", hex(shape.color), decimal(width));
  if (hairlines_) attributes += R"( vector-effect="non-scaling-stroke")";
  if (shape.pattern == LinePattern::Solid) return attributes;
  const std::string dot = fmt::format(" {} {}", decimal(width), decimal(2 * width));
  std::string dashes =
      shape.pattern == LinePattern::Dot ? "" : fmt::format(" {} {}", decimal(4 * width), decimal(2 * width));
  if (shape.pattern != LinePattern::Dash) dashes += dot;
  if (shape.pattern == LinePattern::DashDotDot) dashes += dot;
  return attributes + fmt::format(R"( stroke-dasharray="{}")", dashes.substr(1));
}

std::string Canvas::fill(const Shape& shape, const Transform& transform, const Path& path) {
  if (shape.kind == Shape::Kind::Line || shape.fill == FillPattern::None || shape.closure == Closure::None)
    return "none";
  if (shape.fill == FillPattern::Solid) return hex(shape.fillColor);
  // Pictures on one page share their ids, so an id is made from all that it stands for.
  const std::string id = fmt::format("fill{:x}-{:x}-{:x}-{}", std::hash<std::string>()(path.data), shape.color,
                                     shape.fillColor, static_cast<int>(shape.fill));
  const Box& box = path.localBox;
  const Transform unitSquare =
      transform * Transform::fit({{-1, -1}, {1, 1}}, {{box.left, box.bottom}, {box.right, box.top}});
  elements_ += shape.fill >= FillPattern::HorizontalCylinder
                   ? gradient(shape, id, unitSquare)
                   : hatching(shape, id, kHatchSpacing * (hairlines_ ? 8 : 1));
  return fmt::format("url(#{})", id);
}

void Canvas::arrow(const Shape& line, const Transform& transform, std::size_t end) {
  const Arrow kind = line.arrows.at(end);
  if (kind == Arrow::None) return;
  const std::size_t last = line.points.size() - 1;
  const Point tip = transform(line.points[end == 0 ? 0 : last]);
  const Point back = transform(line.points[end == 0 ? 1 : last - 1]) - tip;
  if (back.length() == 0) return;
  // A head shrinks with its icon, but not until it cannot be seen.
  const double size = line.arrowSize * std::max(transform.x.length(), 0.5) * (hairlines_ ? 4 : 1);
  const Point along = back * (size / back.length());
  const Point across = Point{-along.y, along.x} * 0.4;
  Shape head{.kind = kind == Arrow::Filled ? Shape::Kind::Polygon : Shape::Kind::Line,
             .points = {tip + along + across, tip},
             .color = line.color,
             .thickness = line.thickness,
             .fillColor = line.color,
             .fill = FillPattern::Solid};
  if (kind != Arrow::Half) head.points.push_back(tip + along - across);
  draw(head);
}

void Canvas::text(const Shape& shape, const Transform& transform) {
  const std::vector<std::string_view> lines = linesOf(shape.text);
  double widest = 0;
  for (const std::string_view line : lines) widest = std::max(widest, textWidth(line));
  const double width = std::abs(shape.extent.size().x) * transform.x.length();
  const double height = std::abs(shape.extent.size().y) * transform.y.length();
  if (widest == 0 || transform.x.length() == 0) return;
  const auto count = static_cast<double>(lines.size());
  double size = std::min(height / (count * kLineHeight), width > 0 ? width / widest : height);
  if (shape.fontSize > 0) size = shape.fontSize * kUnitsPerPoint * transform.y.length();
  if (!(size > 0)) return;

  Point along = transform.x * (1 / transform.x.length());
  double side = static_cast<int>(shape.alignment) - 1;
  if (shape.extent.size().x < 0) side = -side;
  constexpr double kSlack = 1e-6;
  if (along.x < -kSlack || (along.x < kSlack && along.y < 0)) {
    along = along * -1;
    side = -side;
  }
  const Transform frame{along, {-along.y, along.x}, transform(shape.extent.centre()) + along * (side * width / 2)};
  const Point half = Point{widest, count * kLineHeight} * (size / 2);
  box_.add(frame(Extent{{(-side - 1) * half.x, -half.y}, {(-side + 1) * half.x, half.y}}));
  constexpr std::array kAnchors = {"start", "middle", "end"};
  // Browsers round or enlarge tiny fonts, so the text is set at an ordinary size and scaled.
  constexpr double kFont = 16;
  const Transform scaled = frame * Transform{{size / kFont, 0}, {0, -size / kFont}};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double baseline = (((static_cast<double>(i) - ((count - 1) / 2)) * kLineHeight) + 0.35) * kFont;
    elements_ += fmt::format(R"(<text transform="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}"{}{}>{}</text>)",
                             matrix(scaled), decimal(baseline), kFont, kAnchors.at(static_cast<std::size_t>(side + 1)),
                             hex(shape.color), shape.bold ? R"( font-weight="bold")" : "",
                             shape.italic ? R"( font-style="italic")" : "", escaped(lines[i]));
  }
}

void Canvas::bitmap(const Shape& shape, const Transform& transform) {
  if (shape.text.empty()) return;
  box_.add(transform(shape.extent));
  const Point size = {std::abs(shape.extent.size().x), std::abs(shape.extent.size().y)};
  const Transform upright =
      transform * Transform{{1, 0}, {0, -1}, shape.extent.centre() + Point{-size.x, size.y} * 0.5};
  elements_ += fmt::format(R"(<image transform="{}" width="{}" height="{}" href="{}"/>)", matrix(upright),
                           decimal(size.x), decimal(size.y), escaped(shape.text));
}

std::string svgDocument(const Box& box, const std::string& elements) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {}" font-family="sans-serif">{}</svg>)",
                     coordinates({box.left, box.top}), decimal(box.right - box.left), decimal(box.top - box.bottom),
                     elements);
}

std::string decimal(double number) { return fmt::format("{}", (std::round(number * 1000) / 1000) + 0.0); }

}  // namespace orrery::service::diagram
