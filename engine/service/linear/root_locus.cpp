#include "service/linear/root_locus.h"

#include <algorithm>
#include <cmath>

namespace orrery::service::linear {
namespace {

constexpr std::size_t kMostLocusStates = 30;
constexpr int kGainsPerDecade = 30;
/// On each side of the model's own gain and of every critical one.
constexpr int kLocusDecades = 3;

std::vector<Complex> closedPoles(const Channel& loop, double gain) {
  const std::size_t n = loop.b.size();
  const double feedback = gain / (1 + gain * loop.d);
  std::vector<double> a = loop.a;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) a[i * n + j] -= feedback * loop.b[i] * loop.c[j];
  }
  return eigenvalues(a);
}

bool isStableAt(const Channel& loop, double period, double gain) {
  return std::ranges::all_of(closedPoles(loop, gain),
                             [&](Complex pole) { return continuousRoot(pole, period).real() <= 0; });
}

/// Puts each pole in the position of the earlier one that it is nearest to.
void continueBranches(const std::vector<Complex>& earlier, std::vector<Complex>& poles) {
  for (auto slot = poles.begin(); slot != poles.end(); ++slot) {
    const Complex last = earlier[slot - poles.begin()];
    std::iter_swap(
        slot, std::ranges::min_element(slot, poles.end(), {}, [&](Complex pole) { return std::abs(pole - last); }));
  }
}

}  // namespace

RootLocus rootLocus(const Channel& loop, double period, const std::vector<FrequencyPoint>& phaseCrossovers) {
  if (loop.b.empty() || loop.b.size() > kMostLocusStates) return {};
  RootLocus locus{{0}, {}, {}};
  double lowest = 1;
  double highest = 1;
  for (const FrequencyPoint& point : phaseCrossovers) {
    const double gain = 1 / point.gain;
    if (isStableAt(loop, period, 0.999 * gain) == isStableAt(loop, period, 1.001 * gain)) continue;
    locus.critical.push_back(point);
    locus.gains.push_back(gain);
    lowest = std::min(lowest, gain);
    highest = std::max(highest, gain);
  }
  const auto step = [](double gain, int decades) {
    return std::lround((std::log10(gain) + decades) * kGainsPerDecade);
  };
  for (auto k = step(lowest, -kLocusDecades); k <= step(highest, kLocusDecades); ++k)
    locus.gains.push_back(std::pow(10.0, static_cast<double>(k) / kGainsPerDecade));
  // Past a gain at which the loop has no solution, its poles come back from infinity.
  std::erase_if(locus.gains, [&](double gain) { return 1 + gain * loop.d < 1e-9; });
  std::ranges::sort(locus.gains);
  for (const double gain : locus.gains) {
    std::vector<Complex> poles = closedPoles(loop, gain);
    if (!locus.poles.empty()) continueBranches(locus.poles.back(), poles);
    locus.poles.push_back(std::move(poles));
  }
  return locus;
}

}  // namespace orrery::service::linear
