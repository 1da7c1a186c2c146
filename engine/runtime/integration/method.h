#pragma once

#include <cstdint>
#include <memory>

#include "runtime/integration/jacobian.h"
#include "runtime/integration/ode.h"
#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

/// One integration formula. It counts time from its last restart, so that a fast transient after a late event is not
/// lost in the rounding of the time.
class Method {
 public:
  virtual ~Method() = default;

  /// Forgets the past. A `firstStep` of 0 is estimated.
  virtual void restart(double time, const double* states, double firstStep) = 0;
  /// Like `restart`, after an event within the last step: the past may serve as a guess.
  virtual void resume(double time, const double* states) { restart(time, states, 0); }
  /// Until the next restart, stays at the highest order once it is there.
  virtual void holdOrder() {}
  /// Takes one step, which ends at `limit` at the latest. After a failure only `restart` or `resume` may be called.
  virtual bool step(double limit) = 0;
  /// Whether the last step was one long stride from an event, which shows little of how the states set out.
  virtual bool tookFirstStride() const { return false; }
  /// Since the restart.
  virtual double elapsed() const = 0;
  virtual const double* states() const = 0;
  /// Within the last step.
  virtual void interpolate(double elapsed, double* states) = 0;
  /// Steps since the restart that were thrown away for want of stability or convergence.
  virtual std::int64_t setbacks() const = 0;
};

std::unique_ptr<Method> makeAdams(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances);
std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances, int highestOrder);
std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances);
std::unique_ptr<Method> makeRungeKutta(Ode& ode, const Tolerances& tolerances);

}  // namespace orrery::runtime
