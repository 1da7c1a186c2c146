#include "vm/code.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "ir/arithmetic.h"

namespace orrery::vm {
namespace {

/// Two gigabytes, so that every byte offset fits WebAssembly's signed constants.
constexpr std::int64_t kMostSlots = 250'000'000;

const char* spelling(Opcode opcode) {
  static constexpr std::array kSpellings = {
      "move", "real", "int",    "neg", "abs",  "sqrt",   "floor", "ceil",  "trunc",  "add",   "sub",
      "mul",  "div",  "lt",     "le",  "eq",   "ne",     "math",  "iadd",  "isub",   "imul",  "and",
      "or",   "ilt",  "ibelow", "ieq", "not",  "select", "load",  "store", "copy",   "clear", "arena",
      "if",   "else", "loop",   "end", "exit", "return", "call",  "host",  "builtin"};
  static_assert(kSpellings.size() == static_cast<std::size_t>(Opcode::Builtin) + 1);
  return kSpellings[static_cast<std::size_t>(opcode)];
}

std::string spell(const Routine& routine, const std::vector<Reg>& regs) {
  std::string text;
  for (const Reg reg : regs) {
    if (!reg) continue;
    if (!text.empty()) text += ", ";
    const Register& info = routine.registers[reg.index];
    text += info.constant ? fmt::format("{}", info.value)
                          : fmt::format("{}{}", info.kind == Kind::Real ? 'r' : 'i', reg.index);
  }
  return text;
}

std::string spell(const Program& program, const Routine& routine, const Instruction& instruction) {
  std::string head = spelling(instruction.opcode);
  std::vector<Reg> arguments = {instruction.a, instruction.b, instruction.c};
  std::vector<Reg> results = {instruction.result};
  if (instruction.opcode >= Opcode::Call) {
    const Call& call = routine.calls[instruction.n];
    arguments = call.arguments;
    results = call.results;
    if (instruction.opcode == Opcode::Call) {
      head += " " + program.routines[call.target].name;
    } else if (instruction.opcode == Opcode::Host) {
      head += fmt::format(" #{}", call.target);
    } else {
      const Site& site = program.sites[call.target];
      head += fmt::format(" #{} {}{}", call.target, site.action == Site::Action::Fail ? site.code.name() : "",
                          site.external.str());
    }
  } else if (instruction.opcode == Opcode::Math) {
    head = ir::spelling(static_cast<ir::Op>(instruction.n));
  } else if (instruction.opcode == Opcode::Load || instruction.opcode == Opcode::Store) {
    head += fmt::format(" [{}{}{}]", instruction.n, instruction.a ? " + " : "", spell(routine, {instruction.a}));
    arguments = {instruction.b};
  }
  const std::string left = spell(routine, results);
  const std::string right = spell(routine, arguments);
  return (left.empty() ? "" : left + " = ") + head + (right.empty() ? "" : " " + right);
}

}  // namespace

int Program::allocate(std::int64_t count) {
  if (slotCount + count > kMostSlots) fail("too-large", {}, "the model needs more than 2 GB of memory");
  const int first = slotCount;
  slotCount += static_cast<int>(count);
  return first;
}

int Program::allocate(std::span<const double> values) {
  const int first = allocate(static_cast<std::int64_t>(values.size()));
  data.push_back({first, {values.begin(), values.end()}});
  return first;
}

double Program::intern(const std::string& text) {
  return strings.try_emplace(text, static_cast<int>(strings.size())).first->second;
}

RoutineId Program::addRoutine(std::string name) {
  routines.emplace_back().name = std::move(name);
  return RoutineId(routines.size() - 1);
}

int longestCall(const Program& program) {
  std::size_t longest = 1;
  for (const Routine& routine : program.routines) {
    longest = std::max({longest, routine.parameters.size(), routine.results.size()});
    for (const Call& call : routine.calls) longest = std::max({longest, call.arguments.size(), call.results.size()});
  }
  return static_cast<int>(longest);
}

std::string dump(const Program& program) {
  std::string text;
  for (const Routine& routine : program.routines) {
    text += fmt::format("routine {}({}) -> ({})\n", routine.name, spell(routine, routine.parameters),
                        spell(routine, routine.results));
    std::size_t depth = 1;
    for (const Instruction& instruction : routine.code) {
      const Opcode opcode = instruction.opcode;
      if (opcode == Opcode::Else || opcode == Opcode::End) --depth;
      text += std::string(2 * depth, ' ') + spell(program, routine, instruction) + '\n';
      if (opcode == Opcode::If || opcode == Opcode::Else || opcode == Opcode::Loop) ++depth;
    }
  }
  return text;
}

}  // namespace orrery::vm
