#include <algorithm>
#include <utility>

#include "runtime/instance.h"

namespace orrery::runtime {

void Instance::copyToPre(const vm::PreSlots& slots) {
  if (&slots == &system_.discretePre) externals::CCheckpoint::keepEvent(state_.context);
  scratch_.resize(slots.variables.size());
  slots.variables.gather(machine_.slots(), scratch_.data());
  slots.previous.scatter(scratch_.data(), machine_.slots());
}

void Instance::update(double deadBand) {
  // Whether a contact still holds is decided after the iteration.
  for (const vm::Surface& surface : system_.surfaces) machine_[surface.share] = 0.5;
  machine_[system_.deadBand] = deadBand;
  machine_[system_.updating] = 1;
  const bool defined =
      machine_.attempt([&] { contacts_ && !state_.muted ? motion().update(*contacts_) : runMonitor(); });
  machine_[system_.updating] = 0;
  if (!defined) throw Error(machine_.failure());
  fresh_ = false;
}

Instance::Reinits Instance::applyReinits() {
  for (const auto& [slot, value] : reinits_) machine_[slot] = value;
  if (!reinits_.empty()) loadStateSets();
  return std::exchange(reinits_, {});
}

void Instance::moveStates(Reinits moves) {
  reinits_ = std::move(moves);
  applyReinits();
}

Instance::Reinits Instance::act() {
  reinits_.clear();
  machine_.run(system_.eventActions);
  for (const vm::Sample& sample : system_.samples) machine_[sample.due] = 0;
  return applyReinits();
}

void Instance::failEndlessEvent() const {
  if (!system_.computed.allFinite(slots())) fail(report::NotANumber{});
  report::EndlessEvent endless;
  system_.discretePre.variables.forEach([&](int position, int slot) {
    if (machine_[slot] != beforePass_[position]) endless.slots.push_back(slot);
  });
  fail(endless);
}

bool Instance::endPass(int pass) {
  beforePass_.resize(system_.discretePre.previous.size());
  system_.discretePre.previous.gather(slots(), beforePass_.data());
  copyToPre(system_.discretePre);
  // Signals may ripple through every discrete variable in turn.
  if (pass > 500 + 2 * system_.discretePre.variables.size()) failEndlessEvent();
  return scratch_ != beforePass_;
}

bool Instance::iterateEvent(const std::function<void()>& afterUpdate) {
  constexpr int kPassesBeforeDeadBand = 30;  // Rounding may make a relation flicker.
  bool sampling = std::ranges::any_of(system_.samples, [&](const auto& sample) { return machine_[sample.due] != 0; });
  bool reinitialized = false;
  for (int pass = 1;; ++pass, sampling = false) {
    copyToPre(system_.continuousPre);
    update(pass > kPassesBeforeDeadBand ? 1e-10 : 0);
    if (afterUpdate) afterUpdate();
    const bool jumped = !act().empty();
    reinitialized = reinitialized || jumped;
    if (!endPass(pass) && !sampling && !jumped) return reinitialized;
  }
}

}  // namespace orrery::runtime
