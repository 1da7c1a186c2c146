// What a pass does when it is steered from outside: live, or by a script.
#include <algorithm>
#include <utility>

#include "runtime/live/new_states.h"
#include "runtime/live/saved_state.h"
#include "runtime/pass.h"

namespace orrery::runtime {

/// The integrator may be ahead, and the instance at any point that was tried.
void Pass::evaluateHere() {
  integrator().interpolate(here_.time, states_.data());
  instance().moveTo(here_.time, states_.data());
  instance().monitor();
}

void Pass::showHere() {
  evaluateHere();
  if (!rowIsCurrent_) acceptPoint(true);
}

bool Pass::isPaused() const {
  return initialized_ && here_.time >= pause_ && !state_.termination &&
         schedule_.next() > here_.time + simultaneous(here_.time);
}

void Pass::catchUp() {
  try {
    while (status_ == Status::Running && schedule_.next() <= here_.time + simultaneous(here_.time)) proceed();
    if (status_ == Status::Running && !rowIsCurrent_) showHere();
  } catch (Error& error) {
    fail(std::move(error.diagnostic));
  }
}

bool Pass::steer(const Change& change) {
  try {
    return handleChange(change);
  } catch (Error& error) {
    fail(std::move(error.diagnostic));
    return true;
  }
}

bool Pass::handleChange(const Change& change) {
  showHere();
  surfaces_.beforeEvent(instance());
  std::optional<Snapshot> before;
  if (change.retunes) {
    instance().computeAll();
    before.emplace(instance());
  }
  if (!applyChange(change, modes_.all())) return false;
  if (before) evaluateHere();
  switching_.beforeEvent();
  if (before) {
    switching_.balanceSince(std::move(*before), change.values);
    schedule_.follow(instance());
    schedule_.update();
  }
  retuned_ = change.retunes;
  handleEvent(Event::Cause::Input);
  return true;
}

void Pass::play() {
  if (playback_.checkpointIsNext()) return meetCheckpoint();
  const Change& change = playback_.takeChange();
  if (!handleChange(change)) instance().fail(report::NeedsCompiling{change.values.front().slot});
}

/// The move is no event, so it must not take the model across one.
void Pass::meetCheckpoint() {
  evaluateHere();
  instance().complete();
  Instance::Reinits moves = playback_.takeCheckpoint(mode());
  if (moves.empty()) return;
  instance().moveStates(std::move(moves));
  std::vector<double> margins;
  if (!instance().machine().attempt([&] { instance().monitor(); }) || mode().crossings.measure(margins))
    return evaluateHere();
  inspector().acceptBreak(true);
  acceptPoint(false);
  restart();
  instance().monitor();
}

void Pass::forget(std::size_t rows, std::size_t lines) {
  frames_.forget(rows);
  state_.printed.erase(state_.printed.begin(), state_.printed.begin() + static_cast<std::ptrdiff_t>(lines));
  forgottenEvents_ = statistics().events;
  events_.clear();
}

std::shared_ptr<const SavedState> Pass::save(Change change) {
  evaluateHere();
  Surfaces surfaces = surfaces_;
  surfaces.beforeEvent(instance());
  instance().computeAll();
  change.time = here_.time;
  return std::make_shared<SavedState>(SavedState{std::move(change), Snapshot(instance()), instance().model().variant,
                                                 switching_.searches(), std::move(surfaces), state_.delays,
                                                 state_.transports});
}

void Pass::restore(const SavedState& saved) {
  const double time = saved.change.time;
  if (!applyChange(saved.change, modes_.all())) instance().fail(report::NeedsCompiling{saved.change.values[0].slot});
  for (const vm::SurfacePlace& place : saved.variant.surfaces) modes_.addSurfaces(place);
  surfaces_ = saved.surfaces;
  for (const auto& [key, line] : saved.delays) state_.delays[key] = line;
  state_.transports = saved.transports;
  state_.printed.clear();
  state_.termination.reset();
  switching_.takeJumps();
  here_.time = time;
  nextRow_ = static_cast<std::int64_t>((time - settings_.startTime) / settings_.interval);
  settings_.stopTime += time - settings_.startTime;

  // The events of this instant are over.
  schedule_.follow(instance());
  schedule_.skipTo(time);
  Snapshot now = saved.snapshot;
  now.passInstant();
  switching_.resume(std::move(now), saved.variant.positions, saved.searches);
  iterate();
}

void Pass::takeOrigin(const std::map<int, double>& origin) {
  Instance& first = modes_.first().instance;
  const Ports& ports = first.model().ports();
  instance().computeAll();
  Snapshot now(instance());
  for (const Ports::Port& port : ports.variables) {
    if (origin.contains(port.reading.slot)) now.values[port.key] = port.reading.factor * origin.at(port.reading.slot);
  }
  fitNewStates(first, origin, now);
  schedule_.skipTicksTo(here_.time);
  // The other variables follow from those. It takes a round for the conditions of the `when` clauses to do so, and
  // another to evaluate the model with none of them firing.
  for (int round = 0; round < 2; ++round) {
    std::copy_n(now.values.begin(), ports.variableCount, now.earlier.begin());
    now.load(first);
    const bool defined = first.machine().attempt([&] {
      first.update(0);
      first.complete();
    });
    if (!defined || first.metSingularLoop()) break;
    for (const auto& [key, reading, kind] : ports.variables) {
      const bool follows = kind == Ports::Kind::Continuous ? round > 0 : !origin.contains(reading.slot);
      if (follows && kind != Ports::Kind::Text) now.values[key] = reading.in(first.slots());
    }
    // A delay has no past here, and takes its input to have been constant.
    for (std::size_t k = 0; const vm::Delay& delay : first.system().delays) {
      first.delay(k) = {};
      first.delay(k++).record(here_.time, first.slots()[delay.input], 0);
    }
  }
  std::copy_n(now.values.begin(), ports.variableCount, now.earlier.begin());
  switching_.resume(std::move(now), instance().model().variant.positions, switching_.searches());
  iterate();
}

std::vector<double> Pass::respond(std::span<const Setting> before, std::span<const Setting> after,
                                  std::span<const vm::Reading> readings) {
  evaluateHere();
  const Instance::Replay replay(instance());
  instance().suspendContacts();
  const auto ratesWith = [&](std::span<const Setting> settings) {
    for (const auto& [reading, value] : settings) instance().slots()[mode().translate(reading).slot] = value;
    std::vector<double> rates(states_.size());
    instance().derivatives(here_.time, states_.data(), rates.data());
    return rates;
  };
  const std::vector<double> rates = ratesWith(before);
  std::vector<double> moved = ratesWith(after);
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = states_[i] + (moved[i] - rates[i]);
  std::vector<double> changes(readings.size());
  for (const double sign : {-1.0, 1.0}) {
    instance().moveTo(here_.time, sign < 0 ? states_.data() : moved.data());
    instance().computeAll();
    for (std::size_t k = 0; k < readings.size(); ++k)
      changes[k] += sign * mode().translate(readings[k]).in(instance().slots());
  }
  return changes;
}

}  // namespace orrery::runtime
