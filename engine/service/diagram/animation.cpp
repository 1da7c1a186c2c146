#include "service/diagram/animation.h"

#include "flat/overrides.h"

namespace orrery::service::diagram {
namespace {

std::string prefixOf(const std::string& component) { return component.empty() ? "" : component + "."; }

}  // namespace

Animation::Animation(syntax::Sources& sources, const std::string& className, const Options& options,
                     const std::map<std::string, std::string>& parameters)
    : navigator_(sources),
      className_(className),
      component_(options.component),
      model_(navigator_.model(className, component_)),
      moment_(navigator_, model_, prefixOf(component_)) {
  navigator_.changedValues = parameters;
  diagram_ = diagramOf(navigator_, className, options);
  background();
  backgroundChanges_ = moment_.noted() > 0;
  for (Component& component : diagram_.components) {
    if (!isEnabled(navigator_, *component.instance)) continue;
    const int before = moment_.noted();
    layerOf(component);
    if (moment_.noted() > before) changing_.push_back(&component);
  }
}

Layer Animation::layerOf(const Component& component) {
  const View view = navigator_.isConnector(*component.instance) ? View::Diagram : View::Icon;
  return diagram::layerOf(navigator_, *component.instance, view, component.label, nullptr, &moment_);
}

Layer Animation::background() {
  return diagram::layerOf(navigator_, model_, View::Diagram, model_.name.str(), nullptr, &moment_);
}

/// The picture is that of the text, but a changed parameter can add or remove connections.
std::vector<Stretch> Animation::stretches() {
  return editor::attempt([&] {
    std::vector<flat::Override> given;
    for (const auto& [name, value] : navigator_.changedValues) given.push_back({name, value});
    Navigator changed(navigator_.sources());
    flat::Overrides overrides(given, changed.typer(), changed.model(className_));
    changed.typer().components().overrideBinding = [&](Instance& component, const ir::Expr* binding) {
      return overrides.apply(component, binding);
    };
    return stretchesOf(diagram_, changed, changed.model(className_, component_), prefixOf(component_));
  });
}

double Animation::leakage() {
  double sum = 0;
  for (const Component& component : diagram_.components) {
    Instance* conductance = navigator_.member(*component.instance, Name("Goff"));
    const auto binding = conductance != nullptr ? navigator_.binding(*conductance) : std::nullopt;
    const auto value = binding ? navigator_.evaluate(*binding->modification->binding, binding->scope) : std::nullopt;
    for (const double each : value ? value->numbers : std::vector<double>()) sum += each;
  }
  return sum;
}

std::map<std::string, std::string> Animation::draw(const std::vector<double>& values) {
  moment_.show(values);
  std::map<std::string, std::string> pictures;
  if (backgroundChanges_) {
    Canvas canvas;
    Icon{background(), {}}.draw(canvas, {});
    pictures[""] = canvas.elements();
  }
  for (Component* component : changing_) {
    Icon& icon = component->icon;
    icon.layer.shapes = layerOf(*component).shapes;
    Canvas canvas;
    icon.draw(canvas, component->placement.from(icon.layer.extent));
    pictures[component->name] = canvas.elements();
  }
  return pictures;
}

}  // namespace orrery::service::diagram
