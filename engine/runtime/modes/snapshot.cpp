#include "runtime/modes/snapshot.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery::runtime {

namespace {

std::array<int, 4> timeSlots(const vm::System& system) {
  return {system.time, system.horizon, system.strictHorizon, system.terminal};
}

}  // namespace

Snapshot::Snapshot(Instance& instance) {
  const Ports& ports = instance.model().ports();
  values.assign(static_cast<std::size_t>(Ports::kDerivatives) * ports.variableCount, std::nan(""));
  for (const Ports::Port& port : ports.variables) {
    values[port.key] = port.reading.in(instance.slots());
    if (port.kind == Ports::Kind::Text) texts[port.key] = instance.machine().text(values[port.key]);
  }
  earlier.assign(values.begin(), values.begin() + ports.variableCount);
  takeInstant(instance);
}

void Snapshot::takeInstant(Instance& instance) {
  const double* slots = instance.slots();
  times.clear();
  for (const int slot : timeSlots(instance.system())) times.push_back(slots[slot]);
  due.clear();
  for (const vm::Sample& sample : instance.system().samples) {
    if (slots[sample.due] != 0) due.emplace_back(slots[sample.start], slots[sample.interval]);
  }
  for (const vm::Surface& surface : instance.system().surfaces) biases[surface.name] = slots[surface.bias];
}

void Snapshot::passInstant() { times[2] = std::nextafter(times[1], HUGE_VAL); }

void Snapshot::load(Instance& instance) const {
  const vm::System& system = instance.system();
  const Ports& ports = instance.model().ports();
  double* slots = instance.slots();
  system.states.forEach([&](int state, int slot) {
    if (ports.stateKeys[state] >= 0) slots[slot] = std::nan("");
  });
  for (const auto& [key, reading, kind] : ports.variables) {
    if (!reading.varies || std::isnan(values[key])) continue;
    const bool text = kind == Ports::Kind::Text;
    slots[reading.slot] = text ? instance.machine().intern(texts.at(key)) : values[key] / reading.factor;
  }
  system.states.forEach([&](int state, int slot) {
    if (std::isnan(slots[slot])) instance.fail(report::NewState{state});
  });
  for (const vm::PreSlots* list : {&system.discretePre, &system.continuousPre}) {
    std::vector<double> before(list->variables.size());
    list->variables.forEach([&](int position, int slot) {
      const int key = slot - system.variables;
      const bool known = key < ports.variableCount && !std::isnan(earlier[key]) && !texts.contains(key);
      before[position] = known ? earlier[key] : slots[slot];
    });
    list->previous.scatter(before.data(), slots);
  }
  for (std::size_t k = 0; const int slot : timeSlots(system)) slots[slot] = times[k++];
  for (const vm::Sample& sample : system.samples)
    slots[sample.due] = std::ranges::count(due, std::pair(slots[sample.start], slots[sample.interval])) > 0 ? 1 : 0;
  for (const vm::Surface& surface : system.surfaces) {
    const auto bias = biases.find(surface.name);
    slots[surface.bias] = bias != biases.end() ? bias->second : 0;
  }
  instance.resume();
}

std::vector<double> allValues(Instance& instance) {
  std::vector<double> values = Snapshot(instance).values;
  for (const Ports::Port& port : instance.model().ports().parameters)
    values[port.key] = port.reading.in(instance.slots());
  values.push_back(instance.time());
  return values;
}

void copyParameters(Instance& from, Instance& to) {
  const auto copy = [&] {
    for (const Ports::Port& port : to.model().ports().parameters) {
      const double value = from.slots()[port.reading.slot];
      const bool text = port.kind == Ports::Kind::Text;
      to.slots()[port.reading.slot] = text ? to.machine().intern(from.machine().text(value)) : value;
    }
  };
  copy();
  to.startAt(from.time());
  copy();  // Those that initialization has found are not to be at their start values.
}

}  // namespace orrery::runtime
