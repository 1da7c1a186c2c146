#include "runtime/frames.h"

#include <algorithm>

namespace orrery::runtime {

namespace {

constexpr std::size_t kChunkValues = 16384;

}  // namespace

Frames::Frames(Instance& instance, std::size_t mostBytes)
    : instance_(instance),
      system_(instance.system()),
      mostBytes_(mostBytes),
      width_(system_.frame.size()),
      chunkRows_(1 + kChunkValues / (width_ + 1)) {}

void Frames::charge(std::size_t values) {
  bytes_ += (values + 4) * sizeof(double);
  if (bytes_ > mostBytes_) instance_.fail(report::ResultTooLarge{mostBytes_, times_.size()});
}

bool Frames::hold() {
  present_.resize(system_.held.size());
  system_.held.gather(instance_.slots(), present_.data());
  if (!held_.empty() && present_ == held_.back()) return false;
  // Values that no row shows need not be kept.
  if (!held_.empty() && (heldOfRow_.empty() || heldOfRow_.back() + 1 < std::ssize(held_))) {
    held_.back() = present_;
    return true;
  }
  charge(present_.size());
  held_.push_back(present_);
  return true;
}

void Frames::add(double time) {
  charge(width_);
  const std::size_t place = times_.size() % chunkRows_;
  if (place == 0) chunks_.emplace_back(chunkRows_ * width_);
  system_.frame.gather(instance_.slots(), chunks_.back().data() + place * width_);
  times_.push_back(time);
  evaluationTimes_.push_back(instance_.time());
  heldOfRow_.push_back(static_cast<int>(held_.size()) - 1);
}

void Frames::evaluate(std::size_t row) {
  double* slots = instance_.slots();
  system_.held.scatter(held_[heldOfRow_[row]].data(), slots);
  instance_.copyToPre(system_.discretePre);
  system_.frame.scatter(frame(row), slots);
  instance_.moveTo(evaluationTimes_[row], frame(row));
  instance_.monitor();
  instance_.complete();
}

std::vector<double> Frames::table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to) {
  const std::size_t width = readings.size();
  std::vector<double> result(width * (to - from));
  const auto cell = [&](std::size_t row, std::size_t k) -> double& { return result[(row - from) * width + k]; };
  std::vector<std::pair<std::size_t, vm::Reading>> computed;
  for (std::size_t k = 0; k < width; ++k) {
    const vm::Reading& reading = readings[k];
    if (!reading.varies) {
      const double value = reading.factor * (reading.slot < 0 ? 1 : instance_.slots()[reading.slot]);
      for (std::size_t row = from; row < to; ++row) cell(row, k) = value;
    } else if (const int position = system_.frame.find(reading.slot); position >= 0) {
      for (std::size_t row = from; row < to; ++row) cell(row, k) = reading.factor * frame(row)[position];
    } else {
      computed.emplace_back(k, reading);
    }
  }
  if (computed.empty()) return result;
  const Instance::Replay replay(instance_);
  for (std::size_t row = from; row < to; ++row) {
    evaluate(row);
    for (const auto& [k, reading] : computed) cell(row, k) = reading.factor * instance_.slots()[reading.slot];
  }
  return result;
}

}  // namespace orrery::runtime
