#include "runtime/integration/fading.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

/// Of its scale.
constexpr double kFadedShare = 0.03;
constexpr double kDeepestScale = 1e-150;
/// The budget, which shrinks for large models.
constexpr int kMostFadingSteps = 10'000;
constexpr int kMostFadingWork = 2'000'000;  // States times steps.
constexpr int kMostFadingStates = 2000;
/// What choosing may cost: at once, and then for each step.
constexpr double kSpareEvaluations = 20;
constexpr double kEvaluationsPerStep = 0.04;

}  // namespace

Fading::Fading(Ode& ode, double relative)
    : ode_(ode),
      relative_(relative),
      stepsLeft_(std::min(kMostFadingSteps, kMostFadingWork / std::max(ode.size(), 1))),
      evaluationsLeft_(kSpareEvaluations) {}

void Fading::watch(int state) {
  if (ode_.size() <= kMostFadingStates) watched_.push_back({state});
}

void Fading::restore(std::span<double> scales) const {
  if (!following_) return;
  for (const Watched& each : watched_) scales[each.state] = each.usualScale;
}

void Fading::release(std::span<double> scales) {
  restore(scales);
  following_ = false;
  for (Watched& each : watched_) each.followed = false;
}

bool Fading::keepsDigits(const Watched& each) const {
  const double lost = atStart_ ? 0 : 10 * relative_ * each.usualScale;
  return each.faded && (each.followed || each.size > lost);
}

/// Sets the faded states to zero, and puts back those that would leave it, until none would.
void Fading::chooseFollowed(const StepStart& point) {
  constexpr int kMostPasses = 6;
  std::vector<double> x(point.states, point.states + ode_.size());
  std::vector<double> rates(x.size());
  std::vector<Watched*> resting;
  for (Watched& each : watched_) {
    // The others move a little, so that two which happen to be equal do not cancel.
    x[each.state] *= each.faded ? 0 : 1 + 1e-9 * unequalShare(each.state + 1);
    if (each.faded) resting.push_back(&each);
  }
  const auto worthIt = [&] { return std::ranges::any_of(resting, [&](Watched* each) { return keepsDigits(*each); }); };
  for (int pass = 0; worthIt(); ++pass) {
    --evaluationsLeft_;
    if (pass == kMostPasses || !ode_.explore(point.time + 1e-6 * point.longestStep, x.data(), rates.data())) {
      resting.clear();
    }
    const auto leaves = [&](const Watched* each) {
      if (rates[each->state] != 0) x[each->state] = point.states[each->state];
      return rates[each->state] != 0;
    };
    if (std::erase_if(resting, leaves) == 0) break;
  }
  std::erase_if(resting, [&](const Watched* each) { return !keepsDigits(*each); });
  for (Watched& each : watched_) each.followed = false;
  for (Watched* each : resting) each->followed = true;
  stepsSinceChoice_ = 0;
}

void Fading::lower(const StepStart& point, std::span<double> scales) {
  constexpr int kStepsBetweenChoices = 4;
  constexpr double kFleetingStep = 1e-4;  // Of the longest. What fades in such steps is gone for good.
  constexpr double kStepsToRegainPace = 1000;
  const bool fleeting = point.lastStep < kFleetingStep * point.longestStep;
  const bool rushed = fleeting && point.elapsed > kStepsToRegainPace * point.lastStep;
  bool newcomer = false;
  bool busy = false;
  for (Watched& each : watched_) {
    const double before = each.size;
    each.size = std::max(std::abs(point.states[each.state]), before / 2);
    each.usualScale = scales[each.state];
    each.faded = each.size < kFadedShare * each.usualScale;
    each.followed = each.followed && each.faded && !rushed;
    newcomer = newcomer || (!each.followed && keepsDigits(each));
    busy = busy || (each.followed && each.size > kDeepestScale && std::abs(each.size - before) > 0.02 * before);
  }
  evaluationsLeft_ = std::min(evaluationsLeft_ + kEvaluationsPerStep, kSpareEvaluations);
  const bool due = atStart_ || (++stepsSinceChoice_ >= kStepsBetweenChoices && evaluationsLeft_ > 0);
  const bool admits = newcomer && (atStart_ || !fleeting);
  // An event may have begun to drive them.
  if ((due && (admits || following_)) || (following_ && point.elapsed == 0)) chooseFollowed(point);
  atStart_ = false;
  if (busy && --stepsLeft_ == 0) watched_.clear();

  following_ = false;
  for (const Watched& each : watched_) {
    if (each.followed) scales[each.state] = std::min(each.usualScale, std::max(each.size, kDeepestScale));
    following_ = following_ || each.followed;
  }
}

}  // namespace orrery::runtime
