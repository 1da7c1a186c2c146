#include "codegen/builder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/diagnostic.h"
#include "ir/arithmetic.h"
#include "vm/numerics.h"

namespace orrery::codegen {
namespace {

/// A subscript that is far out of range fails before its access is made, but the access must still fit an address.
int slotAt(int slot, double offset) {
  constexpr double kFurthest = (1U << 28U) - 1;
  return saturate(std::clamp(slot + offset, -kFurthest, kFurthest));
}

using ir::Op;

/// Copies of at most this many slots become loads and stores.
constexpr int kShortCopy = 9;
/// Whole powers up to this are multiplied out, which costs a few units in the last place.
constexpr int kLargestMultipliedPower = 64;

bool isLogic(Op op) { return op == Op::Not || op == Op::And || op == Op::Or; }
bool keepsInts(Op op) { return op == Op::Add || op == Op::Subtract || op == Op::Multiply; }

const char* domainMessage(Op op) {
  switch (op) {
    case Op::Sqrt: return "sqrt({}) is undefined: the argument is negative";
    case Op::Log: return "log({}) is undefined: the argument is not positive";
    case Op::Log10: return "log10({}) is undefined: the argument is not positive";
    case Op::Asin: return "asin({}) is undefined: the argument is not between -1 and 1";
    default: return "acos({}) is undefined: the argument is not between -1 and 1";
  }
}

}  // namespace

Builder::Builder(Program& program, RoutineId routine)
    : program_(program), id_(routine), routine_(program.routines[routine.index]) {}

Builder::Builder(Program& program, std::string name) : Builder(program, program.addRoutine(std::move(name))) {}

std::optional<double> Builder::constant(Reg reg) const {
  const Register& info = routine_.registers[reg.index];
  return info.constant ? std::optional(info.value) : std::nullopt;
}

Reg Builder::newRegister(Kind kind) {
  routine_.registers.push_back({.kind = kind});
  return Reg(routine_.registers.size() - 1);
}

Reg Builder::emit(Opcode opcode, Kind kind, Reg a, Reg b, Reg c, int n) {
  const Reg result = newRegister(kind);
  routine_.code.push_back({opcode, result, a, b, c, n});
  return result;
}

Reg Builder::parameter(Kind kind) {
  const Reg reg = routine_.parameters.emplace_back(newRegister(kind));
  routine_.registers[reg.index].variable = true;
  return reg;
}

void Builder::addResult(Reg reg) { routine_.results.push_back(reg); }

Reg Builder::real(double value) {
  Reg& reg = reals_[std::bit_cast<std::uint64_t>(value)];
  if (!reg) {
    reg = Reg(routine_.registers.size());
    routine_.registers.push_back({.kind = Kind::Real, .constant = true, .value = value});
  }
  return reg;
}

Reg Builder::integer(int value) {
  Reg& reg = integers_[static_cast<std::uint32_t>(value)];
  if (!reg) {
    reg = Reg(routine_.registers.size());
    routine_.registers.push_back({.kind = Kind::Int, .constant = true, .value = static_cast<double>(value)});
  }
  return reg;
}

Reg Builder::asReal(Reg reg) {
  if (kind(reg) == Kind::Real) return reg;
  if (const auto value = constant(reg)) return real(*value);
  return emit(Opcode::ToReal, Kind::Real, reg);
}

Reg Builder::asInt(Reg reg) {
  if (kind(reg) == Kind::Int) return reg;
  if (const auto value = constant(reg)) return integer(saturate(*value));
  return emit(Opcode::ToInt, Kind::Int, reg);
}

Reg Builder::asCondition(Reg reg) {
  if (const auto value = constant(reg)) return integer(*value != 0 ? 1 : 0);
  if (kind(reg) == Kind::Real) return emit(Opcode::NotEqual, Kind::Int, reg, real(0));
  if (routine_.registers[reg.index].condition) return reg;
  return emit(Opcode::IntBelow, Kind::Int, integer(0), reg);
}

Reg Builder::variable(Reg initial) {
  const Reg reg = emit(Opcode::Move, kind(initial), initial);
  routine_.registers[reg.index].variable = true;
  return reg;
}

void Builder::assign(Reg variable, Reg value) {
  if (!routine_.registers[variable.index].variable) internalError("assigned to a register that is no variable");
  if (variable == value) return;
  const Reg converted = kind(variable) == Kind::Real ? asReal(value) : asInt(value);
  routine_.code.push_back({Opcode::Move, variable, converted});
}

Reg Builder::snapshot(Reg reg) {
  return routine_.registers[reg.index].variable ? emit(Opcode::Move, kind(reg), reg) : reg;
}

Reg Builder::apply(Op op, Reg a, Reg b) {
  const bool ints = kind(a) == Kind::Int && b && kind(b) == Kind::Int;
  const bool truth = ir::isRelation(op) || isLogic(op);
  const auto left = constant(a);
  const auto right = b ? constant(b) : 0.0;
  if (left && right) {
    const double value = ir::apply(op, *left, *right);
    return truth || (ints && keepsInts(op)) ? integer(saturate(value)) : real(value);
  }
  Reg result;
  if (op == Op::Not) {
    result = kind(a) == Kind::Int ? emit(Opcode::IntNot, Kind::Int, a) : onReals(Op::Equal, a, real(0));
  } else if (isLogic(op)) {
    const Reg first = asCondition(a);
    result = emit(op == Op::And ? Opcode::IntAnd : Opcode::IntOr, Kind::Int, first, asCondition(b));
  } else if (ints && (truth || keepsInts(op))) {
    result = onInts(op, a, b);
  } else {
    const Reg first = asReal(a);
    result = onReals(op, first, b ? asReal(b) : b);
  }
  if (truth) routine_.registers[result.index].condition = true;
  return result;
}

Reg Builder::onInts(Op op, Reg a, Reg b) {
  const auto binary = [this](Opcode opcode, Reg x, Reg y) { return emit(opcode, Kind::Int, x, y); };
  const auto negated = [this](Reg x) { return emit(Opcode::IntNot, Kind::Int, x); };
  const double neutral = op == Op::Multiply ? 1 : 0;
  if (keepsInts(op) && constant(b) == neutral) return snapshot(a);
  if (keepsInts(op) && op != Op::Subtract && constant(a) == neutral) return snapshot(b);
  if (op == Op::Multiply && (constant(a) == 0.0 || constant(b) == 0.0)) return integer(0);
  switch (op) {
    case Op::Add: return binary(Opcode::IntAdd, a, b);
    case Op::Subtract: return binary(Opcode::IntSubtract, a, b);
    case Op::Multiply: return binary(Opcode::IntMultiply, a, b);
    case Op::Less: return binary(Opcode::IntLess, a, b);
    case Op::Greater: return binary(Opcode::IntLess, b, a);
    case Op::LessEqual: return negated(binary(Opcode::IntLess, b, a));
    case Op::GreaterEqual: return negated(binary(Opcode::IntLess, a, b));
    case Op::Equal: return binary(Opcode::IntEqual, a, b);
    default: return negated(binary(Opcode::IntEqual, a, b));
  }
}

Reg Builder::onReals(Op op, Reg a, Reg b) {
  const auto number = [this](Opcode opcode, Reg x, Reg y = {}) { return emit(opcode, Kind::Real, x, y); };
  const auto truth = [this](Opcode opcode, Reg x, Reg y) { return emit(opcode, Kind::Int, x, y); };
  switch (op) {
    case Op::Convert: return snapshot(a);
    case Op::Negate: return number(Opcode::Negate, a);
    case Op::Abs: return number(Opcode::Abs, a);
    case Op::Sqrt: return number(Opcode::Sqrt, a);
    case Op::Floor: return number(Opcode::Floor, a);
    case Op::Ceil: return number(Opcode::Ceil, a);
    case Op::Add: return number(Opcode::Add, a, b);
    case Op::Subtract: return number(Opcode::Subtract, a, b);
    case Op::Multiply: return number(Opcode::Multiply, a, b);
    case Op::Divide: return number(Opcode::Divide, a, b);
    case Op::Power: return power(a, b);
    case Op::Less: return truth(Opcode::Less, a, b);
    case Op::LessEqual: return truth(Opcode::LessEqual, a, b);
    case Op::Greater: return truth(Opcode::Less, b, a);
    case Op::GreaterEqual: return truth(Opcode::LessEqual, b, a);
    case Op::Equal: return truth(Opcode::Equal, a, b);
    case Op::NotEqual: return truth(Opcode::NotEqual, a, b);
    case Op::Min: return select(apply(Op::Less, b, a), b, a);
    case Op::Max: return select(apply(Op::Less, a, b), b, a);
    case Op::Div: return number(Opcode::Truncate, divide(a, b));
    case Op::Mod: return subtract(a, multiply(apply(Op::Floor, divide(a, b)), b));
    case Op::Rem: return subtract(a, multiply(apply(Op::Div, a, b), b));
    case Op::Sign: {
      const Reg positive = apply(Op::Greater, a, real(0));
      return asReal(subtract(positive, apply(Op::Less, a, real(0))));
    }
    default:
      if (unaryFunction(op) == nullptr && binaryFunction(op) == nullptr) internalError("not an operation on numbers");
      return emit(Opcode::Math, Kind::Real, a, b, {}, static_cast<int>(op));
  }
}

Reg Builder::power(Reg base, Reg exponent) {
  const double n = constant(exponent).value_or(NAN);
  if (n == 0) return real(1);
  if (n == 0.5) return apply(Op::Sqrt, base);
  if (n != std::floor(n) || std::abs(n) > kLargestMultipliedPower) {
    return emit(Opcode::Math, Kind::Real, base, exponent, {}, static_cast<int>(Op::Power));
  }
  Reg result;
  Reg square = snapshot(base);
  for (auto bits = static_cast<unsigned>(std::abs(n)); bits != 0; bits /= 2) {
    if (bits % 2 != 0) result = result ? multiply(result, square) : square;
    if (bits > 1) square = multiply(square, square);
  }
  return n < 0 ? divide(real(1), result) : result;
}

/// No register if the operation is defined for all that its operands can be.
Reg Builder::outsideDomain(Op op, Reg a, Reg b) {
  const Reg zero = real(0);
  switch (op) {
    case Op::Divide:
    case Op::Div:
    case Op::Mod:
    case Op::Rem: return apply(Op::Equal, b, zero);
    case Op::Sqrt: return apply(Op::Less, a, zero);
    case Op::Log:
    case Op::Log10: return apply(Op::LessEqual, a, zero);
    case Op::Asin:
    case Op::Acos: return apply(Op::Greater, apply(Op::Abs, a), real(1));
    case Op::Power: {
      if (constant(a).value_or(0) > 0) return {};
      const Reg fraction = apply(Op::NotEqual, apply(Op::Floor, b), b);
      const Reg negative = apply(Op::Less, b, zero);
      if (constant(fraction) == 0.0) return constant(negative) == 0.0 ? Reg() : apply(Op::Equal, a, zero);
      if (constant(b)) return apply(constant(negative) == 0.0 ? Op::Less : Op::LessEqual, a, zero);
      const Reg root = apply(Op::And, fraction, apply(Op::Less, a, zero));
      return apply(Op::Or, root, apply(Op::And, negative, apply(Op::Equal, a, zero)));
    }
    default: return {};
  }
}

Reg Builder::checked(Op op, Reg a, Reg b, SourceRange range) {
  if (const Reg outside = outsideDomain(op, a, b)) {
    if (op == Op::Power) {
      failIf(outside, "outside-domain", range, "({})^({}) is undefined", {a, b});
    } else if (b) {
      failIf(outside, "division-by-zero", range, "division by zero");
    } else {
      failIf(outside, "outside-domain", range, domainMessage(op), {a});
    }
  }
  return apply(op, a, b);
}

Reg Builder::select(Reg condition, Reg ifTrue, Reg ifFalse) {
  if (kind(ifTrue) != kind(ifFalse)) {
    ifTrue = asReal(ifTrue);
    ifFalse = asReal(ifFalse);
  }
  if (const auto value = constant(condition)) return snapshot(*value != 0 ? ifTrue : ifFalse);
  return emit(Opcode::Select, kind(ifTrue), ifTrue, ifFalse, asCondition(condition));
}

Reg Builder::load(int slot, Reg index) {
  if (const auto value = index ? constant(index) : 0.0) {
    return emit(Opcode::Load, Kind::Real, {}, {}, {}, slotAt(slot, *value));
  }
  return emit(Opcode::Load, Kind::Real, asInt(index), {}, {}, slotAt(slot, 0));
}

void Builder::store(int slot, Reg index, Reg value) {
  const auto offset = index ? constant(index) : 0.0;
  const Reg address = offset ? Reg() : asInt(index);
  const Reg number = asReal(value);
  routine_.code.push_back({Opcode::Store, {}, address, number, {}, slotAt(slot, offset.value_or(0))});
}

void Builder::copy(Reg toSlot, Reg fromSlot, Reg count) {
  if (toSlot == fromSlot) return;
  const Reg to = asInt(toSlot);
  const Reg from = asInt(fromSlot);
  const int length = saturate(constant(count).value_or(kShortCopy + 1));
  if (length > kShortCopy) {
    const Reg slots = asInt(count);
    routine_.code.push_back({Opcode::Copy, {}, to, from, slots});
    return;
  }
  std::vector<Reg> values(length);
  for (int i = 0; i < length; ++i) values[i] = load(i, from);
  for (int i = 0; i < length; ++i) store(i, to, values[i]);
}

void Builder::clear(Reg slot, Reg count) {
  const Reg first = asInt(slot);
  const Reg slots = asInt(count);
  if (constant(slots) != 0.0) routine_.code.push_back({Opcode::Clear, {}, first, slots});
}

Reg Builder::checkedIndex(Reg subscript, Reg size, SourceRange range) {
  const Reg index = subtract(asInt(subscript), integer(1));
  const Reg bound = asInt(size);
  const auto i = constant(index);
  const auto n = constant(bound);
  if (i && n && *i >= 0 && *i < *n) return index;
  failIf(apply(Op::Not, emit(Opcode::IntBelow, Kind::Int, index, bound)), "subscript-out-of-range", range,
         "the subscript {} is outside 1:{}", {subscript, size});
  return index;
}

Reg Builder::arenaEnd() { return emit(Opcode::ArenaEnd, Kind::Int, {}); }

void Builder::beginIf(Reg condition) {
  const Reg test = kind(condition) == Kind::Int ? condition : asCondition(condition);
  routine_.code.push_back({Opcode::If, {}, test});
}

void Builder::beginElse() { routine_.code.push_back({Opcode::Else}); }
void Builder::beginLoop() { routine_.code.push_back({Opcode::Loop}); }
void Builder::end() { routine_.code.push_back({Opcode::End}); }
void Builder::exitRoutine() { routine_.code.push_back({Opcode::Return}); }

void Builder::exitLoop(Reg condition) {
  const Reg test = condition ? asCondition(condition) : condition;
  routine_.code.push_back({Opcode::Exit, {}, test});
}

void Builder::repeat(Reg count, FunctionRef<void(Reg)> body) {
  const Reg bound = snapshot(asInt(count));
  const Reg index = variable(integer(0));
  beginLoop();
  exitLoop(apply(Op::GreaterEqual, index, bound));
  body(index);
  assign(index, add(index, integer(1)));
  end();
}

void Builder::repeatInAnyOrder(Reg count, FunctionRef<void(Reg)> body) {
  repeat(count, [&](Reg index) {
    const auto loop =
        std::ranges::find(routine_.code.rbegin(), routine_.code.rend(), Opcode::Loop, &Instruction::opcode);
    loop->n = kAnyOrder;
    body(index);
  });
}

std::vector<Reg> Builder::emitCall(Opcode opcode, int target, std::vector<Reg> arguments,
                                   const std::vector<Kind>& results) {
  Call call{target, std::move(arguments), {}};
  if (opcode != Opcode::Call) {
    for (Reg& argument : call.arguments) argument = asReal(argument);
  }
  for (const Kind resultKind : results) call.results.push_back(newRegister(resultKind));
  routine_.code.push_back({.opcode = opcode, .n = static_cast<int>(routine_.calls.size())});
  return routine_.calls.emplace_back(std::move(call)).results;
}

std::vector<Reg> Builder::call(RoutineId routine, std::vector<Reg> arguments) {
  const Routine& callee = program_.routines[routine.index];
  if (arguments.size() != callee.parameters.size()) internalError("wrong number of arguments for " + callee.name);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool isReal = callee.registers[callee.parameters[i].index].kind == Kind::Real;
    arguments[i] = isReal ? asReal(arguments[i]) : asInt(arguments[i]);
  }
  std::vector<Kind> results;
  results.reserve(callee.results.size());
  for (const Reg result : callee.results) results.push_back(callee.registers[result.index].kind);
  return emitCall(Opcode::Call, routine.index, std::move(arguments), results);
}

Reg Builder::host(int service, std::vector<Reg> arguments) {
  return emitCall(Opcode::Host, service, std::move(arguments), {Kind::Real}).front();
}

std::vector<Reg> Builder::builtin(Site site, std::vector<Reg> arguments, int resultCount) {
  site.subject = subject_;
  program_.sites.push_back(std::move(site));
  return emitCall(Opcode::Builtin, static_cast<int>(program_.sites.size()) - 1, std::move(arguments),
                  std::vector(resultCount, Kind::Real));
}

void Builder::fail(ErrorCode code, SourceRange range, std::string message, std::vector<Reg> values) {
  builtin({Site::Action::Fail, range, code, std::move(message)}, std::move(values), 0);
}

void Builder::failIf(Reg condition, ErrorCode code, SourceRange range, std::string message, std::vector<Reg> values) {
  if (constant(condition) == 0.0) return;
  beginIf(condition);
  fail(code, range, std::move(message), std::move(values));
  end();
}

void Builder::report(Reg message, Reg level, SourceRange range) {
  builtin({Site::Action::Report, range}, {message, level}, 0);
}

Reg Builder::join(Reg left, Reg right) { return builtin({Site::Action::Join, {}}, {left, right}, 1).front(); }

Reg Builder::compareStrings(Reg left, Reg right) {
  return builtin({Site::Action::Compare, {}}, {left, right}, 1).front();
}

Reg Builder::toString(const ir::Type& type, std::vector<Reg> operands, SourceRange range) {
  return builtin({.action = Site::Action::ToString, .range = range, .types = {type}}, std::move(operands), 1).front();
}

}  // namespace orrery::codegen
