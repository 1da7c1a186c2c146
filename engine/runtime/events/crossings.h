#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/events/impacts.h"
#include "runtime/events/stall.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// Tells when the held relations and roundings no longer match their operands, just after `Instance::monitor`.
///
/// One that has been clearly on its own side changes exactly where it should. Until then, as just after it has
/// changed, it must be passed by a small band, which widens while it changes again and again in quick succession,
/// and narrows again afterwards. It is narrower still for a signal that has shown itself to be finer than the band.
class Crossings {
 public:
  /// `span` is the duration of the run.
  Crossings(const Model& model, double* slots, double span);

  /// How far each is from changing: negative once it must, and NaN while its branch is not taken. The last entry is
  /// negative if a discrete variable has changed with no relation to announce it. Gives whether any is negative.
  bool measure(std::vector<double>& margins) const;
  /// At an accepted point, where it also measures the margins.
  void arm(std::vector<double>& margins);
  /// After an event.
  void rearm();
  /// With the margins on either side of a crossing that has been located.
  void measureGrain(const std::vector<double>& before, const std::vector<double>& after);
  /// Gives the relations with negative margins their new values, and returns the source of the first.
  int flip(const std::vector<double>& margins, std::int64_t step);
  /// After initialization, in a model that has `reinit`. A relation is on its boundary if it is within `slack` of it.
  void watchStart(double slack);
  /// The event of the last flip has set a state anew, as an impact does.
  void recordImpact();
  /// It has made stored quantities jump, as an impact does too.
  void recordImpulse();
  /// What the last flip has shown.
  const std::optional<Stall>& stall() const { return stall_; }
  /// Takes over what another mode knows of the impacts of the same relations.
  void adoptImpacts(const Crossings& other);

  /// Whether one of those that last flipped had been well away from its boundary since the time before.
  bool swungWidely() const { return swungWidely_; }

 private:
  struct Watch {
    double band;
    double threshold = 0;
    double grain = HUGE_VAL;  ///< How much it changed over the rounding of the time, at its last crossing.
    double calm = 1e-4;       ///< The share of the run on the wrong side after which a widened band narrows.
    double largest = 0;       ///< Of all its margins.
    double swing = 0;         ///< The largest margin since it last flipped.
    double last = 0;          ///< The margin at the last accepted point.
    int steadyMoves = 0;      ///< In a row, on its own side; negative when toward the boundary.
    std::int64_t lastStep = -100;
    int quickFlips = 0;
    double lastTime = -HUGE_VAL;
    double lastSwing = 0;
    double lastGap = 0;
    double stalledPeriod = HUGE_VAL;  ///< Of its flips, when it last stalled.
    int faintFlips = 0;               ///< In a row, each after hardly any time or swing.
    bool strikes = false;             ///< A flip of it has been an impact, of either kind.
    Impacts impacts = {};
  };

  struct Flip {
    std::size_t position;
    double held;
    double swing;
    double gap;
  };

  static double bandOf(const Watch& watch, double grains);
  double margin(const vm::Crossing& crossing) const;
  double marginInFull(const vm::Crossing& crossing) const;
  double guardedMargin(std::size_t position, double distance) const;
  void noteGap(std::size_t position, double swing);

  const Model& model_;
  const vm::System& system_;
  double* slots_;
  double span_;
  std::vector<Watch> watches_;
  std::vector<Flip> flipped_;
  std::optional<Stall> stall_;
  bool swungWidely_ = false;
  bool hasImpacts_ = false;
  double lastImpact_ = 0;
  mutable std::vector<double> values_;
  mutable std::vector<double> previous_;
};

}  // namespace orrery::runtime
