#pragma once

#include <vector>

namespace orrery::runtime {

/// How closely one pass follows the solution.
struct Accuracy {
  double relative = 1e-6;
  /// Scales the absolute part of each state's tolerance, beyond what `relative` does.
  double depth = 1;
  /// Scales every limit on a step that is not an error estimate, so that two passes never take the same steps.
  double stride = 1;
  /// For each state, the largest magnitude that it had in an earlier pass; infinity if it was nothing but the errors of
  /// others, and 0 if nothing is known. It may be empty.
  std::vector<double> sizes = {};
};

}  // namespace orrery::runtime
