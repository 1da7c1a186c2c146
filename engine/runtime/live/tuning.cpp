#include "runtime/live/tuning.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "runtime/modes/mode.h"

namespace orrery::runtime {

namespace {

bool recomputeParameters(Mode& mode, const Instance& first) {
  Instance& instance = mode.instance;
  vm::Machine& machine = instance.machine();
  const vm::System& system = instance.system();
  bool defined = true;
  if (mode.isFirst) {
    machine[system.updating] = 1;
    defined = machine.tryRun(system.parameters);
    machine[system.updating] = 0;
  } else {
    for (const Ports::Port& port : instance.model().ports().parameters) {
      if (port.kind != Ports::Kind::Text) machine[port.reading.slot] = first.slots()[port.reading.slot];
    }
  }
  return defined && machine.tryRun(system.assumptions) && machine[system.assumptionsHold] != 0 &&
         instance.tryConstants();
}

}  // namespace

void Tuning::note(std::span<const double> before, const double* slots) {
  for (int slot = 0; slot < std::ssize(before); ++slot) {
    const bool same = std::bit_cast<std::uint64_t>(before[slot]) == std::bit_cast<std::uint64_t>(slots[slot]);
    if (same || !positions_.try_emplace(slot, slots_.size()).second) continue;
    slots_.push_back(slot);
    originals_.push_back(before[slot]);
  }
}

void Tuning::gather(const double* slots, std::vector<double>& values) const {
  values.resize(slots_.size());
  for (std::size_t k = 0; k < slots_.size(); ++k) values[k] = slots[slots_[k]];
}

void Tuning::scatter(std::span<const double> values, double* slots) const {
  for (std::size_t k = 0; k < slots_.size(); ++k) slots[slots_[k]] = valueAt(k, values);
}

bool applyChange(const Change& change, std::span<const std::unique_ptr<Mode>> modes) {
  std::vector<std::vector<double>> before;
  for (const std::unique_ptr<Mode>& mode : modes) {
    double* slots = mode->instance.slots();
    if (change.retunes) before.emplace_back(slots, slots + mode->instance.system().code.slotCount);
    for (const Override& value : change.values) slots[value.slot] = value.number;
  }
  Instance& first = modes.front()->instance;
  first.applyOverrides(change.values);
  const bool holds = !change.retunes ||
                     std::ranges::all_of(modes, [&](const auto& mode) { return recomputeParameters(*mode, first); });
  for (std::size_t k = 0; k < before.size(); ++k) {
    if (!holds) std::ranges::copy(before[k], modes[k]->instance.slots());
    modes[k]->tuning.note(before[k], modes[k]->instance.slots());
  }
  return holds;
}

}  // namespace orrery::runtime
