#pragma once

#include <algorithm>

namespace orrery::runtime {

/// Exponential backoff, counted in solves. At first there is no wait.
class Backoff {
 public:
  void count() { left_ = std::max(left_ - 1, 0); }
  bool isOver() const { return left_ == 0; }

  /// Waits as long as last time.
  void repeat() { left_ = wait_; }
  /// Waits twice as long after a try that was in vain, and otherwise briefly.
  void restart(bool inVain) { left_ = wait_ = inVain ? std::min(2 * wait_, kLongest) : kShortest; }

 private:
  static constexpr int kShortest = 4;
  static constexpr int kLongest = 1024;

  int wait_ = kShortest;
  int left_ = 0;
};

}  // namespace orrery::runtime
