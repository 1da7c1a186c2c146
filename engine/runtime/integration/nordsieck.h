#pragma once

#include <cstddef>
#include <vector>

namespace orrery::runtime {

/// All that a multistep method knows of the past: one polynomial for each state, in powers of (t - time)/step.
struct Nordsieck {
  double time = 0;
  double step = 0;
  std::vector<std::vector<double>> terms;  ///< By power, then by state.

  void slopes(double at, double* result) const;
};

/// These two reach into CVODE's memory, since its interface can only restart at first order. They are written against
/// the release that dependencies.cmake pins, and both need CVODE to have taken a step.
void readHistory(void* cvode, Nordsieck& history);
/// As if CVODE had just taken a step of length `lastStep`, at the order of the history.
void writeHistory(void* cvode, const Nordsieck& history, double lastStep);

}  // namespace orrery::runtime
