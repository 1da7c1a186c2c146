#pragma once

#include <span>
#include <vector>

#include "structure/parts/separation.h"

namespace orrery::structure {

/// Some rows of a model as a system of their own, with its own graph. Making it costs only what is in it.
struct Extract {
  /// A result of some part, which is a parameter here.
  struct Input {
    VariableId variable;  ///< In the whole system.
    int order = 0;        ///< Of the derivative.
    VariableId parameter;
  };

  flat::scalar::System system;
  ByVariable<VariableId> originals;  ///< What its first variables are in the whole system, ascending.
  std::vector<Input> inputs;
  /// Of joint variables: they are more than sums and products, so rows that resolve the inputs may not resolve them.
  bool mayHidePulses = false;
};

/// `values` has an entry for each variable of the whole system. Numeric parameters are bound to theirs.
Extract extractPart(const flat::scalar::System& whole, const Separation& separation, int part, const double* values);
/// What computes these joint variables from the results of the parts.
Extract extractJoint(const flat::scalar::System& whole, const Separation& separation,
                     std::span<const VariableId> variables, const double* values);

}  // namespace orrery::structure
