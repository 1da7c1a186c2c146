#include "runtime/derivatives/sensitivity.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "runtime/derivatives/variational.h"
#include "runtime/events/schedule.h"
#include "runtime/modes/mode.h"

namespace orrery::runtime {

namespace {

class ForwardSensitivity final : public Sensitivity {
 public:
  explicit ForwardSensitivity(Question question) : question_(std::move(question)) {}

  const std::vector<Lanes>& slopes() const override { return slopes_; }

  void prepared(Mode& mode) override {
    mode_ = &mode;
    if (!system().delays.empty() || !system().transports.empty() || !system().stateSets.empty()) giveUp();
    follow(mode, [&] {
      initialize();
      return true;
    });
  }

  void stepped(double time) override {
    if (!gaveUp_) stepEnds_.push_back(time);
    ++steps_;
  }

  void reachedKink(Mode& mode, bool beyond) override {
    follow(mode, [&] {
      const std::vector<double> states = system().states.gather(instance().slots());
      std::vector<double> rates(states.size());
      if (!instance().derivatives(instance().time(), states.data(), rates.data())) return false;
      for (int i = 0; beyond && i < std::ssize(rates); ++i) {
        const double size = std::abs(rates[i]) + mode.integrator->tolerances().size(i) / question_.span;
        if (std::abs(rates[i] - ratesAtKink_[i]) > 1e-6 * size) return false;
      }
      ratesAtKink_ = std::move(rates);
      return true;
    });
  }

  void triggered(Mode& mode, Event::Cause cause, std::span<const double> margins) override {
    if (gaveUp_) return;
    const std::vector<double> atEvent = allSlots(mode);
    follow(mode, [&] {
      if (!held_.empty() && !(integrateTo(atEvent[system().time], false) && arrive(atEvent, cause, margins)))
        return false;
      std::ranges::copy(atEvent, instance().slots());
      if (held_.empty()) seedStates();
      if (cause == Event::Cause::Input) differentiateParameters();
      iterate();
      return true;
    });
  }

  void resumed(Mode& mode) override {
    // An impulse has moved the states otherwise than the model's own equations did.
    if (!gaveUp_ && (&mode != mode_ || !agrees(system().states.gather(instance().slots())))) giveUp();
    if (!gaveUp_) held_ = allSlots(mode);
  }

  void finished(Mode& mode) override {
    const double end = mode.instance.time();
    follow(mode, [&] { return integrateTo(end, true); });
  }

 private:
  Instance& instance() const { return mode_->instance; }
  const vm::System& system() const { return instance().system(); }
  Tangent& tangent() const { return instance().tangent(); }
  int parameterCount() const { return static_cast<int>(question_.parameters.size()); }

  static std::vector<double> allSlots(const Mode& mode) {
    return {mode.instance.slots(), mode.instance.slots() + mode.instance.system().code.slotCount};
  }

  Lanes slopesAt(int slot) const {
    const Lanes* found = slot != vm::kNoSlot ? tangent().find(slot) : nullptr;
    return found != nullptr ? *found : Lanes{};
  }

  void giveUp() {
    gaveUp_ = true;
    slopes_.clear();
  }

  /// Does the work on the pass's own instance, which gets its values back.
  void follow(const Mode& mode, const std::function<bool()>& work) {
    if (gaveUp_) return;
    if (&mode != mode_ || instance().contacts()) return giveUp();
    const Instance::Replay replay(instance());
    tangent().distrustsIterations = true;
    bool done = false;
    if (!instance().machine().attempt([&] { done = work(); }) || !done) giveUp();
    tangent().distrustsIterations = false;
  }

  void runUpdating(vm::RoutineId routine) {
    instance().slots()[system().updating] = 1;
    tangent().run(routine);
    instance().slots()[system().updating] = 0;
  }

  void differentiateParameters() {
    runUpdating(system().parameters);
    tangent().run(system().constants);
  }

  void copySlopesToPre(const vm::PreSlots& slots) {
    std::vector<int> from;
    slots.variables.forEach([&](int, int slot) { from.push_back(slot); });
    slots.previous.forEach([&](int k, int slot) { tangent().assign(slot, tangent().find(from[k])); });
  }

  void takeStates() {
    states_ = system().states.gather(instance().slots());
    moved_.resize(states_.size());
    system().states.forEach([&](int state, int slot) { moved_[state] = slopesAt(slot); });
    equations_->holdSlopes();
  }

  void seedStates() {
    equations_->seedHeld();
    system().states.forEach([&](int state, int slot) { tangent().set(slot, moved_[state]); });
    tangent().set(system().time, shift_);
  }

  void initialize() {
    equations_.emplace(instance(), parameterCount());
    tangent().clear();
    for (int k = 0; k < parameterCount(); ++k) {
      Lanes unit{};
      unit[k] = question_.parameters[k].scale;
      tangent().set(question_.parameters[k].slot, unit);
    }
    runUpdating(system().parameters);
    tangent().run(system().starts);
    instance().solveInitialEquations();
    runUpdating(system().initialization);
    tangent().run(system().constants);
    copySlopesToPre(system().discretePre);
    takeStates();
  }

  /// Whether the pass has come to the same states.
  bool agrees(const std::vector<double>& states) const {
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (std::abs(states[i] - states_[i]) > 1e-6 * (std::abs(states[i]) + 1e-3 * instance().nominals()[i]))
        return false;
    }
    return true;
  }

  /// From the last event on. The times that are wanted on the way get their slopes, and `toEnd`, so do all later ones.
  bool integrateTo(double end, bool toEnd) {
    const auto n = static_cast<int>(states_.size());
    std::ranges::copy(held_, instance().slots());
    const double start = instance().time();
    std::vector<double> rates(n);
    if (shift_ != Lanes{} && !instance().derivatives(start, states_.data(), rates.data())) return false;
    augmented_ = states_;
    for (int k = 0; k < parameterCount(); ++k) {
      for (int i = 0; i < n; ++i) augmented_.push_back(moved_[i][k] - rates[i] * shift_[k]);
    }
    equations_->rescale(mode_->integrator->tolerances(), augmented_.data());
    if (!integrator_) {
      Accuracy accuracy{question_.tolerance, 1, 1, std::vector<double>(augmented_.size(), HUGE_VAL)};
      std::fill_n(accuracy.sizes.begin(), n, 0);
      integrator_.emplace(*equations_, Solver::Auto, std::move(accuracy), question_.span);
    }
    integrator_->restart(start, augmented_.data());
    for (;;) {
      const bool arrived = integrator_->time() >= end;
      while (shown_ < question_.times.size()) {
        const double time = question_.times[shown_];
        if (!(arrived && toEnd) && (time > integrator_->time() || time >= end)) break;
        show(std::min(time, end));
      }
      if (arrived) break;
      // Slopes that take far more work than the solution are likely to be infinite.
      if (integrator_->steps() > 100 * steps_ + 10'000 || integrator_->step(end, longestStep())) return false;
      equations_->rescale(mode_->integrator->tolerances(), integrator_->states());
    }
    stepEnds_.clear();
    std::copy_n(integrator_->states(), augmented_.size(), augmented_.begin());
    return true;
  }

  /// The pass has made its steps short wherever something could hide between them.
  double longestStep() const {
    constexpr std::ptrdiff_t kSteps = 3;
    const auto next = std::ranges::upper_bound(stepEnds_, integrator_->time());
    return stepEnds_.end() - next > kSteps ? std::max(next[kSteps] - integrator_->time(), 1e-12 * question_.span)
                                           : question_.span;
  }

  void show(double time) {
    integrator_->interpolate(time, augmented_.data());
    instance().moveTo(time, augmented_.data());
    instance().monitor();
    instance().complete();
    equations_->seed(augmented_.data());
    tangent().run(system().monitor);
    tangent().run(system().outputs);
    for (const vm::Reading& reading : question_.readings) {
      for (double& slope : slopes_.emplace_back(slopesAt(reading.slot))) slope *= reading.factor;
    }
    ++shown_;
  }

  /// Of a timer or sample that is due, after the tangent has gone through `monitor`.
  Lanes scheduledShift(const std::vector<double>& atEvent) const {
    const double* slots = instance().slots();
    const double now = atEvent[system().time];
    for (const vm::Sample& sample : system().samples) {
      if (atEvent[sample.due] == 0) continue;
      const double ticks = std::round((now - slots[sample.start]) / slots[sample.interval]);
      Lanes shift = slopesAt(sample.start);
      for (int k = 0; k < kLanes; ++k) shift[k] += ticks * slopesAt(sample.interval)[k];
      if (shift != Lanes{}) return shift;
    }
    for (const vm::Crossing& crossing : system().crossings) {
      if (crossing.kind != vm::Crossing::Kind::Timer) continue;
      if (std::abs(slots[crossing.watched] - now) <= 2 * simultaneous(now) && slopesAt(crossing.watched) != Lanes{})
        return slopesAt(crossing.watched);
    }
    return {};
  }

  /// Finds how the event moves in time. The tangent is left with the derivatives of all variables just before the
  /// event, wherever that has moved.
  bool arrive(const std::vector<double>& atEvent, Event::Cause cause, std::span<const double> margins) {
    const double now = atEvent[system().time];
    const auto n = static_cast<int>(states_.size());
    states_ = system().states.gather(atEvent.data());
    std::vector<double> rates(n);
    if (!instance().derivatives(now, states_.data(), rates.data())) return false;
    instance().monitor();
    equations_->seed(augmented_.data());
    tangent().run(system().monitor);
    shift_ = cause == Event::Cause::Time ? scheduledShift(atEvent) : Lanes{};
    if (cause == Event::Cause::Crossing) {
      const auto crossed = std::ranges::find_if(margins, [](double margin) { return margin < 0; }) - margins.begin();
      if (crossed >= std::ssize(system().crossings) || margins.empty()) return false;
      const int watched = system().crossings[crossed].watched;
      const Lanes push = slopesAt(watched);
      tangent().clear();
      system().states.forEach([&](int state, int slot) { tangent().set(slot, {rates[state]}); });
      tangent().set(system().time, {1});
      tangent().run(system().monitor);
      const double speed = slopesAt(watched)[0];
      for (int k = 0; k < kLanes; ++k) shift_[k] = push[k] != 0 && speed != 0 ? -push[k] / speed : 0;
    }
    for (int i = 0; i < n; ++i) {
      for (int k = 0; k < parameterCount(); ++k) moved_[i][k] = augmented_[(k + 1) * n + i] + rates[i] * shift_[k];
    }
    seedStates();
    tangent().run(system().monitor);
    return true;
  }

  /// The event once more, with the tangent going along.
  void iterate() {
    instance().iterateEvent([&] {
      copySlopesToPre(system().continuousPre);
      runUpdating(system().monitor);
      tangent().reinits.clear();
      tangent().run(system().eventActions);
      for (const auto& [slot, slopes] : tangent().reinits) tangent().set(slot, slopes);
      copySlopesToPre(system().discretePre);
    });
    takeStates();
  }

  Question question_;
  Mode* mode_ = nullptr;
  bool gaveUp_ = false;
  std::optional<VariationalEquations> equations_;
  std::optional<Integrator> integrator_;
  std::vector<double> augmented_;
  std::vector<double> stepEnds_;  ///< Of the pass, since the last event.
  std::int64_t steps_ = 0;
  std::vector<double> ratesAtKink_;

  // Of the last event.
  std::vector<double> held_;  ///< All slots after it.
  std::vector<double> states_;
  std::vector<Lanes> moved_;  ///< The derivatives of those, wherever the event has moved.
  Lanes shift_{};             ///< The derivatives of its time.

  std::size_t shown_ = 0;
  std::vector<Lanes> slopes_;
};

}  // namespace

std::shared_ptr<Sensitivity> makeSensitivity(Sensitivity::Question question) {
  return std::make_shared<ForwardSensitivity>(std::move(question));
}

}  // namespace orrery::runtime
