#include "runtime/events/schedule.h"

#include <utility>

namespace orrery::runtime {

void Schedule::follow(Instance& instance) {
  const bool starts = std::exchange(instance_, &instance) == nullptr;
  const double now = instance.time();
  ticks_.clear();
  for (const vm::Sample& sample : instance.system().samples) {
    const double start = instance.slots()[sample.start];
    const double interval = instance.slots()[sample.interval];
    if (!(interval > 0)) instance.fail(report::BadSampleInterval{static_cast<int>(ticks_.size())});
    ticks_.push_back(std::max(0.0, std::ceil((now - start) / interval - (starts ? 1e-9 : 1))));
    // A new period has instants in the past that were never due.
    const double over = starts ? ticked_ : std::max(ticked_, std::nextafter(now - simultaneous(now), -HUGE_VAL));
    while (sampleTime(ticks_.size() - 1) <= over) ++ticks_.back();
  }
}

double Schedule::sampleTime(std::size_t k) const {
  const vm::Sample& sample = instance_->system().samples[k];
  return instance_->slots()[sample.start] + ticks_[k] * instance_->slots()[sample.interval];
}

void Schedule::update() {
  const vm::System& system = instance_->system();
  const double* slots = instance_->slots();
  instants_.clear();
  for (const vm::Crossing& crossing : system.crossings) {
    if (crossing.kind != vm::Crossing::Kind::Timer) continue;
    if (slots[crossing.watched] > handled_) instants_.push_back({slots[crossing.watched], crossing.source});
  }
  for (std::size_t k = 0; k < ticks_.size(); ++k) instants_.push_back({sampleTime(k), system.samples[k].source});
  for (std::size_t k = 0; k < system.delays.size(); ++k) {
    instants_.push_back({instance_->delay(k).nextJump() + slots[system.delays[k].delay], system.delays[k].source});
  }
  next_ = HUGE_VAL;
  for (const Instant& instant : instants_) {
    if (instant.time >= next_) continue;
    next_ = instant.time;
    cause_ = instant.cause;
  }
}

double Schedule::horizon(double time) const {
  double last = std::max(time, handled_);
  for (const Instant& instant : instants_) {
    if (instant.time <= time + simultaneous(time)) last = std::max(last, instant.time);
  }
  return last;
}

void Schedule::trigger(double horizon, bool goesOn) {
  const vm::System& system = instance_->system();
  double* slots = instance_->slots();
  skipTo(horizon);
  slots[system.horizon] = horizon;
  slots[system.strictHorizon] = goesOn ? std::nextafter(horizon, HUGE_VAL) : instance_->time();
  for (std::size_t k = 0; k < ticks_.size(); ++k) {
    if (sampleTime(k) > horizon) continue;
    slots[system.samples[k].due] = 1;
    ++ticks_[k];
  }
  for (std::size_t k = 0; k < system.delays.size(); ++k)
    instance_->delay(k).release(horizon, slots[system.delays[k].delay]);
}

}  // namespace orrery::runtime
