#include "service/live/controls.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "ir/arrays.h"

namespace orrery::service {
namespace {

using Kind = syntax::Expr::Kind;

/// Annotations only advise, so what is not a literal of the right kind is passed over.
void takeLiteral(Json& object, const std::string& key, const syntax::Expr* value) {
  if (value == nullptr) return;
  const bool isFlag = key == "momentary" || key == "live";
  const bool isAxis = key == "pointer" || key == "stick";
  const bool isIndex = key == "gamepadAxis" || key == "gamepadButton";
  if (isFlag && value->kind == Kind::Boolean) object[key] = value->number != 0;
  if (isAxis && (value->text == "x" || value->text == "y")) object[key] = value->text;
  if (isIndex && value->kind == Kind::Integer) object[key] = value->number;
  if (key == "speed" && (value->kind == Kind::Integer || value->kind == Kind::Real) && value->number > 0)
    object[key] = value->number;
  if (key != "keys" || value->kind != Kind::Array) return;
  object[key] = Json::array();
  for (const syntax::Expr* item : value->operands) {
    if (item->kind == Kind::String) object[key].push_back(item->text);
  }
}

Json controlFor(const Model& model, Quantity quantity) {
  const flat::Variable& variable = model.flat().variables[quantity.variable];
  const ir::Scalar type = variable.type.scalar;
  Json control = {{"name", model.names().spell(quantity)},
                  {"type", type == ir::Scalar::Real      ? "Real"
                           : type == ir::Scalar::Boolean ? "Boolean"
                                                         : "Integer"},
                  {"parameter", variable.restingValue == nullptr},
                  {"description", variable.description},
                  {"unit", variable.unit.str()},
                  {"start", 0},
                  {"keys", Json::array()},
                  {"momentary", false}};
  if (variable.type.enumeration != nullptr) {
    control["min"] = 1;
    control["max"] = variable.type.enumeration->literals.size();
  }
  const auto add = [&](const char* key, const ir::Expr* expression) {
    const std::optional<ir::Value> value = expression != nullptr ? model.value(*expression) : std::nullopt;
    if (!value || value->numbers.empty()) return;
    const double number = value->numbers[value->numbers.size() > 1 ? quantity.element : 0];
    if (std::isfinite(number)) control[key] = number;
  };
  add("start", variable.restingValue != nullptr ? variable.restingValue : variable.binding);
  add("min", variable.min);
  add("max", variable.max);
  return control;
}

void addBindings(const Model& model, const syntax::Expr& entry, Json& controls) {
  const auto named = std::ranges::find_if(entry.named, [](const auto& field) { return field.name == "name"; });
  const auto found = named != entry.named.end() ? model.names().find(named->value->text) : std::nullopt;
  if (!found || found->size() != 1) return;
  const std::string name = model.names().spell(found->front());
  auto control = std::find_if(controls.begin(), controls.end(), [&](const Json& each) { return each["name"] == name; });
  if (control != controls.end()) {
    (*control)["momentary"] = !(*control)["parameter"].get<bool>();
  } else if (model.isTunable(found->front().variable)) {
    control = controls.insert(controls.end(), controlFor(model, found->front()));
  } else {
    return;
  }
  for (const syntax::NamedArgument& field : entry.named) takeLiteral(*control, field.name.str(), field.value);
}

}  // namespace

Json liveSetupOf(syntax::Sources& sources, const Model& model) {
  Json setup = {{"controls", Json::array()}};
  for (int index = -1; const flat::Variable& variable : model.flat().variables) {
    ++index;
    if (variable.restingValue == nullptr || variable.type.scalar == ir::Scalar::String) continue;
    for (int element = 0; element < ir::elementCount(variable.type.dims); ++element)
      setup["controls"].push_back(controlFor(model, {index, element}));
  }
  // A class overrides those that it extends.
  const std::span<const std::string> heirsFirst = model.flat().components.front().classes;
  const std::vector<std::string> classes(heirsFirst.rbegin(), heirsFirst.rend());
  for (const std::string& className : classes) {
    const syntax::Element* element = sources.find(className);
    if (element == nullptr || element->definition == nullptr) continue;
    for (const syntax::Argument* annotation : sources.annotations(element->definition->annotations, Name("__Orrery"))) {
      for (const syntax::Argument& entry : annotation->modification.arguments) {
        const syntax::Expr* value = entry.modification.binding;
        if (entry.name == "live" || entry.name == "speed") takeLiteral(setup, entry.name.str(), value);
        if (entry.name != "controls" || value == nullptr || value->kind != Kind::Array) continue;
        for (const syntax::Expr* control : value->operands) addBindings(model, *control, setup["controls"]);
      }
    }
  }
  return setup;
}

}  // namespace orrery::service
