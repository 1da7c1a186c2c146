#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "codegen/machine.h"
#include "runtime/integration/ode.h"
#include "runtime/simulation.h"

namespace orrery::runtime {

struct Executable::Code {
  std::unique_ptr<codegen::Executor> executor;
  // Found when a run first asks, and kept for the next.
  Sparsity sparsity;
  std::optional<std::vector<int>> differentiated;  ///< The variables that `Impulses` watches.
};

}  // namespace orrery::runtime
