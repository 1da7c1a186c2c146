#pragma once

#include <span>
#include <vector>

#include "runtime/integration/ode.h"

namespace orrery::runtime {

/// Follows states down as they die away, so that they keep their digits: a decay may meet a threshold far below its
/// start, and a population may recover from next to nothing.
///
/// That is possible only for states that would stay at zero once all of them were there. Any other is fed by the errors
/// of larger states. It also takes steps, so it ends when a budget of those is spent.
class Fading {
 public:
  Fading(Ode& ode, double relative);

  void watch(int state);
  /// Before each step, given the scales that hold otherwise.
  void lower(const StepStart& point, std::span<double> scales);
  /// Undoes `lower`.
  void restore(std::span<double> scales) const;
  /// Stops following those that it follows now.
  void release(std::span<double> scales);

 private:
  struct Watched {
    int state = 0;
    double size = 0;  ///< Its magnitude, which falls only so fast, lest it vanish where the state passes zero.
    double usualScale = 0;
    bool faded = false;
    bool followed = false;
  };

  bool keepsDigits(const Watched& each) const;
  void chooseFollowed(const StepStart& point);

  Ode& ode_;
  double relative_;
  std::vector<Watched> watched_;
  bool following_ = false;
  bool atStart_ = true;
  int stepsLeft_;
  int stepsSinceChoice_ = 0;
  double evaluationsLeft_;
};

}  // namespace orrery::runtime
