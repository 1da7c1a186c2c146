#pragma once

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

/// Follows the flips of one relation that set a state anew, as those of a bouncing ball do.
class Impacts {
 public:
  /// `swing` is the largest margin in the time `gap` since the last flip, and `depth` the margin now.
  void record(double time, double held, double swing, double gap, double depth) {
    ++count_;
    time_ = time;
    beyond_ = held;
    highest_ = std::max(highest_, swing);
    speed_ = swing > kLeastDepth ? swing / gap : 0;
    start_ = std::max(depth, 0.0);
    watching_ = !passes_;
  }
  int count() const { return count_; }

  /// The relation has flipped back.
  void leave() { watching_ = false; }
  /// The margin at which the last impact has plainly not sent the model back; infinity if that is not in question.
  double sinkingDepth(double held) const { return watching_ && held == beyond_ ? start_ + reach() : HUGE_VAL; }
  /// At that depth. Gives whether it took far longer to get there than it would have at the speed of approach.
  bool sinkSlowly(double time) {
    const bool slowly = speed_ == 0 || (time - time_) * speed_ > 30 * reach();
    watching_ = false;
    passes_ = !slowly && count_ == 1;
    return slowly || count_ > 1;
  }

 private:
  static constexpr double kLeastDepth = 3e-13;

  double reach() const { return std::max(1e-10 * highest_, kLeastDepth); }

  int count_ = 0;
  double time_ = 0;
  double beyond_ = -1;  ///< The relation's value just after one.
  double highest_ = 0;
  double speed_ = 0;
  double start_ = 0;
  bool watching_ = false;
  bool passes_ = false;  ///< Its first went through at speed, so they are no impacts at all.
};

}  // namespace orrery::runtime
