#include "service/diagram/diagram.h"

#include <fmt/core.h>

#include <unordered_set>

#include "service/diagram/icon.h"
#include "service/diagram/routing.h"
#include "service/editor/symbols.h"

namespace orrery::service::diagram {
namespace {

constexpr double kGridStep = 40;
constexpr double kMargin = 6;
/// Connectors within connectors are followed this far, which also ends one that contains itself.
constexpr int kConnectorDepth = 3;

void collectConnections(const std::vector<syntax::Clause>& clauses, Scope* scope, std::vector<Connection>& found) {
  for (const syntax::Clause& clause : clauses) {
    if (clause.kind == syntax::Clause::Kind::Connect) found.push_back({&clause, scope, scope->heir != nullptr});
    for (const syntax::Branch& branch : clause.branches) collectConnections(branch.body, scope, found);
  }
}

bool isBroken(const Connection& connection) {
  const auto ends = [](const syntax::Clause& clause) {
    return std::minmax({dotted(clause.left->reference), dotted(clause.right->reference)});
  };
  for (const Scope* scope = connection.scope; scope != nullptr && scope->inheritedBy != nullptr; scope = scope->heir) {
    for (const syntax::Clause& broken : scope->inheritedBy->brokenConnections) {
      if (ends(broken) == ends(*connection.clause)) return true;
    }
  }
  return false;
}

std::vector<Connection> connectionsIn(Navigator& navigator, Instance& instance) {
  std::vector<Connection> found;
  for (Scope* scope : navigator.scopes(instance)) {
    for (const syntax::Section& section : scope->definition->sections)
      collectConnections(section.clauses, scope, found);
  }
  std::erase_if(found, isBroken);
  return found;
}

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
    placeTheRest();
    for (Component& component : diagram_.components) draw(component);
    for (Connection& connection : diagram_.connections) draw(connection);
    std::erase_if(diagram_.connections, [](const Connection& connection) { return connection.points.size() < 2; });
    diagram_.box = diagram_.box.empty() ? Transform()(layer.extent) : diagram_.box.grown(kMargin);
    return std::move(diagram_);
  }

 private:
  /// Those that have a place, and those that something is or could be connected to.
  void chooseComponents() {
    std::unordered_set<Name> connected;
    for (const Connection& connection : diagram_.connections) {
      connected.insert(connection.clause->left->reference.parts[0].name);
      connected.insert(connection.clause->right->reference.parts[0].name);
    }
    const auto isConnector = [&](Instance* instance) { return navigator_.isConnector(*instance); };
    for (Instance* instance : navigator_.components(model_)) {
      const std::optional<Placement> placement = placementOf(navigator_, *instance, View::Diagram);
      const auto canConnect = [&] {
        return instance::isUserText(instance->range()) &&
               (isConnector(instance) || std::ranges::any_of(navigator_.components(*instance), isConnector));
      };
      const bool isShown = placement || connected.contains(instance->name) || canConnect();
      if (!isShown || !isVisible(navigator_, *instance, View::Diagram)) continue;
      diagram_.components.push_back({.instance = instance,
                                     .inherited = instance->declaredIn != navigator_.body(model_),
                                     .placed = placement.has_value(),
                                     .placement = placement.value_or(Placement())});
    }
  }

  /// In rows below everything else, unless the caller has a layout.
  void placeTheRest() {
    Box taken = diagram_.box;
    std::vector<Component*> rest;
    for (Component& component : diagram_.components) {
      const auto given = options_.layout.find(component.instance->name.str());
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
    const std::string& name = instance.name.str();
    const bool isPort = navigator_.isConnector(instance);
    std::string label = name;
    if (!instance.declaration->dimensions.empty()) {
      const std::string signature = editor::signatureOf(navigator_, instance);
      label += signature.substr(signature.find('['));
    }
    const Icon icon = isPort ? outerPortIcon(navigator_, instance) : iconOf(navigator_, instance, label);
    const Transform transform = component.placement.from(icon.layer.extent);
    Canvas canvas;
    icon.draw(canvas, transform);
    component.svg = faded(canvas.elements(), isEnabled(navigator_, instance));
    component.opens = !connectionsIn(navigator_, instance).empty();
    diagram_.box.add(canvas.box());
    diagram_.box.add(component.placement.box());
    if (isPort) component.ports.push_back(port(instance, name, component.placement.box(), syntax::Causality::Input));
    for (const IconPort& each : icon.ports) {
      const Box box = (transform * each.placement.from({}))(Extent());
      component.ports.push_back(
          port(*each.connector, name + "." + each.connector->name.str(), box, syntax::Causality::Output));
    }
  }

  /// Seen from inside its class, a connector's input is a source.
  Port port(Instance& connector, const std::string& name, const Box& box, syntax::Causality source) {
    Port result{&connector, name, box, "", connector.causality == source && !connector.isProtected};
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

  void draw(Connection& connection) {
    const Port* from = diagram_.port(dotted(connection.clause->left->reference));
    const Port* to = diagram_.port(dotted(connection.clause->right->reference));
    std::optional<Shape> line = lineOf(navigator_, connection.clause->annotation, connection.scope);
    connection.routed = line && line->points.size() >= 2;
    if (!connection.routed) {
      if (from == nullptr || to == nullptr || from == to) return;
      if (!line) line = wireFor(navigator_, *from->connector);
      line->points = diagram_.route(*from, *to);
    }
    if (!line) return;
    Canvas canvas;
    canvas.draw(*line);
    connection.points = line->points;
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
};

}  // namespace

const Component* Diagram::component(Name name) const {
  const auto found =
      std::ranges::find_if(components, [&](const Component& each) { return each.instance->name == name; });
  return found != components.end() ? &*found : nullptr;
}

const Port* Diagram::port(std::string_view name) const {
  const std::vector<Name> path = editor::splitName(name);
  const Component* owner = path.empty() ? nullptr : component(path[0]);
  if (owner == nullptr) return nullptr;
  for (const Port& each : owner->ports) {
    if (each.connector == owner->instance || (path.size() > 1 && each.connector->name == path[1])) return &each;
  }
  return nullptr;
}

std::vector<Point> Diagram::route(const Port& from, const Port& to) const {
  std::vector<Box> obstacles;
  const auto terminal = [&](const Port& port) {
    return Terminal{port.box.centre(), component(editor::splitName(port.name)[0])->placement.box()};
  };
  obstacles.reserve(components.size());
  for (const Component& each : components) obstacles.push_back(each.placement.box());
  return diagram::route(terminal(from), terminal(to), obstacles);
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
