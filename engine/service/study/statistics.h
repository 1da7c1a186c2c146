#pragma once

#include <cmath>
#include <span>
#include <utility>
#include <vector>

/// NaN stands for a missing value, and is left out.
namespace orrery::service::study {

struct Summary {
  double mean = std::nan("");
  double deviation = std::nan("");
  // A histogram.
  double low = 0;
  double high = 0;
  std::vector<int> counts;
};

Summary summarize(std::vector<double> values);
/// For ascending shares from 0 to 1, linear between the ordered values.
std::vector<double> quantiles(std::vector<double> values, std::span<const double> shares);
/// Wilson's 95 % interval.
std::pair<double, double> shareInterval(double successes, double trials);
/// The factor from a standard error to half of a 95 % interval, by Student's distribution.
double studentFactor(double degreesOfFreedom);

}  // namespace orrery::service::study
