// What a pass does at an event.
#include <algorithm>
#include <utility>

#include "runtime/pass.h"

namespace orrery::runtime {

/// After a probe. Switches can be left in a state that is possible only while a signal is zero, such as a bridge of
/// ideal diodes that all conduct; an event then looks for another.
bool Pass::callsForEvent(const Probe& probe) const {
  if (std::ranges::any_of(probe.margins, [](double margin) { return margin < 0; })) return true;
  const std::optional<Diagnostic>& failure = inspector().probeFailure();
  return failure && failure->code == kSingularLoop && !instance().system().crossings.empty();
}

/// Two switches that change together but for rounding must not leave an impulse between them. If more has crossed a
/// rounding later, the probe moves there.
bool Pass::takesLaterCrossings(Probe& beyond) {
  const vm::System& system = instance().system();
  if (system.crossings.size() < 2 || (mode().isFirst && system.loops.empty())) return false;
  const auto crossings = [&](const Probe& probe) {
    return std::ranges::count_if(std::span(probe.margins).first(system.crossings.size()),
                                 [](double m) { return m < 0; });
  };
  Probe later{std::min(beyond.time + simultaneous(beyond.time), integrator().time()), {}};
  inspector().probe(later);
  if (inspector().probeFailure() || crossings(later) <= crossings(beyond)) return false;
  beyond = std::move(later);
  return true;
}

void Pass::handleCrossing() {
  // The row before the event shows the last point at which all held relations were true to their operands.
  const bool moved = inspector().reached().time > here_.time;
  Probe& beyond = inspector().beyond();
  here_.time = beyond.time;
  inspector().accept();
  if (moved || !rowIsCurrent_) {
    instance().accept();
    addRow();
  }
  if (!takesLaterCrossings(beyond)) inspector().probe(beyond);
  here_.time = beyond.time;
  if (inspector().probeFailure() && !callsForEvent(beyond)) throw Error(*inspector().probeFailure());
  mode().crossings.measureGrain(inspector().reached().margins, beyond.margins);
  handleEvent(Event::Cause::Crossing, &beyond);
}

/// Stores have jumped at the kink that was just passed, so it is an event after all.
void Pass::handleJump() {
  Probe& beyond = inspector().beyond();
  const double after = beyond.time;
  beyond.time = here_.time;
  inspector().probe(beyond);
  if (!rowIsCurrent_) addRow();
  here_.time = beyond.time = after;
  inspector().probe(beyond);
  handleEvent(Event::Cause::Crossing);
}

/// Gives whether `reinit` has set a state anew.
bool Pass::iterate() {
  constexpr int kMostRounds = 100;
  instance().suspendContacts();
  bool reinitialized = switching_.iterate();
  for (int round = 0; surfaces_.settle(instance()); ++round) {
    if (round == kMostRounds) instance().fail(report::EndlessEvent{});
    switching_.beforeEvent();
    reinitialized = switching_.iterate() || reinitialized;
  }
  return reinitialized;
}

/// Goes on in a mode that can slide or rest there. Gives whether the event had to be iterated again.
bool Pass::handleStall(const Stall& stall) {
  const SourceRange place = instance().model().reporter.placeOf(stall.source);
  // Switching that goes on although the first derivative is known must act on the second.
  const bool renewed =
      modes_.addSurfaces({place, stall.impacts > 0 || stall.depth > 0 || modes_.orderAt(place) > 0 ? 2 : 1});
  if (stall.depth == 0 && stall.gap > 0) surfaces_.overlookSwings(place, stall.gap);
  if (!renewed && stall.depth == 0) return false;
  if (!renewed && modes_.orderAt(place) < 2) {
    if (stall.impacts > 1) instance().fail(report::PileUp{stall.source});
    return false;
  }
  const auto repeat = [&] {
    surfaces_.beforeEvent(instance());
    switching_.beforeEvent();
    iterate();
  };
  if (renewed) repeat();
  // A swing that is as good as none, and that the first derivative does not hold, must be held by the second.
  if (stall.depth == 0 && stall.gap > 0 && !surfaces_.holdsAt(instance(), place) && modes_.addSurfaces({place, 2}))
    repeat();
  if (stall.depth > 0 && surfaces_.noteSinking(instance(), place, stall.depth, stall.impacts)) repeat();
  return true;
}

/// What the solver is stuck on gets events, in a mode that can slide there.
bool Pass::getsPast(const std::optional<Stall>& stall) {
  if (!stall) return false;
  integrator().interpolate(here_.time, states_.data());
  instance().moveTo(here_.time, states_.data());
  if (!modes_.addSurfaces({instance().model().reporter.placeOf(stall->source), 1})) return false;
  instance().monitor();
  handleEvent(Event::Cause::Crossing);
  return true;
}

void Pass::enterMode() {
  if (stepping_ == &mode()) return;
  if (!mode().integrator) mode().start(plan_);
  if (stepping_ != nullptr) mode().crossings.adoptImpacts(stepping_->crossings);
  stepping_ = &mode();
  states_.resize(instance().size());
  schedule_.follow(instance());
}

void Pass::handleEvent(Event::Cause cause, const Probe* crossed) {
  const bool timed = cause != Event::Cause::Crossing;
  if (timed && !rowIsCurrent_) addRow();
  Mode& left = mode();
  if (cause != Event::Cause::Input) {
    surfaces_.beforeEvent(instance());
    switching_.beforeEvent();
  }
  const int crossing = crossed != nullptr ? left.crossings.flip(crossed->margins, stepCount_) : vm::kNoSource;
  const std::optional<Stall> stall = crossed != nullptr ? left.crossings.stall() : std::nullopt;
  const double horizon = schedule_.horizon(here_.time);
  instance().slots()[instance().system().time] = here_.time = std::min(horizon, settings_.stopTime);
  const int source = cause == Event::Cause::Time ? schedule_.cause() : crossing;
  schedule_.trigger(horizon, here_.time + simultaneous(here_.time) < settings_.stopTime);

  const std::shared_ptr<const Contacts> contacts = instance().contacts();
  if (observer() != nullptr)
    observer()->triggered(mode(), cause, crossed != nullptr ? std::span(crossed->margins) : std::span<const double>());
  bool jumped = iterate();
  if (jumped && crossed != nullptr) left.crossings.recordImpact();
  // Its source means something only in the mode that has reported it.
  if (stall && &left == &mode()) jumped = handleStall(*stall) || jumped;
  instance().recordHistories(DelayLine::Point::AfterEvent);
  enterMode();
  if (observer() != nullptr) observer()->resumed(mode());
  std::vector<Jump> jumps = switching_.takeJumps();
  if (crossed != nullptr && !jumps.empty()) left.crossings.recordImpulse();
  jumped = std::exchange(retuned_, false) || jumped || !jumps.empty();

  const vm::System& system = instance().system();
  const bool delayed = timed && !system.delays.empty();
  const bool changed = frames_.hold(mode()) || jumped || delayed;
  if (changed) {
    const SourceRange place = left.instance.model().reporter.placeOf(source);
    events_.push_back({here_.time, cause, place, &instance().model(), std::move(jumps)});
  }
  schedule_.update();
  mode().crossings.rearm();
  inspector().acceptBreak(true);
  acceptPoint(changed);
  // An event that the derivatives know nothing of leaves the integrator's history valid.
  presentInputs_.resize(system.rateInputs.size());
  system.rateInputs.gather(instance().slots(), presentInputs_.data());
  if (jumped || delayed || &left != &mode() || contacts || instance().contacts() || presentInputs_ != rateInputs_)
    restart();
  if (stall && stall->depth > 0 && instance().contacts() == contacts)
    cutLength_ = std::max(stall->gap, simultaneous(here_.time));

  const auto duration = timed ? std::nullopt : chattering_.count(here_.time, stepCount_, left.crossings.swungWidely());
  if (duration) left.instance.fail(report::Chattering{crossing, Chattering::kEvents, *duration});
}

bool Pass::changesStructure(const Error& failure) {
  if (!mayBeStructural(failure) || stepping_ != &mode() || integrator().time() < here_.time) return false;
  integrator().interpolate(here_.time, states_.data());
  const double failedAt = instance().time();
  instance().moveTo(here_.time, states_.data());
  if (switching_.explainsFailure()) return true;
  instance().slots()[instance().system().time] = failedAt;
  return false;
}

}  // namespace orrery::runtime
