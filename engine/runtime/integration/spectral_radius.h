#pragma once

#include <vector>

#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

/// The largest modulus of an eigenvalue of df/dx, by the power method on f itself, which needs no matrix. Each estimate
/// goes on from the direction that the last one ended with.
class SpectralRadius {
 public:
  SpectralRadius(Ode& ode, const Tolerances& tolerances) : ode_(ode), tolerances_(tolerances) {}

  /// To within the fraction `precision`, roughly. Infinity where f has no value.
  double estimate(double time, const double* states, double precision);

 private:
  Ode& ode_;
  const Tolerances& tolerances_;
  std::vector<double> direction_;  ///< In units of each state's size.
  std::vector<double> rates_;
  std::vector<double> moved_;
};

}  // namespace orrery::runtime
