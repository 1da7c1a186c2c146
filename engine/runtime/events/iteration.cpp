#include <algorithm>
#include <utility>

#include "runtime/instance.h"

namespace orrery::runtime {

void Instance::copyToPre(const vm::PreSlots& slots) {
  scratch_.resize(slots.variables.size());
  slots.variables.gather(machine_.slots(), scratch_.data());
  slots.previous.scatter(scratch_.data(), machine_.slots());
}

bool Instance::applyReinits() {
  if (reinits_.empty()) return false;
  for (const auto& [slot, value] : reinits_) machine_[slot] = value;
  reinits_.clear();
  loadStateSets();
  return true;
}

void Instance::runEventPass() {
  machine_[system_.updating] = 1;
  monitor();
  machine_[system_.updating] = 0;
  machine_.run(system_.eventActions);
  fresh_ = false;
  for (const vm::Sample& sample : system_.samples) machine_[sample.due] = 0;
}

void Instance::failEndlessEvent() const {
  if (!system_.computed.allFinite(slots())) fail(report::NotANumber{});
  report::EndlessEvent endless;
  system_.discretePre.variables.forEach([&](int position, int slot) {
    if (machine_[slot] != beforePass_[position]) endless.slots.push_back(slot);
  });
  fail(endless);
}

bool Instance::iterateEvent() {
  // Signals may ripple through every discrete variable in turn; rounding may make a relation flicker.
  const int mostPasses = 500 + 2 * system_.discretePre.variables.size();
  constexpr int kPassesBeforeDeadBand = 30;
  bool sampling = std::ranges::any_of(system_.samples, [&](const auto& sample) { return machine_[sample.due] != 0; });
  bool reinitialized = false;
  for (int pass = 1;; ++pass) {
    copyToPre(system_.continuousPre);
    beforePass_.resize(system_.discretePre.previous.size());
    system_.discretePre.previous.gather(slots(), beforePass_.data());
    machine_[system_.deadBand] = pass > kPassesBeforeDeadBand ? 1e-10 : 0;
    runEventPass();
    const bool jumped = applyReinits();
    reinitialized = reinitialized || jumped;
    copyToPre(system_.discretePre);
    if (!std::exchange(sampling, false) && !jumped && scratch_ == beforePass_) break;
    if (pass == mostPasses) failEndlessEvent();
  }
  recordHistories(DelayLine::Point::AfterEvent);
  return reinitialized;
}

}  // namespace orrery::runtime
