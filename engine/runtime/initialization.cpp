#include <algorithm>
#include <cmath>

#include "runtime/instance.h"

namespace orrery::runtime {

bool meetsAssumptions(const Model& model, const std::vector<Override>& overrides, const Environment& environment) {
  PassState state(environment);
  Instance instance(model, state);
  instance.applyOverrides(overrides);
  vm::Machine& machine = instance.machine();
  return machine.tryRun(model.system.parameters) && machine.tryRun(model.system.assumptions) &&
         machine[model.system.assumptionsHold] != 0;
}

void Instance::applyOverrides(std::span<const Override> overrides) {
  for (const Override& given : overrides) {
    machine_[given.slot] = given.text ? machine_.intern(*given.text) : given.number;
    if (given.flag != vm::kNoSlot) machine_[given.flag] = 1;
  }
}

/// Goes from the simplified equations to the actual ones, each solution being the guess for the next.
bool Instance::followHomotopy() {
  constexpr double kShortestStride = 1e-4;
  constexpr int kMostFailures = 30;
  double& lambda = machine_[system_.homotopy];
  lambda = 0;
  const externals::CCheckpoint cCode(state_.context);
  if (!machine_.tryRun(system_.initialization)) return false;
  std::vector<double> reached(slots(), slots() + system_.code.slotCount);
  double stride = 0.1;
  for (int failures = 0; lambda < 1;) {
    lambda = std::min(1.0, lambda + stride);
    cCode.rewind();
    if (machine_.tryRun(system_.initialization)) {
      std::copy_n(slots(), reached.size(), reached.begin());
      stride = std::min(1.5 * stride, 0.25);
    } else {
      std::ranges::copy(reached, slots());
      stride /= 4;
      if (stride < kShortestStride || ++failures > kMostFailures) return false;
    }
  }
  return true;
}

void Instance::startHistories() {
  for (std::size_t k = 0; k < delays_.size(); ++k) delays_[k]->record(time(), machine_[system_.delays[k].input], 0);
  for (const vm::Transport& transport : system_.transports) {
    const double* operands = &machine_[transport.operands];
    const std::span<const double> points(operands + 4, transport.pointCount);
    if (points.size() < 2 || points.front() != 0 || points.back() != 1 || !std::ranges::is_sorted(points)) {
      fail(report::BadInitialPoints{transport.source});
    }
    state_.transports.emplace_back(points, std::span(operands + 4 + points.size(), points.size()), operands[2]);
  }
}

void Instance::prepare(double time) {
  machine_[system_.time] = time;
  machine_.run(system_.parameters);
  startAt(time);
}

void Instance::startAt(double time) {
  machine_[system_.time] = machine_[system_.horizon] = machine_[system_.strictHorizon] = time;
  machine_.run(system_.starts);
}

void Instance::solveInitialEquations() {
  machine_[system_.updating] = 1;
  const externals::CCheckpoint cCode(state_.context);
  if (system_.homotopy == vm::kNoSlot) {
    machine_.run(system_.initialization);
  } else if (const std::vector<double> start(slots(), slots() + system_.code.slotCount); !followHomotopy()) {
    std::ranges::copy(start, slots());
    cCode.rewind();
    machine_[system_.homotopy] = 1;
    machine_.run(system_.initialization);
  }
  machine_[system_.updating] = 0;
}

void Instance::checkInitialConditions() {
  const Trial trial(*this, Trial::Histories::Read);
  machine_.run(system_.initialActions);
  reinits_.clear();
}

void Instance::beginRun() {
  machine_.run(system_.initialActions);
  joinRun();
  startHistories();
  chooseStates();
  applyReinits();
  copyToPre(system_.discretePre);
}

void Instance::joinRun() {
  machine_[system_.updating] = 0;
  machine_.run(system_.constants);
  nominals_.assign(system_.states.size(), 1);
  for (const auto& [state, slot] : system_.nominals) {
    if (machine_[slot] != 0) nominals_[state] = std::abs(machine_[slot]);
  }
}

void Instance::resume() {
  const auto isEmpty = [](const DelayLine* line) { return line->empty(); };
  if (std::ranges::any_of(delays_, isEmpty) || system_.transports.size() != state_.transports.size())
    unsupported({}, "a change of structure that needs the past of a signal which was not recorded");
  inContact_ = false;
  progress_ = Progress::None;
  fresh_ = true;
  if (motion_) motion_->dropShares();
  if (system_.stateSets.empty()) return;
  for (std::vector<int>& choice : stateChoices_) choice.clear();
  machine_.tryRun(system_.record);
  chooseStates();
}

}  // namespace orrery::runtime
