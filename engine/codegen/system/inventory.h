#pragma once

#include "codegen/system/layout.h"

/// Lists what the runtime checks for the user.
namespace orrery::codegen {

/// The variables and parameters that have a `min` or a `max`. Call it before `starts` and `constants` are written.
void listBounds(SystemProgram& program, Layout& layout);

/// Fills `vm::System::dependentStores`.
void listDependentStores(SystemProgram& program);

}  // namespace orrery::codegen
