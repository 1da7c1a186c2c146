#include "service/diagram/graphics.h"

#include <fmt/core.h>

#include "instance/typer.h"
#include "service/diagram/fields.h"
#include "service/editor/symbols.h"
#include "syntax/lexer.h"

namespace orrery::service::diagram {
namespace {

using editor::attempt;

/// Bounds the work on classes that inherit from themselves, or from one class along many paths.
constexpr int kMostBases = 200;
constexpr std::size_t kLongestValue = 32;

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned group = 0;
    for (std::size_t k = 0; k < 3; ++k)
      group = (group << 8U) | (k < count ? static_cast<unsigned char>(bytes[i + k]) : 0U);
    for (std::size_t k = 0; k < 4; ++k) text += k <= count ? kDigits[(group >> (18 - (6 * k))) & 63U] : '=';
  }
  return text;
}

/// Browsers tell the kinds of raster image apart by their bytes, so one media type serves all.
std::string imageUrl(Navigator& navigator, const Fields& fields) {
  std::string data = fields.text("imageSource");
  if (data.empty()) data = base64(navigator.sources().readResource(fields.text("fileName")).value_or(""));
  return data.empty() ? "" : "data:image/png;base64," + data;
}

void readStroke(const Fields& fields, Shape& shape) {
  const bool isLine = shape.kind == Shape::Kind::Line;
  shape.transform = fields.transform();
  shape.points = fields.points("points");
  shape.color = fields.color(isLine ? "color" : "lineColor", 0);
  shape.thickness = fields.number(isLine ? "thickness" : "lineThickness", shape.thickness);
  shape.pattern = fields.choice("pattern", {"None", "Solid", "Dash", "Dot", "DashDot", "DashDotDot"}, shape.pattern);
  shape.smooth = fields.choice("smooth", {"None", "Bezier"}, false);
  shape.arrowSize = fields.number("arrowSize", shape.arrowSize);
  for (std::size_t end = 0; end < 2; ++end) {
    shape.arrows.at(end) = fields.choice("arrow", {"None", "Open", "Filled", "Half"}, Arrow::None, end);
  }
}

void readArea(const Fields& fields, Shape& shape) {
  shape.fillColor = fields.color("fillColor", 0);
  shape.fill = fields.choice("fillPattern",
                             {"None", "Solid", "Horizontal", "Vertical", "Cross", "Forward", "Backward", "CrossDiag",
                              "HorizontalCylinder", "VerticalCylinder", "Sphere"},
                             FillPattern::None);
  shape.radius = fields.number("radius", 0);
  shape.startAngle = fields.number("startAngle", shape.startAngle);
  shape.endAngle = fields.number("endAngle", shape.endAngle);
  const bool isWhole = std::abs(shape.endAngle - shape.startAngle) >= 360;
  shape.closure = fields.choice("closure", {"None", "Chord", "Radial"}, isWhole ? Closure::Chord : Closure::Radial);
}

class LayerReader {
 public:
  LayerReader(Navigator& navigator, Instance& instance, Instance& labelled, View view, const std::string& name,
              Moment* moment)
      : navigator_(navigator), instance_(instance), labelled_(labelled), view_(view), name_(name), moment_(moment) {}

  /// Adds the class's shapes to `shapes`, and gives its extent if it or a base states one.
  std::optional<Extent> read(Instance& type, std::vector<Shape>& shapes) {
    if (++bases_ > kMostBases) return std::nullopt;
    const syntax::Class& definition = *type.declaration->definition;
    Scope* scope = scopeOf(definition, type);
    const Fields layer(navigator_, scope,
                       attempt([&] { return entry(definition, view_ == View::Icon ? "Icon" : "Diagram"); }), moment_);
    std::optional<Extent> extent = layer.record("coordinateSystem").extent("extent");
    for (const auto& inherited : navigator_.bases(type)) {
      const syntax::Element* clause = inherited.second;
      const auto mapEntry = [&] { return entry(clause->annotation, view_ == View::Icon ? "IconMap" : "DiagramMap"); };
      const Fields map(navigator_, scope, clause != nullptr ? attempt(mapEntry) : nullptr);
      const std::size_t first = shapes.size();
      const std::optional<Extent> own = read(*inherited.first, shapes);
      if (!map.flag("primitivesVisible", true)) shapes.resize(first);
      const std::optional<Extent> target = map.extent("extent");
      if (target && target->first != target->second) {
        const Transform fit = Transform::fit(own.value_or(Extent()), *target);
        for (std::size_t i = first; i < shapes.size(); ++i) shapes[i].transform = fit * shapes[i].transform;
      } else if (!extent) {
        extent = own;
      }
    }
    for (const Fields& fields : layer.records("graphics")) {
      if (std::optional<Shape> shape = readShape(fields)) shapes.push_back(std::move(*shape));
    }
    return extent;
  }

 private:
  /// Where this class's text lies in the instance, so that names in it see the instance's parameters.
  Scope* scopeOf(const syntax::Class& definition, const Instance& type) {
    for (Scope* scope : navigator_.scopes(instance_)) {
      if (scope->definition == &definition) return scope;
    }
    return type.declaredIn;
  }

  std::optional<Shape> readShape(const Fields& fields) {
    constexpr auto kKinds =
        std::to_array<std::string_view>({"Line", "Polygon", "Rectangle", "Ellipse", "Text", "Bitmap"});
    const auto index = std::ranges::find(kKinds, fields.kind()) - kKinds.begin();
    if (index == std::ssize(kKinds) || !fields.flag("visible", true)) return std::nullopt;
    Shape shape{static_cast<Shape::Kind>(index)};
    readStroke(fields, shape);
    readArea(fields, shape);
    const std::optional<Extent> extent = fields.extent("extent");
    if (shape.kind > Shape::Kind::Polygon ? !extent : shape.points.size() < 2) return std::nullopt;
    shape.extent = extent.value_or(Extent());
    if (shape.kind == Shape::Kind::Bitmap) shape.text = imageUrl(navigator_, fields);
    if (shape.kind == Shape::Kind::Text) {
      shape.text = substituted(fields.text("textString"));
      shape.color = fields.color("textColor", shape.color);
      shape.fontSize = fields.number("fontSize", 0);
      shape.alignment = fields.choice("horizontalAlignment", {"Left", "Center", "Right"}, Alignment::Center);
      const std::vector<std::string> styles = fields.literals("textStyle");
      shape.bold = std::ranges::count(styles, "Bold") > 0;
      shape.italic = std::ranges::count(styles, "Italic") > 0;
    }
    return shape;
  }

  std::string substituted(std::string_view text) {
    std::string result;
    for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%')) {
      result += text.substr(0, at);
      text.remove_prefix(at + 1);
      const bool braced = text.starts_with('{') && text.find('}') != std::string_view::npos;
      const syntax::Token word = syntax::scan(text, 0);
      const bool isName = word.begin == 0 && (word.kind == syntax::TokenKind::Identifier || isKeyword(word.kind));
      if (!braced && !isName) {
        result += '%';
        if (text.starts_with('%')) text.remove_prefix(1);
        continue;
      }
      const std::string_view name = braced ? text.substr(1, text.find('}') - 1) : text.substr(0, word.end);
      text.remove_prefix(name.size() + (braced ? 2 : 0));
      result += replacement(name, text.empty());
    }
    return result += text;
  }

  /// A number that ends the text gets its unit; otherwise the author may have written one.
  std::string replacement(std::string_view name, bool isLast) {
    if (name == "name") return name_;
    if (name == "class") return editor::classNameOf(navigator_, labelled_);
    Instance* parameter = &labelled_;
    for (const Name part : editor::splitName(name)) {
      if (parameter != nullptr) parameter = navigator_.member(*parameter, part);
    }
    std::string value = parameter != nullptr ? editor::valueOf(navigator_, *parameter) : "";
    if (value.empty()) return std::string(name);
    if (!editor::literalsOf(navigator_, *parameter).empty()) return value.substr(value.rfind('.') + 1);
    // The text's number may depend on a value that has been changed.
    if (labelled_.array != nullptr && navigator_.changedValues.empty())
      value = attempt([&] { return numberOf(*parameter); }).value_or(value);
    if (value.size() > kLongestValue) {
      std::size_t cut = kLongestValue - 2;
      while (cut > 0 && (static_cast<unsigned char>(value[cut]) & 0xC0U) == 0x80U) --cut;
      return value.substr(0, cut) + "…";
    }
    const std::string unit = editor::unitOf(navigator_, *parameter);
    const bool isNumber = value.find_first_not_of("0123456789.eE+-") == std::string::npos;
    if (!isLast || !isNumber || unit.empty() || unit == "1") return value;
    return value + " " + (unit == "Ohm" ? "Ω" : unit);
  }

  /// The text gives the values of a whole array of components at once.
  std::optional<std::string> numberOf(Instance& parameter) {
    const ir::Expr* binding = navigator_.typer().components().binding(parameter);
    if (binding == nullptr || binding->type.scalar == ir::Scalar::Boolean) return std::nullopt;
    const std::optional<ir::Value> value = navigator_.typer().values().tryEvaluate(*binding);
    if (!value || value->numbers.size() != 1) return std::nullopt;
    return fmt::format("{:.4g}", value->asNumber());
  }

  Navigator& navigator_;
  Instance& instance_;
  Instance& labelled_;
  View view_;
  const std::string& name_;
  Moment* moment_;
  int bases_ = 0;
};

/// A redeclaration without a placement of its own stays where the original is.
Fields placementFields(Navigator& navigator, const Instance& component) {
  std::vector<instance::Layer> layers = {{component.declaration, {.scope = component.declaredIn}}};
  layers.insert(layers.end(), component.replaced.begin(), component.replaced.end());
  for (const instance::Layer& layer : layers) {
    if (layer.declaration == nullptr) continue;
    const syntax::Element& element = *layer.declaration;
    for (const syntax::Annotation& annotation :
         {element.annotation, element.constraint != nullptr ? element.constraint->annotation : syntax::Annotation()}) {
      if (const auto* found = attempt([&] { return entry(annotation, "Placement"); })) {
        return {navigator, layer.modifier.scope, found};
      }
    }
  }
  return {navigator, nullptr, nullptr};
}

}  // namespace

Layer layerOf(Navigator& navigator, Instance& instance, View view, const std::string& name, Instance* borrower,
              Moment* moment) {
  Layer layer;
  if (Instance* type = navigator.classOf(instance)) {
    LayerReader reader(navigator, instance, borrower != nullptr ? *borrower : instance, view, name, moment);
    layer.extent = reader.read(*type, layer.shapes).value_or(Extent());
  }
  return layer;
}

std::optional<Placement> placementOf(Navigator& navigator, Instance& component, View view) {
  const Fields placement = placementFields(navigator, component);
  Fields transformation = placement.record("iconTransformation");
  if (view == View::Diagram || !transformation.has("extent")) {
    if (const Fields inDiagram = placement.record("transformation"); inDiagram.has("extent"))
      transformation = inDiagram;
  }
  const std::optional<Extent> extent = transformation.extent("extent");
  if (!extent) return std::nullopt;
  return Placement{transformation.transform()(extent->centre()), extent->size(), transformation.number("rotation", 0)};
}

bool isVisible(Navigator& navigator, Instance& component, View view) {
  const Fields placement = placementFields(navigator, component);
  const bool visible = placement.flag("visible", true);
  return view == View::Icon ? placement.flag("iconVisible", visible) : visible;
}

bool isEnabled(Navigator& navigator, Instance& component) {
  if (component.condition.expr == nullptr) return true;
  const std::optional<ir::Value> value = navigator.evaluate(*component.condition.expr, component.condition.scope);
  return !value || value->numbers.size() != 1 || value->asBoolean();
}

std::optional<Shape> lineOf(Navigator& navigator, const syntax::Annotation& annotation, Scope* scope) {
  const Fields fields(navigator, scope, attempt([&] { return entry(annotation, "Line"); }));
  if (!fields) return std::nullopt;
  Shape line;
  readStroke(fields, line);
  for (Point& point : line.points) point = line.transform(point);
  line.transform = {};
  if (!fields.flag("visible", true)) line.pattern = LinePattern::None;
  return line;
}

}  // namespace orrery::service::diagram
