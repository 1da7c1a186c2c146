#include "runtime/integration/spectral_radius.h"

#include <cmath>

namespace orrery::runtime {

double SpectralRadius::estimate(double time, const double* states, double precision) {
  constexpr double kDistance = 1e-8;
  const int n = ode_.size();
  const int mostPasses = static_cast<int>(std::min(50.0, 4 + 1 / precision));
  rates_.resize(n);
  moved_.resize(n);
  direction_.resize(n);
  if (!ode_.derivatives(time, states, rates_.data())) return HUGE_VAL;
  const auto size = [&](int i) { return std::abs(states[i]) + tolerances_.size(i); };
  // A little of every direction, since an event may have brought a new mode.
  double length = 0;
  for (int i = 0; i < n; ++i) {
    direction_[i] += 1e-2 * (unequalShare(static_cast<std::int64_t>(i) * i % 1009 + 1) - 0.5);
    length += direction_[i] * direction_[i];
  }
  length = std::sqrt(length / n);
  double lastGrowth = 0;
  double radius = 0;
  for (int pass = 0; pass < mostPasses; ++pass) {
    for (int i = 0; i < n; ++i) moved_[i] = states[i] + kDistance / length * direction_[i] * size(i);
    if (!ode_.derivatives(time, moved_.data(), direction_.data())) {
      direction_.clear();
      return HUGE_VAL;
    }
    length = 0;
    for (int i = 0; i < n; ++i) {
      direction_[i] = (direction_[i] - rates_[i]) / size(i);
      length += direction_[i] * direction_[i];
    }
    length = std::sqrt(length / n);
    if (length == 0) return 0;
    // The mean over two passes also converges for a complex pair.
    const double previous = radius;
    radius = std::sqrt(lastGrowth * length / kDistance);
    lastGrowth = length / kDistance;
    if (pass >= 2 && std::abs(radius - previous) <= precision * radius) break;
  }
  for (double& component : direction_) component /= length;
  return radius;
}

}  // namespace orrery::runtime
