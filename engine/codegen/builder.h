#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "base/hash_map.h"
#include "vm/code.h"

namespace orrery::codegen {

using namespace vm;

/// Appends code to one routine; several builders may be at work at once. Operands are converted between Int and Real
/// as needed, and operations on constants are folded. Routines may be of any length.
///
/// A register that was computed inside an `if` or a loop must not be read after its end (constants may be): assign
/// to a `variable` that was made before it.
class Builder {
 public:
  Builder(Program& program, RoutineId routine);
  /// Starts a new routine.
  Builder(Program& program, std::string name);

  Program& program() const { return program_; }
  RoutineId id() const { return id_; }
  Kind kind(Reg reg) const { return routine_.registers[reg.index].kind; }
  std::optional<double> constant(Reg reg) const;

  Reg parameter(Kind kind);
  /// Makes this register the routine's next result.
  void addResult(Reg reg);

  Reg real(double value);
  Reg integer(int value);
  Reg string(const std::string& text) { return real(program_.intern(text)); }
  Reg asReal(Reg reg);
  Reg asInt(Reg reg);
  /// An Int that is 1 where the register is not zero.
  Reg asCondition(Reg reg);

  /// A register of the same kind as `initial`, which `assign` may change.
  Reg variable(Reg initial);
  void assign(Reg variable, Reg value);
  /// What the register holds now, whatever is assigned to it later.
  Reg snapshot(Reg reg);

  /// Any elementwise operation on numbers, as `ir::apply` defines it. Relations and logic give Ints, as do Add,
  /// Subtract and Multiply of two Ints; all else gives Reals.
  Reg apply(ir::Op op, Reg a, Reg b = {});
  /// The same, but a division by zero, or a root, logarithm, power or inverse sine outside its domain, fails.
  Reg checked(ir::Op op, Reg a, Reg b, SourceRange range);
  Reg add(Reg a, Reg b) { return apply(ir::Op::Add, a, b); }
  Reg subtract(Reg a, Reg b) { return apply(ir::Op::Subtract, a, b); }
  Reg multiply(Reg a, Reg b) { return apply(ir::Op::Multiply, a, b); }
  Reg divide(Reg a, Reg b) { return apply(ir::Op::Divide, a, b); }
  Reg select(Reg condition, Reg ifTrue, Reg ifFalse);

  /// Slot `slot`, or `slot + index`. Neither is checked.
  Reg load(int slot, Reg index = {});
  void store(int slot, Reg value) { store(slot, {}, value); }
  void store(int slot, Reg index, Reg value);
  void copy(Reg toSlot, Reg fromSlot, Reg count);
  void clear(Reg slot, Reg count);
  /// Turns a subscript that counts from 1 into an Int that counts from 0, and fails unless it is within `size`.
  Reg checkedIndex(Reg subscript, Reg size, SourceRange range);
  Reg arenaEnd();

  void beginIf(Reg condition);
  void beginElse();
  void beginLoop();
  /// Closes the innermost `if` or loop.
  void end();
  /// Leaves the innermost loop: always, or if the condition holds.
  void exitLoop(Reg condition = {});
  void exitRoutine();
  /// Runs the body for the Ints 0 to `count` - 1.
  void repeat(Reg count, FunctionRef<void(Reg index)> body);
  /// The same, where no turn reads a slot that another writes, so that several may run at once.
  void repeatInAnyOrder(Reg count, FunctionRef<void(Reg index)> body);

  std::vector<Reg> call(RoutineId routine, std::vector<Reg> arguments = {});
  /// Calls `Host::serve`, which may itself run routines, and gives its result.
  Reg host(int service, std::vector<Reg> arguments = {});

  /// What the code from here on computes, in the caller's own numbering. A failure hands it to `Host::explain`.
  void setSubject(int subject) { subject_ = subject; }
  /// Throws an `Error` of the run. Each `{}` in the message stands for the next of `values`.
  void fail(ErrorCode code, SourceRange range, std::string message, std::vector<Reg> values = {});
  void failIf(Reg condition, ErrorCode code, SourceRange range, std::string message, std::vector<Reg> values = {});
  /// For an assertion that does not hold: level 1 goes to `Host::warn`, and level 2 throws.
  void report(Reg message, Reg level, SourceRange range);

  /// Equal strings have equal handles, so `Equal` and `NotEqual` work on them as on numbers.
  Reg join(Reg left, Reg right);
  /// -1, 0 or 1.
  Reg compareStrings(Reg left, Reg right);
  /// Takes the five operands of `ir::Op::ToString`, of which the first has this type.
  Reg toString(const ir::Type& type, std::vector<Reg> operands, SourceRange range);
  std::vector<Reg> builtin(Site site, std::vector<Reg> arguments, int resultCount);

 private:
  /// Round numbers differ only in their high bits.
  struct BitsHash {
    std::size_t operator()(std::uint64_t bits) const { return scrambled(bits ^ (bits >> 32U)); }
  };

  Reg newRegister(Kind kind);
  Reg emit(Opcode opcode, Kind kind, Reg a, Reg b = {}, Reg c = {}, int n = 0);
  Reg onInts(ir::Op op, Reg a, Reg b);
  Reg onReals(ir::Op op, Reg a, Reg b);
  Reg outsideDomain(ir::Op op, Reg a, Reg b);
  Reg power(Reg base, Reg exponent);
  std::vector<Reg> emitCall(Opcode opcode, int target, std::vector<Reg> arguments, const std::vector<Kind>& results);

  Program& program_;
  RoutineId id_;
  Routine& routine_;
  int subject_ = -1;
  HashMap<std::uint64_t, Reg, BitsHash> reals_;
  HashMap<std::uint64_t, Reg, BitsHash> integers_;
};

}  // namespace orrery::codegen
