#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ir/value.h"
#include "runtime/model.h"

namespace orrery::codegen {
struct SystemProgram;
}

namespace orrery::service {

/// One scalar of the flat model, or a time derivative of it.
struct Quantity {
  int variable = 0;  ///< Position in `flat::Model::variables`.
  int element = 0;   ///< Row-major, from 0.
  int derivative = 0;

  bool operator==(const Quantity&) const = default;
};

/// A value that takes the place of a parameter's binding. It has the parameter's shape.
struct Override {
  int variable = 0;
  ir::Value value;
};

enum class Executor : std::uint8_t { Default, Interpreter };

/// A program made ready to run: as WebAssembly where the engine itself is, and otherwise interpreted. It translates
/// between the flat model's variables and the runtime's slots. The flat model and the sorted system that the program
/// came from must outlive it.
class Executable {
 public:
  /// For any variant but the default, `first` is the executable of that.
  Executable(std::unique_ptr<codegen::SystemProgram> program, Executor executor, vm::Variant variant = {},
             const Executable* first = nullptr, vm::SharedCode* shared = nullptr);
  ~Executable();

  const codegen::SystemProgram& program() const { return *program_; }
  const runtime::Model& model() const { return model_; }
  std::size_t codeBytes() const { return model_.executor->codeBytes(); }
  /// Scalars after index reduction, with one active choice from each state set.
  int stateCount() const { return model_.system.states.size(); }

  /// Every number of the flat model can be read, and the derivative of every state.
  std::optional<vm::Reading> reading(Quantity quantity) const;
  bool has(Quantity quantity) const { return reading(quantity).has_value(); }
  /// The model's own variable that a slot holds, or holds a derivative of.
  std::optional<Quantity> quantityAt(int slot) const;
  bool isState(Quantity quantity) const;
  /// Nothing for the key of a helper.
  std::optional<Quantity> quantityOf(int key) const;

  /// Whether a run can give this parameter a new value at all.
  bool isTunable(int variable) const;
  /// With no value yet. A usage error unless it is a tunable parameter.
  runtime::Override overrideOf(Quantity parameter) const;
  std::vector<runtime::Override> lower(std::span<const Override> overrides) const;
  /// False if the values break an assumption of the compiler, so that the model must be compiled again with them.
  bool accepts(std::span<const Override> overrides, const runtime::Environment& environment = {}) const;

 private:
  std::unique_ptr<codegen::SystemProgram> program_;
  std::unique_ptr<runtime::Reporter> reporter_;
  vm::Sparsity sparsity_;
  std::optional<runtime::Ports> ports_;
  runtime::Model model_;
};

}  // namespace orrery::service
