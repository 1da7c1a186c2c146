#pragma once

#include "service/linear/matrix.h"
#include "service/linear/transfer.h"

namespace orrery::service::linear {

/// The matrix [A B; C D], which takes the states and inputs to the rates and outputs. Of a sampled system the rates are
/// the changes from one tick to the next, so that an integrator's pole is an exact 0 there too.
struct StateSpace {
  std::size_t states = 0;
  Matrix all;

  std::size_t inputs() const { return all.columns - states; }
  std::size_t outputs() const { return all.rows - states; }
  Matrix a() const { return all.part(0, states, 0, states); }
  Matrix b() const { return all.part(0, states, states, inputs()); }
  Matrix c() const { return all.part(states, outputs(), 0, states); }
  Matrix d() const { return all.part(states, outputs(), states, inputs()); }

  /// From the first input to the first output.
  Channel firstChannel() const;
  /// With only so many of the first inputs and outputs.
  StateSpace leading(std::size_t inputCount, std::size_t outputCount) const {
    return {states, all.part(0, states + outputCount, 0, states + inputCount)};
  }
};

/// The first input is a disturbance of a signal, and the first output is that signal, `beforeDisturbance` or after it.
/// They become the input and output of the loop that is opened there. False if that loop has no finite gain.
bool openLoop(StateSpace& system, bool beforeDisturbance);

}  // namespace orrery::service::linear
