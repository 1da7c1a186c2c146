#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/modes/ports.h"
#include "runtime/report.h"
#include "vm/machine.h"
#include "vm/system.h"
#include "vm/variant.h"

namespace orrery::runtime {

/// A system made ready to run. It is constant, and shared by its runs. What it refers to must outlive it.
struct Model {
  const vm::System& system;
  std::unique_ptr<vm::Executor> executor;
  // These are functions, since most runs of a large model need neither.
  std::function<const vm::Sparsity&()> sparsity;  ///< Of the derivatives by the states.
  std::function<const Ports&()> ports;
  Reporter& reporter;
  vm::Variant variant;
};

/// Compiles the other variants of a model for one run, when they are first needed. Both calls take what
/// `allValues` gives.
class Variants {
 public:
  virtual ~Variants() = default;

  /// It lives as long as this does. Throws an error of the run if the equations have no solution in that variant.
  virtual const Model& compile(const vm::Variant& variant, const std::vector<double>& values) = 0;
  /// The positions of the switches, as far as the values tell. Empty if the model has none.
  virtual std::vector<bool> positions(const std::vector<double>& values) = 0;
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
  std::shared_ptr<externals::CCode> cCode = {};
};

/// False if the values break an assumption of the compiler, so that the model must be compiled again with them.
bool meetsAssumptions(const Model& model, const std::vector<Override>& overrides, const Environment& environment);

}  // namespace orrery::runtime
