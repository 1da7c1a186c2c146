#pragma once

#include <functional>
#include <vector>

namespace orrery::service::study {

struct SimplexSearch {
  std::vector<double> start;
  // Of each coordinate.
  std::vector<double> low;
  std::vector<double> high;
  std::vector<double> firstStep;
  /// It ends when the simplex has shrunk to this fraction, and its values agree to this fraction of their size.
  double precision = 0;
};

/// The method of Nelder and Mead, with the coefficients of Gao and Han (2012), within a box. It needs no derivatives,
/// and the function may jump or be infinite. Gives the lowest point that it found.
std::vector<double> minimizeBySimplex(const SimplexSearch& search,
                                      const std::function<double(const std::vector<double>&)>& function);

}  // namespace orrery::service::study
