#include "runtime/events/schedule.h"

#include <fmt/core.h>

namespace orrery::runtime {

Schedule::Schedule(Instance& instance) : instance_(instance), handled_(std::nextafter(instance.time(), -HUGE_VAL)) {
  const double now = instance.time();
  for (const codegen::SampleSlots& sample : instance.program().samples) {
    const double start = instance.slots()[sample.start];
    const double interval = instance.slots()[sample.interval];
    if (!(interval > 0)) {
      failRun("sample-interval", instance.program().graph().range(sample.node),
              fmt::format("the interval of sample() must be positive, but it is {}", interval));
    }
    ticks_.push_back(std::max(0.0, std::ceil((now - start) / interval - 1e-9)));
  }
  update();
}

double Schedule::sampleTime(std::size_t k) const {
  const codegen::SampleSlots& sample = instance_.program().samples[k];
  return instance_.slots()[sample.start] + ticks_[k] * instance_.slots()[sample.interval];
}

void Schedule::update() {
  const codegen::SystemProgram& program = instance_.program();
  const double* slots = instance_.slots();
  instants_.clear();
  for (const codegen::Crossing& crossing : program.crossings) {
    if (crossing.kind != codegen::Crossing::Kind::Timer) continue;
    if (slots[crossing.watched] > handled_) instants_.push_back({slots[crossing.watched], crossing.node});
  }
  for (std::size_t k = 0; k < ticks_.size(); ++k) instants_.push_back({sampleTime(k), program.samples[k].node});
  for (std::size_t k = 0; k < program.delays.size(); ++k) {
    instants_.push_back({instance_.delays()[k].nextJump() + slots[program.delays[k].delay], program.delays[k].node});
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
  const codegen::SystemProgram& program = instance_.program();
  double* slots = instance_.slots();
  handled_ = horizon;
  slots[program.horizon] = horizon;
  slots[program.strictHorizon] = goesOn ? std::nextafter(horizon, HUGE_VAL) : instance_.time();
  for (std::size_t k = 0; k < ticks_.size(); ++k) {
    if (sampleTime(k) > horizon) continue;
    slots[program.samples[k].due] = 1;
    ++ticks_[k];
  }
  for (std::size_t k = 0; k < program.delays.size(); ++k) {
    DelayLine& line = instance_.delays()[k];
    while (line.nextJump() + slots[program.delays[k].delay] <= horizon) line.release();
  }
}

}  // namespace orrery::runtime
