#pragma once

#include <optional>
#include <vector>

#include "flat/scalar/system.h"
#include "structure/graph/incidence.h"

namespace orrery::structure {

using flat::scalar::ByVariable;
using flat::scalar::VariableId;

/// A model as parts that do not affect each other, so that each can be run alone.
///
/// The equations are put in block triangular form, with a variable, its derivatives and its `pre` value taken as one
/// unknown. Whatever a block needs is then a model of its own. A block that many others read, such as a common input,
/// is repeated in each part that needs it. A variable that is computed from several parts, and that nothing but other
/// such variables reads, is *joint*: it belongs to no part, and follows from their results.
struct Separation {
  static constexpr int kJoint = -2;

  /// Equations and actions are numbered as rows: the model's equations, the initial equations, the actions, and the
  /// initial actions. Families are written out.
  std::vector<flat::scalar::Equation> equations;
  int firstInitialEquation = 0;

  Incidence parts;              ///< The rows of each, ascending. Small parts are gathered into one.
  ByVariable<int> owners;       ///< A part that computes it, `kJoint` or `kNone`.
  ByVariable<int> definitions;  ///< The row that it is matched to, or `kNone`.
  int terminating = 0;          ///< So many of the first parts can end the run.
  bool repeatsStates = false;   ///< Several parts integrate the same state.
};

/// Nothing if the events do not fall into several parts, or if the model has clocks, delays or impure calls.
/// It may add nodes to the graph.
std::optional<Separation> separate(const flat::scalar::System& system);

}  // namespace orrery::structure
