#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Whether relations with events count as known, as they do while a loop is solved.
enum class Relations : std::uint8_t { Live, Held };

/// The expression that `symbol` equals by the equation, or no node if that takes iteration. It solves what is linear,
/// and undoes exponentials, logarithms, quotients and calls with an `inverse` annotation. Where the coefficient is a
/// parameter, it is assumed to stay nonzero. `factor` receives the coefficient, if the whole equation is solved as
/// linear.
NodeId solveFor(Analysis& analysis, const Equation& equation, NodeId symbol, Relations relations,
                NodeId* factor = nullptr);

/// The other side of an equation of which `symbol` is one whole side, or no node.
NodeId otherSide(const Equation& equation, NodeId symbol);

}  // namespace orrery::structure
