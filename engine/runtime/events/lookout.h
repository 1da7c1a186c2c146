#pragma once

#include <array>
#include <vector>

#include "codegen/system/program.h"

namespace orrery::runtime {

/// Says how soon the crossings must be looked at again. An integrator follows only the states, and may stride over many
/// swings of a signal such as sin(w*time), so the spacing follows each signal's curvature. It grows from a small value,
/// and so feels a swing before it could span one.
class Lookout {
 public:
  Lookout(const codegen::SystemProgram& program, double span);

  /// At an accepted point.
  void observe(double time, const double* slots);
  /// At an event, where signals may jump, or begin to swing faster.
  void forget();
  /// The next point to look at: `wanted`, unless that is too far off.
  double next(double wanted) const;
  /// At an event that has set a state anew.
  void noteImpact(double time) { lastImpact_ = time; }
  /// Like `next`, while a rebound is awaited. One step may span a whole hop of a ball, so the time after an impact is
  /// looked at on every scale.
  double nextAfterImpact(double now, double wanted) const;

 private:
  struct Signal {
    int slot = 0;
    std::array<double, 2> values = {};
    double peak = 0;
    double noise = 0;
    int unresolved = 0;  ///< How often in a row a shorter spacing has not made it look smooth.
  };

  double spacingFor(Signal& signal, double value, double time);

  std::vector<Signal> signals_;
  std::array<double, 2> times_ = {};
  int points_ = 0;
  double lastImpact_ = 0;
  double shortest_;
  double spacing_;
  double reach_;         ///< Holds the spacing down for a few points after an event.
  double approach_ = 0;  ///< The time in which a signal would pass its boundary at its present slope; 0 if none would.
};

}  // namespace orrery::runtime
