#include "runtime/derivatives/tangent.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "ir/arithmetic.h"
#include "ir/chain_rule.h"
#include "runtime/pair.h"
#include "vm/system.h"

namespace orrery::runtime {

using vm::Opcode;

namespace {

struct NumberAlgebra {
  static double number(double x) { return x; }
  static bool isZero(double rate) { return rate == 0; }
  static double of(ir::Op op, double a, double b) {
    switch (op) {
      case ir::Op::Negate: return -a;
      case ir::Op::Add: return a + b;
      case ir::Op::Subtract: return a - b;
      case ir::Op::Multiply: return a * b;
      case ir::Op::Divide: return a / b;
      case ir::Op::Power: return vm::power(a, b);
      default: return ir::apply(op, a, b);
    }
  }
  static double choose(ir::Op relation, double x, double y, double a, double b) {
    return ir::apply(relation, x, y) != 0 ? a : b;
  }
};

[[gnu::always_inline, gnu::flatten]] inline double slopeOf(const vm::Instruction& instruction,
                                                           const ir::Application<double>& x) {
  NumberAlgebra algebra;
  switch (instruction.opcode) {
    case Opcode::Negate: return ir::chainRule(algebra, ir::Op::Negate, x);
    case Opcode::Abs: return ir::chainRule(algebra, ir::Op::Abs, x);
    case Opcode::Sqrt: return ir::chainRule(algebra, ir::Op::Sqrt, x);
    case Opcode::Add: return ir::chainRule(algebra, ir::Op::Add, x);
    case Opcode::Subtract: return ir::chainRule(algebra, ir::Op::Subtract, x);
    case Opcode::Multiply: return ir::chainRule(algebra, ir::Op::Multiply, x);
    case Opcode::Divide: return ir::chainRule(algebra, ir::Op::Divide, x);
    default: return ir::chainRule(algebra, static_cast<ir::Op>(instruction.n), x);
  }
}

/// The result may be either operand.
[[gnu::always_inline]] inline void combineLanes(double a, const double* p, double b, const double* q, double* result) {
  for (int lane = 0; lane < kLanes; lane += 2)
    storePair(result + lane, a * loadPair(p + lane) + b * loadPair(q + lane));
}

/// Whether only scalars go in and out. The first parameter is the top of the arena.
bool isScalarFunction(const vm::Routine& routine) {
  const auto isReal = [&](vm::Reg reg) { return routine.registers[reg.index].kind == vm::Kind::Real; };
  return std::all_of(routine.parameters.begin() + 1, routine.parameters.end(), isReal) &&
         std::ranges::all_of(routine.results, isReal);
}

}  // namespace

/// The values and derivatives of one call's registers. A copy refers to the same ones.
struct Tangent::Registers {
  const Lanes* find(vm::Reg reg) const { return active[reg.index] != 0 ? &derivatives[reg.index] : nullptr; }
  void set(vm::Reg reg, const Lanes* derivative) const {
    active[reg.index] = static_cast<char>(derivative != nullptr);
    if (derivative != nullptr) derivatives[reg.index] = *derivative;
  }
  /// Its value too.
  void take(vm::Reg reg, const Registers& other, vm::Reg from) const {
    cells[reg.index] = other.cells[from.index];
    set(reg, other.find(from));
  }

  vm::Cell* cells = nullptr;
  char* active = nullptr;
  Lanes* derivatives = nullptr;
};

struct Tangent::Frame : Registers {
  explicit Frame(const std::vector<vm::Cell>& constants)
      : ownCells(constants), ownActive(constants.size()), ownDerivatives(new Lanes[constants.size()]) {
    cells = ownCells.data();
    active = ownActive.data();
    derivatives = ownDerivatives.get();
  }

  /// Marks the frame as in use while it lives.
  struct Lease {
    explicit Lease(Frame& leased) : frame(leased) { frame.running = true; }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { frame.running = false; }
    Frame& frame;
  };

  std::vector<vm::Cell> ownCells;
  std::vector<char> ownActive;
  std::unique_ptr<Lanes[]> ownDerivatives;  // NOLINT(*-avoid-c-arrays): a vector would touch those that are not used.
  bool running = false;
};

Tangent::Tangent(vm::Machine& machine, LoopRule loopRule)
    : machine_(machine),
      program_(machine.program()),
      loopRule_(std::move(loopRule)),
      routines_(program_.routines.size()),
      frames_(program_.routines.size()) {}

Tangent::~Tangent() = default;

const Lanes& Tangent::scatter(std::size_t index) {
  constexpr std::size_t kCount = 251;
  static const auto kTable = [] {
    std::array<Lanes, kCount> table{};
    std::minstd_rand random;
    for (Lanes& lanes : table) {
      for (double& lane : lanes) {
        const double uniform = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
        lane = uniform + std::copysign(0.5, uniform);
      }
    }
    return table;
  }();
  return kTable[index % kCount];
}

void Tangent::clear() {
  ++generation_;
  sums_ = 0;
  metInfiniteSlope_ = false;
}

Tangent::Shadow& Tangent::shadow(int slot) {
  std::vector<int>& places = slot < 0 ? arenaPlaces_ : places_;
  const auto position = static_cast<std::size_t>(slot < 0 ? ~slot : slot);
  if (position >= places.size()) {
    places.resize(slot < 0 ? 2 * position + 1 : program_.slotCount, -1);
    shadows_.reserve(places_.size() + arenaPlaces_.size());
  }
  if (places[position] < 0) {
    places[position] = static_cast<int>(shadows_.size());
    shadows_.emplace_back();
  }
  return shadows_[places[position]];
}

const Lanes* Tangent::find(int slot) const {
  const std::vector<int>& places = slot < 0 ? arenaPlaces_ : places_;
  const auto position = static_cast<std::size_t>(slot < 0 ? ~slot : slot);
  if (position >= places.size() || places[position] < 0) return nullptr;
  const Shadow& own = shadows_[places[position]];
  return own.generation == generation_ ? &own.derivative : nullptr;
}

void Tangent::set(int slot, const Lanes& derivative) { shadow(slot) = Shadow{derivative, generation_}; }

void Tangent::assign(int slot, const Lanes* derivative) {
  if (derivative != nullptr) {
    set(slot, *derivative);
  } else if (find(slot) != nullptr) {
    shadow(slot).generation = 0;
  }
}

void Tangent::copy(int to, int from, int count) {
  for (int k = 0; k < count; ++k) {
    const int offset = to < from ? k : count - 1 - k;
    assign(to + offset, find(from + offset));
  }
}

Tangent::Frame& Tangent::enter(int routine) {
  if (routines_[routine].code.empty()) routines_[routine] = vm::prepare(program_.routines[routine]);
  for (const std::unique_ptr<Frame>& frame : frames_[routine]) {
    if (!frame->running) return *frame;
  }
  return *frames_[routine].emplace_back(std::make_unique<Frame>(routines_[routine].frame));
}

void Tangent::run(vm::RoutineId routine, const std::function<void(int slot)>& afterStore) {
  struct Restore {
    Tangent& tangent;
    const std::function<void(int)>* outer;
    ~Restore() { tangent.afterStore_ = outer; }
  } const restore{*this, std::exchange(afterStore_, afterStore ? &afterStore : nullptr)};
  machine_.resetLimits();
  const Frame::Lease lease(enter(routine.index));
  execute(routine.index, lease.frame);
}

/// After the instruction has been carried out on the values `a` and `b`.
[[gnu::always_inline]] inline void Tangent::differentiate(const vm::Instruction& instruction, const Registers& frame,
                                                          double a, double b) {
  const Lanes* da = frame.find(instruction.a);
  const Lanes* db = frame.find(instruction.b);
  const bool disturbed = (instruction.opcode == Opcode::Add || instruction.opcode == Opcode::Subtract) && rounding != 0;
  const bool active = da != nullptr || db != nullptr || disturbed;
  frame.active[instruction.result.index] = static_cast<char>(active);
  if (!active) return;
  const double result = frame.cells[instruction.result.index].real;
  const auto slope = [&](const Lanes* operand, double byA) __attribute__((always_inline)) {
    if (operand == nullptr) return 0.0;
    const double value = slopeOf(instruction, {a, b, result, byA, 1 - byA});
    if (std::abs(value) < HUGE_VAL) return value;
    noteInfiniteSlope(*operand);
    return 0.0;
  };
  static constexpr Lanes kZero{};
  const double byA = slope(da, 1);
  const double byB = slope(db, 0);
  double* sum = frame.derivatives[instruction.result.index].data();
  combineLanes(byA, (da != nullptr ? *da : kZero).data(), byB, (db != nullptr ? *db : kZero).data(), sum);
  if (disturbed) combineLanes(1, sum, rounding * std::max(std::abs(a), std::abs(b)), scatter(++sums_).data(), sum);
}

void Tangent::noteInfiniteSlope(const Lanes& operand) { metInfiniteSlope_ = metInfiniteSlope_ || operand != Lanes{}; }

void Tangent::execute(int routine, Frame& owner) {
  const vm::Instruction* const code = routines_[routine].code.data();
  const std::vector<vm::Call>& calls = program_.routines[routine].calls;
  const Registers frame = owner;
  vm::Cell* const cells = frame.cells;
  double* const slots = machine_.slots();
  const int arenaSlots = program_.arenaSlots;
  // With its opcode known, an instruction compiles to its own case of each table, and is dispatched only once.
  const auto performAs = [&](Opcode opcode, vm::Instruction now) __attribute__((always_inline)) {
    now.opcode = opcode;
    const vm::Cell a = cells[now.a.index];
    const vm::Cell b = cells[now.b.index];
    vm::perform(now, code, cells, slots, arenaSlots);
    if (opcode == Opcode::Load) frame.set(now.result, find(now.n + a.integer));
    if (vm::isFirstOrder(opcode)) differentiate(now, frame, a.real, b.real);
  };
  for (const vm::Instruction* next = code;;) {
    const vm::Instruction& now = *next++;
    switch (now.opcode) {
      case Opcode::Load: performAs(Opcode::Load, now); continue;
      case Opcode::Negate: performAs(Opcode::Negate, now); continue;
      case Opcode::Add: performAs(Opcode::Add, now); continue;
      case Opcode::Subtract: performAs(Opcode::Subtract, now); continue;
      case Opcode::Multiply: performAs(Opcode::Multiply, now); continue;
      case Opcode::Divide: performAs(Opcode::Divide, now); continue;
      default: break;
    }
    const vm::Cell a = cells[now.a.index];
    const vm::Cell b = cells[now.b.index];
    next = vm::perform(now, code, cells, slots, arenaSlots);
    switch (now.opcode) {
      case Opcode::Abs:
      case Opcode::Sqrt:
      case Opcode::Math: differentiate(now, frame, a.real, b.real); break;
      case Opcode::Move: frame.set(now.result, frame.find(now.a)); break;
      case Opcode::Select: frame.set(now.result, frame.find(cells[now.c.index].integer != 0 ? now.a : now.b)); break;
      case Opcode::Store:
        assign(now.n + a.integer, frame.find(now.b));
        if (afterStore_ != nullptr) (*afterStore_)(now.n + a.integer);
        break;
      case Opcode::Copy: copy(a.integer, b.integer, cells[now.c.index].integer); break;
      case Opcode::Clear:
        for (int k = 0; k < b.integer; ++k) assign(a.integer + k, nullptr);
        break;
      case Opcode::Return: return;
      case Opcode::Call: callRoutine(calls[now.n], owner); break;
      case Opcode::Host: callHost(calls[now.n], owner); break;
      case Opcode::Builtin: callBuiltin(calls[now.n], owner); break;
      default: break;  // Its result is constant in pieces, and no other instruction writes that register.
    }
  }
}

void Tangent::callRoutine(const vm::Call& call, Frame& caller) {
  const vm::Routine& callee = program_.routines[call.target];
  if (distrustsIterations && callee.iterates && isScalarFunction(callee)) return callByDifferences(call, caller);
  const Frame::Lease lease(enter(call.target));
  for (std::size_t i = 0; i < call.arguments.size(); ++i)
    lease.frame.take(callee.parameters[i], caller, call.arguments[i]);
  execute(call.target, lease.frame);
  for (std::size_t i = 0; i < call.results.size(); ++i) caller.take(call.results[i], lease.frame, callee.results[i]);
}

void Tangent::callHost(const vm::Call& call, Frame& frame) {
  std::array<double, 3> arguments{};
  for (std::size_t i = 0; i < call.arguments.size(); ++i) arguments.at(i) = frame.cells[call.arguments[i].index].real;
  const auto service = static_cast<vm::Service>(call.target);
  if (service == vm::Service::Solve || service == vm::Service::Settle) {
    loopRule_(static_cast<int>(arguments[0]), service == vm::Service::Settle);
  } else if (service == vm::Service::Reinit) {
    const Lanes* derivative = frame.find(call.arguments[1]);
    reinits.emplace_back(static_cast<int>(arguments[0]), derivative != nullptr ? *derivative : Lanes{});
  } else {
    frame.cells[call.results[0].index].real = machine_.serve(call.target, {arguments.data(), call.arguments.size()});
  }
}

void Tangent::callBuiltin(const vm::Call& call, Frame& frame) {
  if (program_.sites[call.target].action == vm::Site::Action::External) return callExternal(call, frame);
  double* values = machine_.slots() + program_.slotCount;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) values[i] = frame.cells[call.arguments[i].index].real;
  machine_.builtin(call.target, values);
  for (std::size_t i = 0; i < call.results.size(); ++i) frame.cells[call.results[i].index].real = values[i];
  if (const ir::Value* matrix = program_.sites[call.target].matrix)
    differentiateProduct(*matrix, vm::saturate(values[0]), vm::saturate(values[1]));
}

void Tangent::differentiateProduct(const ir::Value& matrix, int from, int to) {
  const int columns = matrix.dims[1];
  std::vector<std::pair<int, Lanes>> moving;
  for (int j = 0; j < columns; ++j) {
    if (const Lanes* slope = find(from + j)) moving.emplace_back(j, *slope);
  }
  const double* row = matrix.numbers.data();
  for (int i = 0; i < matrix.dims[0]; ++i, row += columns) {
    Lanes sum{};
    for (const auto& [j, slope] : moving) combineLanes(1, sum.data(), row[j], slope.data(), sum.data());
    double largest = 0;
    for (int j = 0; j < columns && rounding != 0; ++j)
      largest = std::max(largest, std::abs(row[j] * machine_[from + j]));
    if (largest != 0) combineLanes(1, sum.data(), rounding * largest, scatter(++sums_).data(), sum.data());
    assign(to + i, moving.empty() && largest == 0 ? nullptr : &sum);
  }
}

/// Central where the function has values on both sides. The last call is at the inputs themselves.
std::vector<Lanes> Tangent::differences(const Numbers& inputs, std::span<const Lanes> directions,
                                        const std::function<Numbers(const Numbers&)>& function) {
  constexpr double kIncrement = 6e-6;  // The cube root of the rounding.
  constexpr double kSmallestInput = 1e-6;
  const Numbers centre = function(inputs);
  std::vector<Lanes> result(centre.size());
  bool moved = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    double pace = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      pace = std::max(pace, std::abs(directions[i][lane]) / std::max(std::abs(inputs[i]), kSmallestInput));
    if (pace == 0) continue;
    moved = true;
    double width = 0;
    const auto at = [&](double h) {
      Numbers shifted = inputs;
      for (std::size_t i = 0; i < inputs.size(); ++i) shifted[i] += h * directions[i][lane];
      Numbers values = centre;
      if (machine_.attempt([&] { values = function(shifted); })) width += std::abs(h);
      return values;
    };
    const Numbers above = at(kIncrement / pace);
    const Numbers below = at(-kIncrement / pace);
    for (std::size_t k = 0; k < result.size() && width > 0; ++k) result[k][lane] = (above[k] - below[k]) / width;
  }
  if (moved) function(inputs);
  return result;
}

void Tangent::callByDifferences(const vm::Call& call, Frame& caller) {
  const vm::Routine& callee = program_.routines[call.target];
  Numbers inputs;
  std::vector<Lanes> directions;
  for (const vm::Reg argument : std::span(call.arguments).subspan(1)) {
    inputs.push_back(caller.cells[argument.index].real);
    directions.push_back(caller.find(argument) != nullptr ? *caller.find(argument) : Lanes{});
  }
  const std::vector<Lanes> slopes = differences(inputs, directions, [&](const Numbers& given) {
    const Frame::Lease lease(enter(call.target));
    lease.frame.take(callee.parameters[0], caller, call.arguments[0]);
    for (std::size_t i = 0; i < given.size(); ++i) {
      lease.frame.cells[callee.parameters[i + 1].index].real = given[i];
      lease.frame.set(callee.parameters[i + 1], nullptr);
    }
    execute(call.target, lease.frame);
    Numbers results;
    for (std::size_t i = 0; i < call.results.size(); ++i) {
      caller.take(call.results[i], lease.frame, callee.results[i]);
      results.push_back(caller.cells[call.results[i].index].real);
    }
    return results;
  });
  for (std::size_t i = 0; i < slopes.size(); ++i) caller.set(call.results[i], &slopes[i]);
}

void Tangent::callExternal(const vm::Call& call, Frame& frame) {
  const vm::Site& site = program_.sites[call.target];
  const externals::External* external = externals::find(site.external);
  const bool hasSlopes = site.cFunction >= 0 || (external != nullptr && !external->impure);
  double* slots = machine_.slots();
  double* values = slots + program_.slotCount;
  // Every number that goes in, and where it goes: first the arguments, then the elements of their arrays.
  Numbers inputs;
  std::vector<Lanes> directions;
  std::vector<double*> places;
  const auto add = [&](double* place, double value, const Lanes* direction) {
    places.push_back(place);
    inputs.push_back(value);
    directions.push_back(direction != nullptr && hasSlopes ? *direction : Lanes{});
  };
  for (std::size_t i = 0; i < call.arguments.size(); ++i)
    add(values + i, frame.cells[call.arguments[i].index].real, frame.find(call.arguments[i]));
  std::vector<int> written;
  for (std::size_t i = 0, next = 0; i + 1 < site.types.size(); next += 1 + site.types[i++].rank()) {
    int count = site.types[i].isScalar() ? 0 : 1;
    for (int d = 1; d <= site.types[i].rank(); ++d) count *= vm::saturate(inputs[next + d]);
    for (int k = 0, first = vm::saturate(inputs[next]); k < count; ++k) {
      add(slots + first + k, slots[first + k], find(first + k));
      if (site.written[i]) written.push_back(first + k);
    }
  }
  const std::vector<Lanes> slopes = differences(inputs, directions, [&](const Numbers& given) {
    for (std::size_t i = 0; i < given.size(); ++i) *places[i] = given[i];
    machine_.builtin(call.target, values);
    Numbers results(values, values + call.results.size());
    for (const int slot : written) results.push_back(slots[slot]);
    return results;
  });
  const auto slope = [&](std::size_t k) { return slopes[k] != Lanes{} ? &slopes[k] : nullptr; };
  for (std::size_t i = 0; i < call.results.size(); ++i) {
    frame.cells[call.results[i].index].real = values[i];
    frame.set(call.results[i], slope(i));
  }
  for (std::size_t k = 0; k < written.size(); ++k) assign(written[k], slope(call.results.size() + k));
}

}  // namespace orrery::runtime
