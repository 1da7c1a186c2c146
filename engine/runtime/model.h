#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/report.h"
#include "vm/machine.h"
#include "vm/system.h"

namespace orrery::runtime {

/// A system made ready to run. It is constant, and shared by its runs. What it refers to must outlive it.
struct Model {
  const vm::System& system;
  std::unique_ptr<vm::Executor> executor;
  /// Of the derivatives by the states. It is a function since a large grid that needs no matrix should not pay for one.
  std::function<const vm::Sparsity&()> sparsity;
  Reporter& reporter;
};

/// A value that takes the place of a parameter's binding.
struct Override {
  int slot = 0;
  int flag = vm::kNoSlot;  ///< Keeps `System::parameters` from computing it.
  double number = 0;
  std::optional<std::string> text = {};
};

/// What a model may do outside itself.
struct Environment {
  std::function<std::optional<std::string>(const std::string& pathOrUri)> readFile;
  std::optional<std::int32_t> automaticSeed = {};
};

/// False if the values break an assumption of the compiler, so that the model must be compiled again with them.
bool meetsAssumptions(const Model& model, const std::vector<Override>& overrides, const Environment& environment);

}  // namespace orrery::runtime
