#pragma once

#include <span>
#include <vector>

#include "runtime/pass.h"

namespace orrery::runtime {

/// For each curve, the size of the terms that it is made of, at some rows of a finished pass. Each state among the
/// curves counts as at least as large as its floor. The terms of a state are those of its rate, over the time for which
/// it remembers them; they are found only if `ofStates`.
std::vector<double> termSizes(const Problem& problem, Pass& pass, std::span<const double> floors, bool ofStates);

}  // namespace orrery::runtime
