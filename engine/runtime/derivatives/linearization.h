#pragma once

#include <span>

#include "runtime/frames.h"
#include "runtime/simulation.h"

namespace orrery::runtime {

/// See `Simulation::linearize`.
Linearization linearize(Instance& instance, Frames& frames, std::span<const Override> inputs,
                        std::span<const vm::Reading> outputs, std::size_t row, bool steady);

}  // namespace orrery::runtime
