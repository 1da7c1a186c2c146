#pragma once

#include "base/diagnostic.h"
#include "flat/model.h"

namespace orrery::flat {

/// Warns where the user's equations, bindings and connections join quantities of different dimensions. A number, or a
/// variable without a unit, may stand for anything.
void checkUnits(const Model& model, Diagnostics& diagnostics);

}  // namespace orrery::flat
