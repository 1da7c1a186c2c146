#include "runtime/confirmation/term_sizes.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

std::vector<double> termSizes(const Problem& problem, Pass& pass, std::span<const double> floors, bool ofStates) {
  constexpr int kRows = 5;
  Instance& instance = pass.instance();
  const vm::System& system = instance.system();
  const Curves& curves = *problem.curves;
  const Instance::Replay replay(instance);
  Jacobian jacobian(instance, pass.integrator().tolerances());
  // The errors of the steps add up as a random walk does.
  const double duration = pass.time() - problem.settings.startTime;
  const double memory = duration / std::sqrt(static_cast<double>(pass.integrator().steps()) + 1);

  std::vector<double> sizes(curves.size());
  std::vector<double> rateTerms(instance.size());
  for (int k = 0; k < kRows; ++k) {
    const double share = (k + unequalShare(k + 1)) / kRows;
    const auto row = static_cast<std::size_t>(share * static_cast<double>(pass.frames().times().size()));
    if (!instance.machine().attempt([&] { pass.frames().evaluate(row); })) continue;
    const std::vector<double> states = system.states.gather(instance.slots());
    std::vector<double> seeds = states;
    for (std::size_t i = 0; i < seeds.size(); ++i) seeds[i] = std::max(std::abs(seeds[i]), floors[i]);
    if (!instance.disturb({seeds, instance.time(), 1}, {system.monitor, system.outputs})) continue;
    curves.slots.forEach([&](int q, int slot) { sizes[q] = std::max(sizes[q], instance.spread(slot)); });
    system.rates.forEach([&](int state, int slot) { rateTerms[state] = instance.spread(slot); });
    if (!ofStates || !jacobian.update(instance.time(), states.data())) continue;
    for (std::size_t q = 0; const int state : curves.states) {
      sizes[q] = std::max(sizes[q], rateTerms[state] / (1 / memory + std::abs(jacobian.diagonal(state))));
      ++q;
    }
  }
  return sizes;
}

}  // namespace orrery::runtime
