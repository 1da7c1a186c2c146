#include "vm/wasm_vector.h"

#include <algorithm>

namespace orrery::vm::wasm {
namespace {

/// `repeat` writes Loop, IntLess, IntNot and Exit before the body, and IntAdd, Move and End after it.
constexpr int kLoopHead = 4;
constexpr int kLoopTail = 3;

std::optional<Simd> onLanes(Opcode opcode) {
  switch (opcode) {
    case Opcode::Negate: return Simd::Neg;
    case Opcode::Abs: return Simd::Abs;
    case Opcode::Sqrt: return Simd::Sqrt;
    case Opcode::Add: return Simd::Add;
    case Opcode::Subtract: return Simd::Sub;
    case Opcode::Multiply: return Simd::Mul;
    case Opcode::Divide: return Simd::Div;
    case Opcode::Less: return Simd::Lt;
    case Opcode::LessEqual: return Simd::Le;
    case Opcode::Equal: return Simd::Eq;
    case Opcode::NotEqual: return Simd::Ne;
    case Opcode::Select: return Simd::BitSelect;
    default: return std::nullopt;
  }
}

/// Whether an `If` at this position does nothing but fail.
bool isCheck(const Program& program, const Routine& routine, int at) {
  const Instruction& first = routine.code[at + 1];
  return first.opcode == Opcode::Builtin && program.sites[routine.calls[first.n].target].action == Site::Action::Fail &&
         routine.code[at + 2].opcode == Opcode::End;
}

}  // namespace

std::optional<VectorLoop> VectorLoop::of(const Program& program, const Routine& routine, int begin) {
  const std::vector<Instruction>& code = routine.code;
  if (code[begin].opcode != Opcode::Loop || code[begin].n != kAnyOrder) return std::nullopt;
  VectorLoop loop(routine);
  loop.counter_ = code[begin + 1].a;
  loop.bound_ = code[begin + 1].b;
  int at = begin + kLoopHead;
  for (; code[at].opcode != Opcode::Store; ++at) {
    const Instruction& instruction = code[at];
    if (instruction.opcode == Opcode::If) {
      if (!isCheck(program, routine, at) || loop.shapeOf(instruction.a) != Shape::Mask) return std::nullopt;
      loop.steps_.push_back(&instruction);
      at += 2;
      continue;
    }
    const std::optional<Shape> shape = loop.shapeOf(instruction);
    if (!shape || routine.registers[instruction.result.index].variable) return std::nullopt;
    loop.definitions_.emplace(instruction.result, Definition{*shape, &instruction, loop.localCount_});
    if (*shape < Shape::Lanes) continue;
    ++loop.localCount_;
    loop.steps_.push_back(&instruction);
  }
  const Instruction& store = code[at];
  loop.end_ = at + kLoopTail;
  if (loop.shapeOf(store.a) != Shape::Consecutive || store.n < 0 || code[at + 1].opcode != Opcode::IntAdd ||
      code[at + 2].result != loop.counter_ || code[loop.end_].opcode != Opcode::End) {
    return std::nullopt;
  }
  loop.steps_.push_back(&store);
  return loop;
}

VectorLoop::Shape VectorLoop::shapeOf(Reg reg) const {
  if (reg == counter_) return Shape::Consecutive;
  const auto found = definitions_.find(reg);
  return found == definitions_.end() ? Shape::Uniform : found->second.shape;
}

std::optional<VectorLoop::Shape> VectorLoop::shapeOf(const Instruction& instruction) const {
  const Shape a = shapeOf(instruction.a);
  const Shape b = shapeOf(instruction.b);
  const auto when = [](bool possible, Shape shape) { return possible ? std::optional(shape) : std::nullopt; };
  switch (instruction.opcode) {
    case Opcode::Move:
      if (routine_->registers[instruction.a.index].kind == Kind::Real) return Shape::Lanes;
      return when(a < Shape::Lanes, a);
    case Opcode::IntAdd: return when(std::min(a, b) == Shape::Uniform && std::max(a, b) < Shape::Lanes, std::max(a, b));
    case Opcode::IntMultiply: return when(a == Shape::Uniform && b == Shape::Uniform, Shape::Uniform);
    case Opcode::Load: return when(a < Shape::Lanes && instruction.n >= 0, Shape::Lanes);
    case Opcode::Select:
      return when(shapeOf(instruction.c) == Shape::Mask && routine_->registers[instruction.a.index].kind == Kind::Real,
                  Shape::Lanes);
    default:
      if (!onLanes(instruction.opcode)) return std::nullopt;
      return instruction.opcode >= Opcode::Less ? Shape::Mask : Shape::Lanes;
  }
}

/// Its value in the first of the two turns.
void VectorLoop::pushInt(const Surroundings& around, Reg reg) const {
  const auto found = definitions_.find(reg);
  if (found == definitions_.end()) return around.push(reg);
  const Instruction& instruction = *found->second.instruction;
  pushInt(around, instruction.a);
  if (instruction.opcode == Opcode::Move) return;
  pushInt(around, instruction.b);
  around.out.put(instruction.opcode == Opcode::IntAdd ? Op::I32Add : Op::I32Mul);
}

void VectorLoop::pushLanes(const Surroundings& around, Reg reg) const {
  if (const auto found = definitions_.find(reg); found != definitions_.end()) {
    around.out.put(Op::LocalGet).index(around.firstLocal + found->second.local);
  } else {
    around.push(reg);
    around.out.simd(Simd::Splat);
  }
}

void VectorLoop::pushAddress(const Surroundings& around, Reg index) const {
  around.out.put(Op::LocalGet, 0);
  if (!index) return;
  pushInt(around, index);
  around.out.i32(kSlotShift).put(Op::I32Shl, Op::I32Add);
}

void VectorLoop::writeStep(const Surroundings& around, const Instruction& step) const {
  Bytes& out = around.out;
  if (step.opcode == Opcode::If) {
    pushLanes(around, step.a);
    out.simd(Simd::AnyTrue).put(Op::BrIf, 1);
    return;
  }
  if (step.opcode == Opcode::Store) {
    pushAddress(around, step.a);
    pushLanes(around, step.b);
    out.simd(Simd::Store).slot(step.n);
    return;
  }
  if (step.opcode == Opcode::Load) {
    pushAddress(around, step.a);
    out.simd(shapeOf(step.a) == Shape::Uniform ? Simd::LoadSplat : Simd::Load).slot(step.n);
  } else {
    for (const Reg operand : {step.a, step.b, step.c}) {
      if (operand) pushLanes(around, operand);
    }
    if (const auto op = onLanes(step.opcode)) out.simd(*op);
  }
  out.put(Op::LocalSet).index(around.firstLocal + definitions_.at(step.result).local);
}

void VectorLoop::write(const Surroundings& around) const {
  Bytes& out = around.out;
  const auto counterPlus = [&](int turns) {
    around.push(counter_);
    out.i32(turns).put(Op::I32Add);
  };
  out.put(Op::Block, Type::Void, Op::Loop, Type::Void);
  counterPlus(1);
  around.push(bound_);
  out.put(Op::I32LtS, Op::I32Eqz, Op::BrIf, 1);
  for (const Instruction* step : steps_) writeStep(around, *step);
  around.set(counter_, [&] { counterPlus(2); });
  out.put(Op::Br, 0, Op::End, Op::End);
}

}  // namespace orrery::vm::wasm
