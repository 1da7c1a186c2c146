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
  double lastStep = 0;  ///< As a fraction of the first.
};

/// The method of Nelder and Mead, with the coefficients of Gao and Han (2012), within a box. It needs no derivatives,
/// and the function may jump or be infinite. Gives the lowest point that it found.
std::vector<double> minimizeBySimplex(const SimplexSearch& search,
                                      const std::function<double(const std::vector<double>&)>& function);

}  // namespace orrery::service::study
