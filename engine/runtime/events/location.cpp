#include "runtime/events/location.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

/// The Illinois variant of regula falsi, with bisection wherever that is slow or a margin is unknown.
void locateCrossing(Probe& before, Probe& after, const std::function<bool(Probe&)>& crossed) {
  const double resolution = 4e-15 * (std::abs(after.time) + (after.time - before.time));
  Probe middle;
  double weight = 1;  // Of the margins before, against those after.
  int sameSide = 0;   // How often in a row the end (positive) or the start (negative) has moved.
  for (int probes = 0; after.time - before.time > resolution; ++probes) {
    const double width = after.time - before.time;
    double fraction = 2;
    for (std::size_t k = 0; k < after.margins.size(); ++k) {
      if (!(after.margins[k] < 0 && before.margins[k] >= 0)) continue;
      fraction = std::min(fraction, weight * before.margins[k] / (weight * before.margins[k] - after.margins[k]));
    }
    if (!(fraction <= 1) || std::abs(sameSide) > 3 || (probes > 20 && probes % 2 == 0)) fraction = 0.5;
    middle.time = before.time + std::clamp(fraction * width, resolution / 2, width - resolution / 2);
    if (crossed(middle)) {
      std::swap(after, middle);
      sameSide = std::max(sameSide, 0) + 1;
      weight = sameSide > 1 ? weight / 2 : 1;
    } else {
      std::swap(before, middle);
      sameSide = std::min(sameSide, 0) - 1;
      weight = sameSide < -1 ? weight * 2 : 1;
    }
  }
}

}  // namespace orrery::runtime
