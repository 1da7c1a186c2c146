#pragma once

#include <vector>

#include "runtime/modes/snapshot.h"

namespace orrery::runtime {

/// The discrete equations while an impulse passes. A Boolean or Integer that it changes, as it does the mode of a
/// friction element that it tears loose, keeps that value. A Real that samples it must not.
class ImpulsePhase {
 public:
  ImpulsePhase(Instance& instance, double deadBand);

  /// Gives whether the switches still agree with the mode.
  bool update();

  void remember(Snapshot& snapshot) const;

 private:
  struct Memory {
    Ports::Port port;
    int pre = 0;
    double calm = 0;  ///< At the same point, without the impulse.
    bool struck = false;
  };

  void noteCalmValues();

  Instance& instance_;
  double deadBand_;
  std::vector<Memory> memories_;
};

}  // namespace orrery::runtime
