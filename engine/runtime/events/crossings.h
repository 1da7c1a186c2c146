#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "vm/system.h"

namespace orrery::runtime {

/// Tells when the held relations and roundings no longer match their operands, just after `Instance::monitor`.
///
/// One that has been clearly on its own side changes exactly where it should. Until then, as just after it has
/// changed, it must be passed by a small band, which widens while it changes again and again in quick succession.
class Crossings {
 public:
  Crossings(const vm::System& system, double* slots);

  /// How far each is from changing: negative once it must, and NaN while its branch is not taken. The last entry is
  /// negative if a discrete variable has changed with no relation to announce it. Gives whether any is negative.
  bool measure(std::vector<double>& margins) const;
  /// At an accepted point, where it also measures the margins.
  void arm(std::vector<double>& margins);
  /// After an event.
  void rearm();
  /// Gives the relations with negative margins their new values, and returns the source of the first.
  int flip(const std::vector<double>& margins, std::int64_t step);
  /// The event of the last flip has set a state anew, as an impact does.
  void recordImpact();
  /// A relation whose impacts have become far smaller and more frequent than they once were, or no source.
  int piledUp() const;
  /// A relation whose impacts piled up until one was too small to send it back, and that has now sunk in; or no source.
  int fallenThrough(const std::vector<double>& margins) const;

  /// Whether one of those that last flipped had been well away from its boundary since the time before.
  bool swungWidely() const { return swungWidely_; }

 private:
  /// The flips of one relation that set a state anew.
  struct Impacts {
    int count = 0;
    double beyond = -1;  ///< The relation's value just after one.
    double deepest = 0;  ///< The largest margin while it had that value, before the last.
    double highest = 0;  ///< The largest margin that led up to one.
    double lastTime = 0;
    double longestGap = 0;
    bool piledUp = false;
  };

  struct Watch {
    double band;
    double threshold = 0;
    double largest = 0;   ///< Of all its margins.
    double swing = 0;     ///< The largest margin since it last flipped.
    double last = 0;      ///< The margin at the last accepted point.
    int steadyMoves = 0;  ///< In a row, on its own side; negative when toward the boundary.
    std::int64_t lastStep = -100;
    int quickFlips = 0;
    Impacts impacts = {};
  };

  double margin(const vm::Crossing& crossing) const;

  const vm::System& system_;
  double* slots_;
  std::vector<Watch> watches_;
  std::vector<std::pair<std::size_t, double>> flipped_;  ///< The relations of the last flip, each with its swing.
  bool swungWidely_ = false;
  double acceptedTime_ = 0;
  double startTime_ = std::numeric_limits<double>::infinity();
  mutable std::vector<double> values_;
  mutable std::vector<double> previous_;
};

}  // namespace orrery::runtime
