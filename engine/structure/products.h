#pragma once

#include "structure/analysis.h"

namespace orrery::structure {

/// A matrix product that has stayed a call hides its zeros. That is harmless where it is only computed forwards. If it
/// must be solved for its vector, or may be differentiated, all products are written out.
void writeOutImplicitProducts(Analysis& analysis);

}  // namespace orrery::structure
