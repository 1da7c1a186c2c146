#include "vm/wasm.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <string>
#include <utility>

#include "vm/numerics.h"
#include "vm/wasm_encoding.h"
#include "vm/wasm_layout.h"
#include "vm/wasm_vector.h"

/// Every function's first parameter is the address of slot 0. A routine's first few arguments follow, and its first
/// result is the function's. The others, and all that goes to the machine, pass through the transfer slots, which
/// follow the program's own. After those come the registers that the pieces of long routines share.
namespace orrery::vm {
namespace wasm {
namespace {

using Place = WasmLayout::Home::Place;

constexpr std::size_t kDirectArguments = 12;
/// Longer stretches are cleared by `memory.fill`, which is a call out of the generated code.
constexpr int kShortClear = 32;
/// About what a function adds to a module besides its body and its name.
constexpr std::size_t kBytesPerFunction = 24;

Machine& machineAt(const double* slots) {
  Machine* machine = nullptr;
  std::memcpy(static_cast<void*>(&machine), slots + kMachineSlot, sizeof(void*));
  return *machine;
}

double callHost(double* slots, int transfer, int service, int count) {
  return machineAt(slots).serve(service, {slots + transfer, static_cast<std::size_t>(count)});
}

void callBuiltin(double* slots, int transfer, int site) { machineAt(slots).builtin(site, slots + transfer); }

Type typeOf(const Routine& routine, Reg reg) {
  return routine.registers[reg.index].kind == Kind::Real ? Type::F64 : Type::I32;
}

Op simpleOp(Opcode opcode) {
  switch (opcode) {
    case Opcode::ToReal: return Op::F64ConvertI32S;
    case Opcode::Negate: return Op::F64Neg;
    case Opcode::Abs: return Op::F64Abs;
    case Opcode::Sqrt: return Op::F64Sqrt;
    case Opcode::Floor: return Op::F64Floor;
    case Opcode::Ceil: return Op::F64Ceil;
    case Opcode::Truncate: return Op::F64Trunc;
    case Opcode::Add: return Op::F64Add;
    case Opcode::Subtract: return Op::F64Sub;
    case Opcode::Multiply: return Op::F64Mul;
    case Opcode::Divide: return Op::F64Div;
    case Opcode::Less: return Op::F64Lt;
    case Opcode::LessEqual: return Op::F64Le;
    case Opcode::Equal: return Op::F64Eq;
    case Opcode::NotEqual: return Op::F64Ne;
    case Opcode::IntAdd: return Op::I32Add;
    case Opcode::IntSubtract: return Op::I32Sub;
    case Opcode::IntMultiply: return Op::I32Mul;
    case Opcode::IntAnd: return Op::I32And;
    case Opcode::IntOr: return Op::I32Or;
    case Opcode::IntLess: return Op::I32LtS;
    case Opcode::IntBelow: return Op::I32LtU;
    case Opcode::IntEqual: return Op::I32Eq;
    case Opcode::IntNot: return Op::I32Eqz;
    default: return Op::Select;
  }
}

/// Functions are numbered in this order: imports, routines, further pieces, and `run`.
class ModuleWriter {
 public:
  explicit ModuleWriter(const Program& program);

  WasmModule write();

  const Program& program() const { return program_; }
  int math(int op) const { return math_.at(op); }
  int functionOf(int routine) const { return static_cast<int>(imports_.size()) + routine; }

  static constexpr int kHost = 0;
  static constexpr int kBuiltin = 1;

 private:
  struct Function {
    int type = 0;
    Bytes body;
    std::string name;
  };

  int type(const std::vector<Type>& parameters, const std::vector<Type>& results);
  int type(const Routine& routine);
  template <class Pointer>
  int import(Pointer function, int type);
  Bytes assemble();

  const Program& program_;
  std::map<std::vector<std::uint8_t>, int> typeNumbers_;
  Bytes types_;
  Bytes importEntries_;
  std::vector<std::uintptr_t> imports_;
  std::map<int, int> math_;
  std::vector<Function> functions_;
};

/// Writes one piece of one routine.
class FunctionWriter {
 public:
  FunctionWriter(const ModuleWriter& module, const Routine& routine, const WasmLayout& layout, int piece,
                 int firstPiece, int firstShared)
      : module_(module),
        routine_(routine),
        layout_(layout),
        piece_(piece),
        firstPiece_(firstPiece),
        firstShared_(firstShared),
        transfer_(module.program().slotCount),
        direct_(piece == 0 ? std::min(routine.parameters.size(), kDirectArguments) : 0) {}

  Bytes write() {
    const WasmLayout::Piece& piece = layout_.pieces[piece_];
    if (piece_ == 0) receiveArguments();
    out_.put(Op::Block, Type::Void);
    for (int i = piece.begin; i < piece.end; ++i) {
      if (layout_.owners[i] != piece_) {
        i = callPiece(i) - 1;
      } else if (!layout_.skipped[i]) {
        if (routine_.code[i].opcode == Opcode::Loop) vectorize(i);
        statement(routine_.code[i]);
      }
    }
    out_.put(Op::End);
    if (piece_ == 0) giveResults();
    out_.put(Op::End);
    Bytes locals;
    locals.index(3).index(piece.reals).put(Type::F64).index(piece.ints).put(Type::I32).index(vectors_).put(Type::V128);
    return locals.append(out_);
  }

 private:
  bool isReal(Reg reg) const { return typeOf(routine_, reg) == Type::F64; }

  std::size_t local(Reg reg) const {
    return 1 + direct_ + (isReal(reg) ? 0 : layout_.pieces[piece_].reals) + layout_.homes[reg.index].index;
  }

  void base() { out_.put(Op::LocalGet, 0); }

  /// Pushes an address, and gives the slots that the access must add: its own offset cannot be negative.
  int address(int slot, Reg index) {
    base();
    if (index) {
      bytes(index);
      out_.put(Op::I32Add);
    }
    if (slot >= 0) return slot;
    out_.i32(slot * kSlotBytes).put(Op::I32Add);
    return 0;
  }

  void bytes(Reg slots) {
    push(slots);
    out_.i32(kSlotShift).put(Op::I32Shl);
  }

  void access(Op op, int slot) { out_.put(op).slot(slot); }

  void loadLike(Reg reg, int slot) {
    base();
    access(isReal(reg) ? Op::F64Load : Op::I32Load, slot);
  }

  void storeAt(int slot, Reg reg) {
    base();
    push(reg);
    access(isReal(reg) ? Op::F64Store : Op::I32Store, slot);
  }

  void push(Reg reg) {
    const Register& info = routine_.registers[reg.index];
    const WasmLayout::Home& home = layout_.homes[reg.index];
    if (info.constant) {
      isReal(reg) ? out_.f64(info.value) : out_.i32(saturate(info.value));
    } else if (home.place == Place::Stack) {
      value(routine_.code[home.index]);
    } else if (home.place == Place::Local) {
      out_.put(Op::LocalGet).index(local(reg));
    } else {
      loadLike(reg, firstShared_ + home.index);
    }
  }

  /// Sets a register to what `compute` leaves on the stack.
  template <class Compute>
  void set(Reg reg, const Compute& compute) {
    const WasmLayout::Home& home = layout_.homes[reg.index];
    if (home.place == Place::Slot) base();
    compute();
    if (home.place == Place::Slot) {
      access(isReal(reg) ? Op::F64Store : Op::I32Store, firstShared_ + home.index);
    } else {
      out_.put(Op::LocalSet).index(local(reg));
    }
  }

  void receive(const std::vector<Reg>& regs, std::size_t first) {
    for (std::size_t i = first; i < regs.size(); ++i) {
      set(regs[i], [&] { loadLike(regs[i], transfer_ + static_cast<int>(i)); });
    }
  }

  void send(const std::vector<Reg>& regs, std::size_t first) {
    for (std::size_t i = first; i < regs.size(); ++i) storeAt(transfer_ + static_cast<int>(i), regs[i]);
  }

  void receiveArguments() {
    for (std::size_t i = 0; i < direct_; ++i) set(routine_.parameters[i], [&] { out_.put(Op::LocalGet).index(1 + i); });
    receive(routine_.parameters, direct_);
  }

  void giveResults() {
    send(routine_.results, 1);
    if (!routine_.results.empty()) push(routine_.results.front());
  }

  /// Calls the child that begins here, and gives its end. Children come before their parents.
  int callPiece(int begin) {
    int child = layout_.owners[begin];
    const int candidates = piece_ == 0 ? static_cast<int>(layout_.pieces.size()) : piece_;
    for (int outer = child + 1; outer < candidates; ++outer) {
      if (layout_.pieces[outer].begin == begin) child = outer;
    }
    base();
    out_.put(Op::Call).index(firstPiece_ + child - 1);
    return layout_.pieces[child].end;
  }

  void value(const Instruction& instruction) {
    if (instruction.opcode == Opcode::Load) {
      access(Op::F64Load, address(instruction.n, instruction.a));
      return;
    }
    for (const Reg operand : {instruction.a, instruction.b, instruction.c}) {
      if (operand) push(operand);
    }
    switch (instruction.opcode) {
      case Opcode::Move: break;
      case Opcode::ToInt: out_.put(Op::Extended, Extended::I32TruncSatF64S); break;
      case Opcode::Math: out_.put(Op::Call).index(module_.math(instruction.n)); break;
      case Opcode::ArenaEnd: out_.i32(-module_.program().arenaSlots); break;
      default: out_.put(simpleOp(instruction.opcode));
    }
  }

  void statement(const Instruction& instruction) {
    switch (instruction.opcode) {
      case Opcode::Store: {
        const int slot = address(instruction.n, instruction.a);
        push(instruction.b);
        access(Op::F64Store, slot);
        break;
      }
      case Opcode::Copy:
        address(0, instruction.a);
        address(0, instruction.b);
        bytes(instruction.c);
        out_.put(Op::Extended, Extended::MemoryCopy, 0, 0);
        break;
      case Opcode::Clear: clear(instruction); break;
      case Opcode::If:
        push(instruction.a);
        out_.put(Op::If, Type::Void);
        labels_.push_back(Op::If);
        break;
      case Opcode::Else: out_.put(Op::Else); break;
      case Opcode::Loop:
        out_.put(Op::Block, Type::Void, Op::Loop, Type::Void);
        labels_.insert(labels_.end(), {Op::Block, Op::Loop});
        break;
      case Opcode::End:
        if (labels_.back() == Op::Loop) {
          out_.put(Op::Br, 0, Op::End);
          labels_.pop_back();
        }
        out_.put(Op::End);
        labels_.pop_back();
        break;
      case Opcode::Exit:
        if (instruction.a) push(instruction.a);
        out_.put(instruction.a ? Op::BrIf : Op::Br);
        out_.index(std::find(labels_.rbegin(), labels_.rend(), Op::Block) - labels_.rbegin());
        break;
      case Opcode::Return: out_.put(Op::Br).index(labels_.size()); break;
      case Opcode::Call: callRoutine(routine_.calls[instruction.n]); break;
      case Opcode::Host:
      case Opcode::Builtin: callMachine(instruction.opcode, routine_.calls[instruction.n]); break;
      default: set(instruction.result, [&] { value(instruction); });
    }
  }

  void vectorize(int begin) {
    const std::optional<VectorLoop> loop = VectorLoop::of(module_.program(), routine_, begin);
    if (!loop) return;
    for (int i = begin; i < loop->end(); ++i) {
      // The operands of an unused instruction may have no home.
      const bool unused = layout_.skipped[i] && layout_.homes[routine_.code[i].result.index].place != Place::Stack;
      if (unused || layout_.owners[i] != piece_) return;
    }
    const WasmLayout::Piece& piece = layout_.pieces[piece_];
    vectors_ = std::max(vectors_, loop->localCount());
    loop->write({out_, [&](Reg reg) { push(reg); }, [&](Reg reg, const auto& compute) { set(reg, compute); },
                 1 + direct_ + piece.reals + piece.ints});
  }

  void clear(const Instruction& instruction) {
    const Register& count = routine_.registers[instruction.b.index];
    if (count.constant && count.value <= kShortClear) {
      for (int slot = 0; slot < saturate(count.value); ++slot) {
        address(0, instruction.a);
        out_.i32(0).put(Op::F64ConvertI32S);
        access(Op::F64Store, slot);
      }
      return;
    }
    address(0, instruction.a);
    out_.i32(0);
    bytes(instruction.b);
    out_.put(Op::Extended, Extended::MemoryFill, 0);
  }

  void callRoutine(const Call& call) {
    send(call.arguments, kDirectArguments);
    const auto invoke = [&] {
      base();
      for (std::size_t i = 0; i < std::min(call.arguments.size(), kDirectArguments); ++i) push(call.arguments[i]);
      out_.put(Op::Call).index(module_.functionOf(call.target));
    };
    call.results.empty() ? invoke() : set(call.results.front(), invoke);
    receive(call.results, 1);
  }

  void callMachine(Opcode opcode, const Call& call) {
    send(call.arguments, 0);
    const auto begin = [&] {
      base();
      out_.i32(transfer_).i32(call.target);
    };
    if (opcode == Opcode::Host) {
      set(call.results.front(), [&] {
        begin();
        out_.i32(static_cast<int>(call.arguments.size())).put(Op::Call, ModuleWriter::kHost);
      });
      return;
    }
    begin();
    out_.put(Op::Call, ModuleWriter::kBuiltin);
    // Told that a failure never returns, the engine saves no registers for it.
    if (module_.program().sites[call.target].action == Site::Action::Fail) out_.put(Op::Unreachable);
    receive(call.results, 0);
  }

  const ModuleWriter& module_;
  const Routine& routine_;
  const WasmLayout& layout_;
  int piece_;
  int firstPiece_;
  int firstShared_;
  int transfer_;
  std::size_t direct_;
  int vectors_ = 0;
  std::vector<Op> labels_;
  Bytes out_;
};

ModuleWriter::ModuleWriter(const Program& program) : program_(program) {
  import(callHost, type(std::vector(4, Type::I32), {Type::F64}));
  import(callBuiltin, type(std::vector(3, Type::I32), {}));
  for (const Routine& routine : program.routines) {
    for (const Instruction& instruction : routine.code) {
      if (instruction.opcode != Opcode::Math || math_.contains(instruction.n)) continue;
      const auto op = static_cast<ir::Op>(instruction.n);
      math_[instruction.n] = unaryFunction(op) != nullptr
                                 ? import(unaryFunction(op), type({Type::F64}, {Type::F64}))
                                 : import(binaryFunction(op), type({Type::F64, Type::F64}, {Type::F64}));
    }
  }
}

template <class Pointer>
int ModuleWriter::import(Pointer function, int type) {
  importEntries_.name("").name(std::to_string(imports_.size())).put(External::Function).index(type);
  imports_.push_back(reinterpret_cast<std::uintptr_t>(function));
  return static_cast<int>(imports_.size()) - 1;
}

int ModuleWriter::type(const std::vector<Type>& parameters, const std::vector<Type>& results) {
  Bytes encoded;
  encoded.put(Type::Function);
  for (const auto* list : {&parameters, &results}) {
    encoded.index(list->size());
    for (const Type type : *list) encoded.put(type);
  }
  const auto [entry, added] = typeNumbers_.try_emplace(encoded.data, static_cast<int>(typeNumbers_.size()));
  if (added) types_.append(encoded);
  return entry->second;
}

int ModuleWriter::type(const Routine& routine) {
  std::vector<Type> parameters = {Type::I32};
  for (const Reg reg : routine.parameters) {
    if (parameters.size() <= kDirectArguments) parameters.push_back(typeOf(routine, reg));
  }
  if (routine.results.empty()) return type(parameters, {});
  return type(parameters, {typeOf(routine, routine.results.front())});
}

WasmModule ModuleWriter::write() {
  const int pieceType = type({Type::I32}, {});
  int extraSlots = longestCall(program_);
  functions_.resize(program_.routines.size());
  for (std::size_t r = 0; r < program_.routines.size(); ++r) {
    const Routine& routine = program_.routines[r];
    const WasmLayout layout(routine);
    const int firstPiece = functionOf(static_cast<int>(functions_.size()));
    const auto body = [&](int piece) {
      return FunctionWriter(*this, routine, layout, piece, firstPiece, program_.slotCount + extraSlots).write();
    };
    functions_[r] = {type(routine), body(0), routine.name};
    for (int piece = 1; piece < static_cast<int>(layout.pieces.size()); ++piece) {
      functions_.push_back({pieceType, body(piece), routine.name});
    }
    extraSlots += layout.sharedCount;
  }
  Bytes run;
  run.index(0).put(Op::LocalGet, 0, Op::LocalGet, 1, Op::CallIndirect).index(pieceType).put(0, Op::End);
  functions_.push_back({type({Type::I32, Type::I32}, {}), std::move(run), "run"});
  return {assemble().data, imports_, extraSlots};
}

Bytes ModuleWriter::assemble() {
  const std::size_t routines = program_.routines.size();
  Bytes signatures;
  Bytes bodies;
  Bytes names;
  // The bodies are nearly all of the module, so room is made for them once.
  std::size_t room = 0;
  for (const Function& function : functions_)
    room += function.body.data.size() + function.name.size() + kBytesPerFunction;
  bodies.data.reserve(room);
  for (std::size_t f = 0; f < functions_.size(); ++f) {
    signatures.index(functions_[f].type);
    bodies.sized(std::exchange(functions_[f].body, {}));
    names.index(imports_.size() + f).name(functions_[f].name);
  }
  Bytes elements;
  elements.put(0).i32(0).put(Op::End).index(routines);
  for (std::size_t r = 0; r < routines; ++r) elements.index(imports_.size() + r);
  const std::size_t run = imports_.size() + functions_.size() - 1;

  Bytes module;
  module.data.reserve(room + types_.data.size() + importEntries_.data.size() + 8 * kBytesPerFunction);
  module.put(0, 'a', 's', 'm', 1, 0, 0, 0);
  module.section(Section::Type, typeNumbers_.size(), types_);
  module.section(Section::Import, imports_.size() + 1,
                 importEntries_.name("").name("memory").put(External::Memory, 0, 0));
  module.section(Section::Function, functions_.size(), signatures);
  module.section(Section::Table, 1, Bytes().put(Type::FunctionReference, 0).index(routines));
  module.section(Section::Export, 1, Bytes().name("run").put(External::Function).index(run));
  module.section(Section::Element, 1, elements);
  module.section(Section::Code, functions_.size(), bodies);
  // Profilers show these names.
  module.put(Section::Custom).sized(Bytes().name("name").put(1).sized(Bytes().index(functions_.size()).append(names)));
  return module;
}

}  // namespace
}  // namespace wasm

WasmModule emitWasm(const Program& program) { return wasm::ModuleWriter(program).write(); }

#ifdef __EMSCRIPTEN__
class LoadedModule {
 public:
  explicit LoadedModule(const WasmModule& module) : entry(loadWasm(module)) {
    if (entry == nullptr) internalError("the generated WebAssembly was refused");
  }
  LoadedModule(const LoadedModule&) = delete;
  LoadedModule& operator=(const LoadedModule&) = delete;
  ~LoadedModule() { unloadWasm(entry); }

  WasmEntry entry;
  WasmModule source;  ///< Only if it is shared.
};

namespace {

std::shared_ptr<const LoadedModule> load(WasmModule module, SharedCode* shared) {
  constexpr std::size_t kMostRecent = 16;
  if (shared == nullptr) return std::make_shared<LoadedModule>(module);
  for (const std::shared_ptr<const LoadedModule>& known : shared->recent) {
    if (known->source.bytes == module.bytes && known->source.imports == module.imports) return known;
  }
  const auto loaded = std::make_shared<LoadedModule>(module);
  loaded->source = std::move(module);
  if (shared->recent.size() == kMostRecent) shared->recent.erase(shared->recent.begin());
  return shared->recent.emplace_back(loaded);
}

class WasmExecutor final : public Executor {
 public:
  WasmExecutor(const Program& program, WasmModule module, SharedCode* shared)
      : Executor(program),
        codeBytes_(module.bytes.size()),
        extraSlots_(module.extraSlots),
        module_(load(std::move(module), shared)),
        entry_(module_->entry) {}

  std::size_t codeBytes() const override { return codeBytes_; }
  int extraSlots() const override { return extraSlots_; }
  void run(RoutineId routine, Machine& machine) const override { entry_(machine.slots(), routine.index); }

 private:
  std::size_t codeBytes_;
  int extraSlots_;
  std::shared_ptr<const LoadedModule> module_;
  WasmEntry entry_;
};

}  // namespace

std::unique_ptr<Executor> makeExecutor(const Program& program, SharedCode* shared) {
  return std::make_unique<WasmExecutor>(program, emitWasm(program), shared);
}
#endif

}  // namespace orrery::vm
