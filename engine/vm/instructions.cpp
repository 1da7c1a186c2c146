#include "vm/instructions.h"

#include <utility>

#include "base/diagnostic.h"

namespace orrery::vm {
namespace {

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

constexpr int kLasting = -1;

/// For each temporary, the instruction that reads it last. That is a result of arithmetic, or a load, that only plain
/// instructions read before any loop begins or ends. The other registers get `kLasting`.
std::vector<int> lastReadsOfTemporaries(const Routine& routine) {
  std::vector<int> lastReads(routine.registers.size(), kLasting);
  std::vector<int> writtenAt(routine.registers.size());
  int lastJump = 0;
  for (int i = 0; i < std::ssize(routine.code); ++i) {
    const Instruction& now = routine.code[i];
    for (const Reg reg : {now.a, now.b, now.c}) {
      if (reg && lastReads[reg.index] != kLasting)
        lastReads[reg.index] = writtenAt[reg.index] < lastJump ? kLasting : i;
    }
    if (now.opcode == Opcode::Loop || now.opcode == Opcode::Exit) lastJump = i;
    if ((now.opcode == Opcode::Load || isFirstOrder(now.opcode)) && !routine.registers[now.result.index].variable)
      lastReads[now.result.index] = writtenAt[now.result.index] = i;
  }
  for (const Reg reg : routine.results) lastReads[reg.index] = kLasting;
  for (const Call& call : routine.calls) {
    for (const Reg reg : call.arguments) lastReads[reg.index] = kLasting;
  }
  return lastReads;
}

/// Lets temporaries take turns in few registers, whose derivatives then stay in the processor's cache.
void shareTemporaries(const Routine& routine, std::vector<Instruction>& code) {
  std::vector<int> lastReads = lastReadsOfTemporaries(routine);
  std::vector<Reg> homes(lastReads.size());
  std::vector<Reg> vacant;
  for (int i = 0; i < std::ssize(code); ++i) {
    Instruction& now = code[i];
    if (now.result && lastReads[now.result.index] != kLasting) {
      homes[now.result.index] = vacant.empty() ? now.result : vacant.back();
      if (!vacant.empty()) vacant.pop_back();
    }
    for (Reg* reg : {&now.result, &now.a, &now.b, &now.c}) {
      if (!*reg || !homes[reg->index]) continue;
      const int own = std::exchange(*reg, homes[reg->index]).index;
      if (lastReads[own] != i) continue;
      vacant.push_back(*reg);
      lastReads[own] = kLasting;  // It may be both operands.
    }
  }
}

}  // namespace

PreparedRoutine prepare(const Routine& routine) {
  PreparedRoutine prepared;
  prepared.code.reserve(routine.code.size() + 1);
  prepared.code.insert(prepared.code.end(), routine.code.begin(), routine.code.end());
  shareTemporaries(routine, prepared.code);
  prepared.frame.reserve(routine.registers.size() + 2);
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

}  // namespace orrery::vm
