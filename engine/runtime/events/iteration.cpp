#include <fmt/core.h>

#include <algorithm>

#include "runtime/instance.h"

namespace orrery::runtime {

void Instance::copyToPre(const codegen::PreSlots& slots) {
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
  machine_[program_.updating] = 1;
  monitor();
  machine_[program_.updating] = 0;
  machine_.run(program_.eventActions);
  fresh_ = false;
  for (const codegen::SampleSlots& sample : program_.samples) machine_[sample.due] = 0;
}

void Instance::failEndlessEvent(const std::vector<double>& before) const {
  const std::vector<double> now = program_.discretePre.variables.gather(slots());
  const flat::scalar::System& system = program_.system();
  std::string names;
  SourceRange range = system.model->range;
  int listed = 0;
  for (std::size_t k = 0; k < now.size() && listed < 5; ++k) {
    if (now[k] == before[k]) continue;
    const int variable = program_.discretePreVariables[k];
    if (listed == 0) range = system.origin(variable).range;
    names += (listed++ > 0 ? ", " : "") + system.name(variable);
  }
  failRun("endless-event", range,
          fmt::format("the event never comes to rest: {} would go on changing", listed > 0 ? names : "the states"));
}

bool Instance::iterateEvent() {
  // Signals may ripple through every discrete variable in turn; rounding may make a relation flicker.
  const int mostPasses = 500 + 2 * program_.discretePre.variables.size();
  constexpr int kPassesBeforeDeadBand = 30;
  bool sampling = std::ranges::any_of(program_.samples, [&](const auto& sample) { return machine_[sample.due] != 0; });
  bool reinitialized = false;
  for (int pass = 1;; ++pass) {
    copyToPre(program_.continuousPre);
    const std::vector<double> before = program_.discretePre.previous.gather(slots());
    machine_[program_.deadBand] = pass > kPassesBeforeDeadBand ? 1e-10 : 0;
    runEventPass();
    const bool jumped = applyReinits();
    reinitialized = reinitialized || jumped;
    copyToPre(program_.discretePre);
    if (!std::exchange(sampling, false) && !jumped && scratch_ == before) break;
    if (std::optional<Diagnostic> failure = pass == mostPasses ? findNonNumber(false) : std::nullopt)
      throw Error(*failure);
    if (pass == mostPasses) failEndlessEvent(before);
  }
  recordHistories(true);
  return reinitialized;
}

}  // namespace orrery::runtime
