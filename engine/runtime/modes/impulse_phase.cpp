#include "runtime/modes/impulse_phase.h"

#include <cmath>
#include <utility>

#include "runtime/modes/ties.h"

namespace orrery::runtime {

ImpulsePhase::ImpulsePhase(Instance& instance, double deadBand) : instance_(instance), deadBand_(deadBand) {
  const vm::PreSlots& pre = instance.system().discretePre;
  for (const Ports::Port& port : instance.model().ports().variables) {
    const int position =
        port.kind == Ports::Kind::Countable ? pre.variables.find(instance.system().variables + port.key) : -1;
    if (position >= 0) memories_.push_back({port, pre.previous.at(position)});
  }
}

void ImpulsePhase::noteCalmValues() {
  const Instance::Trial trial(instance_, Instance::Trial::Histories::Read);
  for (const std::vector<int>& levels : instance_.system().slips) instance_.slots()[levels.back()] = 0;
  instance_.update(deadBand_);
  for (Memory& memory : memories_) memory.calm = memory.port.reading.in(instance_.slots());
}

bool ImpulsePhase::update() {
  constexpr int kMostPasses = 20;
  double* slots = instance_.slots();
  noteCalmValues();
  for (int pass = 0, changed = 1; pass < kMostPasses && std::exchange(changed, 0) > 0; ++pass) {
    instance_.monitor();
    double band = deadBand_;
    // Huge values leave as much more rounding in the others.
    for (const Ports::Port& port : instance_.model().ports().variables)
      band = std::fmax(band, port.reading.varies ? 1e-14 * std::abs(port.reading.in(slots)) : 0);
    instance_.update(band);
    breakTies(instance_, band, false);
    if (disagreements(instance_) > 0) return false;
    for (Memory& memory : memories_) {
      const double value = memory.port.reading.in(slots);
      memory.struck = memory.struck || value != memory.calm;
      if (memory.struck && std::exchange(slots[memory.pre], value) != value) ++changed;
    }
  }
  return true;
}

void ImpulsePhase::remember(Snapshot& snapshot) const {
  for (const Memory& memory : memories_) {
    if (memory.struck) snapshot.earlier[memory.port.key] = instance_.slots()[memory.pre];
  }
}

}  // namespace orrery::runtime
