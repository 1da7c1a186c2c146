#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/integration/jacobian.h"
#include "runtime/integration/method.h"
#include "runtime/settings.h"

namespace orrery::runtime {

/// Steps an ODE with the chosen solver, and starts afresh when a step fails. `Solver::Auto` moves between the methods
/// by the stiffness that it measures, and tries the others before it gives up.
class Integrator {
 public:
  /// `scaleGroups` are those of `Tolerances`.
  Integrator(Ode& ode, Solver solver, double tolerance, std::vector<int> scaleGroups = {});

  void restart(double time, const double* states);
  /// Takes one step, which ends at `limit` at the latest.
  bool step(double limit);
  /// If the last step was a long first stride from an event, goes back to a time within it, to go on in short steps.
  bool retraceFirstStride(double time);
  /// A restart before the next step will begin at first order, whose steps do not ring about a switch's threshold.
  void forgetHistory() { keepsHistory_ = false; }
  double time() const { return time_; }
  /// The states at a time within the last step.
  void interpolate(double time, double* states);

  /// Whether `step` has failed because the steps stay minute while the states go nowhere, as when a derivative jumps
  /// without an event and drives its state back from both sides.
  bool chatters() const;

  Solver solver() const;
  std::int64_t steps() const { return steps_; }
  std::int64_t jacobians() const { return jacobian_.updates(); }

 private:
  /// `Damping` is BDF of order 2 at most, which is stable for every decaying oscillation.
  enum class Kind : std::uint8_t { Adams, Bdf, Ida, RungeKutta, Chebyshev, Damping };

  /// The steps over which stiffness is judged.
  struct Window {
    int steps = 0;
    double duration = 0;
    std::int64_t setbacks = 0;
    int restarts = 0;

    bool hasFrequentEvents() const;
  };

  void start(Kind kind, double firstStep);
  void setOrigin();
  void updateTolerances(double limit);
  bool attempt(double limit);
  void reenterDomain();
  bool recover(double limit);
  bool eventsCrowd(double time);
  bool treadsWater();
  void countCrawl(double limit);
  bool mayRing(double limit);
  bool hasDampedEnough() const;
  void endDamping();
  Kind bestKind();
  Kind bestAfterWindow(const Window& window);
  bool suitsRungeKutta(const Window& window, double radius);
  double spectralRadius();
  Kind bestAfterChebyshev();

  Ode& ode_;
  bool automatic_;
  Tolerances tolerances_;
  Jacobian jacobian_;
  std::array<std::unique_ptr<Method>, 6> methods_;
  Method* method_ = nullptr;
  Kind kind_ = Kind::Bdf;
  double origin_ = 0;
  double time_ = 0;
  double stepStart_ = 0;  ///< Since `origin_`.
  std::vector<double> states_;
  std::vector<double> earlierStates_;
  std::vector<double> markedStates_;  ///< As they were `stepsSinceMark_` ago.
  int stepsSinceMark_ = 0;
  std::int64_t markedUndefined_ = 0;
  int stepsSinceRinging_ = 0;  ///< Since `mayRing` last looked.
  int ringingWait_ = 1000;     ///< Long, since a needless spell at order 2 costs accuracy.
  double undampedStep_ = 0;    ///< Before a spell of `Damping`.
  int crawls_ = 0;             ///< Spells of treading water, at a pace that would never end the run.
  Window window_;
  int windowLength_;
  double implicitStep_ = 0;  ///< The mean in the last window of BDF steps.
  std::int64_t nextComparison_ = 0;
  double multistepCost_ = 0;  ///< Evaluations per unit of time, in the last window of Adams or BDF steps.
  double rungeKuttaCost_ = 0;
  double lastStep_ = 0;  ///< The last that was not cut short.
  int countedRestarts_ = 0;
  double countedSince_ = 0;
  bool keepsHistory_ = false;
  bool staysImplicit_ = false;
  int stalledSteps_ = 0;
  int recoveries_ = 0;  ///< With hardly any progress between them.
  double failureTime_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace orrery::runtime
