#include "service/diagram/icon.h"

#include "service/diagram/lookalike.h"
#include "service/editor/symbols.h"

namespace orrery::service::diagram {
namespace {

constexpr Color kInk = 0x2D3748;
constexpr Color kFaultInk = 0xC53030;

Shape label(const std::string& text, Extent extent) {
  return {.kind = Shape::Kind::Text, .extent = extent, .color = kInk, .text = text};
}

Layer plainBox(Navigator& navigator, Instance& instance, const std::string& name) {
  const std::string className = editor::classNameOf(navigator, instance);
  return {{},
          {{.kind = Shape::Kind::Rectangle,
            .extent = {{-100, -70}, {100, 70}},
            .color = navigator.classOf(instance) != nullptr ? kInk : kFaultInk,
            .fillColor = kWhite,
            .fill = FillPattern::Solid,
            .radius = 12},
           label(className.substr(className.rfind('.') + 1), {{-80, -20}, {80, 20}}),
           label(name, {{-150, 82}, {150, 122}})}};
}

Layer portLayer(Navigator& navigator, Instance& connector) {
  Layer layer = layerOf(navigator, connector, View::Icon, "");
  if (!layer.shapes.empty()) return layer;
  Shape mark{.kind = Shape::Kind::Ellipse, .color = kInk, .fillColor = kInk, .fill = FillPattern::Solid};
  if (connector.causality != syntax::Causality::None) {
    mark.kind = Shape::Kind::Polygon;
    mark.points = {{-100, 100}, {100, 0}, {-100, -100}};
    if (connector.causality == syntax::Causality::Output) mark.fillColor = kWhite;
  }
  return {{}, {mark}};
}

/// Inputs go to the left, outputs to the right, and the others by turns.
void spread(const std::vector<IconPort*>& ports, const Extent& extent) {
  std::array<std::vector<IconPort*>, 2> sides;
  std::size_t turn = 0;
  for (IconPort* port : ports) {
    const syntax::Causality causality = port->connector->causality;
    const std::size_t causal = causality == syntax::Causality::Input ? 0 : 1;
    sides.at(causality == syntax::Causality::None ? turn++ % 2 : causal).push_back(port);
  }
  const Transform fit = Transform::fit({}, extent);
  for (std::size_t side = 0; side < 2; ++side) {
    const double step = 140.0 / static_cast<double>(std::max<std::size_t>(1, sides.at(side).size()));
    double y = 70 + (step / 2);
    for (IconPort* port : sides.at(side)) {
      y -= step;
      port->placement = {fit(Point{side == 0 ? -100.0 : 100.0, y}), extent.size() * 0.1};
    }
  }
}

}  // namespace

void Icon::draw(Canvas& canvas, const Transform& transform) const {
  for (const Shape& shape : layer.shapes) canvas.draw(shape, transform);
  for (const IconPort& port : ports) {
    for (const Shape& shape : port.layer.shapes) canvas.draw(shape, transform * port.placement.from(port.layer.extent));
  }
}

Icon iconOf(Navigator& navigator, Instance& instance, const std::string& name, std::span<const Name> connected) {
  std::vector<Instance*> ports = navigator.components(instance);
  std::erase_if(ports, [&](Instance* port) {
    const bool isPort = navigator.isConnector(*port) || std::ranges::count(connected, port->name) > 0;
    return port->isProtected || !isPort || !isEnabled(navigator, *port) || !isVisible(navigator, *port, View::Icon);
  });
  Icon icon{layerOf(navigator, instance, View::Icon, name), {}};
  Instance* lender = icon.layer.shapes.empty() ? lookalikeOf(navigator, instance, ports) : nullptr;
  if (lender != nullptr) icon.layer = layerOf(navigator, *lender, View::Icon, name, &instance);
  if (icon.layer.shapes.empty()) icon.layer = plainBox(navigator, instance, name);
  std::vector<IconPort*> unplaced;
  icon.ports.reserve(ports.size());
  for (Instance* port : ports) {
    Instance* look = lender != nullptr ? navigator.member(*lender, port->name) : port;
    const std::optional<Placement> placement = placementOf(navigator, *look, View::Icon);
    icon.ports.push_back({port, look, placement.value_or(Placement()), portLayer(navigator, *look)});
    if (!placement) unplaced.push_back(&icon.ports.back());
  }
  spread(unplaced, icon.layer.extent);
  return icon;
}

Icon outerPortIcon(Navigator& navigator, Instance& connector) {
  Layer layer = layerOf(navigator, connector, View::Diagram, connector.name.str());
  if (!layer.shapes.empty()) return {std::move(layer), {}};
  layer = portLayer(navigator, connector);
  const Transform fit = Transform::fit({}, layer.extent);
  for (Shape& shape : layer.shapes)
    shape.transform = fit * Transform{{0.4, 0}, {0, 0.4}} * Transform::fit(layer.extent, {}) * shape.transform;
  layer.shapes.push_back(label(connector.name.str(), {fit(Point{-150, 55}), fit(Point{150, 100})}));
  return {std::move(layer), {}};
}

Shape wireFor(Navigator& navigator, Instance& connector) {
  const Layer layer = portLayer(navigator, connector);
  const auto outline = std::ranges::find_if(
      layer.shapes, [](const Shape& shape) { return shape.pattern != LinePattern::None && shape.color != kWhite; });
  if (outline == layer.shapes.end()) return {.color = kInk};
  return {.color = outline->color, .thickness = outline->thickness};
}

std::string iconSvg(Navigator& navigator, const std::string& className) {
  Instance& instance = navigator.model(className);
  const bool isDrawn = !layerOf(navigator, instance, View::Icon, "").shapes.empty();
  const instance::Ancestry* kind = navigator.ancestry(instance);
  if (!isDrawn && (kind == nullptr || kind->restriction > syntax::Restriction::Block)) return {};
  Icon icon = iconOf(navigator, instance, "");
  if (!isDrawn && icon.ports.empty()) return {};
  // Labels outside the frame would leave the picture itself too small.
  const Box frame = Transform()(icon.layer.extent);
  std::erase_if(icon.layer.shapes, [&](const Shape& shape) {
    const Box box = shape.transform(shape.extent);
    return shape.kind == Shape::Kind::Text && (box.right - box.left > 1.1 * (frame.right - frame.left));
  });
  Canvas canvas(true);
  icon.draw(canvas, {});
  Box box = canvas.box();
  box.add(frame);
  return svgDocument(box.grown((box.right - box.left) * 0.03), canvas.elements());
}

}  // namespace orrery::service::diagram
