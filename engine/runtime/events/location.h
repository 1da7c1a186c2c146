#pragma once

#include <functional>
#include <vector>

namespace orrery::runtime {

/// The margins of the crossings at one time.
struct Probe {
  double time = 0;
  std::vector<double> margins;
};

/// Narrows an interval, at whose end something has crossed and at whose start nothing has, down to `width` or the
/// rounding of the time, around the first crossing. `crossed` fills in the margins of `middle`, and tells whether it is
/// past one.
void locateCrossing(Probe& before, Probe& after, Probe& middle, double width,
                    const std::function<bool(Probe&)>& crossed);

}  // namespace orrery::runtime
