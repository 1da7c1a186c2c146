#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace orrery::runtime {

/// Where a root is going, from the last two points at which it was part of the solution.
class RootPredictor {
 public:
  bool empty() const { return points_ == 0; }
  const std::vector<double>& newest() const { return newer_; }
  void clear() { points_ = 0; }

  /// A point that is not the latest is ignored.
  void add(double time, std::span<const double> root) {
    if (points_ > 0 && !(time >= newerTime_)) return;
    if (jumps(time, root)) points_ = 0;
    // Two points that nearly coincide would make a slope of their rounding.
    const bool crowds = points_ == 2 ? time - newerTime_ < 1e-4 * (newerTime_ - olderTime_) : time == newerTime_;
    if (points_ == 0 || !crowds || (crowded_ && time > newerTime_)) {
      older_.swap(newer_);
      olderTime_ = newerTime_;
      points_ = points_ == 0 ? 1 : 2;
    }
    if (time > newerTime_) crowded_ = crowds;
    newer_.assign(root.begin(), root.end());
    newerTime_ = time;
  }

  /// Along the line through them, unless they are so close that its slope may be their rounding.
  void predict(double time, std::span<double> root) const {
    constexpr double kFurthest = 1e5;
    const double ahead = points_ == 2 ? (time - newerTime_) / (newerTime_ - olderTime_) : 0;
    const double beyond = std::abs(ahead) <= kFurthest ? ahead : 0;
    for (std::size_t i = 0; i < root.size(); ++i)
      root[i] = beyond == 0 ? newer_[i] : newer_[i] + beyond * (newer_[i] - older_[i]);
  }

 private:
  /// Whether the root has moved far, and far faster than before, as it does where a branch ends.
  bool jumps(double time, std::span<const double> root) const {
    const double ahead = points_ == 2 ? (time - newerTime_) / (newerTime_ - olderTime_) : 0;
    for (std::size_t i = 0; i < root.size() && points_ == 2; ++i) {
      const double move = std::abs(root[i] - newer_[i]);
      const double size = std::max(std::abs(root[i]), std::abs(newer_[i]));
      if (move > 0.05 * size && move > 100 * ahead * std::abs(newer_[i] - older_[i])) return true;
    }
    return false;
  }

  int points_ = 0;
  bool crowded_ = false;
  double olderTime_ = 0;
  double newerTime_ = 0;
  std::vector<double> older_;
  std::vector<double> newer_;
};

}  // namespace orrery::runtime
