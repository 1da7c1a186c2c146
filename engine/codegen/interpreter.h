#pragma once

#include <memory>

#include "codegen/machine.h"

namespace orrery::codegen {

/// The executor of native builds.
std::unique_ptr<Executor> makeInterpreter(const Program& program);

}  // namespace orrery::codegen
