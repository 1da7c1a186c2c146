#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/events/crossings.h"
#include "runtime/events/location.h"
#include "runtime/integration/integrator.h"
#include "runtime/steps/watcher.h"

namespace orrery::runtime {

/// Decides how much of a step is accepted. The solver's error control has judged only the points that it sampled; this
/// goes through the step from point to point, so that nothing lies unseen between them.
///
///  1. Each interval is divided until all watches are resolved over it (`Watcher`).
///  2. The first crossing or kink in it is located, and the interval ends there.
///  3. If the derivatives have watches that the step as a whole did not resolve, they are evaluated at each point.
///     Where they differ from the slope of the step by more than the tolerance allows, the step has missed something,
///     and the solver starts again from the last good point. It does so too where a divisor changes sign.
class Inspector {
 public:
  enum class Finding : std::uint8_t {
    Clear,    ///< All is well up to `reached`.
    Kink,     ///< The same, and a kink lies between it and `beyond`.
    Event,    ///< The same, and a crossing does, or a point where the equations fail.
    Strayed,  ///< The step is wrong before `reached`, where the next should end.
  };

  Inspector(Instance& instance, Crossings& crossings, Integrator& integrator, const Resolution& resolution);

  /// From now on all variables are computed at each point, and the curve in each slot stays so near to its chords.
  void resolveCurves(const std::vector<std::pair<int, double>>& allowances, double shortest);

  /// Where the integrator is about to start anew, after an event.
  void restart(const double* states);
  void beforeStep();
  /// False if the step has shrunk to the rounding of the time at a pole.
  bool afterStep(double length);
  /// Whether the end of this step must be looked at.
  bool inspects() const { return suspect_ || !monitor_.empty() || resolvesCurves_; }

  /// Goes from `here` toward `wanted`, and leaves the instance evaluated at `reached`.
  Finding approach(const Probe& here, double wanted);
  Probe& reached() { return reached_; }
  Probe& beyond() { return beyond_; }
  /// The point that was evaluated last is part of the solution.
  void accept();
  /// The same for one just past a kink, or just after an event.
  void acceptBreak(bool afterEvent);
  /// At a point where all variables have been computed.
  void observeOutputs();
  /// Whether something in the outputs may lie between two such points.
  bool outputsMayHide() const { return outputsMayHide_; }

  /// Evaluates a point of the step. One where the equations fail counts as crossed: a relation may be about to switch
  /// that branch off.
  bool probe(Probe& at);
  const std::optional<Diagnostic>& probeFailure() const { return probeFailure_; }

 private:
  template <class Visit>
  void forEachActive(const Visit& visit);
  Split split(bool roughly);
  Finding locate(const Probe& here, bool crossed);
  Finding locateFirst(const Probe& here, bool crossed);
  bool strays(double from);
  bool straysHalfway(double from);
  void measureNoise();

  Instance& instance_;
  const vm::System& system_;
  Crossings& crossings_;
  Integrator& integrator_;
  Resolution resolution_;
  Watcher rates_;
  Watcher monitor_;
  std::optional<Watcher> outputs_;
  bool resolvesCurves_ = false;
  bool outputsMayHide_ = false;

  double step_ = 0;
  int tinySteps_ = 0;  ///< In a row, near the rounding of the time.
  int idleKinks_ = 0;
  double lastKink_ = 0;
  bool suspect_ = false;
  bool ratesDefined_ = true;
  double nextLook_ = HUGE_VAL;
  double shortOfBreak_ = -HUGE_VAL;  ///< Before a kink or crossing that has been found, so it is not sought from afar.
  bool paced_ = false;
  Probe reached_;
  Probe beyond_;
  Probe middle_;
  std::optional<Diagnostic> probeFailure_;
  std::vector<double> states_;
  std::vector<double> rateValues_;
  std::vector<double> slopes_;
};

}  // namespace orrery::runtime
