#pragma once

#include <span>
#include <vector>

#include "service/diagram/geometry.h"

namespace orrery::service::diagram {

/// A port, and the box of the component that it belongs to.
struct Terminal {
  Point at;
  Box body;
};

/// A line of level and upright segments that leaves each port away from its component. Among a few simple shapes it
/// takes the one that crosses the fewest obstacles, then the shortest with the fewest bends.
std::vector<Point> route(const Terminal& from, const Terminal& to, std::span<const Box> obstacles);

}  // namespace orrery::service::diagram
