#include "vm/interpreter.h"

#include "vm/instructions.h"

namespace orrery::vm {
namespace {

struct Prepared : PreparedRoutine {
  bool running = false;
};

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
    for (const Routine& routine : program.routines) routines_.push_back({prepare(routine)});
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
  const int arenaSlots = program().arenaSlots;
  for (const Instruction* now = code;;) {
    if (now->opcode < Opcode::Return) {
      now = perform(*now, code, cells, slots, arenaSlots);
      continue;
    }
    if (now->opcode == Opcode::Return) return;
    if (now->opcode == Opcode::Call) {
      callRoutine(calls[now->n], cells, machine);
    } else {
      callMachine(now->opcode, calls[now->n], cells, machine);
    }
    ++now;
  }
}

}  // namespace

std::unique_ptr<Executor> makeInterpreter(const Program& program) { return std::make_unique<Interpreter>(program); }

#ifndef __EMSCRIPTEN__
std::unique_ptr<Executor> makeExecutor(const Program& program, SharedCode* /*shared*/) {
  return makeInterpreter(program);
}
#endif

}  // namespace orrery::vm
