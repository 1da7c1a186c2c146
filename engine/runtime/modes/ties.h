#pragma once

#include "runtime/instance.h"

namespace orrery::runtime {

/// How many switches an updated instance would have in other positions than its mode has them.
int disagreements(Instance& instance);

/// A relation whose sides are equal may have either value, so it takes the one that agrees with the mode; and if the
/// event `drags` on, the one that brings it to rest.
void breakTies(Instance& instance, double deadBand, bool drags);

}  // namespace orrery::runtime
