#pragma once

#include "ir/module.h"

namespace orrery::flat::scalar {

/// Moves a statement of a model's algorithm into a new function, and returns the statement that calls it. This is for
/// control flow that only a run can follow. Relations in it no longer cause events.
ir::Statement outline(const ir::Statement& statement, ir::Module& module);
/// The same for an expression with parts whose sizes only a run can tell.
const ir::Expr* outline(const ir::Expr& expr, ir::Module& module);

}  // namespace orrery::flat::scalar
