#pragma once

#include <functional>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::symbolic {

/// How to differentiate a call, or null if there is no way. It is the first `derivative` annotation that holds, and
/// otherwise a function made by forward differentiation of the algorithm. An output without a derivative has zero.
///
/// `varies` tells whether an input has a nonzero derivative, and is asked no more than needed. `order` is as in
/// `Callee`. `partial` rules out the annotations that hold only along a trajectory.
const ir::Derivative* derivativeOf(Graph& graph, const ir::Function& function, int order, bool partial,
                                   const std::function<bool(int input)>& varies);

}  // namespace orrery::symbolic
