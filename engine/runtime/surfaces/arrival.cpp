#include "runtime/surfaces/arrival.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery::runtime {

namespace {

using Levels = std::array<double, 3>;

/// Positive toward the contact's own side.
Levels levelsOf(Instance& instance, const Contact& contact) {
  instance.machine().run(instance.system().derivatives);
  Levels levels{};
  const auto count = static_cast<int>(instance.system().surfaces[contact.surface].levels.size());
  for (int order = 0; order < count; ++order) levels.at(order) = instance.motion().level(contact, order);
  return levels;
}

/// The part of a jump that changes the level below the contact's degree, and no lower one.
void findApproach(Instance& instance, Contact& contact, std::span<const double> jump, double size) {
  const Levels before = levelsOf(instance, contact);
  const int order = contact.degree - 1;
  double gain = 0;
  instance.system().states.forEach([&](int state, int slot) {
    if (jump[state] == 0) return;
    double& value = instance.slots()[slot];
    const double move = 1e-6 * (std::abs(value) + instance.nominals()[state]);
    const double kept = std::exchange(value, value + move);
    const Levels after = levelsOf(instance, contact);
    value = kept;
    if (after.at(order) == before.at(order) || (order > 0 && after[0] != before[0])) return;
    gain += jump[state] * (after.at(order) - before.at(order)) / move;
    contact.approach.emplace_back(slot, jump[state]);
  });
  if (gain == 0) contact.approach.clear();
  for (auto& [slot, amount] : contact.approach) amount *= -size / gain;
}

/// What the contacts that hold add to the second derivative of another surface, as the floor does under a pile.
double reactionOn(Instance& instance, const Contact& contact) {
  if (!instance.contacts()) return 0;
  const vm::System& system = instance.system();
  const Instance::Trial trial(instance);
  instance.motion().derivatives(*instance.contacts());
  const std::vector<double> rates = system.rates.gather(instance.slots());
  const double speed = levelsOf(instance, contact)[1];
  const std::vector<double> free = system.rates.gather(instance.slots());
  system.states.forEach([&](int state, int slot) { instance.slots()[slot] += rates[state] - free[state]; });
  return levelsOf(instance, contact)[1] - speed;
}

/// Whether a far slower impact sets some Boolean or Integer otherwise than this one. `share` of the contact's approach
/// makes the present speed.
bool endsByItself(Instance& instance, const Contact& contact, double share) {
  const vm::System& system = instance.system();
  const auto outcome = [&](double slowing) {
    std::vector<double> states = system.states.gather(instance.slots());
    for (const auto& [slot, amount] : contact.approach) states[system.states.find(slot)] -= slowing * share * amount;
    std::vector<double> held;
    instance.motion().impact(contact, states, &held);
    for (double& value : held) value = value == std::round(value) ? value : 0;
    return held;
  };
  return outcome(0) != outcome(0.999);
}

/// All that can differ between the sides of a surface.
std::vector<std::pair<int, double>> heldValues(Instance& instance) {
  const vm::System& system = instance.system();
  std::vector<std::pair<int, double>> values;
  for (const vm::SlotList* list : {&system.held, &system.discretePre.previous})
    list->forEach([&](int, int slot) { values.emplace_back(slot, instance.slots()[slot]); });
  return values;
}

}  // namespace

std::optional<Impact> predictImpact(Instance& instance, int surface, const HopTimes& times) {
  const vm::System& system = instance.system();
  const Instance::Trial trial(instance);
  Impact impact{{surface}};
  Contact& contact = impact.contact;
  contact.side = levelsOf(instance, contact)[1] > 0 ? -1 : 1;
  const Levels before = levelsOf(instance, contact);
  const std::vector<double> states = system.states.gather(instance.slots());
  std::vector<double> jump = states;
  instance.motion().impact(contact, jump);
  if (jump == states) return std::nullopt;
  system.states.scatter(jump.data(), instance.slots());
  const Levels after = levelsOf(instance, contact);
  system.states.scatter(states.data(), instance.slots());
  for (std::size_t k = 0; k < jump.size(); ++k) jump[k] -= states[k];

  contact.degree = after[1] > 0.5 * before[1] ? 2 : 1;
  const double push = -after.at(contact.degree) - (contact.degree == 2 ? reactionOn(instance, contact) : 0);
  impact.restitution = contact.degree == 2 ? after[1] / -before[1] : 1;
  if (!(push > 0)) return impact;
  impact.hop = contact.degree == 2 ? 2 * std::max(after[1], -before[1]) / push : std::abs(after[0]) / push;
  const double size = push * std::max(times.probing, 10 * impact.hop);
  findApproach(instance, contact, jump, size);
  if (!contact.rests()) impact.hop = HUGE_VAL;
  impact.endsByItself =
      impact.hop < times.probing && contact.degree == 2 && endsByItself(instance, contact, -before[1] / size);
  return impact;
}

bool findOtherSide(Instance& instance, Contact& contact, double instant) {
  const vm::System& system = instance.system();
  const vm::Surface& surface = system.surfaces[contact.surface];
  const Instance::Trial trial(instance);
  const std::vector<double> switches = system.switches.gather(instance.slots());
  const std::vector<double> states = system.states.gather(instance.slots());
  std::vector<double> ahead = system.rates.gather(instance.slots());
  for (std::size_t k = 0; k < ahead.size(); ++k) ahead[k] = states[k] + (std::isinf(instant) ? 0 : instant * ahead[k]);
  const auto levelsAt = [&](const std::vector<double>& point) {
    const Instance::Trial unmoved(instance);
    system.states.scatter(point.data(), instance.slots());
    return levelsOf(instance, contact);
  };
  const auto levelAhead = [&] {
    double level = 0;
    instance.machine().attempt([&] { level = levelsAt(ahead)[0]; });
    return level;
  };
  const std::vector<std::pair<int, double>> present = heldValues(instance);
  std::vector<double> jumps;
  const auto goTo = [&](double side) {
    instance.slots()[surface.bias] = side * kForced;
    const std::vector<double> before = system.states.gather(instance.slots());
    instance.iterateEvent();
    double& jump = jumps.emplace_back();
    system.states.forEach([&](int state, int slot) { jump += std::abs(instance.slots()[slot] - before[state]); });
    return system.switches.gather(instance.slots()) == switches;
  };
  // A relation in a branch that only the other side takes would else seem to be such a trace.
  if (!goTo(-contact.side) || !goTo(contact.side)) return false;
  const std::vector<std::pair<int, double>> own = heldValues(instance);
  const Levels here = levelsAt(states);
  const double ownLevel = levelAhead();
  if (!goTo(-contact.side)) return false;
  contact.otherSide.clear();
  for (std::size_t k = 0; const std::pair<int, double>& value : heldValues(instance)) {
    if (value != own[k] || value != present[k]) contact.otherSide.push_back(value);
    ++k;
  }
  const Levels there = levelsAt(states);
  // The condition of a diode reads a current on one side and a voltage on the other, so they share no surface.
  if (std::abs(levelAhead() - ownLevel) > 1e-3 * std::abs(ownLevel)) return false;
  if (!goTo(contact.side) || heldValues(instance) != own) return false;

  const auto differs = [&](int order) {
    return std::abs(there.at(order) - here.at(order)) > 1e-10 * (std::abs(there.at(order)) + std::abs(here.at(order)));
  };
  contact.degree = differs(1) ? 1 : 2;
  // Impacts on the way through, as of a block that rocks, do no harm if they die out with the swing.
  if (jumps[2] + jumps[3] > 0 && (differs(1) || jumps[3] >= jumps[2])) return false;
  return differs(1) || (differs(2) && std::abs(here[1]) <= instant * std::abs(there[2] - here[2]));
}

bool staysOnBoundary(Instance& instance, const Contact& contact, double duration) {
  const vm::System& system = instance.system();
  const Instance::Trial trial(instance);
  const auto speedWith = [&](double bias) {
    instance.slots()[system.surfaces[contact.surface].bias] = bias;
    instance.iterateEvent();
    return levelsOf(instance, contact)[1];
  };
  const double level = levelsOf(instance, contact)[0];
  if (contact.degree != 1 || speedWith(-contact.side * level) != 0) return false;
  const std::vector<double> rates = system.rates.gather(instance.slots());
  const double above = speedWith(kForced);
  const double below = speedWith(-kForced);
  if (above == 0 || below == 0) return false;
  // Steps drift off a curved boundary. Sliding keeps them on it, and is the same where the branch lies halfway.
  system.states.forEach([&](int state, int slot) { instance.slots()[slot] += duration * rates[state]; });
  const bool curved = std::abs(levelsOf(instance, contact)[0] - level) > 1e-9 * duration * std::abs(above);
  return !curved || std::abs(above + below) > 1e-9 * std::abs(above);
}

/// With all of them switched at once, the rates should be the sum of what each does alone. A difference does no harm if
/// the contacts can make up for it.
bool isAmbiguous(Instance& instance, const Contacts& contacts) {
  if (std::ranges::count(contacts, false, &Contact::rests) < 2) return false;
  const vm::System& system = instance.system();
  const Instance::Trial trial(instance);
  SurfaceMotion& motion = instance.motion();
  motion.measure(contacts);
  std::vector<double> excess = system.rates.gather(instance.slots());
  std::vector<double> terms;
  for (double& rate : excess) terms.push_back(std::abs(rate = -rate));
  std::vector<double> effects(contacts.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    effects[i] -= motion.drifts()[i];
    if (contacts[i].rests()) continue;
    instance.slots()[system.surfaces[contacts[i].surface].bias] *= -1;
    for (std::size_t j = 0; j < contacts.size(); ++j) effects[j] -= motion.response(j, i);
    for (std::size_t k = 0; k < excess.size(); ++k) {
      excess[k] -= motion.direction(i)[k];
      terms[k] += std::abs(motion.direction(i)[k]);
    }
  }
  instance.iterateEvent();
  instance.machine().run(system.derivatives);
  for (std::size_t i = 0; i < contacts.size(); ++i) effects[i] += motion.level(contacts[i], contacts[i].degree);
  const std::vector<double> absorbed = motion.cause(effects);
  bool ambiguous = false;
  system.rates.forEach([&](int k, int slot) {
    ambiguous = ambiguous || std::abs(instance.slots()[slot] + excess[k] - absorbed[k]) > 1e-6 * terms[k];
  });
  return ambiguous;
}

}  // namespace orrery::runtime
