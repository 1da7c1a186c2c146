#pragma once

#include <array>
#include <optional>
#include <vector>

#include "service/live/live.h"

/// Pulls on the shapes of a live run's scene, with the spring of `flat/live/grips.h`. Points are in the world's frame.
namespace orrery::service {

using Point = std::array<double, 3>;

struct Spring {
  Point point;
  Point target;
};

/// Their positions in the scene.
std::vector<int> grabbableShapes(const Model& model);
/// Attaches the spring, with no stretch. It is critically damped at this angular frequency for the mass that is felt at
/// the point. False if the point cannot be moved.
bool grab(Live& live, int shape, const Point& point, double frequency);
void drag(Live& live, const Point& target);
void release(Live& live);
/// While it is attached.
std::optional<Spring> springOf(const Live& live);

}  // namespace orrery::service
