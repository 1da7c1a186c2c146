#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "runtime/modes/snapshot.h"
#include "runtime/outcome.h"

namespace orrery::runtime {

/// Whether a stored quantity, given by its key, has changed by more than rounding or the location of an event explains.
using JumpTest = std::function<bool(int key, double before, double after)>;

/// Takes the stored quantities from their values before an event onto the constraints that hold after it.
///
/// The constraints start out off by just what the old values need, and that slip goes to zero in no time. Only what is
/// proportional to the speed of the slip moves the states then, so the balances of charge, flux and momentum hold.
class JumpSolver {
 public:
  /// The instance is of a variant with slips, and has been updated. `span` is the duration of the run.
  JumpSolver(Instance& instance, const Snapshot& before, JumpTest jumps, double span);

  /// Sets the slips so fast that each impulsive variable is huge, for conditions to see.
  void excite();
  /// Leaves the instance evaluated after the jump. `goesOn` is asked along the way, with the slips still fast; the jump
  /// ends early where it first says no.
  Jump solve(const std::function<bool()>& goesOn);

 private:
  using Vector = std::vector<double>;

  void findSlips();
  void evaluate();
  Vector slipsAt(std::size_t depth) const;
  void setSlips(std::size_t depth, const Vector& amounts, double factor);
  bool matters(std::size_t depth);
  Vector response(std::size_t depth, const Vector& amounts, double duration);
  void requireLimit(std::size_t depth, const Vector& amounts);
  void requireNoSecondImpulse(std::size_t depth, const Vector& amounts);
  Vector integrate(std::size_t depth, const Vector& amounts, const Vector& start, int steps, double share);
  void removeSlips(std::size_t depth, const std::function<bool()>& goesOn);
  double scale(int state, double value) const;

  Instance& instance_;
  const vm::System& system_;
  const Ports& ports_;
  const Snapshot& before_;
  JumpTest jumps_;
  double duration_;  ///< Short enough to stand for no time.
  std::size_t deepest_ = 0;
  std::size_t stateCount_;
  Vector strengths_;  ///< Along `Ports::variables`; NaN for one that is no plain impulse.
};

}  // namespace orrery::runtime
