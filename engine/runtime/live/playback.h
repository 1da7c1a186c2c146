#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "runtime/live/script.h"
#include "runtime/modes/mode.h"

namespace orrery::runtime {

/// Where one pass stands in a script.
///
/// A replay of an unstable motion would soon leave the recorded one, so a pass that follows the checkpoints moves its
/// states to each that fits. One fits if no state must move by more than passes may disagree. For another model than
/// the recorded one, that limit holds for all moves together, so that small ones cannot add up to a curve that the
/// model does not have. Any other pass only measures how far it is from them.
class Playback {
 public:
  Playback(const Script& script, const PassState& pass, bool follows)
      : script_(script), pass_(pass), follows_(follows), states_(script.checked.size()) {}

  /// The time of the next change or checkpoint; infinity after the last.
  double next() const { return std::min(nextChange(), nextCheckpoint()); }
  bool checkpointIsNext() const { return nextCheckpoint() <= nextChange(); }
  const Change& takeChange() { return script_.changes[changes_++]; }
  /// Gives the moves to it, if it fits and is followed. All variables of the mode must have been computed.
  Instance::Reinits takeCheckpoint(Mode& mode);

  /// The first of the checkpoints since the last that fitted.
  const std::optional<report::Departure>& departure() const { return departure_; }
  /// As a fraction of a state's range.
  double largestMove() const { return largestMove_; }
  /// For each checkpoint so far, how far off the worst state was, as a fraction of its range.
  const std::vector<double>& gaps() const { return gaps_; }

 private:
  struct State {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    double moved = 0;  ///< In all.
  };

  double nextChange() const { return changes_ < script_.changes.size() ? script_.changes[changes_].time : HUGE_VAL; }
  double nextCheckpoint() const {
    return checkpoints_ < script_.checkpoints.size() ? script_.checkpoints[checkpoints_].time : HUGE_VAL;
  }

  const Script& script_;
  const PassState& pass_;
  bool follows_;
  std::vector<double> gaps_;
  std::size_t changes_ = 0;
  std::size_t checkpoints_ = 0;
  std::vector<State> states_;
  std::optional<report::Departure> departure_;
  double largestMove_ = 0;
};

/// Whether the recorded motion magnifies small errors, from the gaps of a pass that does not follow the checkpoints and
/// of one that does. Both must be more accurate than the live run.
bool isUnstable(std::span<const double> freeGaps, std::span<const double> followedGaps);

}  // namespace orrery::runtime
