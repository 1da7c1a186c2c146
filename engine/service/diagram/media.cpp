#include "service/diagram/media.h"

#include <fmt/core.h>

#include "service/editor/symbols.h"

namespace orrery::service::diagram {
namespace {

/// A frame's force and torque are resolved in the frame itself, and its position in the world's.
Passage passageOfFrame(const std::string& name) {
  Passage passage{"W", {}, {}};
  for (int i = 1; i <= 3; ++i) {
    passage.inflow.push_back({1, {fmt::format("{}.t[{}]", name, i), fmt::format("{}.R.w[{}]", name, i)}});
    for (int j = 1; j <= 3; ++j) {
      passage.inflow.push_back({1,
                                {fmt::format("{}.f[{}]", name, i), fmt::format("{}.R.T[{},{}]", name, i, j)},
                                fmt::format("{}.r_0[{}]", name, j)});
    }
  }
  return passage;
}

/// Modia's connectors declare no units, but they have the standard's names.
std::string unitOrUsual(Navigator& navigator, Instance& variable) {
  static constexpr auto kUsual = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"i", "A"}, {"Q_flow", "W"}, {"f", "N"}, {"tau", "N.m"}, {"s", "m"}, {"phi", "rad"}});
  if (std::string unit = editor::unitOf(navigator, variable); !unit.empty()) return unit;
  for (const auto& [name, unit] : kUsual) {
    if (variable.name == name) return std::string(unit);
  }
  return variable.name.str();
}

}  // namespace

std::optional<Passage> passageOf(Navigator& navigator, Instance& connector, const std::string& name) {
  const auto has = [&](const char* member) { return navigator.member(connector, Name(member)) != nullptr; };
  if (has("r_0") && has("R") && has("f") && has("t")) return passageOfFrame(name);

  std::vector<Instance*> flows;
  std::vector<Instance*> potentials;
  for (Instance* field : navigator.components(connector)) {
    const instance::Ancestry* kind = navigator.ancestry(*field);
    const bool isNumber = kind != nullptr && kind->primitive == ir::Scalar::Real && field->dimensions.empty();
    if (!isNumber || field->variability <= syntax::Variability::Parameter) continue;
    if (field->transport == syntax::Transport::Flow) flows.push_back(field);
    if (field->transport == syntax::Transport::Potential && field->causality == syntax::Causality::None)
      potentials.push_back(field);
  }
  if (flows.empty()) return std::nullopt;

  const auto result = [&](const Instance* field) { return name + "." + field->name.str(); };
  const std::string unit = unitOrUsual(navigator, *flows[0]);
  if ((unit != "N" && unit != "N.m" && unit != "N*m") || flows.size() != potentials.size()) {
    Passage passage{unit, {{1, {result(flows[0])}}}, {}};
    if (!potentials.empty()) passage.potential = Product{1, {result(potentials[0])}};
    return passage;
  }
  Passage passage{"W", {}, {}};
  for (std::size_t k = 0; k < flows.size(); ++k) {
    const std::string measure = unitOrUsual(navigator, *potentials[k]);
    const bool isPosition = measure == "m" || measure == "rad";
    Product speed = isPosition ? Product{1, {}, result(potentials[k])} : Product{1, {result(potentials[k])}};
    if (flows.size() == 1) passage.potential = speed;
    speed.variables.push_back(result(flows[k]));
    passage.inflow.push_back(std::move(speed));
  }
  return passage;
}

}  // namespace orrery::service::diagram
