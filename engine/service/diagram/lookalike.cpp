#include "service/diagram/lookalike.h"

namespace orrery::service::diagram {
namespace {

constexpr auto kLenders = std::to_array<std::string_view>(
    {"Electrical.Analog.Basic.", "Electrical.Analog.Basic.Rotational", "Electrical.Analog.Sources.",
     "Electrical.Analog.Ideal.", "Electrical.Analog.Sensors.", "Mechanics.Rotational.Components.",
     "Mechanics.Rotational.Sources.", "Mechanics.Rotational.Sensors.", "Mechanics.Translational.Components.",
     "Mechanics.Translational.Sources.", "Mechanics.Translational.Sensors.", "Thermal.HeatTransfer.Components.",
     "Thermal.HeatTransfer.Sources.", "Blocks.Continuous.", "Blocks.Math.", "Blocks.Nonlinear.", "Blocks.Sources."});

/// Sharing a variable tells a pin from a pipe, and a shaft from a rod.
bool hasPortLike(Navigator& navigator, Instance& lender, Instance& port) {
  Instance* theirs = navigator.member(lender, port.name);
  if (theirs == nullptr || !navigator.isConnector(*theirs)) return false;
  const std::vector<Instance*> fields = navigator.components(*theirs);
  if (fields.empty()) return navigator.components(port).empty();
  return std::ranges::any_of(fields, [&](Instance* field) { return navigator.member(port, field->name) != nullptr; });
}

}  // namespace

Instance* lookalikeOf(Navigator& navigator, Instance& instance, std::span<Instance* const> ports) {
  const Instance* type = navigator.classOf(instance);
  if (type == nullptr || ports.empty()) return nullptr;
  for (const std::string_view prefix : kLenders) {
    Instance* lender =
        editor::attempt([&] { return &navigator.model("Modelica." + std::string(prefix) + type->name.str()); });
    const auto fits = [&](Instance* port) { return hasPortLike(navigator, *lender, *port); };
    if (lender != nullptr && std::ranges::all_of(ports, fits)) return lender;
  }
  return nullptr;
}

}  // namespace orrery::service::diagram
