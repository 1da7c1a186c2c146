#include "runtime/integration/tolerances.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/integration/jacobian.h"

namespace orrery::runtime {

namespace {

/// The scale over the largest magnitude so far, which has usually further to grow.
constexpr double kHeadroom = 3;
/// The scale of a state at zero, unless its start shows that it will stay smaller still.
constexpr double kScaleAtZero = 1e-15;
constexpr double kSmallestScale = 1e-40;
/// A state that has been this large is no noise.
constexpr double kSignificant = 1e-3;
/// How far a disturbance is kept below the tolerance, which leaves the step room to grow.
constexpr double kDriveMargin = 4;
constexpr double kNoiseMargin = 30;

}  // namespace

Tolerances::Tolerances(Ode& ode, double relative, std::vector<int> groups)
    : ode_(ode),
      relative_(relative),
      scales_(ode.nominals().begin(), ode.nominals().end()),
      fading_(ode, relative),
      peaks_(groups.size()) {
  std::vector<int> members(groups.size());
  for (const int group : groups) {
    if (group != kDeclared) ++members[group];
  }
  small_.reserve(groups.size());
  for (int state = 0; state < std::ssize(groups); ++state) {
    const int group = groups[state];
    if (group == kDeclared) continue;
    small_.push_back({state, group, kScaleAtZero, 0, 0, members[group] >= kField});
    fading_.watch(state);
  }
}

void Tolerances::loosen() {
  fading_.release(scales_);
  slack_ = std::min(1e3 * slack_, 1 / kScaleAtZero);
  nextMeasurement_ = std::min(nextMeasurement_, updates_ + 1);
}

void Tolerances::releaseHovering(const double* states) {
  for (Small& small : small_) {
    const double size = std::abs(states[small.state]);
    if (size > 0 && size < 1e3 * relative_ * scales_[small.state]) small.floor = 1;
  }
}

void Tolerances::followPeaks(const StepStart& point) {
  constexpr double kSteepPower = 3.5;
  for (Small& small : small_) {
    small.peak = std::max(small.peak, std::abs(point.states[small.state]));
    peaks_[small.group] = std::max(peaks_[small.group], small.peak);
  }
  const bool marks = point.elapsed == 0 || point.elapsed >= 1.2 * markedTime_;
  const double steepGrowth =
      marks && point.elapsed * markedTime_ > 0 ? std::pow(point.elapsed / markedTime_, kSteepPower) : 0;
  for (Small& small : small_) {
    if (small.inField) small.peak = peaks_[small.group];
    if (marks)
      small.steep = small.peak < small.floor || (steepGrowth > 0 && small.peak >= steepGrowth * small.markedPeak);
    if (marks) small.markedPeak = small.peak;
    scales_[small.state] = 1;
  }
  if (marks) markedTime_ = point.elapsed;
  std::erase_if(small_, [](const Small& small) { return kHeadroom * small.peak >= 1; });
  if (updates_ == 0) small_.shrink_to_fit();
}

/// Moves all states as their errors might, and then the states and the time by a few roundings.
void Tolerances::measureDisturbances(const StepStart& point) {
  constexpr double kRoundings = 16 * std::numeric_limits<double>::epsilon();
  const std::size_t n = scales_.size();
  std::vector<double> rates(n);
  if (!ode_.derivatives(point.time, point.states, rates.data())) return;
  std::vector<double> sizes = scales_;
  for (Small& small : small_) {
    sizes[small.state] = small.peak;
    const double reach = std::max(small.peak, std::abs(rates[small.state]) * point.longestStep);
    if (updates_ == 0 && reach > 0) small.floor = std::clamp(1e-6 * reach, kSmallestScale, kScaleAtZero);
  }
  std::vector<double> moved(n);
  std::vector<double> movedRates(n);
  const auto respond = [&](double time, double fraction, double gain, double Small::*level) {
    for (std::size_t i = 0; i < n; ++i) {
      // Away from zero, where a domain may end.
      const double share = 0.2 + unequalShare(static_cast<std::int64_t>(i) + updates_);
      moved[i] = point.states[i] + std::copysign(fraction * share * sizes[i], point.states[i]);
    }
    if (!ode_.derivatives(time, moved.data(), movedRates.data())) return;
    for (Small& small : small_) {
      small.*level = std::max(small.*level / 4, gain * std::abs(movedRates[small.state] - rates[small.state]));
    }
  };
  constexpr double kFraction = 1e-8;
  respond(point.time, kFraction, 1 / kFraction, &Small::drive);
  // Near time zero, the rounding is that of what the time is added to, such as a phase.
  const double moment = std::max(kRoundings * std::abs(point.time), 1e-12 * point.longestStep);
  respond(point.time + moment, kRoundings, kNoiseMargin / relative_, &Small::noise);
}

void Tolerances::update(const StepStart& point, const Jacobian* jacobian) {
  fading_.restore(scales_);
  if (!small_.empty()) scaleSmallStates(point, jacobian);
  fading_.lower(point, scales_);
}

void Tolerances::scaleSmallStates(const StepStart& point, const Jacobian* jacobian) {
  followPeaks(point);
  if (updates_ >= nextMeasurement_) {
    if (std::ranges::any_of(small_, [](const Small& small) { return small.peak < kSignificant; })) {
      measureDisturbances(point);
    }
    nextMeasurement_ = updates_ + std::clamp<std::int64_t>(updates_ / 4, 10, 100);
  }
  ++updates_;

  for (const Small& small : small_) {
    const double peak = small.steep ? peaks_[small.group] : small.peak;
    double scale = std::max(kHeadroom * peak, slack_ * small.floor);
    if (peak < kSignificant) {
      // A stiff state forgets a disturbance before the step is over.
      const double memory = jacobian != nullptr ? 1 / std::abs(jacobian->diagonal(small.state)) : HUGE_VAL;
      const double drive = point.elapsed == 0 ? 0 : small.drive * std::min(kDriveMargin * point.lastStep, memory);
      scale = std::max({scale, drive, small.noise * std::min(point.lastStep, memory)});
    }
    scales_[small.state] = std::min(scale, 1.0);
  }
  slack_ = std::max(slack_ / 2, 1.0);
}

}  // namespace orrery::runtime
