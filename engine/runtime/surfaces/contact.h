#pragma once

#include <utility>
#include <vector>

namespace orrery::runtime {

/// A bias that puts every condition on a surface to one side.
constexpr double kForced = 1e100;

/// A body rests no longer once its speed against the surface is this share of the change in the slow impact.
constexpr double kLargestDrift = 0.3;

/// A surface that the model slides along or rests on.
struct Contact {
  int surface = 0;
  int degree = 1;   ///< The level of the surface that the contact holds at zero.
  double side = 1;  ///< The sign of the first level where the equations stand as they are held, or the body is free.
  /// In sliding: the held slots that differ on the other side, with their values there.
  std::vector<std::pair<int, double>> otherSide = {};
  /// At rest: a change of states, by their slots, that makes for a slow impact.
  std::vector<std::pair<int, double>> approach = {};

  bool rests() const { return !approach.empty(); }
  bool operator==(const Contact&) const = default;
};

using Contacts = std::vector<Contact>;

}  // namespace orrery::runtime
