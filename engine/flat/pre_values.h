#pragma once

#include "flat/model.h"

namespace orrery::flat {

/// Fails at the first `pre`, `edge` or `change` of a continuous variable outside the body of a `when`, where it has no
/// meaning (Modelica 3.6, section 3.7.5).
void checkPreValues(const Model& model);

}  // namespace orrery::flat
