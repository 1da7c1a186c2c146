#include <algorithm>
#include <cmath>

#include "runtime/instance.h"

namespace orrery::runtime {

void Instance::overrideParameter(int variable, double value) {
  machine_[program_.slot(variable)] = value;
  if (const auto flag = program_.overridden.find(variable); flag != program_.overridden.end())
    machine_[flag->second] = 1;
}

void Instance::applyOverrides(std::span<const Override> overrides) {
  for (const Override& given : overrides) {
    int variable = program_.system().firstElement[given.variable];
    for (const double number : given.value.numbers) overrideParameter(variable++, number);
    for (const std::string& text : given.value.strings) overrideParameter(variable++, machine_.intern(text));
  }
}

/// Goes from the simplified equations to the actual ones, each solution being the guess for the next.
bool Instance::followHomotopy() {
  constexpr double kShortestStride = 1e-4;
  constexpr int kMostFailures = 30;
  double& lambda = machine_[program_.slot(program_.sorted->homotopy)];
  lambda = 0;
  if (!machine_.tryRun(program_.initialization)) return false;
  std::vector<double> reached(slots(), slots() + program_.code.slotCount);
  double stride = 0.1;
  for (int failures = 0; lambda < 1;) {
    lambda = std::min(1.0, lambda + stride);
    if (machine_.tryRun(program_.initialization)) {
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
  for (std::size_t k = 0; k < delays_.size(); ++k) delays_[k].record(time(), machine_[program_.delays[k].input], 0);
  for (const codegen::TransportSlots& transport : program_.transports) {
    const double* operands = &machine_[transport.operands];
    const std::span<const double> points(operands + 4, transport.pointCount);
    if (points.size() < 2 || points.front() != 0 || points.back() != 1 || !std::ranges::is_sorted(points)) {
      failRun("initial-points", program_.graph().range(transport.node), "initialPoints must rise from 0 to 1");
    }
    transports_.emplace_back(points, std::span(operands + 4 + points.size(), points.size()), operands[2]);
  }
}

void Instance::initialize(double time) {
  machine_[program_.time] = machine_[program_.horizon] = machine_[program_.strictHorizon] = time;
  machine_.run(program_.parameters);
  machine_.run(program_.starts);

  machine_[program_.updating] = 1;
  if (const int homotopy = program_.sorted->homotopy; homotopy < 0) {
    machine_.run(program_.initialization);
  } else if (const std::vector<double> start(slots(), slots() + program_.code.slotCount); !followHomotopy()) {
    std::ranges::copy(start, slots());
    machine_[program_.slot(homotopy)] = 1;
    machine_.run(program_.initialization);
  }
  machine_[program_.updating] = 0;
  machine_.run(program_.initialActions);
  machine_.run(program_.constants);

  startHistories();
  chooseStates();
  applyReinits();
  for (const structure::State& state : program_.sorted->states) {
    const symbolic::NodeId node = program_.system().variables[state.variable].nominal;
    const double nominal = node ? std::abs(machine_[program_.attributes.at(node)]) : 1;
    nominals_.push_back(nominal > 0 ? nominal : 1);
  }
  acceptedGuesses_ = program_.guesses.gather(slots());
  copyToPre(program_.discretePre);
  iterateEvent();
}

}  // namespace orrery::runtime
