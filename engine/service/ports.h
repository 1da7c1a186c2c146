#pragma once

#include "codegen/system/program.h"
#include "runtime/modes/ports.h"

namespace orrery::service {

/// `first` is null for the first variant, and otherwise holds the ports of that.
runtime::Ports listPorts(const codegen::SystemProgram& program, const runtime::Ports* first);

}  // namespace orrery::service
