#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>

#include "vm/code.h"
#include "vm/wasm_encoding.h"

namespace orrery::vm::wasm {

/// Runs a loop from `Builder::repeat` two turns at a time, if its body computes one value from neighbouring slots and
/// stores it. The ordinary loop follows, for the last turn, and for any at which a check fails.
class VectorLoop {
 public:
  /// What the function around the loop provides.
  struct Surroundings {
    Bytes& out;
    std::function<void(Reg)> push;  ///< A constant, or a register that is written outside the loop.
    std::function<void(Reg, const std::function<void()>& compute)> set;
    std::size_t firstLocal;  ///< Of the `localCount` that this may use.
  };

  /// For the `Loop` at `begin`; nothing if it is not of this kind.
  static std::optional<VectorLoop> of(const Program& program, const Routine& routine, int begin);

  int end() const { return end_; }
  int localCount() const { return localCount_; }
  void write(const Surroundings& around) const;

 private:
  /// How a value differs between the two turns: not at all, by one, or freely, as two Reals or two conditions.
  enum class Shape : std::uint8_t { Uniform, Consecutive, Lanes, Mask };
  struct Definition {
    Shape shape;
    const Instruction* instruction;
    int local;
  };

  explicit VectorLoop(const Routine& routine) : routine_(&routine) {}

  Shape shapeOf(Reg reg) const;
  std::optional<Shape> shapeOf(const Instruction& instruction) const;
  void pushInt(const Surroundings& around, Reg reg) const;
  void pushLanes(const Surroundings& around, Reg reg) const;
  void pushAddress(const Surroundings& around, Reg index) const;
  void writeStep(const Surroundings& around, const Instruction& step) const;

  const Routine* routine_;
  Reg counter_;
  Reg bound_;
  int end_ = 0;
  int localCount_ = 0;
  std::vector<const Instruction*> steps_;  ///< An `If` among them is a check.
  std::unordered_map<Reg, Definition> definitions_;
};

}  // namespace orrery::vm::wasm
