#pragma once

#include <array>

namespace orrery::runtime {

/// Derivatives are carried along this many directions at once, which shares the cost of stepping through the code.
constexpr int kLanes = 8;
using Lanes = std::array<double, kLanes>;

}  // namespace orrery::runtime
