#include "vm/wasm_layout.h"

#include <algorithm>
#include <array>
#include <climits>
#include <queue>
#include <utility>

namespace orrery::vm {
namespace {

using Place = WasmLayout::Home::Place;

/// In instructions. Shorter runs are not worth a call, nor the trips through memory.
constexpr int kLongestWhole = 4000;
constexpr int kPieceLength = 2000;
constexpr int kShortestPiece = 100;
constexpr int kNobody = -1;
constexpr int kSeveral = -2;

bool isPure(Opcode opcode) { return opcode <= Opcode::Load || opcode == Opcode::ArenaEnd; }

template <class Visit>
void forEachRead(const Routine& routine, const Instruction& instruction, Visit visit) {
  const auto consider = [&](Reg reg) {
    if (reg && !routine.registers[reg.index].constant) visit(reg.index);
  };
  for (const Reg reg : {instruction.a, instruction.b, instruction.c}) consider(reg);
  if (instruction.opcode >= Opcode::Call) std::ranges::for_each(routine.calls[instruction.n].arguments, consider);
}

template <class Visit>
void forEachWrite(const Routine& routine, const Instruction& instruction, Visit visit) {
  if (instruction.result) visit(instruction.result.index);
  if (instruction.opcode < Opcode::Call) return;
  for (const Reg reg : routine.calls[instruction.n].results) visit(reg.index);
}

/// Cuts sequences of statements into pieces, innermost first.
class Cutter {
 public:
  Cutter(const Routine& routine, WasmLayout& layout) : code_(routine.code), layout_(layout) {}

  /// An instruction, or a whole `if` or loop.
  struct Span {
    int begin = 0;
    int end = 0;
    int length = 0;  ///< Counting each piece within it as one.
    bool exits = false;
    bool returns = false;
  };

  /// From `begin` to the `Else` or `End` that closes it.
  Span sequence(int begin) {
    std::vector<Span> statements;
    Span whole{begin, begin};
    while (whole.end < static_cast<int>(code_.size()) && code_[whole.end].opcode != Opcode::Else &&
           code_[whole.end].opcode != Opcode::End) {
      extend(whole, statements.emplace_back(statement(whole.end)));
    }
    if (whole.length <= kPieceLength) return whole;
    Span run{begin, begin};
    for (const Span& next : statements) {
      const bool jumps = next.exits || next.returns;
      if (jumps || run.length + next.length > kPieceLength) {
        whole.length -= cut(run);
        run = {jumps ? next.end : next.begin, next.end};
      }
      if (!jumps) extend(run, next);
    }
    whole.length -= cut(run);
    return whole;
  }

 private:
  static void extend(Span& span, const Span& next) {
    span = {span.begin, next.end, span.length + next.length, span.exits || next.exits, span.returns || next.returns};
  }

  Span statement(int begin) {
    const Opcode opcode = code_[begin].opcode;
    Span span{begin, begin + 1, 1, opcode == Opcode::Exit, opcode == Opcode::Return};
    if (opcode != Opcode::If && opcode != Opcode::Loop) return span;
    while (code_[span.end - 1].opcode != Opcode::End) {
      extend(span, sequence(span.end));
      ++span.end;
    }
    if (opcode == Opcode::Loop) span.exits = false;
    return span;
  }

  /// Gives the instructions that this takes from the parent.
  int cut(const Span& run) {
    if (run.length < kShortestPiece) return 0;
    const int piece = static_cast<int>(layout_.pieces.size());
    layout_.pieces.push_back({run.begin, run.end});
    std::replace(layout_.owners.begin() + run.begin, layout_.owners.begin() + run.end, 0, piece);
    return run.length - 1;
  }

  const std::vector<Instruction>& code_;
  WasmLayout& layout_;
};

class Placer {
 public:
  Placer(const Routine& routine, WasmLayout& layout)
      : routine_(routine),
        layout_(layout),
        length_(static_cast<int>(routine.code.size())),
        uses_(routine.registers.size()) {}

  void place() {
    findUses();
    findLifetimes();
    assignLocals();
  }

 private:
  struct Use {
    int reads = 0;
    int reader = 0;
    int piece = kNobody;
    int first = INT_MAX;
    int last = INT_MIN;
  };

  void meet(int reg, int piece) {
    int& seen = uses_[reg].piece;
    seen = seen == kNobody || seen == piece ? piece : kSeveral;
  }

  /// Backwards, so that what only unused values need is unused too.
  void findUses() {
    for (const auto* outer : {&routine_.parameters, &routine_.results}) {
      for (const Reg reg : *outer) {
        if (routine_.registers[reg.index].constant) continue;
        uses_[reg.index].reads = 2;
        meet(reg.index, 0);
      }
    }
    // A loop may read a variable ahead of where it writes it.
    std::vector<bool> everRead(uses_.size());
    for (const Instruction& instruction : routine_.code) {
      forEachRead(routine_, instruction, [&](int reg) { everRead[reg] = routine_.registers[reg].variable; });
    }
    positions_.resize(length_);
    int nextEffect = length_;
    for (int i = length_ - 1; i >= 0; --i) {
      const Instruction& instruction = routine_.code[i];
      const int piece = layout_.owners[i];
      const int result = instruction.result.index;
      positions_[i] = i;
      if (isPure(instruction.opcode) && uses_[result].reads == 0 && !everRead[result]) {
        layout_.skipped[i] = true;
        positions_[i] = kNobody;
        continue;
      }
      if (!isPure(instruction.opcode) || routine_.registers[result].variable) {
        nextEffect = i;
      } else if (const Use& use = uses_[result];
                 use.reads == 1 && use.piece == piece && positions_[use.reader] <= nextEffect) {
        layout_.skipped[i] = true;
        layout_.homes[result] = {Place::Stack, i};
        positions_[i] = positions_[use.reader];
      }
      forEachWrite(routine_, instruction, [&](int reg) { meet(reg, piece); });
      forEachRead(routine_, instruction, [&](int reg) {
        ++uses_[reg].reads;
        uses_[reg].reader = i;
        meet(reg, piece);
      });
    }
  }

  void findLifetimes() {
    const auto touch = [&](int reg, int position) {
      uses_[reg].first = std::min(uses_[reg].first, position);
      uses_[reg].last = std::max(uses_[reg].last, position);
    };
    std::vector<int> open;
    std::vector<int> loopAround(length_ + 1, kNobody);  // The innermost `Loop` before each position that is still open.
    std::vector<int> ends(length_);
    int loop = kNobody;
    for (int i = 0; i < length_; ++i) {
      const Instruction& instruction = routine_.code[i];
      loopAround[i] = loop;
      if (instruction.opcode == Opcode::If || instruction.opcode == Opcode::Loop) open.push_back(i);
      if (instruction.opcode == Opcode::Loop) loop = i;
      if (instruction.opcode == Opcode::End) {
        ends[open.back()] = i;
        if (open.back() == loop) loop = loopAround[loop];
        open.pop_back();
      }
      if (positions_[i] == kNobody) continue;
      forEachRead(routine_, instruction, [&](int reg) { touch(reg, positions_[i]); });
      forEachWrite(routine_, instruction, [&](int reg) { touch(reg, i); });
    }
    for (const auto* outer : {&routine_.parameters, &routine_.results}) {
      for (const Reg reg : *outer) {
        touch(reg.index, 0);
        if (outer == &routine_.results) touch(reg.index, length_);
      }
    }
    // What crosses a loop's boundary lives for the whole loop.
    for (Use& use : uses_) {
      if (use.first > use.last) continue;
      for (int around = loopAround[use.last]; around != kNobody && around >= use.first; around = loopAround[around]) {
        use.last = ends[around];
      }
      for (int around = loopAround[use.first]; around != kNobody && ends[around] < use.last;
           around = loopAround[around]) {
        use.first = around;
      }
    }
  }

  void assignLocals() {
    std::vector<int> order;
    for (int reg = 0; reg < static_cast<int>(uses_.size()); ++reg) {
      if (uses_[reg].piece == kSeveral) {
        layout_.homes[reg] = {Place::Slot, layout_.sharedCount++};
      } else if (uses_[reg].piece != kNobody && layout_.homes[reg].place != Place::Stack) {
        order.push_back(reg);
      }
    }
    std::ranges::sort(order, {}, [&](int reg) { return std::pair(uses_[reg].first, reg); });
    // For each piece and kind, the locals by the position after which they are free.
    using Tenancy = std::pair<int, int>;
    using Pool = std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>;
    std::vector<std::array<Pool, 2>> pools(layout_.pieces.size());
    for (const int reg : order) {
      const Use& use = uses_[reg];
      const bool isReal = routine_.registers[reg].kind == Kind::Real;
      Pool& pool = pools[use.piece][isReal ? 0 : 1];
      int local = 0;
      if (!pool.empty() && pool.top().first < use.first) {
        local = pool.top().second;
        pool.pop();
      } else {
        local = isReal ? layout_.pieces[use.piece].reals++ : layout_.pieces[use.piece].ints++;
      }
      pool.emplace(use.last, local);
      layout_.homes[reg] = {Place::Local, local};
    }
  }

  const Routine& routine_;
  WasmLayout& layout_;
  int length_;
  std::vector<Use> uses_;
  std::vector<int> positions_;  ///< For each instruction, the one at which it is computed.
};

}  // namespace

WasmLayout::WasmLayout(const Routine& routine)
    : pieces{{0, static_cast<int>(routine.code.size())}},
      owners(routine.code.size()),
      skipped(routine.code.size()),
      homes(routine.registers.size()) {
  if (!routine.recursive && routine.code.size() > kLongestWhole) Cutter(routine, *this).sequence(0);
  Placer(routine, *this).place();
}

}  // namespace orrery::vm
