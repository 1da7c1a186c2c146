#include "runtime/confirmation/term_sizes.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

void measureRow(const Problem& problem, Pass& pass, std::size_t row, std::span<const double> floors, bool ofStates,
                std::vector<double>& sizes) {
  Mode& mode = pass.frames().modeAt(row);
  Instance& instance = mode.instance;
  const vm::System& system = instance.system();
  const Curves& curves = *problem.curves;
  const Instance::Replay replay(instance);
  if (!instance.machine().attempt([&] { pass.frames().evaluate(row); })) return;
  const std::vector<double> states = system.states.gather(instance.slots());
  // A state from a set has no size of its own.
  std::vector<double> seeds(instance.nominals().begin(), instance.nominals().end());
  for (std::size_t q = 0; q < curves.states.size(); ++q) {
    if (const int state = mode.stateOf(curves.states[q]); state >= 0) seeds[state] = floors[q];
  }
  for (std::size_t i = 0; i < seeds.size(); ++i) seeds[i] = std::max(std::abs(states[i]), seeds[i]);
  if (!instance.disturb({seeds, instance.time(), 1}, {system.monitor, system.outputs})) return;
  curves.slots.forEach([&](int q, int slot) {
    const int own = mode.translate({slot}).slot;
    if (own != vm::kNoSlot) sizes[q] = std::max(sizes[q], instance.spread(own));
  });
  std::vector<double> rateTerms(instance.size());
  system.rates.forEach([&](int state, int slot) { rateTerms[state] = instance.spread(slot); });
  Jacobian jacobian(instance, mode.integrator->tolerances());
  if (!ofStates || !jacobian.update(instance.time(), states.data())) return;
  // The errors of the steps add up as a random walk does.
  const double duration = pass.time() - problem.settings.startTime;
  const double memory = duration / std::sqrt(static_cast<double>(pass.statistics().steps) + 1);
  for (std::size_t q = 0; q < curves.states.size(); ++q) {
    const int state = mode.stateOf(curves.states[q]);
    if (state >= 0) sizes[q] = std::max(sizes[q], rateTerms[state] / (1 / memory + std::abs(jacobian.diagonal(state))));
  }
}

}  // namespace

std::vector<double> termSizes(const Problem& problem, Pass& pass, std::span<const double> floors, bool ofStates) {
  // A row costs about forty evaluations, which a very large system cannot spare many times.
  const int rows = std::clamp(1'000'000 / (problem.curves->size() + 1), 1, 5);
  std::vector<double> sizes(problem.curves->size());
  for (int k = 0; k < rows; ++k) {
    const double share = (k + unequalShare(k + 1)) / rows;
    const auto row = static_cast<std::size_t>(share * static_cast<double>(pass.frames().times().size()));
    measureRow(problem, pass, row, floors, ofStates, sizes);
  }
  return sizes;
}

}  // namespace orrery::runtime
