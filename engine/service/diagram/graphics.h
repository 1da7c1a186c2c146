#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "service/diagram/geometry.h"
#include "service/editor/navigator.h"

/// Graphical annotations (Modelica 3.6, section 18.6), read into numbers.
namespace orrery::service::diagram {

using editor::Instance;
using editor::Navigator;
using editor::Scope;

class Moment;

/// 0xRRGGBB
using Color = std::uint32_t;
constexpr Color kWhite = 0xFFFFFF;

// These keep the order of the language's own enumerations.
enum class LinePattern : std::uint8_t { None, Solid, Dash, Dot, DashDot, DashDotDot };
enum class FillPattern : std::uint8_t {
  None,
  Solid,
  Horizontal,
  Vertical,
  Cross,
  Forward,
  Backward,
  CrossDiag,
  HorizontalCylinder,
  VerticalCylinder,
  Sphere,
};
enum class Arrow : std::uint8_t { None, Open, Filled, Half };
enum class Closure : std::uint8_t { None, Chord, Radial };
enum class Alignment : std::uint8_t { Left, Center, Right };

struct Shape {
  enum class Kind : std::uint8_t { Line, Polygon, Rectangle, Ellipse, Text, Bitmap };
  Kind kind = Kind::Line;
  Transform transform = {};
  std::vector<Point> points = {};
  Extent extent = {};

  Color color = 0;  ///< Of the line or text.
  LinePattern pattern = LinePattern::Solid;
  double thickness = 0.25;
  Color fillColor = 0;
  FillPattern fill = FillPattern::None;
  bool smooth = false;
  std::array<Arrow, 2> arrows = {};
  double arrowSize = 3;
  double radius = 0;
  double startAngle = 0;
  double endAngle = 360;
  Closure closure = Closure::Chord;

  std::string text = {};  ///< With `%name` and its like replaced; for a bitmap, a `data:` URL.
  double fontSize = 0;    ///< Zero to fill the extent.
  Alignment alignment = Alignment::Center;
  bool bold = false;
  bool italic = false;
};

enum class View : std::uint8_t { Icon, Diagram };

struct Layer {
  Extent extent;
  std::vector<Shape> shapes;  ///< Inherited ones first.
};

/// What a component or class draws itself, without its ports and components. `name` stands for `%name`. The
/// values in its labels are those of `borrower`, if it is drawn for another.
Layer layerOf(Navigator& navigator, Instance& instance, View view, const std::string& name,
              Instance* borrower = nullptr, Moment* moment = nullptr);

/// Where a component's annotation puts it in a view of the class that declares it.
std::optional<Placement> placementOf(Navigator& navigator, Instance& component, View view);
bool isVisible(Navigator& navigator, Instance& component, View view);
/// False if its condition is known to remove it.
bool isEnabled(Navigator& navigator, Instance& component);

/// The `Line` in a connection's annotation.
std::optional<Shape> lineOf(Navigator& navigator, const syntax::Annotation& annotation, Scope* scope);

}  // namespace orrery::service::diagram
