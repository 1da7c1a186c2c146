#include "runtime/events/location.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

/// Anderson and Björck's variant of regula falsi, with bisection wherever that is slow or a margin is unknown.
void locateCrossing(Probe& before, Probe& after, Probe& middle, double width,
                    const std::function<bool(Probe&)>& crossed) {
  const double resolution = 4e-15 * std::abs(after.time) + width;
  double weight = 1;  // Of the margins before, against those after.
  int sameSide = 0;   // How often in a row the end (positive) or the start (negative) has moved.
  for (int probes = 0; after.time - before.time > resolution; ++probes) {
    const double length = after.time - before.time;
    double fraction = 2;
    std::size_t first = 0;
    for (std::size_t k = 0; k < after.margins.size(); ++k) {
      if (!(after.margins[k] < 0 && before.margins[k] >= 0)) continue;
      const double own = weight * before.margins[k] / (weight * before.margins[k] - after.margins[k]);
      if (own < fraction) first = k;
      fraction = std::min(fraction, own);
    }
    if (!(fraction <= 1) || std::abs(sameSide) > 3 || (probes > 20 && probes % 2 == 0)) fraction = 0.5;
    middle.time = before.time + std::clamp(fraction * length, resolution / 2, length - resolution / 2);
    const bool past = crossed(middle);
    // The end that stays counts for less, the less the other has gained.
    const double gain = 1 - middle.margins[first] / (past ? after : before).margins[first];
    const double discount = gain > 0 && gain <= 1 ? gain : 0.5;
    if (past) {
      std::swap(after, middle);
      sameSide = std::max(sameSide, 0) + 1;
      weight = sameSide > 1 ? weight * discount : 1;
    } else {
      std::swap(before, middle);
      sameSide = std::min(sameSide, 0) - 1;
      weight = sameSide < -1 ? weight / discount : 1;
    }
  }
}

}  // namespace orrery::runtime
