#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/integration/jacobian.h"
#include "runtime/integration/spectral_radius.h"
#include "runtime/report.h"

namespace orrery::runtime {

/// One integration formula. It counts time from its last restart, so that a fast transient after a late event is not
/// lost in the rounding of the time.
class Method {
 public:
  virtual ~Method() = default;

  /// Forgets the past. `pace` is the length of the steps before, or 0; only a one-step method can keep it up.
  virtual void restart(double time, const double* states, double pace) = 0;
  /// Takes one step, which ends at `limit` at the latest and is no longer than `longest`. After a failure only
  /// `restart` may be called.
  virtual std::optional<StepFailure> step(double limit, double longest) = 0;
  /// Since the restart.
  virtual double elapsed() const = 0;
  virtual const double* states() const = 0;
  /// Within the last step: the states for `order` 0, and their slopes for 1.
  virtual void interpolate(double elapsed, int order, double* result) = 0;
  /// Turns a push on the states during the last step into what would be left of it: a stiff state forgets. The result
  /// is scaled to be compared with the tolerances.
  virtual void weigh(double* /*push*/) {}

  // Attempts that were thrown away.
  virtual std::int64_t errorFailures() const = 0;
  virtual std::int64_t convergenceFailures() const { return 0; }
};

std::unique_ptr<Method> makeAdams(Ode& ode, const Tolerances& tolerances);
std::unique_ptr<Method> makeBdf(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances);
std::unique_ptr<Method> makeIda(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances);
std::unique_ptr<Method> makeRungeKutta(Ode& ode, const Tolerances& tolerances);
std::unique_ptr<Method> makeRadau(Ode& ode, Jacobian& jacobian, const Tolerances& tolerances);
std::unique_ptr<Method> makeChebyshev(Ode& ode, SpectralRadius& radius, const Tolerances& tolerances);

}  // namespace orrery::runtime
