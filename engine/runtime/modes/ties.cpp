#include "runtime/modes/ties.h"

#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

int changes(Instance& instance) {
  const vm::PreSlots& pre = instance.system().discretePre;
  const std::vector<double> before = pre.previous.gather(instance.slots());
  int count = 0;
  pre.variables.forEach([&](int k, int slot) { count += instance.slots()[slot] != before[k]; });
  return count;
}

std::vector<double> continuousValues(Instance& instance) {
  std::vector<double> values;
  for (const Ports::Port& port : instance.model().ports().variables) {
    if (port.kind == Ports::Kind::Continuous && port.reading.varies)
      values.push_back(instance.slots()[port.reading.slot]);
  }
  return values;
}

}  // namespace

int disagreements(Instance& instance) {
  const std::vector<bool>& positions = instance.model().variant.positions;
  int count = 0;
  instance.system().switches.forEach([&](int k, int slot) { count += (instance.slots()[slot] != 0) != positions[k]; });
  return count;
}

void breakTies(Instance& instance, double deadBand, bool drags) {
  const auto unrest = [&] { return std::pair(disagreements(instance), drags ? changes(instance) : 0); };
  for (const vm::Crossing& crossing : instance.system().crossings) {
    double* slots = instance.slots();
    if (crossing.kind != vm::Crossing::Kind::Relation || !(std::abs(slots[crossing.watched]) < deadBand)) continue;
    const std::pair<int, int> before = unrest();
    if (before == std::pair(0, 0)) return;
    const auto toggle = [&] {
      slots[crossing.held] = 1 - slots[crossing.held];
      instance.update(deadBand);
    };
    const std::vector<double> values = continuousValues(instance);
    toggle();
    // The switches are fixed, so a relation that moves the solution is a source's, and its step is no tie.
    if (unrest() >= before || (!drags && continuousValues(instance) != values)) toggle();
  }
}

}  // namespace orrery::runtime
