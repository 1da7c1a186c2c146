#pragma once

#include "service/pipeline.h"

namespace orrery::service {

/// The compiler drops each product with a parameter that is zero, so that such a parameter could not change during a
/// run. This sorts a model again with the products of the user's own parameters, and takes that in place of the first
/// result if it has the same states and loops.
void keepProductsWithZeros(Compilation& compilation);

}  // namespace orrery::service
