#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "runtime/surfaces/arrival.h"
#include "runtime/surfaces/complementarity.h"

namespace orrery::runtime {

/// Decides at each event which surfaces the model slides along or rests on. It lasts from one mode to the next.
class Surfaces {
 public:
  /// `span` is the duration of the run.
  Surfaces(double span, double tolerance);

  /// While all relations still have their old values.
  void beforeEvent(Instance& instance);
  /// An impact at this place has not sent the model back, and it has sunk in by `depth`. If that was not the first of
  /// its `impacts`, or if it would rebound, it comes to rest. Otherwise it goes on through, with a warning. Gives
  /// whether an event must follow.
  bool noteSinking(Instance& instance, SourceRange place, double depth, int impacts);
  /// Hops and swings at this place that take about so long never end, though they are no more than rounding.
  void overlookSwings(SourceRange place, double duration) { overlooked_.emplace_back(place, duration); }
  /// Whether the model stays on some surface at this place.
  bool holdsAt(const Instance& instance, SourceRange place);
  /// After the event's iteration. True if conditions have been moved to another side; it is then iterated again, and
  /// this is called once more.
  bool settle(Instance& instance);
  /// At the end of a step in contact: fails if the sides of the contacts do not tell the whole motion.
  void verify(Instance& instance);
  /// There too: whether a surface has turned so far that the contacts had to be described anew.
  bool followCurvature(Instance& instance);

 private:
  struct Record {
    double side = std::nan("");  ///< Since the last event.
    bool crossed = false;
    bool early = false;  ///< It has yet to cross, and if it is not held, it does so in its own time.
    double level = 0;    ///< Before the event, as is `speed`.
    double speed = 0;
    std::optional<Contact> contact = {};
    bool holds = false;  ///< Or else the contact is only about to be made.
    double push = 0;     ///< How hard the model is driven to the surface.
    double rebound = 0;  ///< At rest: the change of speed in the slow impact.
  };

  double instantAt(const vm::Surface& surface) const;
  bool isUndisturbed(const Instance& instance, const vm::Surface& surface, const Record& record) const;
  Contacts findCandidates(Instance& instance);
  void leave(Instance& instance, const vm::Surface& surface, double side);
  void prepareToLeave(Instance& instance, const Contacts& candidates, const std::vector<Grip>& grips);
  void keepSides(Instance& instance, const Contacts& candidates);
  void apply(Instance& instance, const Contact& contact, Grip grip);
  void engage(Instance& instance, Contacts contacts);

  HopTimes times_;
  std::map<std::string, Record> records_;  ///< By name.
  std::vector<std::pair<SourceRange, double>> overlooked_;
  bool moved_ = false;
  double unverifiedSince_ = HUGE_VAL;
};

}  // namespace orrery::runtime
