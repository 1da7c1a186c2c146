#pragma once

#include <string>
#include <vector>

#include "service/study/residuals.h"

namespace orrery::service::study {

/// How well data determine the parameters of a least-squares fit, with the model taken as linear around them. NaN
/// stands where a parameter is not determined.
struct Uncertainty {
  /// A group with fewer degrees of freedom says too little of its own noise.
  static constexpr double kLeastFreedom = 1.5;

  std::vector<double> standardErrors;
  std::vector<double> factors;  ///< From each of those to half of a 95 % interval.
  std::vector<std::vector<double>> correlations;
  std::vector<std::string> remarks;
  /// For each group of series: its points, less its share in determining the parameters.
  std::vector<double> freedoms;
};

Uncertainty uncertaintyOf(const Residuals& residuals, const Point& point, const std::vector<double>& predicted,
                          const Slopes& slopes);

}  // namespace orrery::service::study
