#pragma once

#include <cstdint>
#include <optional>
#include <utility>

namespace orrery::runtime {

/// Counts the state events that follow each other with hardly a step between them.
class Chattering {
 public:
  static constexpr int kEvents = 2000;

  /// `span` is the duration of the run.
  explicit Chattering(double span) : span_(span) {}

  /// At each. Once `kEvents` have come too fast for the run ever to end, gives the time that they took.
  std::optional<double> count(double time, std::int64_t steps, bool swungWidely) {
    constexpr int kQuickSteps = 10;
    if (steps - std::exchange(stepsAtLast_, steps) > kQuickSteps) events_ = 0;
    if (events_++ == 0) {
      first_ = time;
      wideSwings_ = 0;
    }
    if (swungWidely) ++wideSwings_;
    if (events_ < kEvents) return std::nullopt;
    events_ = 0;
    // Fast switching of a signal that really swings is the model's own.
    const double shortest = wideSwings_ > kEvents / 10 ? 1e-7 : 2e-3;
    return time - first_ > shortest * span_ ? std::nullopt : std::optional(time - first_);
  }

 private:
  double span_;
  int events_ = 0;
  int wideSwings_ = 0;
  double first_ = 0;
  std::int64_t stepsAtLast_ = 0;
};

}  // namespace orrery::runtime
