#pragma once

#include "codegen/system/dependencies.h"
#include "codegen/system/layout.h"

/// Lists what the runtime checks for the user.
namespace orrery::codegen {

/// The variables and parameters that have a `min` or a `max`. Call it before `starts` and `constants` are written.
void listBounds(SystemProgram& program, Layout& layout);

/// Sets `vm::System::storesJumpAtKinks`. The monitor must compute those steps that the rates do not, to find them.
void watchStepsOfStores(SystemProgram& program, const Demand& rates, Demand& monitor);
/// After that, fills `vm::System::dependentStores`.
void listDependentStores(SystemProgram& program);

}  // namespace orrery::codegen
