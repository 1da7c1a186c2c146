#include "service/diagram/requests.h"

#include "service/diagram/animation.h"
#include "service/diagram/bonds.h"
#include "service/diagram/gestures.h"
#include "service/editor/symbols.h"
#include "service/json_list.h"

namespace orrery::service::diagram {
namespace {

Json toJson(Point point) { return Json::array({point.x, point.y}); }
Json toJson(const Box& box) {
  return {{"left", box.left}, {"bottom", box.bottom}, {"right", box.right}, {"top", box.top}};
}

Json toJson(Navigator& navigator, const Port& port) {
  Json json;
  json["name"] = port.name;
  json["description"] = editor::descriptionOf(navigator, *port.connector);
  json["className"] = editor::classNameOf(navigator, *port.connector);
  json["at"] = toJson(port.box.centre());
  json["box"] = toJson(port.box);
  json["signature"] = port.signature;
  json["drives"] = port.drives;
  json["variables"] = port.variables;
  return json;
}

Json toJson(Navigator& navigator, const Component& component) {
  const Placement& placement = component.placement;
  Json json;
  json["name"] = component.name;
  if (component.instance->array != nullptr) json["array"] = component.instance->name.str();
  json["className"] = editor::classNameOf(navigator, *component.instance);
  json["description"] = editor::descriptionOf(navigator, *component.instance);
  json["range"] = service::toJson(component.instance->declaration->range);
  json["inherited"] = component.inherited;
  json["placed"] = component.placed;
  json["placement"] = {{"x", placement.centre.x},
                       {"y", placement.centre.y},
                       {"width", placement.size.x},
                       {"height", placement.size.y},
                       {"rotation", placement.rotation}};
  json["box"] = toJson(placement.box());
  json["opens"] = component.opens;
  json["ports"] = each(component.ports, [&](const Port& port) { return toJson(navigator, port); });
  json["svg"] = component.svg;
  return json;
}

Json toJson(const Diagram& diagram, const Connection& connection) {
  Json json;
  json["from"] = connection.from;
  json["to"] = connection.to;
  json["ports"] = Json::array();
  for (const Port* port : {diagram.port(connection.from), diagram.port(connection.to)}) {
    if (port != nullptr) json["ports"].push_back(port->name);
  }
  json["repeated"] = connection.repeated;
  json["range"] = service::toJson(connection.clause->range);
  json["inherited"] = connection.inherited;
  json["routed"] = connection.routed;
  json["points"] = each(connection.points, [](Point point) { return toJson(point); });
  json["svg"] = connection.svg;
  return json;
}

Point pointIn(const Json& json) { return {json.at(0).get<double>(), json.at(1).get<double>()}; }

std::map<std::string, Placement> placementsIn(const Json& json) {
  std::map<std::string, Placement> placements;
  for (const auto& item : json.items()) {
    const auto number = [&](const char* key) { return item.value().at(key).get<double>(); };
    placements[item.key()] = {{number("x"), number("y")}, {number("width"), number("height")}, number("rotation")};
  }
  return placements;
}

Options optionsIn(const Json& request) {
  return {request.value("component", ""), placementsIn(request.value("layout", Json::object())), false,
          request.value("elements", false)};
}

Json productToJson(const Product& product) {
  Json json;
  json["factor"] = product.factor;
  json["variables"] = product.variables;
  if (!product.rate.empty()) json["rate"] = product.rate;
  return json;
}

Json stretchToJson(const Stretch& stretch) {
  Json json;
  json["points"] = each(stretch.points, [](Point point) { return toJson(point); });
  json["medium"] = stretch.medium;
  json["flow"] = each(stretch.flow, productToJson);
  if (stretch.potential) json["potential"] = productToJson(*stretch.potential);
  return json;
}

}  // namespace

Animator::Animator() = default;
Animator::~Animator() = default;

void Animator::forget() { animation_.reset(); }

Json Animator::answer(syntax::Sources& sources, const Json& request) {
  const Json& subject = request.at("subject");
  if (std::string text = subject.dump(); !animation_ || text != subject_) {
    forget();
    sources.convertOldNames();
    animation_ = std::make_unique<Animation>(sources, textIn(subject, "className"), optionsIn(subject),
                                             subject.value("parameters", std::map<std::string, std::string>()));
    subject_ = std::move(text);
  }
  if (request.contains("values")) {
    std::vector<double> values;
    for (const Json& value : request["values"])
      values.push_back(value.is_null() ? std::numeric_limits<double>::quiet_NaN() : value.get<double>());
    return animation_->draw(values);
  }
  Json json;
  json["stretches"] = each(animation_->stretches(), stretchToJson);
  json["leakage"] = animation_->leakage();
  json["variables"] = animation_->variables();
  return json;
}

Json describeDiagram(Navigator& navigator, const Json& request, bool asSvg) {
  navigator.changedValues = request.value("parameters", navigator.changedValues);
  const Diagram diagram = diagramOf(navigator, textIn(request, "className"), optionsIn(request));
  if (asSvg) return toSvg(diagram);
  Json json;
  json["className"] = diagram.className;
  json["editable"] = diagram.definition != nullptr && isUserText(diagram.definition->range) &&
                     !diagram.definition->language->juliaSyntax;
  json["bondGraph"] = diagram.definition != nullptr && diagram.definition->notation == syntax::Notation::BondGraph;
  Instance& shown = navigator.model(textIn(request, "className"), request.value("component", ""));
  json["bonds"] = each(bondsOf(navigator, shown), [](const WrittenBond& bond) {
    Json written;
    written["from"] = bond.from;
    written["to"] = bond.to;
    written["inherited"] = bond.inherited;
    return written;
  });
  json["box"] = toJson(diagram.box);
  json["background"] = diagram.background;
  json["components"] =
      each(diagram.components, [&](const Component& component) { return toJson(navigator, component); });
  json["connections"] =
      each(diagram.connections, [&](const Connection& connection) { return toJson(diagram, connection); });
  return json;
}

std::vector<Fix> applyGesture(Navigator& navigator, const Json& request) {
  const Json& gesture = request.at("gesture");
  const auto text = [&](const char* key) { return textIn(gesture, key); };
  const std::string kind = text("kind");
  DiagramEditor editor(navigator, textIn(request, "className"));
  if (kind == "add") return editor.add(text("className"), pointIn(gesture.at("at")));
  if (kind == "place") return editor.place(placementsIn(gesture.at("placements")));
  if (kind == "remove") return editor.remove(text("name"));
  if (kind == "rename") return editor.rename(text("name"), text("newName"));
  if (kind == "disconnect") return editor.disconnect(text("from"), text("to"));
  if (kind == "makeBondGraph") return editor.makeBondGraph();
  if (kind == "bond") return editor.bond(text("from"), text("to"));
  if (kind == "turnBond" || kind == "removeBond") {
    const BondEditor bonds(navigator, textIn(request, "className"));
    const auto bond = gesture.at("bond").get<std::size_t>();
    return kind == "turnBond" ? bonds.turn(bond) : bonds.remove(bond);
  }
  if (kind != "connect") failUsage("there is no gesture \"" + kind + "\"");
  std::vector<Point> points;
  for (const Json& point : gesture.value("points", Json::array())) points.push_back(pointIn(point));
  return editor.connect(text("from"), text("to"), std::move(points));
}

}  // namespace orrery::service::diagram
