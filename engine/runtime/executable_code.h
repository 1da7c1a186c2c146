#pragma once

#include <memory>

#include "codegen/machine.h"
#include "runtime/integration/ode.h"
#include "runtime/simulation.h"

namespace orrery::runtime {

struct Executable::Code {
  std::unique_ptr<codegen::Executor> executor;
  Sparsity sparsity;  ///< Found when a solver first asks.
};

}  // namespace orrery::runtime
