#pragma once

#include <memory>
#include <vector>

#include "runtime/bounds.h"
#include "runtime/events/crossings.h"
#include "runtime/live/tuning.h"
#include "runtime/problem.h"
#include "runtime/steps/discontinuities.h"
#include "runtime/steps/inspector.h"

namespace orrery::runtime {

/// All that a pass keeps for one variant of the model. It goes on from where it was whenever the run comes back to it.
struct Mode {
  Mode(const Problem& problem, const Model& model, PassState& state);

  /// Before the first step in this mode.
  void start(const Plan& plan);
  /// Takes a reading of the first variant.
  vm::Reading translate(const vm::Reading& reading) const {
    return isFirst ? reading : instance.model().ports().translate(reading);
  }
  /// The position here of a state of the first variant, or -1.
  int stateOf(int state) const { return isFirst ? state : states_[state]; }
  /// Slots that hold the problem's curves where the first variant has them.
  const double* curves();

  const bool isFirst;
  Instance instance;
  Crossings crossings;
  Bounds bounds;
  Tuning tuning;
  std::unique_ptr<Integrator> integrator;
  std::unique_ptr<Inspector> inspector;
  std::optional<Discontinuities> discontinuities;
  /// The end of each step must be looked at, even if nothing is watched.
  const bool checksSteps;

 private:
  const Problem& problem_;
  std::vector<int> states_;
  std::vector<vm::Reading> curves_;
  std::vector<double> shown_;
};

/// The time between added rows that keeps a result to a size that can be drawn and stored.
double shortestRow(const Problem& problem);

}  // namespace orrery::runtime
