#include "codegen/interpreter.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "codegen/numerics.h"

namespace orrery::codegen {
namespace {

union Cell {
  double real;
  int integer;
};

/// Ints wrap around, as WebAssembly's do.
int wrap(std::int64_t value) { return static_cast<int>(value); }

/// A routine whose absent operands are constants, and whose `If`, `Else`, `End` and `Exit` hold in `n` where to go.
struct Prepared {
  std::vector<Instruction> code;
  std::vector<Cell> frame;
  bool running = false;
};

void resolveJumps(std::vector<Instruction>& code) {
  std::vector<int> open;
  std::vector<std::vector<int>> exits;
  for (int i = 0; i < static_cast<int>(code.size()); ++i) {
    switch (code[i].opcode) {
      case Opcode::Loop: exits.emplace_back(); [[fallthrough]];
      case Opcode::If: open.push_back(i); break;
      case Opcode::Exit: exits.back().push_back(i); break;
      case Opcode::Else:
        code[open.back()].n = i + 1;
        open.back() = i;
        break;
      case Opcode::End:
        code[open.back()].n = code[i].n = i + 1;
        if (code[open.back()].opcode == Opcode::Loop) {
          code[i].n = open.back() + 1;
          for (const int exit : exits.back()) code[exit].n = i + 1;
          exits.pop_back();
        }
        open.pop_back();
        break;
      default: break;
    }
  }
  if (!open.empty()) internalError("a routine has an unclosed block");
}

Prepared prepare(const Routine& routine) {
  Prepared prepared{routine.code, {}};
  for (const Register& reg : routine.registers) {
    prepared.frame.push_back(reg.kind == Kind::Real ? Cell{.real = reg.value} : Cell{.integer = saturate(reg.value)});
  }
  const Reg zero(prepared.frame.size());
  const Reg one(prepared.frame.size() + 1);
  prepared.frame.insert(prepared.frame.end(), {Cell{.integer = 0}, Cell{.integer = 1}});
  prepared.code.push_back({Opcode::Return});
  for (Instruction& instruction : prepared.code) {
    if (!instruction.a && instruction.opcode == Opcode::Exit) instruction.a = one;
    for (Reg* reg : {&instruction.result, &instruction.a, &instruction.b, &instruction.c}) {
      if (!*reg) *reg = zero;
    }
  }
  resolveJumps(prepared.code);
  return prepared;
}

/// A routine's own frame, or a copy of it if that is in use.
class Activation {
 public:
  explicit Activation(Prepared& prepared) : prepared_(prepared) {
    if (prepared.running) copy_ = prepared.frame;
    prepared.running = true;
  }
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  ~Activation() { prepared_.running = !copy_.empty(); }

  Cell* cells() { return copy_.empty() ? prepared_.frame.data() : copy_.data(); }

 private:
  Prepared& prepared_;
  std::vector<Cell> copy_;
};

class Interpreter final : public Executor {
 public:
  explicit Interpreter(const Program& program) : Executor(program), transferSlots_(longestCall(program)) {
    for (const Routine& routine : program.routines) routines_.push_back(prepare(routine));
  }

  std::size_t codeBytes() const override {
    std::size_t bytes = 0;
    for (const Prepared& routine : routines_) bytes += routine.code.size() * sizeof(Instruction);
    return bytes;
  }

  int extraSlots() const override { return transferSlots_; }

  void run(RoutineId routine, Machine& machine) const override {
    Activation activation(routines_[routine.index]);
    execute(routine.index, activation.cells(), machine);
  }

 private:
  void execute(int routine, Cell* cells, Machine& machine) const;
  void callRoutine(const Call& call, Cell* cells, Machine& machine) const;
  void callMachine(Opcode opcode, const Call& call, Cell* cells, Machine& machine) const;

  int transferSlots_;
  mutable std::vector<Prepared> routines_;
};

void Interpreter::callRoutine(const Call& call, Cell* cells, Machine& machine) const {
  const Routine& callee = program().routines[call.target];
  Activation activation(routines_[call.target]);
  Cell* inner = activation.cells();
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    inner[callee.parameters[i].index] = cells[call.arguments[i].index];
  }
  execute(call.target, inner, machine);
  for (std::size_t i = 0; i < call.results.size(); ++i) cells[call.results[i].index] = inner[callee.results[i].index];
}

void Interpreter::callMachine(Opcode opcode, const Call& call, Cell* cells, Machine& machine) const {
  double* values = machine.slots() + program().slotCount;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) values[i] = cells[call.arguments[i].index].real;
  if (opcode == Opcode::Host) {
    values[0] = machine.serve(call.target, {values, call.arguments.size()});
  } else {
    machine.builtin(call.target, values);
  }
  for (std::size_t i = 0; i < call.results.size(); ++i) cells[call.results[i].index].real = values[i];
}

void Interpreter::execute(int routine, Cell* cells, Machine& machine) const {
  const Instruction* const code = routines_[routine].code.data();
  const std::vector<Call>& calls = program().routines[routine].calls;
  double* const slots = machine.slots();
  for (const Instruction* next = code;;) {
    const Instruction& now = *next++;
    Cell& result = cells[now.result.index];
    const Cell& a = cells[now.a.index];
    const Cell& b = cells[now.b.index];
    switch (now.opcode) {
      case Opcode::Move: result = a; break;
      case Opcode::ToReal: result.real = a.integer; break;
      case Opcode::ToInt: result.integer = saturate(a.real); break;
      case Opcode::Negate: result.real = -a.real; break;
      case Opcode::Abs: result.real = std::abs(a.real); break;
      case Opcode::Sqrt: result.real = std::sqrt(a.real); break;
      case Opcode::Floor: result.real = std::floor(a.real); break;
      case Opcode::Ceil: result.real = std::ceil(a.real); break;
      case Opcode::Truncate: result.real = std::trunc(a.real); break;
      case Opcode::Add: result.real = a.real + b.real; break;
      case Opcode::Subtract: result.real = a.real - b.real; break;
      case Opcode::Multiply: result.real = a.real * b.real; break;
      case Opcode::Divide: result.real = a.real / b.real; break;
      case Opcode::Less: result.integer = static_cast<int>(a.real < b.real); break;
      case Opcode::LessEqual: result.integer = static_cast<int>(a.real <= b.real); break;
      case Opcode::Equal: result.integer = static_cast<int>(a.real == b.real); break;
      case Opcode::NotEqual: result.integer = static_cast<int>(a.real != b.real); break;
      case Opcode::Math: {
        const auto op = static_cast<ir::Op>(now.n);
        const UnaryFunction unary = unaryFunction(op);
        result.real = unary != nullptr ? unary(a.real) : binaryFunction(op)(a.real, b.real);
        break;
      }
      case Opcode::IntAdd: result.integer = wrap(std::int64_t{a.integer} + b.integer); break;
      case Opcode::IntSubtract: result.integer = wrap(std::int64_t{a.integer} - b.integer); break;
      case Opcode::IntMultiply: result.integer = wrap(std::int64_t{a.integer} * b.integer); break;
      case Opcode::IntAnd: result.integer = a.integer & b.integer; break;
      case Opcode::IntOr: result.integer = a.integer | b.integer; break;
      case Opcode::IntLess: result.integer = static_cast<int>(a.integer < b.integer); break;
      case Opcode::IntBelow:
        result.integer = static_cast<int>(static_cast<unsigned>(a.integer) < static_cast<unsigned>(b.integer));
        break;
      case Opcode::IntEqual: result.integer = static_cast<int>(a.integer == b.integer); break;
      case Opcode::IntNot: result.integer = static_cast<int>(a.integer == 0); break;
      case Opcode::Select: result = cells[now.c.index].integer != 0 ? a : b; break;
      case Opcode::Load: result.real = slots[now.n + a.integer]; break;
      case Opcode::Store: slots[now.n + a.integer] = b.real; break;
      case Opcode::Copy:
        std::memmove(slots + a.integer, slots + b.integer, cells[now.c.index].integer * sizeof(double));
        break;
      case Opcode::Clear: std::fill_n(slots + a.integer, b.integer, 0.0); break;
      case Opcode::ArenaEnd: result.integer = -program().arenaSlots; break;
      case Opcode::If:
        if (a.integer == 0) next = code + now.n;
        break;
      case Opcode::Exit:
        if (a.integer != 0) next = code + now.n;
        break;
      case Opcode::Else:
      case Opcode::End: next = code + now.n; break;
      case Opcode::Loop: break;
      case Opcode::Return: return;
      case Opcode::Call: callRoutine(calls[now.n], cells, machine); break;
      case Opcode::Host:
      case Opcode::Builtin: callMachine(now.opcode, calls[now.n], cells, machine); break;
    }
  }
}

}  // namespace

std::unique_ptr<Executor> makeInterpreter(const Program& program) { return std::make_unique<Interpreter>(program); }

#ifndef __EMSCRIPTEN__
std::unique_ptr<Executor> makeExecutor(const Program& program) { return makeInterpreter(program); }
#endif

}  // namespace orrery::codegen
