#pragma once

#include <cmath>
#include <optional>

#include "runtime/instance.h"

/// What may become of a model that has just reached one of its surfaces. Each call leaves the instance as it was.
namespace orrery::runtime {

/// Hops and swings that take less than `instant` are taken to be over. `probing` is the time of the hop that stands for
/// them all, whose impact gives the direction of a reaction.
struct HopTimes {
  double instant = 0;
  double probing = 0;
};

struct Impact {
  Contact contact;
  double hop = HUGE_VAL;      ///< The time until the next, if the model is driven back.
  double restitution = 0;     ///< The speed that comes back, over the speed of approach.
  bool endsByItself = false;  ///< The model has its own rule for the slowest impacts.
};

/// What `reinit` would do if the model crossed the surface now. Nothing if it would do nothing.
std::optional<Impact> predictImpact(Instance& instance, int surface, const HopTimes& times);

/// Fills in the other side and the degree of a sliding contact. False if the sides have the same motion, or if going
/// there and back leaves a trace, as it does in a counter. A contact of degree 2 must be within `instant` of its
/// turning point.
bool findOtherSide(Instance& instance, Contact& contact, double instant);

/// Whether the model has a branch for the boundary itself, such as static friction at `v == 0`, that keeps it there.
/// It looks ahead for the `duration`.
bool staysOnBoundary(Instance& instance, const Contact& contact, double duration);

/// Whether the motion along several surfaces at once depends on how their switching is timed against each other.
bool isAmbiguous(Instance& instance, const Contacts& contacts);

}  // namespace orrery::runtime
