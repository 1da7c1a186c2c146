#include "service/study/statistics.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace orrery::service::study {
namespace {

/// Of the normal distribution, for 95 %.
constexpr double kNormalFactor = 1.959963984540054;

void dropMissing(std::vector<double>& values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
}

}  // namespace

Summary summarize(std::vector<double> values) {
  constexpr double kMostBins = 50;
  dropMissing(values);
  Summary summary;
  if (values.empty()) return summary;
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  double squares = 0;
  for (const double value : values) sum += value - values[0];
  summary.mean = values[0] + sum / count;
  for (const double value : values) squares += (value - summary.mean) * (value - summary.mean);
  if (count > 1) summary.deviation = std::sqrt(squares / (count - 1));

  summary.low = std::ranges::min(values);
  summary.high = std::ranges::max(values);
  // Rice's rule.
  const double bins = summary.high > summary.low ? std::min(std::ceil(2 * std::cbrt(count)), kMostBins) : 1;
  summary.counts.resize(static_cast<std::size_t>(bins));
  for (const double value : values) {
    const double bin = bins * (value - summary.low) / (summary.high - summary.low);
    ++summary.counts[static_cast<std::size_t>(std::fmin(bin, bins - 1))];
  }
  return summary;
}

std::vector<double> quantiles(std::vector<double> values, std::span<const double> shares) {
  dropMissing(values);
  std::vector<double> found(shares.size(), std::nan(""));
  auto unordered = values.begin();
  for (std::size_t k = 0; k < shares.size() && !values.empty(); ++k) {
    const double position = shares[k] * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::nth_element(std::exchange(unordered, below), below, values.end());
    double above = position > std::floor(position) ? HUGE_VAL : *below;
    for (const double value : std::span(below + 1, values.end())) above = std::min(above, value);
    found[k] = std::lerp(*below, above, position - std::floor(position));
  }
  return found;
}

std::pair<double, double> shareInterval(double successes, double trials) {
  const double z2 = kNormalFactor * kNormalFactor;
  const double centre = successes + z2 / 2;
  const double half = kNormalFactor * std::sqrt(successes * (trials - successes) / trials + z2 / 4);
  return {std::max((centre - half) / (trials + z2), 0.0), std::min((centre + half) / (trials + z2), 1.0)};
}

/// Closed forms for one and two degrees, and then Fisher's series, which is within 0.2 % from three on.
double studentFactor(double degreesOfFreedom) {
  if (degreesOfFreedom < 2) return std::tan(0.475 * std::numbers::pi);
  if (degreesOfFreedom < 3) return 0.95 * std::sqrt(2 / (1 - 0.95 * 0.95));
  const double z2 = kNormalFactor * kNormalFactor;
  const double u = 1 / degreesOfFreedom;
  const double first = (z2 + 1) / 4;
  const double second = ((5 * z2 + 16) * z2 + 3) / 96;
  const double third = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
  const double fourth = ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
  return kNormalFactor * (1 + u * (first + u * (second + u * (third + u * fourth))));
}

}  // namespace orrery::service::study
