#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// Pantelides' algorithm: adds derivatives of equations until the highest derivatives can be solved for. Variables
/// that ask to be states get a derivative too, if they could take the place of another state.
void reduceIndex(Analysis& analysis);

}  // namespace orrery::structure
