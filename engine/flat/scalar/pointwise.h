#pragma once

#include "ir/module.h"

namespace orrery::flat::scalar {

/// A formula for each element of an array that a function gives, as nested comprehensions. It lets `der(T) = f(T)` stay
/// a few loops, and shows which elements of `T` each rate depends on. Null unless every loop of the function writes at
/// its own index plus a constant, and no round needs the result of another but to add to it.
const ir::Expr* pointwise(const ir::Expr& output, ir::Module& module);

}  // namespace orrery::flat::scalar
