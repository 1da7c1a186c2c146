#include "runtime/surfaces/shared_boundary.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

using Vector = std::vector<double>;

constexpr double kRoundings = 1000;

bool slides(const Contact& contact) { return !contact.rests() && contact.degree == 1; }

Vector moved(Vector states, const Vector& change, double factor) {
  for (std::size_t k = 0; k < states.size(); ++k) states[k] += factor * change[k];
  return states;
}

double levelAt(Instance& instance, const Contact& contact, const Vector& states) {
  instance.system().states.scatter(states.data(), instance.slots());
  instance.machine().run(instance.system().derivatives);
  return instance.motion().level(contact, 0);
}

/// The least multiple of a change, to within a factor, that shows in the contact's level.
double leastVisible(Instance& instance, const Contact& contact, const Vector& states, const Vector& change) {
  const double level = levelAt(instance, contact, states);
  int unseen = -400;
  int seen = 0;
  while (seen - unseen > 1) {
    const int exponent = (seen + unseen) / 2;
    (levelAt(instance, contact, moved(states, change, std::ldexp(1, exponent))) != level ? seen : unseen) = exponent;
  }
  return std::ldexp(1, seen);
}

/// The rates, and then how fast each contact leaves its surface.
Vector motionAt(Instance& instance, const Contacts& contacts, const Vector& states) {
  const vm::System& system = instance.system();
  const Instance::Trial trial(instance);
  system.states.scatter(states.data(), instance.slots());
  instance.iterateEvent();
  instance.machine().run(system.derivatives);
  Vector motion = system.rates.gather(instance.slots());
  for (const Contact& contact : contacts) motion.push_back(instance.motion().level(contact, contact.degree));
  return motion;
}

/// A smooth rate changes as much over the second such move as over the first. A jump does no harm if the contacts can
/// make up for it.
bool jumpsAlong(Instance& instance, const Contacts& contacts, const Vector& states, const Vector& change) {
  const Vector here = motionAt(instance, contacts, states);
  const Vector near = motionAt(instance, contacts, moved(states, change, 1));
  const Vector far = motionAt(instance, contacts, moved(states, change, 2));
  const Vector jump = moved(near, here, -1);
  const Vector absorbed = instance.motion().cause(std::span(jump).subspan(states.size()));
  for (std::size_t k = 0; k < states.size(); ++k) {
    const double size = std::abs(here[k]) + std::abs(near[k]) + std::abs(absorbed[k]);
    const double noticeable = 1e-4 * size + 1e-9 * instance.nominals()[k];
    const double smooth = 100 * std::abs(far[k] - near[k]);
    if (std::abs(jump[k]) > smooth + noticeable && std::abs(jump[k] - absorbed[k]) > noticeable) return true;
  }
  return false;
}

std::optional<int> search(Instance& instance, const Contacts& contacts) {
  const vm::System& system = instance.system();
  SurfaceMotion& motion = instance.motion();
  Vector states = system.states.gather(instance.slots());
  motion.measure(contacts);
  // The steps have left the model a little off its surfaces.
  for (int iteration = 0; iteration < 2; ++iteration) {
    Vector errors;
    for (const Contact& contact : contacts) errors.push_back(slides(contact) ? -motion.level(contact, 0) : 0);
    states = moved(states, motion.cause(errors), 1);
    levelAt(instance, contacts.front(), states);
  }
  std::vector<Vector> moves(contacts.size(), Vector(states.size()));
  Vector toOwnSides(states.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (!slides(contacts[i])) continue;
    Vector effects(contacts.size());
    effects[i] = 1;
    const Vector change = motion.cause(effects);
    moves[i] = moved(moves[i], change, kRoundings * leastVisible(instance, contacts[i], states, change));
    toOwnSides = moved(toOwnSides, moves[i], 1);
  }
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (!slides(contacts[i])) continue;
    double& bias = instance.slots()[system.surfaces[contacts[i].surface].bias];
    bias = -bias;
    const bool jumps =
        jumpsAlong(instance, contacts, moved(states, toOwnSides, 1), moved(Vector(states.size()), moves[i], -2));
    bias = -bias;
    if (jumps) return contacts[i].surface;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> findSharedBoundary(Instance& instance, const Contacts& contacts) {
  if (std::ranges::none_of(contacts, slides)) return std::nullopt;
  const Instance::Trial trial(instance);
  std::optional<int> surface;
  instance.machine().attempt([&] { surface = search(instance, contacts); });
  return surface;
}

}  // namespace orrery::runtime
