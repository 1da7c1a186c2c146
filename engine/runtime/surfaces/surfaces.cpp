#include "runtime/surfaces/surfaces.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/surfaces/shared_boundary.h"

namespace orrery::runtime {

namespace {

/// Less than this share of the speed is no rebound.
constexpr double kLeastRestitution = 1e-9;

double sideOf(const double* slots, const vm::Surface& surface) {
  const double level = slots[surface.levels[0]] + slots[surface.bias];
  return level > 0 ? 1 : level < 0 ? -1 : 0;
}

/// Moves the states onto the surfaces, along the directions of the contacts.
void project(Instance& instance, const Contacts& contacts) {
  const vm::System& system = instance.system();
  SurfaceMotion& motion = instance.motion();
  double* slots = instance.slots();
  const auto remedy = [&](int below) {
    motion.measure(contacts);
    std::vector<double> errors;
    for (const Contact& contact : contacts)
      errors.push_back(contact.degree >= below ? -motion.level(contact, contact.degree - below) : 0);
    return motion.cause(errors);
  };
  if (std::ranges::count(contacts, 2, &Contact::degree) > 0) {
    // Positions move as they would in a unit of time at that change of speed.
    const std::vector<double> speeds = remedy(2);
    std::vector<double> states = system.states.gather(slots);
    const std::vector<double> rates = system.rates.gather(slots);
    system.states.forEach([&](int state, int slot) { slots[slot] += speeds[state]; });
    instance.machine().run(system.derivatives);
    system.rates.forEach([&](int state, int slot) {
      if (speeds[state] == 0) states[state] += slots[slot] - rates[state];
    });
    system.states.scatter(states.data(), slots);
  }
  const std::vector<double> change = remedy(1);
  system.states.forEach([&](int state, int slot) {
    slots[slot] += change[state];
    if (std::abs(slots[slot]) < 1e-9 * std::abs(change[state])) slots[slot] = 0;
  });
}

}  // namespace

Surfaces::Surfaces(double span, double tolerance) {
  const double share = std::clamp(tolerance, 1e-9, 1e-5);
  times_ = {share * span, 0.1 * std::sqrt(share) * span};
}

double Surfaces::instantAt(const vm::Surface& surface) const {
  double instant = times_.instant;
  for (const auto& [place, duration] : overlooked_) {
    if (place == surface.place) instant = std::max(instant, 3 * duration);
  }
  return instant;
}

bool Surfaces::holdsAt(const Instance& instance, SourceRange place) {
  return std::ranges::any_of(instance.system().surfaces, [&](const vm::Surface& surface) {
    const Record& record = records_[surface.name];
    return surface.place == place && (record.holds || record.side == 0);
  });
}

void Surfaces::beforeEvent(Instance& instance) {
  const vm::System& system = instance.system();
  if (system.surfaces.empty() || !instance.machine().tryRun(system.derivatives)) return;
  for (int k = 0; k < std::ssize(system.surfaces); ++k) {
    const vm::Surface& surface = system.surfaces[k];
    Record& record = records_[surface.name];
    record.level = instance.slots()[surface.levels[0]];
    record.speed = instance.slots()[surface.levels[1]];
    record.crossed = !record.holds && sideOf(instance.slots(), surface) != record.side && !std::isnan(record.side);
    if (!record.crossed || surface.levels.size() < 3) continue;
    std::optional<Impact> impact;
    instance.machine().attempt([&] { impact = predictImpact(instance, k, times_); });
    if (impact && !impact->endsByItself && impact->hop <= instantAt(surface) &&
        impact->restitution > kLeastRestitution &&
        (impact->contact.degree == 1 || impact->restitution < 1 - kLeastRestitution))
      record.contact = impact->contact;
  }
  if (instance.contacts()) instance.machine().attempt([&] { instance.monitor(); });
}

bool Surfaces::noteSinking(Instance& instance, SourceRange place, double depth, int impacts) {
  bool stopped = false;
  const vm::System& system = instance.system();
  instance.machine().run(system.derivatives);
  for (int k = 0; k < std::ssize(system.surfaces); ++k) {
    const vm::Surface& surface = system.surfaces[k];
    const double level = instance.slots()[surface.levels[0]] + instance.slots()[surface.bias];
    const double speed = instance.slots()[surface.levels[1]];
    if (surface.place != place || surface.levels.size() < 3 || std::abs(level) > 2 * depth || level * speed <= 0)
      continue;
    const std::optional<Impact> impact = predictImpact(instance, k, times_);
    if (!impact || impact->contact.degree < 2) continue;
    if (!(std::abs(speed) * impact->hop <= 100 * depth)) {
      // Another impact has turned it back before it was out, and its when clause must fire again.
      if (impacts == 0 || impact->restitution < kLeastRestitution) continue;
      leave(instance, surface, impact->contact.side);
      stopped = true;
    } else if (impacts > 1 || impact->restitution > kLeastRestitution) {
      records_[surface.name].contact = impact->contact;
      stopped = true;
    } else if (impact->restitution > -kLeastRestitution) {
      instance.tell(report::FallsThrough{k});
    }
  }
  return stopped;
}

/// Whether the event has left the model on the surface. Nudges that die out within an instant do not count.
bool Surfaces::isUndisturbed(const Instance& instance, const vm::Surface& surface, const Record& record) const {
  const double shift = std::abs(instance.slots()[surface.levels[0]] - record.level);
  if (!record.holds) return shift <= 10 * std::abs(record.level) + std::abs(record.speed) * times_.instant;
  const double slack = record.push * times_.instant;
  if (record.contact->degree == 1) return shift <= slack;
  if (record.contact->rests() && std::abs(record.speed) > 0.5 * kLargestDrift * record.rebound) return false;
  return shift <= slack * times_.probing && std::abs(instance.slots()[surface.levels[1]] - record.speed) <= slack;
}

/// What has drifted to the wrong side of a surface starts anew from where it is.
void Surfaces::leave(Instance& instance, const vm::Surface& surface, double side) {
  const double level = instance.slots()[surface.levels[0]];
  const double margin = std::max(4 * std::numeric_limits<double>::epsilon() * std::abs(level), 1e-200);
  instance.slots()[surface.bias] = side * level > 0 ? 0 : side * margin - level;
  records_[surface.name] = {side};
  moved_ = true;
}

Contacts Surfaces::findCandidates(Instance& instance) {
  const vm::System& system = instance.system();
  double* slots = instance.slots();
  Contacts candidates;
  for (int k = 0; k < std::ssize(system.surfaces); ++k) {
    const vm::Surface& surface = system.surfaces[k];
    Record& record = records_[surface.name];
    const double level = slots[surface.levels[0]];
    if (!record.holds && std::abs(level) > 1e3 * std::abs(slots[surface.bias])) slots[surface.bias] = 0;
    const bool crossed = std::exchange(record.crossed, false);
    if (!record.holds) record.side = sideOf(slots, surface);
    // What is only an instant away arrives too, as it does where several surfaces meet.
    const bool nears = !record.contact && !crossed && slots[surface.bias] == 0 &&
                       std::abs(level) < std::abs(slots[surface.levels[1]]) * instantAt(surface);
    record.early = nears;
    if (nears) record.level = level;
    const bool arrives = (crossed || nears) && record.side != 0;
    if (!record.contact && !arrives) continue;
    Contact contact = record.contact.value_or(Contact{k, 1, record.side});
    contact.surface = k;
    const auto isState = [&](const std::pair<int, double>& part) { return system.states.find(part.first) >= 0; };
    const bool near = (record.contact && !record.holds) || isUndisturbed(instance, surface, record);
    bool able = near && std::ranges::all_of(contact.approach, isState);
    if (able && !contact.rests()) {
      able = false;
      instance.machine().attempt([&] {
        able = findOtherSide(instance, contact, record.holds ? HUGE_VAL : std::max(instantAt(surface), times_.probing));
      });
    }
    if (able && !record.holds && !contact.rests() && staysOnBoundary(instance, contact, times_.probing)) {
      project(instance, {contact});
      instance.machine().run(system.derivatives);
      slots[surface.bias] = -slots[surface.levels[0]];
      instance.tell(report::Contact{k, false});
      record = {0};
      moved_ = true;
    } else if (able) {
      candidates.push_back(std::move(contact));
    } else if (record.holds) {
      const bool shifted = std::abs(level - record.level) > record.push * times_.instant * times_.probing;
      const double way = shifted                                  ? level
                         : contact.rests() || contact.degree == 1 ? contact.side
                                                                  : slots[surface.levels[1]];
      leave(instance, surface, way > 0 ? 1 : -1);
    } else {
      record.contact.reset();
    }
  }
  return candidates;
}

/// What stops sliding does so from the surface itself, since a bias that hid the drift would set its condition against
/// others. Beside contacts that hold, that is just what a surface which depends on them needs.
void Surfaces::prepareToLeave(Instance& instance, const Contacts& candidates, const std::vector<Grip>& grips) {
  if (std::ranges::count(grips, Grip::Holds) > 0) return;
  Contacts leaving;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Record& record = records_[instance.system().surfaces[candidates[i].surface].name];
    if (!candidates[i].rests() && (record.holds || (grips[i] == Grip::OtherSide && !record.early)))
      leaving.push_back(candidates[i]);
  }
  if (leaving.empty()) return;
  project(instance, leaving);
  instance.machine().run(instance.system().derivatives);
}

/// A surface that depends on those that slide has been moved with them, and must keep the side that was chosen for it.
void Surfaces::keepSides(Instance& instance, const Contacts& candidates) {
  for (const Contact& contact : candidates) {
    const vm::Surface& surface = instance.system().surfaces[contact.surface];
    const Record& record = records_[surface.name];
    if (!record.holds && sideOf(instance.slots(), surface) != record.side) leave(instance, surface, record.side);
  }
}

void Surfaces::apply(Instance& instance, const Contact& contact, Grip grip) {
  const vm::Surface& surface = instance.system().surfaces[contact.surface];
  Record& record = records_[surface.name];
  if (grip == Grip::OtherSide && record.early) return;
  if (grip == Grip::OtherSide || (grip == Grip::OwnSide && record.holds))
    return leave(instance, surface, grip == Grip::OwnSide ? contact.side : -contact.side);
  if (grip == Grip::OwnSide) return record.contact.reset();
  // A body at rest touches its floor, so the condition of the impact is true.
  const double bias = (contact.rests() ? -contact.side : contact.side) * kForced;
  moved_ = std::exchange(instance.slots()[surface.bias], bias) != bias || moved_;
  record.contact = contact;
  record.holds = true;
  record.level = instance.slots()[surface.levels[0]];
  record.speed = instance.slots()[surface.levels[1]];
}

void Surfaces::engage(Instance& instance, Contacts contacts) {
  if (isAmbiguous(instance, contacts)) {
    instance.fail(report::AmbiguousSliding{contacts.front().surface, contacts.back().surface});
  }
  if (!contacts.empty()) project(instance, contacts);
  for (const Contact& contact : contacts) instance.tell(report::Contact{contact.surface, contact.rests()});
  instance.setContacts(std::move(contacts));
  instance.monitor();
  unverifiedSince_ = std::min(unverifiedSince_, instance.time());
}

/// Not at once, since another condition may be on its boundary just at the event.
void Surfaces::verify(Instance& instance) {
  if (instance.time() < unverifiedSince_ + times_.instant) return;
  unverifiedSince_ = HUGE_VAL;
  if (const std::optional<int> surface = findSharedBoundary(instance, *instance.contacts()))
    instance.fail(report::SharedBoundary{*surface});
}

bool Surfaces::settle(Instance& instance) {
  const vm::System& system = instance.system();
  if (system.surfaces.empty()) return false;
  moved_ = false;
  instance.motion().dropShares();
  instance.machine().run(system.derivatives);
  const Contacts candidates = findCandidates(instance);
  if (moved_) {
    // The others are judged once the equations have followed.
    for (const Contact& contact : candidates) {
      Record& record = records_[system.surfaces[contact.surface].name];
      record.crossed = !record.contact && !record.early;
    }
    return true;
  }
  Contacts holding;
  if (!candidates.empty()) {
    SurfaceMotion& motion = instance.motion();
    motion.measure(candidates);
    std::vector<Grip> grips;
    for (std::size_t i = 0; const Contact& contact : candidates) {
      Record& record = records_[system.surfaces[contact.surface].name];
      record.push = std::max({record.push, std::abs(motion.drifts()[i]), contact.rests() ? 0 : motion.response(i, i)});
      record.rebound = motion.response(i, i);
      grips.push_back(record.holds ? Grip::Holds : Grip::OwnSide);
      ++i;
    }
    grips = solveGrips(motion, candidates, std::move(grips));
    if (grips.empty()) instance.fail(report::AmbiguousSliding{candidates.front().surface, candidates.back().surface});
    prepareToLeave(instance, candidates, grips);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      apply(instance, candidates[i], grips[i]);
      if (grips[i] == Grip::Holds) holding.push_back(candidates[i]);
    }
  }
  // Other conditions must see where a new contact has put the model, such as at a speed of exactly zero.
  if (moved_ && !holding.empty()) {
    project(instance, holding);
    instance.machine().run(system.derivatives);
    for (const Contact& contact : holding) apply(instance, contact, Grip::Holds);
    if (!std::ranges::all_of(holding, &Contact::rests)) keepSides(instance, candidates);
  }
  if (!moved_) engage(instance, std::move(holding));
  return moved_;
}

bool Surfaces::followCurvature(Instance& instance) {
  constexpr double kLeastCosine = 0.9;
  const std::shared_ptr<const Contacts> present = instance.contacts();
  if (!present || std::ranges::none_of(*present, &Contact::rests)) return false;
  const vm::System& system = instance.system();
  Contacts contacts = *present;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    Contact& contact = contacts[i];
    const std::span<const double> direction = instance.motion().direction(i);
    double along = 0;
    double oldSquare = 0;
    double newSquare = 0;
    for (const auto& [slot, amount] : contact.approach) {
      along -= amount * direction[system.states.find(slot)];
      oldSquare += amount * amount;
    }
    for (const double part : direction) newSquare += part * part;
    if (!contact.rests() || !(along > 0) || along >= kLeastCosine * std::sqrt(oldSquare * newSquare)) continue;
    contact.approach.clear();
    system.states.forEach([&](int state, int slot) {
      if (direction[state] != 0)
        contact.approach.emplace_back(slot, -direction[state] * std::sqrt(oldSquare / newSquare));
    });
    records_[system.surfaces[contact.surface].name].contact = contact;
  }
  instance.setContacts(std::move(contacts));
  return instance.contacts() != present;
}

}  // namespace orrery::runtime
