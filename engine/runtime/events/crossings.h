#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostic.h"
#include "codegen/system/program.h"

namespace orrery::runtime {

/// Tells when the held relations and roundings no longer match their operands, just after `Instance::monitor`.
///
/// One that has been clearly on its own side changes exactly where it should. Until then, as just after it has
/// changed, it must be passed by a small band, which widens while it changes again and again in quick succession.
class Crossings {
 public:
  Crossings(const codegen::SystemProgram& program, double* slots);

  /// How far each is from changing: negative once it must, and NaN while its branch is not taken. The last entry is
  /// negative if a discrete variable has changed with no relation to announce it. Gives whether any is negative.
  bool measure(std::vector<double>& margins) const;
  /// At an accepted point, where it also measures the margins.
  void arm(std::vector<double>& margins);
  /// After an event.
  void rearm();
  /// Gives the relations with negative margins their new values, and returns the first of those, if any. Warns if the
  /// instants of one crowd towards a limit.
  symbolic::NodeId flip(const std::vector<double>& margins, std::int64_t step, Diagnostics& diagnostics);

  /// Whether one of those that last flipped had been well away from its boundary since the time before.
  bool swungWidely() const { return swungWidely_; }

 private:
  struct Watch {
    double band;
    double threshold = 0;
    double largest = 0;  ///< Of all its margins.
    double swing = 0;    ///< The largest margin since it last flipped.
    std::int64_t lastStep = -100;
    int quickFlips = 0;
    // Of the instants at which it became true.
    double lastTime = 0;
    double lastGap = 0;
    double firstGap = 0;
    int shrinkingGaps = 0;
    bool warned = false;
  };

  double margin(const codegen::Crossing& crossing) const;
  bool accumulates(Watch& watch) const;

  const codegen::SystemProgram& program_;
  double* slots_;
  std::vector<Watch> watches_;
  bool swungWidely_ = false;
  mutable std::vector<double> values_;
  mutable std::vector<double> previous_;
};

}  // namespace orrery::runtime
