#pragma once

#include "ir/module.h"

namespace orrery::flat::scalar {

/// Moves a statement of a model's algorithm into a new function, and returns the statement that calls it. This is for
/// control flow that only a run can follow. Relations in it no longer cause events.
ir::Statement outline(const ir::Statement& statement, ir::Module& module);

}  // namespace orrery::flat::scalar
