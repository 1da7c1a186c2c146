#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/code.h"
#include "base/handle.h"
#include "base/source.h"
#include "ir/expression.h"

/// The low-level code that both executors run. It is written with a `codegen::Builder` and run on a `Machine`.
///
/// A run's memory is one array of doubles, whose elements are called slots. Booleans, integers, enumerations and the
/// handles of strings and external objects are all stored as doubles. The arena, where functions keep their arrays,
/// lies at negative slots and grows downwards.
namespace orrery::vm {

using RoutineId = Handle<struct RoutineTag>;
/// A register of one routine. It must be written before it is read, on every path.
using Reg = Handle<struct RegTag>;

/// `Real` is a double. `Int` has 32 bits, and serves for conditions, counters and slot numbers.
enum class Kind : std::uint8_t { Real, Int };

/// `result`, `a`, `b` and `c` are registers, and `n` is an immediate number.
enum class Opcode : std::uint8_t {
  Move,
  ToReal,
  ToInt,  ///< Truncates and saturates; NaN gives 0.

  // On Reals.
  Negate,
  Abs,
  Sqrt,
  Floor,
  Ceil,
  Truncate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Less,
  LessEqual,
  Equal,
  NotEqual,
  Math,  ///< `ir::Op` number `n`, from the C library, of `a` and perhaps `b`.

  // On Ints.
  IntAdd,
  IntSubtract,
  IntMultiply,
  IntAnd,
  IntOr,
  IntLess,
  IntBelow,  ///< Less, without sign.
  IntEqual,
  IntNot,

  Select,    ///< `a` if `c`, else `b`.
  Load,      ///< Slot `n`, plus `a` if there is one.
  Store,     ///< `b` into slot `n`, plus `a` if there is one.
  Copy,      ///< `c` slots from `b` to `a`; they may overlap.
  Clear,     ///< `b` slots at `a`.
  ArenaEnd,  ///< The lowest slot of the arena.

  If,  ///< On `a`; closed by `End`, perhaps after `Else`.
  Else,
  Loop,  ///< Repeats until `Exit`; closed by `End`. `n` may be `kAnyOrder`.
  End,
  Exit,  ///< Leaves the innermost loop, if `a` is absent or true.
  Return,

  // These take their registers from `Routine::calls[n]`.
  Call,     ///< Of the routine `target`.
  Host,     ///< Of the host's service number `target`, from Reals to one Real.
  Builtin,  ///< Of `Program::sites[target]`, from Reals to Reals.
};

/// Marks a loop from `Builder::repeatInAnyOrder`.
constexpr int kAnyOrder = 1;

struct Instruction {
  Opcode opcode = Opcode::Move;
  Reg result = {};
  Reg a = {};
  Reg b = {};
  Reg c = {};
  int n = 0;
};

struct Register {
  Kind kind = Kind::Real;
  bool constant = false;   ///< It always holds `value`, and no instruction writes it.
  bool variable = false;   ///< More than one instruction may write it.
  bool condition = false;  ///< It is known to hold 0 or 1.
  double value = 0;
};

struct Call {
  int target = 0;
  std::vector<Reg> arguments;
  std::vector<Reg> results;
};

struct Routine {
  std::string name;
  std::vector<Register> registers;
  std::vector<Reg> parameters;
  std::vector<Reg> results;  ///< What they hold at the end, or at a `Return`, goes to the caller.
  std::vector<Instruction> code;
  std::vector<Call> calls;
  /// It may be entered while it is running. Other routines may keep registers in slots.
  bool recursive = false;
  /// It repeats until some Real has converged, so the derivative of its steps may not be that of its result.
  bool iterates = false;
};

/// A place where code needs the machine: for text, for an external routine, or to fail.
struct Site {
  enum class Action : std::uint8_t {
    Fail,      ///< With `code` and `message`, in which each `{}` stands for the next argument.
    Report,    ///< message, level: an assertion that does not hold.
    Join,      ///< Two strings.
    Compare,   ///< Two strings, giving -1, 0 or 1.
    ToString,  ///< The operands of `ir::Op::ToString`, for `types[0]`.
    /// Calls `external` with arguments of `types`, the last being the result's. A scalar is passed as its value, an
    /// array as its slot and its sizes. Those marked `written` come back: scalars as results, arrays in place.
    External,
    Product,  ///< The slots of two vectors. The second becomes `matrix` times the first.
  };
  Action action = Action::Fail;
  SourceRange range;
  Code code = {};
  std::string message = {};
  Name external = {};
  int cFunction = -1;  ///< See `ir::Statement`.
  std::vector<ir::Type> types = {};
  std::vector<bool> written = {};
  int subject = -1;  ///< See `Builder::setSubject`.
  /// It outlives the program. In slots, it would be copied for each machine and each trial.
  const ir::Value* matrix = nullptr;
};

/// Slots that every program has.
constexpr int kMachineSlot = 0;   ///< The bits of a pointer to the machine.
constexpr int kStepsSlot = 1;     ///< Iterations left before a function is taken to be endless.
constexpr int kDepthSlot = 2;     ///< Recursive calls under way.
constexpr int kTraceSlot = 3;     ///< The next free slot of the `Trace` that is being written.
constexpr int kTraceEndSlot = 4;  ///< The slot after that trace, or 0 if there is none.
constexpr int kReservedSlots = 5;

/// The code of the failure that ends a function when `kStepsSlot` runs out.
constexpr Code kEndlessLoop = "endless-loop";

struct Program {
  struct Data {
    int slot = 0;
    std::vector<double> values;
  };

  /// The first of `count` new slots, which start as zeros.
  int allocate(std::int64_t count = 1);
  /// The first of as many new slots, which start with these values.
  int allocate(std::span<const double> values);
  /// The handle of a string. That of the empty string is 0.
  double intern(const std::string& text);
  /// An empty routine. Code may call it before a `Builder` has filled it, if it has no parameters or results.
  RoutineId addRoutine(std::string name);

  std::deque<Routine> routines;
  std::vector<Site> sites;
  std::vector<Data> data;
  std::unordered_map<std::string, int> strings = {{"", 0}};
  int slotCount = kReservedSlots;
  int arenaSlots = 0;
};

/// Slots that hold the arguments, or the results, of any one call in the program.
int longestCall(const Program& program);

std::string dump(const Program& program);

}  // namespace orrery::vm
