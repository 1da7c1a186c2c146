#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/integration/fading.h"
#include "runtime/integration/ode.h"

namespace orrery::runtime {

class Jacobian;

/// The error that a step may make in state i is `relative() * (|x[i]| + scales()[i])`.
///
/// A declared nominal value is the scale. Any other state is measured by the largest magnitude that it has reached, up
/// to 1, so that a nanocoulomb is followed as closely as a coulomb. Its scale stays above what rounding and the errors
/// of other states can do to it in one step: a state that is nothing but such noise would otherwise stop the run.
/// `Fading` lowers the scales of states that die away.
class Tolerances {
 public:
  static constexpr int kDeclared = -1;

  /// From this many on, the states of a group always share their largest magnitude.
  static constexpr int kField = 100;

  /// `groups` has a number below the count of states for each, or `kDeclared`; without it, all count as declared. A
  /// group is an array. Where a wave has yet to arrive, its states are tiny without being worth following, so they
  /// borrow the group's scale while they rise steeply.
  Tolerances(Ode& ode, double relative, std::vector<int> groups = {});

  double relative() const { return relative_; }
  /// The shortest share of a step over which a change of the derivatives stands out from their rounding.
  double closestProbe() const { return std::clamp(1e-13 / relative_, 1e-6, 1e-2); }
  std::span<const double> scales() const { return scales_; }

  /// Before each step. An implicit method gives its Jacobian.
  void update(const StepStart& point, const Jacobian* jacobian);
  /// For the next few steps, asks less of states that have yet to leave zero. A derivative that jumps with no event
  /// can be passed only with an error of the jump times the rounding of the time.
  void loosen();
  /// Gives the scale 1 to the states that hover about zero, as where a derivative jumps there with no event.
  void releaseHovering(const double* states);

 private:
  /// A state whose scale is below 1.
  struct Small {
    int state = 0;
    int group = 0;
    double floor = 0;
    double peak = 0;
    double markedPeak = 0;  ///< At `markedTime_`.
    bool inField = false;
    bool steep = true;
    // As rates of change, divided by the relative tolerance.
    double drive = 0;  ///< By the errors of other states.
    double noise = 0;  ///< By rounding.
  };

  void followPeaks(const StepStart& point);
  void measureDisturbances(const StepStart& point);
  void scaleSmallStates(const StepStart& point, const Jacobian* jacobian);

  Ode& ode_;
  double relative_;
  std::vector<double> scales_;
  std::vector<Small> small_;
  Fading fading_;
  std::vector<double> peaks_;  ///< By group.
  double markedTime_ = 0;      ///< Since the restart.
  double slack_ = 1;
  std::int64_t updates_ = 0;
  std::int64_t nextMeasurement_ = 0;
};

}  // namespace orrery::runtime
