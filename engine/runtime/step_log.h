#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace orrery::runtime {

/// Consecutive steps of the integrator.
struct StepSpan {
  double time = 0;  ///< At which the first began.
  double shortest = 0;
  double longest = 0;
  std::int64_t count = 0;

  void join(const StepSpan& later) {
    shortest = std::min(shortest, later.shortest);
    longest = std::max(longest, later.longest);
    count += later.count;
  }
};

/// The sizes of a run's steps in bounded memory: whenever it is full, neighbours are joined in pairs.
class StepLog {
 public:
  void add(double time, double size) {
    const StepSpan step{time, size, size, 1};
    if (!spans_.empty() && spans_.back().count < stepsPerSpan_) return spans_.back().join(step);
    if (spans_.size() == kMostSpans) halve();
    spans_.push_back(step);
  }
  const std::vector<StepSpan>& spans() const { return spans_; }

 private:
  static constexpr std::size_t kMostSpans = 2048;

  void halve() {
    for (std::size_t k = 0; k < kMostSpans / 2; ++k) {
      spans_[k] = spans_[2 * k];
      spans_[k].join(spans_[(2 * k) + 1]);
    }
    spans_.resize(kMostSpans / 2);
    stepsPerSpan_ *= 2;
  }

  std::vector<StepSpan> spans_;
  std::int64_t stepsPerSpan_ = 1;
};

}  // namespace orrery::runtime
