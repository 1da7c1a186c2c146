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

/// As if the integrator had just stepped from time zero to that of the history, and at its order.
///
/// These reach into its memory, since SUNDIALS' interface can only restart at first order. They are written against
/// the release that dependencies.cmake pins, and need the integrator to have taken a step of its own.
void writeCvodeHistory(void* cvode, const Nordsieck& history);
void writeIdaHistory(void* ida, const Nordsieck& history);
/// If CVODE is at its highest order, puts off its next choice of order.
void holdCvodeOrder(void* cvode);

}  // namespace orrery::runtime
