#pragma once

#include <string>
#include <vector>

#include "service/study/residuals.h"

namespace orrery::service::study {

/// How well data determine the parameters of a least-squares fit, with the model taken as linear around them. NaN
/// stands where a parameter is not determined.
struct Uncertainty {
  std::vector<double> standardErrors;
  double factor = 0;  ///< From a standard error to half of a 95 % interval.
  std::vector<std::vector<double>> correlations;
  std::vector<std::string> remarks;
};

Uncertainty uncertaintyOf(const Residuals& residuals, const Point& point, const std::vector<double>& predicted,
                          const Slopes& slopes);

}  // namespace orrery::service::study
