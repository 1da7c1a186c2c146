#include "codegen/functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "codegen/function_expressions.h"
#include "vm/numerics.h"

namespace orrery::codegen {
namespace {

using ir::Expr;
using ir::Op;
using ir::Statement;

/// A recursive call, or a turn of a `while` loop, takes several times as long as a turn of a `for` loop.
constexpr double kStepsPerTurn = 5;

/// A trace holds this many entries at most, and a loop is taken to have this many turns.
constexpr int kLongestTrace = 1024;
constexpr int kTurns = 64;

bool givesArrays(const ir::Function& function) {
  return std::ranges::any_of(function.outputs, [&](int output) { return !function.locals[output].type.isScalar(); });
}

int localOf(const Expr& target) { return (target.op == Op::Subscript ? *target.operands[0] : target).index; }

void markAssigned(const ir::Block& block, std::vector<bool>& assigned) {
  for (const Statement& statement : block) {
    for (const Expr* target : statement.targets) {
      if (target != nullptr) assigned.at(localOf(*target)) = true;
    }
    for (const ir::Branch& branch : statement.branches) markAssigned(branch.body, assigned);
  }
}

bool assignsReals(const ir::Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    const auto isReal = [](const Expr* target) { return target != nullptr && target->type.scalar == ir::Scalar::Real; };
    return std::ranges::any_of(statement.targets, isReal) ||
           std::ranges::any_of(statement.branches, [](const ir::Branch& branch) { return assignsReals(branch.body); });
  });
}

/// Writes the routine of one function.
class Statements {
 public:
  Statements(FunctionTable& table, Builder& builder, const ir::Function& function)
      : b_(builder),
        function_(function),
        arrays_(builder, builder.parameter(Kind::Int)),
        expressions_(table, builder, arrays_, locals_) {}

  /// Gives the length of its trace.
  int lower() {
    arrays_.range = function_.range;
    declareLocals();
    declareLoopBuffers(function_.body);
    for (const int output : function_.outputs) {
      const Datum& local = locals_[output];
      b_.addResult(local.reg);
      for (const Reg size : local.sizes) {
        if (!b_.constant(size)) b_.addResult(size);
      }
    }
    if (givesArrays(function_)) b_.addResult(arrays_.top());
    block(function_.body);
    return std::min(expressions_.traceLength, kLongestTrace);
  }
  int sites() const { return expressions_.sites; }

 private:
  /// An array's storage, which can move.
  struct Buffer {
    Reg slot;
    Reg room;
  };

  void declareLocals() {
    std::vector<bool> assigned(function_.locals.size());
    markAssigned(function_.body, assigned);
    rooms_.resize(function_.locals.size());
    std::int64_t fixedSlots = 0;
    for (int i = 0; i < static_cast<int>(function_.locals.size()); ++i) {
      const ir::Type& type = function_.locals[i].type;
      const bool isInput = i < function_.inputCount;
      const auto fresh = [&](Kind kind) {
        return isInput ? b_.parameter(kind) : b_.variable(kind == Kind::Real ? b_.real(0) : b_.integer(0));
      };
      Datum& local = locals_.emplace_back(Datum{fresh(type.isScalar() ? Kind::Real : Kind::Int)});
      for (const int size : type.dims)
        local.sizes.push_back(size == ir::kUnknown ? fresh(Kind::Int) : b_.integer(size));
      if (type.isScalar()) continue;
      if (!ir::known(type.dims)) {
        rooms_[i] = b_.variable(b_.real(0));
      } else if (!isInput) {
        fixedSlots += ir::elementCount(type.dims);
      }
      if (isInput && assigned[i]) b_.assign(local.reg, arrays_.stabilize(local).reg);
    }
    if (fixedSlots > 0) placeFixedArrays(static_cast<double>(fixedSlots));
    arrays_.keep();
  }

  void placeFixedArrays(double slots) {
    Reg next = arrays_.allocate(b_.real(slots));
    b_.clear(next, b_.real(slots));
    for (std::size_t i = function_.inputCount; i < locals_.size(); ++i) {
      if (locals_[i].isScalar() || rooms_[i]) continue;
      b_.assign(locals_[i].reg, next);
      next = b_.add(next, arrays_.count(locals_[i].sizes));
    }
  }

  void block(const ir::Block& statements) {
    for (const Statement& statement : statements) {
      if (statement.range) arrays_.range = statement.range;
      lower(statement);
      finish();
    }
  }

  /// Ends the life of temporaries.
  void finish() {
    expressions_.forget();
    arrays_.release();
  }

  Reg condition(const Expr& expr) {
    const Reg value = expressions_.scalar(expr);
    finish();
    return value;
  }

  void lower(const Statement& statement) {
    switch (statement.kind) {
      case Statement::Kind::Assign: assignAll(statement); break;
      case Statement::Kind::Allocate: allocate(statement); break;
      case Statement::Kind::If: branch(statement.branches); break;
      case Statement::Kind::For: iterate(statement); break;
      case Statement::Kind::Break: b_.exitLoop(); break;
      case Statement::Kind::Return: b_.exitRoutine(); break;
      case Statement::Kind::External: callExternal(statement); break;
      case Statement::Kind::Evaluate:
        if (const Expr& value = *statement.values[0]; value.op == Op::Call) {
          expressions_.outputs(value);
        } else {
          expressions_.lower(value);
        }
        break;
      case Statement::Kind::While: repeatWhile(statement); break;
      case Statement::Kind::Assert: {
        const int repeats = std::exchange(expressions_.repeats, 0);
        b_.beginIf(b_.apply(Op::Not, expressions_.scalar(*statement.values[0])));
        const Reg message = expressions_.scalar(*statement.values[1]);
        b_.report(message, expressions_.scalar(*statement.values[2]), statement.range);
        b_.end();
        expressions_.repeats = repeats;
        break;
      }
      default: unsupported(statement.range, "`when`, `reinit` or `terminate` inside a function");
    }
  }

  /// A loop that assigns no Real is a search, as through a table. Any other iterates toward a limit, and which way its
  /// comparisons go is no kink in the result.
  void repeatWhile(const Statement& statement) {
    const bool iterates = assignsReals(statement.branches[0].body);
    if (iterates) b_.program().routines[b_.id().index].iterates = true;
    const Reg traceEnd = b_.load(kTraceEndSlot);
    if (iterates) b_.store(kTraceEndSlot, b_.real(0));
    const int repeats = std::exchange(expressions_.repeats, iterates || expressions_.repeats == 0 ? 0 : kTurns);
    b_.beginLoop();
    b_.exitLoop(b_.apply(Op::Not, condition(*statement.branches[0].condition)));
    spend(b_, b_.real(kStepsPerTurn), statement.range);
    block(statement.branches[0].body);
    b_.end();
    expressions_.repeats = repeats;
    if (iterates) b_.store(kTraceEndSlot, traceEnd);
  }

  void branch(const std::vector<ir::Branch>& branches) {
    int open = 0;
    for (const ir::Branch& branch : branches) {
      if (open > 0) b_.beginElse();
      if (branch.condition != nullptr) {
        b_.beginIf(condition(*branch.condition));
        ++open;
      }
      block(branch.body);
    }
    for (; open > 0; --open) b_.end();
  }

  void iterate(const Statement& statement) {
    const Expr& vector = *statement.values[0];
    Sequence values = expressions_.sequence(vector);
    if (!values.step && vector.op != Op::Literal) {
      // The vector must outlive the temporaries of the body, and the body's assignments to it.
      const Buffer buffer = loopBuffers_[usedLoopBuffers_++];
      values.count = b_.snapshot(values.count);
      const Reg from = b_.snapshot(values.start);
      grow(buffer, b_.asReal(values.count));
      b_.copy(buffer.slot, from, values.count);
      values.start = buffer.slot;
    }
    finish();
    spend(b_, values.count, statement.range);
    const int repeats = expressions_.repeats;
    expressions_.repeats =
        saturate(std::min<double>(repeats * b_.constant(values.count).value_or(kTurns), kLongestTrace));
    b_.repeat(values.count, [&](Reg i) {
      expressions_.bind(statement.iterator, arrays_.element(values, i));
      block(statement.branches[0].body);
    });
    expressions_.repeats = repeats;
  }

  /// Buffers are made at the start of the routine, so that a loop within a loop keeps its own.
  void declareLoopBuffers(const ir::Block& statements) {
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::For && statement.values[0]->op != Op::Range) {
        loopBuffers_.push_back({b_.variable(b_.integer(0)), b_.variable(b_.real(0))});
      }
      for (const ir::Branch& branch : statement.branches) declareLoopBuffers(branch.body);
    }
  }

  void grow(const Buffer& buffer, Reg slots) {
    b_.beginIf(b_.apply(Op::Greater, slots, buffer.room));
    b_.assign(buffer.room, b_.apply(Op::Max, slots, b_.add(buffer.room, buffer.room)));
    b_.assign(buffer.slot, arrays_.allocate(buffer.room));
    arrays_.keep();
    b_.end();
  }

  /// The old elements stay where they were, and the new ones are undefined.
  void resize(int index, std::vector<Reg> sizes) {
    const Datum& local = locals_[index];
    if (sizes.size() != local.sizes.size()) internalError("an array has the wrong number of dimensions", arrays_.range);
    for (Reg& size : sizes) size = b_.snapshot(size);
    for (std::size_t d = 0; d < sizes.size(); ++d) {
      if (b_.constant(local.sizes[d])) {
        arrays_.requireSize(sizes[d], local.sizes[d]);
      } else {
        b_.assign(local.sizes[d], sizes[d]);
      }
    }
    if (rooms_[index]) grow({local.reg, rooms_[index]}, arrays_.volume(sizes));
  }

  void allocate(const Statement& statement) {
    std::vector<Reg> sizes;
    sizes.reserve(statement.values.size());
    for (const Expr* size : statement.values) sizes.push_back(arrays_.checkedSize(expressions_.scalar(*size)));
    const int index = statement.targets[0]->index;
    const Datum& local = locals_[index];
    resize(index, std::move(sizes));
    if (local.isScalar()) {
      b_.assign(local.reg, b_.real(0));
    } else {
      b_.clear(local.reg, arrays_.count(local.sizes));
    }
  }

  void assignAll(const Statement& statement) {
    std::vector<Datum> values;
    for (const Expr* expr : statement.values) {
      const Datum value = expressions_.lower(*expr);
      values.push_back(statement.values.size() > 1 ? arrays_.stabilize(value) : value);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (statement.targets[i] != nullptr) assign(*statement.targets[i], values[i]);
      expressions_.forget();
    }
  }

  void assign(const Expr& target, const Datum& value) {
    const int index = localOf(target);
    const Datum& local = locals_[index];
    if (target.op == Op::Subscript) {
      arrays_.write(local, expressions_.subscripts(target), value);
    } else if (local.isScalar()) {
      b_.assign(local.reg, value.reg);
    } else {
      const Reg from = b_.snapshot(value.reg);
      const Reg slots = arrays_.count(value.sizes);
      resize(index, value.sizes);
      b_.copy(local.reg, from, slots);
    }
  }

  void callExternal(const Statement& statement) {
    Site site{.action = Site::Action::External, .range = statement.range, .external = statement.external};
    site.cFunction = statement.cFunction;
    std::vector<Reg> arguments;
    std::vector<Datum> values;
    int resultCount = 0;
    for (std::size_t i = 0; i <= statement.values.size(); ++i) {
      const Expr* target = statement.targets[i];
      Datum& value = values.emplace_back();
      site.written.push_back(target != nullptr);
      if (i == statement.values.size()) {
        site.types.push_back(target != nullptr ? target->type : ir::Type());
        if (!site.types.back().isScalar()) unsupported(statement.range, "an external function that returns an array");
      } else {
        value = expressions_.lower(*statement.values[i]);
        value.stable = false;
        if (target != nullptr) value = arrays_.stabilize(value);
        site.types.push_back(statement.values[i]->type);
        arguments.push_back(value.reg);
        arguments.insert(arguments.end(), value.sizes.begin(), value.sizes.end());
      }
      if (target != nullptr && value.isScalar()) ++resultCount;
    }
    const std::vector<Reg> results = b_.builtin(std::move(site), std::move(arguments), resultCount);
    expressions_.traceLength += 2 * expressions_.repeats;  // A table tells where it was read along each axis.
    expressions_.sites += 2;
    auto result = results.begin();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (statement.targets[i] != nullptr)
        assign(*statement.targets[i], values[i].isScalar() ? Datum{*result++} : values[i]);
    }
  }

  Builder& b_;
  const ir::Function& function_;
  Arrays arrays_;
  std::vector<Datum> locals_;
  std::vector<Reg> rooms_;  ///< For each local with unknown sizes, the slots that it owns.
  std::vector<Buffer> loopBuffers_;
  std::size_t usedLoopBuffers_ = 0;
  Expressions expressions_;
};

}  // namespace

int FunctionTable::constant(const ir::Value& value) {
  const auto [entry, added] = constants_.try_emplace(&value);
  if (added) {
    std::vector<double> elements = value.numbers;
    for (const std::string& text : value.strings) elements.push_back(program_.intern(text));
    entry->second = program_.allocate(elements);
  }
  return entry->second;
}

void FunctionTable::watch(Builder& builder, const Watched& watched) {
  if (!append_) {
    Builder b(program_, "watch");
    append_ = b.id();
    const Reg tag = b.parameter(Kind::Real);
    const Reg value = b.parameter(Kind::Real);
    const Reg next = b.load(kTraceSlot);
    b.beginIf(b.apply(Op::Less, next, b.load(kTraceEndSlot)));
    b.store(0, next, tag);
    b.store(1, next, value);
    b.store(kTraceSlot, b.add(next, b.real(2)));
    b.end();
  }
  builder.call(append_, {builder.real(traceTag(++watchSites_, watched.kind)), watched.value});
}

FunctionTable::Entry& FunctionTable::lowered(const ir::Function& function) {
  Entry& entry = entries_[&function];
  if (!entry.routine) {
    Builder callee(program_, function.name);
    entry.routine = callee.id();
    Statements statements(*this, callee, function);
    const int length = statements.lower();
    entry.traceLength = entry.reachesCycle ? std::min(length * kTurns, kLongestTrace) : length;
    entry.sites = statements.sites();
    entry.finished = true;
  }
  return entry;
}

std::vector<Datum> FunctionTable::call(Builder& builder, Arrays& arrays, const ir::Function& function,
                                       std::vector<Datum> inputs) {
  const Entry& entry = lowered(function);
  if (static_cast<int>(inputs.size()) != function.inputCount)
    internalError("wrong inputs for " + function.name, arrays.range);

  std::vector<Reg> arguments = {arrays.top()};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const ir::Dims& dims = function.locals[i].type.dims;
    arrays.conform(inputs[i], dims);
    arguments.push_back(inputs[i].reg);
    for (std::size_t d = 0; d < dims.size(); ++d) {
      if (dims[d] == ir::kUnknown) arguments.push_back(inputs[i].sizes[d]);
    }
  }

  // Every cycle of calls has one to an unfinished function, so only those are counted.
  const bool closesCycle = !entry.finished;
  Reg depth;
  if (closesCycle) {
    depth = builder.load(kDepthSlot);
    builder.failIf(builder.apply(Op::GreaterEqual, depth, builder.real(limits::kCallDepth)), "call-depth", arrays.range,
                   fmt::format("calls of {} are nested more than {} deep", function.name, limits::kCallDepth));
    builder.store(kDepthSlot, builder.add(depth, builder.real(1)));
    spend(builder, builder.real(kStepsPerTurn), arrays.range);
  }
  const std::vector<Reg> results = builder.call(entry.routine, std::move(arguments));
  if (closesCycle) builder.store(kDepthSlot, depth);
  if (closesCycle || entry.reachesCycle) {
    for (auto& [caller, state] : entries_) {
      if (!state.finished) state.reachesCycle = program_.routines[state.routine.index].recursive = true;
    }
  }

  std::vector<Datum> outputs;
  auto result = results.begin();
  for (const int output : function.outputs) {
    Datum& value = outputs.emplace_back(Datum{*result++, {}, output >= function.inputCount});
    for (const int size : function.locals[output].type.dims) {
      value.sizes.push_back(size == ir::kUnknown ? *result++ : builder.integer(size));
    }
  }
  if (givesArrays(function)) arrays.adopt(*result);
  return outputs;
}

Functions::Functions(Program& program) : table_(std::make_unique<FunctionTable>(program)) {}
Functions::~Functions() = default;

int Functions::traceLength(const ir::Function& function) { return table_->traceLength(function); }

std::vector<Reg> Functions::call(Builder& builder, const ir::Function& function, const std::vector<Operand>& inputs,
                                 const std::vector<Operand>& outputs, SourceRange range) {
  // No function is under way where a model's code runs, so the arena is empty.
  Arrays arrays(builder, builder.variable(builder.integer(0)));
  arrays.range = range;
  std::vector<Datum> arguments;
  for (const Operand& input : inputs) {
    Datum& argument = arguments.emplace_back(Datum{input.reg});
    for (const int size : input.dims) argument.sizes.push_back(builder.integer(size));
    if (!argument.isScalar()) reserveArena(builder.program(), static_cast<double>(ir::elementCount(input.dims)));
  }
  std::vector<Datum> values = table_->call(builder, arrays, function, std::move(arguments));
  std::vector<Reg> results(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].isScalar()) {
      results[i] = values[i].reg;
    } else if (i < outputs.size() && outputs[i].reg) {
      reserveArena(builder.program(), static_cast<double>(ir::elementCount(outputs[i].dims)));
      const Reg wanted = builder.integer(static_cast<int>(ir::elementCount(outputs[i].dims)));
      const Reg present = arrays.count(values[i].sizes);
      builder.failIf(builder.apply(Op::Less, present, wanted), "size-mismatch", range,
                     "an output has {} elements where {} are needed", {present, wanted});
      builder.copy(outputs[i].reg, values[i].reg, wanted);
    }
  }
  return results;
}

}  // namespace orrery::codegen
