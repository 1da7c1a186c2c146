#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/algebra/nonlinear.h"

namespace orrery::runtime {

/// Whether an unknown that was within its bounds at `from` is beyond them at `to`.
bool leavesBounds(std::span<const Unknown> unknowns, std::span<const double> from, std::span<const double> to);

enum class PathEnd : std::uint8_t {
  Root,
  Fold,  ///< Only where folds are not passed.
  Lost,  ///< The curve cannot be followed.
};

/// Moves `x` to a root along the curve r(x) = s r(x₀), from s = 1 to s = 0 (Branin, 1972).
///
/// If `x` was a root before terms of the residuals changed, this is the way that it would have gone had they changed
/// slowly. Where its branch ends in a fold, the curve leads back and on to the next branch. Newton's method cuts
/// across, and may land on any root.
PathEnd followNewtonPath(Residuals& system, std::span<const Unknown> unknowns, LoopMatrix::Pattern pattern,
                         bool passesFolds, std::vector<double>& x);

}  // namespace orrery::runtime
