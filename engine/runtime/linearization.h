#pragma once

#include <span>

#include "runtime/frames.h"

namespace orrery::runtime {

/// By central differences about one row, with all relations and discrete values held.
Linearization linearize(Instance& instance, Frames& frames, std::span<const Quantity> inputs,
                        std::span<const Quantity> outputs, std::size_t row, bool steady);

}  // namespace orrery::runtime
