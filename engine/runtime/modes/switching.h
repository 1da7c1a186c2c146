#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "runtime/modes/mode_search.h"

namespace orrery::runtime {

/// Whether equations of another structure could get past the failure.
bool mayBeStructural(const Error& error);

/// Takes a pass through its initialization and its events, from one mode to another where that is needed.
///
/// The model runs as it was first compiled for as long as that serves. Once an event leaves its equations singular, or
/// makes a stored quantity jump, that event is taken back. It and all later ones then go through a `ModeSearch`.
class Switching {
 public:
  /// `span` is the duration of the run.
  Switching(Modes& modes, PassState& state, double span)
      : modes_(modes), state_(state), search_(modes, span), span_(span) {}

  /// Solves the initial equations. An event must follow.
  void initialize();
  /// While all relations still have their old values.
  void beforeEvent();
  /// On the two sides of a kink. If the second finds that stores have jumped, an event must follow.
  void beforeKink();
  bool jumpsAtKink();
  /// Passes through the equations until nothing changes. Gives whether `reinit` has set a state anew.
  bool iterate();
  std::vector<Jump> takeJumps() { return search_.takeJumps(); }
  /// After a failure between events: whether the switches have taken a state away. An event must then follow.
  bool explainsFailure();

  bool searches() const { return searches_; }
  // The next two are in live/switching_live.cpp.
  /// In place of `beforeEvent`: the event starts from these values, in the mode with these positions.
  void resume(Snapshot now, std::vector<bool> positions, bool searches);
  /// After `beforeEvent`, where these parameters have changed since the snapshot. If that has made stored quantities
  /// jump, and an impulse can do so, the event starts from its result. Otherwise the states stay as they are.
  void balanceSince(Snapshot before, std::span<const Override> parameters);

 private:
  using Positions = ModeSearch::Positions;

  Instance& instance() const { return modes_.current().instance; }
  bool losesStates();
  bool evadesSoundly();
  bool isSound();
  void initializeModes(Positions positions);
  void startLooseStores();
  void takeBack();
  bool iterateModes(bool inPlace);
  bool followReinits(const Instance::Reinits& reinits);
  void noteSizes();

  Modes& modes_;
  PassState& state_;
  ModeSearch search_;
  double span_;
  double lastEvasion_ = -HUGE_VAL;
  bool searches_ = false;
  Positions positions_;
  std::optional<Snapshot> now_;
  bool inPlace_ = false;  ///< The current mode holds those values, and has had an event.
  // Until there are searches: the slots before the event, and whether all variables were computed there.
  std::vector<double> before_;
  bool complete_ = false;
  std::vector<double> instant_;
  std::vector<int> flipped_;    ///< The held slots of the relations that have caused the event.
  std::vector<double> stores_;  ///< The dependent ones, before a kink.
  bool jumpedAtKink_ = false;
};

}  // namespace orrery::runtime
