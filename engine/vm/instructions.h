#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "vm/code.h"
#include "vm/numerics.h"

/// The meaning of each instruction, for all that step through a routine.
namespace orrery::vm {

union Cell {
  double real;
  int integer;
};

/// A routine whose absent operands are constants, and whose `If`, `Else`, `End` and `Exit` hold in `n` where to go.
struct PreparedRoutine {
  std::vector<Instruction> code;
  std::vector<Cell> frame;  ///< One for each register, with the constants in place.
};

PreparedRoutine prepare(const Routine& routine);

/// Whether its result has a slope by its operands.
inline bool isFirstOrder(Opcode opcode) {
  return (opcode >= Opcode::Add && opcode <= Opcode::Divide) || (opcode >= Opcode::Negate && opcode <= Opcode::Sqrt) ||
         opcode == Opcode::Math;
}

/// Ints wrap around, as WebAssembly's do.
inline int wrap(std::int64_t value) { return static_cast<int>(value); }

/// Carries out any instruction before `Return`, and gives the next.
[[gnu::always_inline]] inline const Instruction* perform(const Instruction& now, const Instruction* code, Cell* cells,
                                                         double* slots, int arenaSlots) {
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
    case Opcode::ArenaEnd: result.integer = -arenaSlots; break;
    case Opcode::If:
      if (a.integer == 0) return code + now.n;
      break;
    case Opcode::Exit:
      if (a.integer != 0) return code + now.n;
      break;
    case Opcode::Else:
    case Opcode::End: return code + now.n;
    default: break;
  }
  return &now + 1;
}

}  // namespace orrery::vm
