#pragma once

#include <memory>

#include "vm/machine.h"

namespace orrery::vm {

/// The executor of native builds.
std::unique_ptr<Executor> makeInterpreter(const Program& program);

}  // namespace orrery::vm
