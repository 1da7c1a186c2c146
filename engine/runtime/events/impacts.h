#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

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
    looks_ = passes_ ? 0 : kLooks;
  }
  /// Impacts come on the side of the first. A flip the other way has only coincided with some other impact.
  bool comeAt(double held) const { return count_ == 0 || held == beyond_; }
  /// At any impact, which may have turned the model back in before it was out of this one.
  void watchAgain(double held, double depth) {
    if (count_ == 0 || held != beyond_ || passes_ || looks_ > 0 || !(depth < reach())) return;
    start_ = std::max(depth, 0.0);
    looks_ = kLooks;
  }
  /// The run starts with the relation true and on its boundary, as if an impact had just stopped the model there.
  void startOnBoundary(double time, double depth) {
    record(time, 1, 0, 0, depth);
    count_ = 0;
    looks_ = 1;
  }
  double time() const { return time_; }
  int count() const { return count_; }

  /// At each flip: how far past its boundary the relation was found. That is about the rounding of its sides.
  void noteOvershoot(double overshoot) { rounding_ = std::max(overshoot, std::exchange(lastOvershoot_, overshoot)); }
  /// Until the model is so far out, rounding could pass for another impact, which would turn it back in.
  double clearance() const { return count_ > 0 ? 8 * rounding_ : 0; }
  /// The relation has flipped back.
  void leave() { looks_ = 0; }
  /// The margin at which the last impact has plainly not sent the model back; infinity if that is not in question.
  double sinkingDepth(double held) const { return looks_ > 0 && held == beyond_ ? start_ + reach() : HUGE_VAL; }
  /// At that depth. Gives whether it took far longer to get there than it would have at the speed of approach.
  /// If it is `disturbed`, by another impact since, its speed tells nothing.
  bool sinkSlowly(double time, bool disturbed) {
    const bool slowly = disturbed || speed_ == 0 || (time - time_) * speed_ > 30 * reach();
    passes_ = !slowly && count_ == 1;
    start_ += reach();
    looks_ = passes_ ? 0 : looks_ - 1;
    return !passes_;
  }

 private:
  /// A step that is long against a tiny hop may sink in by its own error, so it gets another chance.
  static constexpr int kLooks = 3;
  static constexpr double kLeastDepth = 3e-13;

  double reach() const { return std::max({1e-10 * highest_, kLeastDepth, 4 * clearance()}); }

  int count_ = 0;
  double time_ = 0;
  double beyond_ = -1;  ///< The relation's value just after one.
  double highest_ = 0;
  double speed_ = 0;
  double start_ = 0;
  double rounding_ = 0;
  double lastOvershoot_ = 0;
  int looks_ = 0;
  bool passes_ = false;  ///< Its first went through at speed, so they are no impacts at all.
};

}  // namespace orrery::runtime
