#pragma once

#include <sundials/sundials_nvector.h>

namespace orrery::runtime {

/// Gives a serial vector, and its later clones, SIMD loops for the operations that every step repeats. SUNDIALS' own
/// pass through several calls to choose among special cases, which takes longer than the arithmetic of a small model.
void useSimdOperations(N_Vector vector);

}  // namespace orrery::runtime
