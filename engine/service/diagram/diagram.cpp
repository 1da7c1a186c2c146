#include "service/diagram/diagram.h"

#include <fmt/core.h>

#include <unordered_map>

#include "base/disjoint_sets.h"
#include "instance/typer.h"
#include "service/diagram/routing.h"
#include "service/diagram/wiring.h"
#include "service/editor/symbols.h"

namespace orrery::service::diagram {
namespace {

constexpr double kGridStep = 40;
constexpr double kMargin = 6;
/// Connectors within connectors are followed this far, which also ends one that contains itself.
constexpr int kConnectorDepth = 3;
constexpr std::int64_t kMostElements = 80;
constexpr double kJunctionRadius = 0.9;

/// A router that knows a diagram's components, and which of its ports are connected.
class Board {
 public:
  /// `joined` are two ports that are about to be connected.
  explicit Board(const Diagram& diagram, std::pair<const Port*, const Port*> joined = {}) {
    std::vector<Obstacle> obstacles;
    std::vector<const Port*> ports;
    for (const Component& component : diagram.components) {
      obstacles.push_back({component.placement.box(), component.drawn});
      for (const Port& port : component.ports) {
        indices_[&port] = nets_.add();
        ports.push_back(&port);
      }
    }
    join(joined.first, joined.second);
    for (const Connection& each : diagram.connections) join(diagram.port(each.from), diagram.port(each.to));
    std::vector<Terminal> terminals;
    terminals.reserve(ports.size());
    for (const Port* port : ports) terminals.push_back({port->box.centre(), netOf(*port)});
    router_ = std::make_unique<Router>(obstacles, terminals);
    for (const Connection& each : diagram.connections) {
      const Port* from = diagram.port(each.from);
      if (from != nullptr && each.routed) router_->occupy(each.points, netOf(*from));
    }
  }

  Route route(const Port& from, const Port& to) {
    return router_->route(from.box.centre(), to.box.centre(), netOf(from));
  }

 private:
  int netOf(const Port& port) { return nets_.find(indices_.at(&port)); }

  void join(const Port* a, const Port* b) {
    if (a != nullptr && b != nullptr) nets_.join(indices_.at(a), indices_.at(b));
  }

  std::unordered_map<const Port*, int> indices_;
  DisjointSets nets_;
  std::unique_ptr<Router> router_;
};

class Builder {
 public:
  Builder(Navigator& navigator, Instance& model, const Options& options)
      : navigator_(navigator), model_(model), options_(options) {}

  Diagram build() {
    const Instance* type = navigator_.classOf(model_);
    diagram_.className = editor::classNameOf(navigator_, model_);
    diagram_.definition = type != nullptr ? type->declaration->definition : nullptr;
    const Layer layer = layerOf(navigator_, model_, View::Diagram, model_.name.str());
    Canvas background;
    for (const Shape& shape : layer.shapes) background.draw(shape);
    diagram_.background = background.elements();
    diagram_.box = background.box();
    diagram_.connections = connectionsIn(navigator_, model_);
    chooseComponents();
    if (options_.elements) editor::attempt([&] { return spellOutArrays(); });
    placeTheRest();
    for (Component& component : diagram_.components) draw(component);
    drawConnections();
    std::erase_if(diagram_.connections, [](const Connection& connection) { return connection.points.size() < 2; });
    diagram_.box = diagram_.box.empty() ? Transform()(layer.extent) : diagram_.box.grown(kMargin);
    return std::move(diagram_);
  }

 private:
  /// Those that have a place or a connection, and the user's own models, blocks and connectors.
  void chooseComponents() {
    for (const Connection& connection : diagram_.connections) {
      for (const syntax::Expr* end : {connection.clause->left, connection.clause->right}) {
        const std::vector<syntax::Part>& parts = end->reference.parts;
        connected_[parts[0].name].push_back(parts.size() > 1 ? parts[1].name : Name());
      }
    }
    const auto isConnector = [&](Instance* instance) { return navigator_.isConnector(*instance); };
    for (Instance* instance : navigator_.components(model_)) {
      const std::optional<Placement> placement = placementOf(navigator_, *instance, View::Diagram);
      const auto isPart = [&] {
        const instance::Ancestry* kind = navigator_.ancestry(*instance);
        using enum syntax::Restriction;
        return (kind != nullptr && !kind->primitive && (kind->restriction == Model || kind->restriction == Block)) ||
               isConnector(instance) || std::ranges::any_of(navigator_.components(*instance), isConnector);
      };
      const bool isShown =
          placement || connected_.contains(instance->name) || (isUserText(instance->range()) && isPart());
      if (!isShown || !isVisible(navigator_, *instance, View::Diagram)) continue;
      diagram_.components.push_back({.instance = instance,
                                     .name = instance->name.str(),
                                     .inherited = instance->declaredIn != navigator_.body(model_),
                                     .placed = placement.has_value(),
                                     .placement = placement.value_or(Placement())});
    }
  }

  /// Changes nothing if it throws.
  bool spellOutArrays() {
    std::vector<Instance*> arrays;
    std::vector<Component> components;
    std::int64_t room = kMostElements;
    for (const Component& component : diagram_.components) {
      Instance& instance = *component.instance;
      const bool isCandidate = !component.placed && !instance.dimensions.empty() && !navigator_.isConnector(instance);
      const std::int64_t count = isCandidate ? ir::elementCount(navigator_.typer().components().dims(instance)) : 0;
      if (count <= 0 || count > room) {
        components.push_back(component);
        continue;
      }
      room -= count;
      arrays.push_back(&instance);
      for (Instance* element : navigator_.typer().components().elements(instance)) {
        components.push_back({element, nameWithin(model_, *element), component.inherited});
      }
    }
    if (arrays.empty()) return false;
    diagram_.connections = unrolledConnections(navigator_, model_, arrays);
    diagram_.components = std::move(components);
    return true;
  }

  /// In rows below everything else, unless the caller has a layout.
  void placeTheRest() {
    Box taken = diagram_.box;
    std::vector<Component*> rest;
    for (Component& component : diagram_.components) {
      const auto given = options_.layout.find(component.name);
      if (given != options_.layout.end() && (!component.placed || options_.layoutWins)) {
        component.placement = given->second;
      } else if (!component.placed) {
        rest.push_back(&component);
        continue;
      }
      taken.add(component.placement.box());
    }
    const auto snap = [](double x) { return std::round(x / 10) * 10; };
    const Point start = taken.empty() ? Point{-60, 40} : Point{snap(taken.left + 10), snap(taken.bottom - 30)};
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(2.0 * static_cast<double>(rest.size()))));
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const std::size_t row = i / columns;
      rest[i]->placement.centre =
          start + Point{static_cast<double>(i % columns), -static_cast<double>(row)} * kGridStep;
    }
  }

  void draw(Component& component) {
    Instance& instance = *component.instance;
    const std::string& name = component.name;
    const bool isPort = navigator_.isConnector(instance);
    std::string& label = component.label = name;
    if (instance.array == nullptr && !instance.declaration->dimensions.empty()) {
      const std::string signature = editor::signatureOf(navigator_, instance);
      label += signature.substr(signature.find('['));
    }
    const Icon& icon = component.icon =
        isPort ? outerPortIcon(navigator_, instance) : iconOf(navigator_, instance, label, connected_[instance.name]);
    const Transform transform = component.placement.from(icon.layer.extent);
    Canvas canvas;
    icon.draw(canvas, transform);
    component.svg = faded(canvas.elements(), isEnabled(navigator_, instance));
    component.opens = !connectionsIn(navigator_, instance).empty();
    component.drawn = canvas.box();
    component.drawn.add(component.placement.box());
    diagram_.box.add(component.drawn);
    if (isPort) {
      component.ports.push_back(port(instance, instance, name, component.placement.box(), syntax::Causality::Input));
    }
    for (const IconPort& each : icon.ports) {
      const Box box = (transform * each.placement.from({}))(Extent());
      component.ports.push_back(
          port(*each.connector, *each.look, name + "." + each.connector->name.str(), box, syntax::Causality::Output));
    }
  }

  /// Seen from inside its class, a connector's input is a source.
  Port port(Instance& connector, Instance& look, const std::string& name, const Box& box, syntax::Causality source) {
    Port result{&connector, name, box, "", look.causality == source && !connector.isProtected, {}, &look};
    std::vector<std::string> fields;
    std::vector<std::string> flows;
    collectFields(connector, "", kConnectorDepth, fields, flows, result);
    std::ranges::sort(fields);
    for (const std::string& field : fields) result.signature += field + ";";
    result.variables.insert(result.variables.end(), flows.begin(), flows.end());
    if (const auto* kind = navigator_.ancestry(connector); kind != nullptr && kind->expandable)
      result.signature.clear();
    return result;
  }

  void collectFields(Instance& part, const std::string& path, int depth, std::vector<std::string>& fields,
                     std::vector<std::string>& flows, Port& port) {
    const instance::Ancestry* kind = navigator_.ancestry(part);
    if (kind == nullptr || depth < 0 || part.variability <= syntax::Variability::Parameter) return;
    if (!kind->primitive) {
      for (Instance* inner : navigator_.components(part)) {
        collectFields(*inner, path + "." + inner->name.str(), depth - 1, fields, flows, port);
      }
      return;
    }
    const bool flowing = part.transport == syntax::Transport::Flow;
    fields.push_back(fmt::format("{}{}{}", flowing ? "flow " : "", kind->last->name.str(), path));
    (flowing ? flows : port.variables)
        .push_back((options_.component.empty() ? "" : options_.component + ".") + port.name + path);
  }

  /// Lines that the text gives come first, and then the shortest, which should stay straight.
  void drawConnections() {
    std::vector<std::pair<double, Connection*>> missing;
    for (Connection& connection : diagram_.connections) {
      const std::optional<Shape> line = lineOf(navigator_, connection.clause->annotation, connection.scope);
      const Port* from = diagram_.port(connection.from);
      const Port* to = diagram_.port(connection.to);
      if (line && line->points.size() >= 2 && !connection.repeated) {
        connection.routed = true;
        draw(connection, *line, {});
      } else if (from != nullptr && to != nullptr && from != to) {
        missing.emplace_back((from->box.centre() - to->box.centre()).length(), &connection);
      }
    }
    if (missing.empty()) return;
    std::ranges::sort(missing);
    Board board(diagram_);
    for (const auto& [length, connection] : missing) {
      const Port& from = *diagram_.port(connection->from);
      const Route route = board.route(from, *diagram_.port(connection->to));
      Shape line = lineOf(navigator_, connection->clause->annotation, connection->scope)
                       .value_or(wireFor(navigator_, *from.look));
      line.points = route.points;
      draw(*connection, line, route.junctions);
    }
  }

  void draw(Connection& connection, const Shape& line, const std::vector<Point>& junctions) {
    Canvas canvas;
    canvas.draw(line);
    for (const Point at : junctions) {
      const Point half = {kJunctionRadius, kJunctionRadius};
      canvas.draw({.kind = Shape::Kind::Ellipse,
                   .extent = {at - half, at + half},
                   .color = line.color,
                   .fillColor = line.color,
                   .fill = FillPattern::Solid});
    }
    connection.points = line.points;
    connection.svg = faded(canvas.elements(),
                           exists(connection.clause->left->reference) && exists(connection.clause->right->reference));
    diagram_.box.add(canvas.box());
  }

  bool exists(const syntax::Reference& end) {
    Instance* current = &model_;
    for (const syntax::Part& part : end.parts) {
      current = navigator_.member(*current, part.name);
      if (current == nullptr) return true;
      if (!isEnabled(navigator_, *current)) return false;
    }
    return true;
  }

  static std::string faded(const std::string& elements, bool enabled) {
    return enabled ? elements : R"(<g opacity="0.25">)" + elements + "</g>";
  }

  Navigator& navigator_;
  Instance& model_;
  const Options& options_;
  Diagram diagram_;
  /// For each component that a `connect` names, the members that it names.
  std::unordered_map<Name, std::vector<Name>> connected_;
};

}  // namespace

const Component* Diagram::owner(std::string_view port) const {
  const std::vector<Name> path = editor::splitName(port);
  const auto found = std::ranges::find_if(components, [&](const Component& each) {
    if (each.instance->array == nullptr) return !path.empty() && each.instance->name == path[0];
    return port.starts_with(each.name) && port.substr(each.name.size()).starts_with('.');
  });
  return found != components.end() ? &*found : nullptr;
}

const Port* Diagram::port(std::string_view name) const {
  const std::vector<Name> path = editor::splitName(name);
  const Component* component = owner(name);
  if (component == nullptr) return nullptr;
  for (const Port& each : component->ports) {
    if (each.connector == component->instance || (path.size() > 1 && each.connector->name == path[1])) return &each;
  }
  return nullptr;
}

std::vector<Point> Diagram::route(const Port& from, const Port& to) const {
  return Board(*this, {&from, &to}).route(from, to).points;
}

Diagram diagramOf(Navigator& navigator, const std::string& className, const Options& options) {
  return Builder(navigator, navigator.model(className, options.component), options).build();
}

std::string toSvg(const Diagram& diagram) {
  std::string elements = diagram.background;
  for (const Connection& connection : diagram.connections) elements += connection.svg;
  for (const Component& component : diagram.components) elements += component.svg;
  return svgDocument(diagram.box, elements);
}

}  // namespace orrery::service::diagram
