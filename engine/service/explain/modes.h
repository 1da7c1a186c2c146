#pragma once

#include <vector>

#include "service/explain/explanation.h"
#include "structure/sorted_system.h"

/// The modes that a run entered. To a user, a mode is a position of the switches, whatever variants ran it.
namespace orrery::service {

/// The model's equations with only the branches that hold in one mode.
struct ModeEquations {
  /// Nothing is sorted. It names the system that the equations belong to.
  structure::SortedSystem owner;
  /// One for each of `System::equations`.
  std::vector<structure::Equation> equations;
};

/// Without positions, they are as written.
ModeEquations equationsIn(const Run& run, const std::vector<bool>& positions);

/// There are none unless the run had to sort the equations anew.
Json modesToJson(Run& run);

/// A usage error unless there is a position for each switch.
Explanation explainMode(const Run& run, const std::vector<bool>& positions);

}  // namespace orrery::service
