#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "runtime/modes/jump.h"
#include "runtime/modes/modes.h"

namespace orrery::runtime {

/// Finds, for one pass of an event, the mode whose own equations agree with the positions of its switches.
///
/// Each mode that is tried says which positions it would rather have. Where its constraints make stored quantities
/// jump, it is judged during the impulse: an inductor that is cut off turns a diode on before it loses any current.
/// Where a mode has no solution, or the suggestions go round in a circle, the switches are changed one at a time.
class ModeSearch {
 public:
  using Positions = std::vector<bool>;

  ModeSearch(Modes& modes, double span) : modes_(modes), span_(span) {}

  /// Leaves that mode current, updated and complete. If `inPlace`, the current mode holds the snapshot's values
  /// already.
  void settle(Snapshot& now, Positions positions, bool inPlace, int pass);
  /// `reinit` has given these keys their values, and the constraints may not hold. If an impulse can mend that and
  /// leave them as they are, as it can where a source is reset, this passes it. Otherwise the other variables simply
  /// follow.
  bool balance(Snapshot& now, const Positions& positions, const std::vector<int>& keys);
  std::vector<Jump> takeJumps() { return std::exchange(jumps_, {}); }

  /// A stored quantity has been this large.
  void noteSize(int key, double size);
  bool isJump(int key, double before, double after) const;
  bool hasJumped(Instance& instance, const std::vector<double>& before) const;

 private:
  enum class Outcome : std::uint8_t { Refuted, Settled, Jumped };
  struct Trial {
    Outcome outcome = Outcome::Refuted;
    Positions suggested = {};
  };

  Outcome search(Snapshot& now, Positions& positions, bool inPlace, double deadBand);
  Trial attempt(Snapshot& now, const Positions& positions, bool inPlace, double deadBand);
  Trial attemptJump(Snapshot& now, const Positions& positions, double deadBand);

  Modes& modes_;
  double span_;
  std::vector<double> sizes_;  ///< By key.
  double largestSize_ = 0;
  bool drags_ = false;
  std::vector<Jump> jumps_;
  /// Where a search ended before, by its start and the first suggestion.
  std::map<std::pair<Positions, Positions>, Positions> transitions_;
  std::set<std::pair<Positions, std::vector<int>>> unbalanced_;  ///< Where `balance` has failed.
  std::optional<Diagnostic> failure_;
};

/// What an updated instance would have the positions be.
ModeSearch::Positions suggestedBy(Instance& instance);

}  // namespace orrery::runtime
