#include "vm/instructions.h"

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

}  // namespace

PreparedRoutine prepare(const Routine& routine) {
  PreparedRoutine prepared{routine.code, {}};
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
