#include "runtime/modes/mode.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

bool needsEveryStep(const vm::System& system) {
  return system.hasChecks || system.unannounced.variables.size() > 0 || !system.crossings.empty() ||
         system.discretePre.variables.size() > 0 || !system.samples.empty() || !system.stateSets.empty();
}

}  // namespace

double shortestRow(const Problem& problem) {
  return problem.curves->span / std::clamp(2e7 / (problem.curves->size() + 1), 500.0, 1e5);
}

Mode::Mode(const Problem& problem, const Model& model, PassState& state)
    : isFirst(&model == &problem.model),
      instance(model, state),
      crossings(model, instance.slots(), problem.span()),
      bounds(instance, problem.settings.tolerance),
      checksSteps(needsEveryStep(model.system)),
      problem_(problem) {}

void Mode::start(const Plan& plan) {
  Accuracy accuracy = plan.accuracy;
  if (!isFirst) {
    accuracy.sizes.assign(plan.accuracy.sizes.empty() ? 0 : instance.size(), 0);
    problem_.model.system.states.forEach([&](int state, int slot) {
      states_.push_back(instance.system().states.find(translate({slot}).slot));
      if (!accuracy.sizes.empty() && states_[state] >= 0) accuracy.sizes[states_[state]] = plan.accuracy.sizes[state];
    });
  }
  if (!isFirst && problem_.curves) {
    problem_.curves->slots.forEach([&](int, int slot) {
      const vm::Reading reading = translate({slot});
      curves_.push_back(std::isnan(reading.factor) ? vm::Reading{vm::kNoSlot, 0} : reading);
    });
    shown_.resize(problem_.model.system.code.slotCount);
  }
  const Resolution resolution{problem_.span(), accuracy.relative, accuracy.stride};
  integrator = std::make_unique<Integrator>(instance, problem_.settings.solver, std::move(accuracy), problem_.span());
  inspector = std::make_unique<Inspector>(instance, crossings, *integrator, resolution);
  discontinuities.emplace(instance, *integrator, problem_.span());
  if (plan.allowances.empty()) return;
  std::vector<std::pair<int, double>> allowances;
  problem_.curves->slots.forEach([&](int curve, int slot) {
    if (std::isfinite(plan.allowances[curve]) && (isFirst || curves_[curve].slot != vm::kNoSlot))
      allowances.emplace_back(isFirst ? slot : curves_[curve].slot, plan.allowances[curve]);
  });
  inspector->resolveCurves(allowances, shortestRow(problem_) / 2);
}

const double* Mode::curves() {
  if (isFirst) return instance.slots();
  problem_.curves->slots.forEach([&](int curve, int slot) { shown_[slot] = curves_[curve].in(instance.slots()); });
  return shown_.data();
}

}  // namespace orrery::runtime
