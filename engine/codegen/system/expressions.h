#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "codegen/builder.h"
#include "codegen/functions.h"
#include "codegen/system/layout.h"
#include "codegen/system/regions.h"
#include "codegen/system/watch_table.h"
#include "codegen/watches.h"
#include "symbolic/node_map.h"

namespace orrery::codegen {

/// What becomes of relations and roundings with events.
enum class Relations : std::uint8_t {
  Literal,
  Held,     ///< Their stored values are read.
  Watched,  ///< They are held, but store how far they are from changing, and change while `updating`.
};

/// What stays the same while one loop is solved. It is taken out of the loop's routines, for their caller to compute.
struct LoopInvariants {
  symbolic::NodeTable changing;  ///< The nodes of the loop that do not.
  symbolic::NodeTable slots;     ///< Of what has been taken out.
};

struct Mode {
  Relations relations = Relations::Literal;
  /// Before the run: parameters may be unknown yet, and there is no past.
  bool initial = false;
  /// The routine may never run, so nothing that can fail is taken out of it.
  bool conditional = false;
  LoopInvariants* invariants = nullptr;
  /// It is part of the solution between events, so it leaves its `Watch`es.
  bool watches = false;
};

/// Turns graph nodes into code, one routine at a time. A shared node is computed once, in the outermost place where it
/// is certainly needed or cannot fail; an expression of parameters moves to `SystemProgram::constants`.
class ExpressionWriter {
 public:
  ExpressionWriter(SystemProgram& program, const Classification& classification, Layout& layout);

  RoutineId routine(std::string name, Mode mode, FunctionRef<void()> body);
  Builder& builder() const { return *builder_; }

  Reg value(NodeId root);
  void store(int slot, NodeId root) { builder_->store(slot, value(root)); }
  /// The same for a slot that nothing else writes, where a constant needs no code.
  void place(int slot, NodeId root);
  void assignFamily(NodeId target, NodeId root, std::span<const int> sizes);
  /// Runs the body only if the condition holds.
  void guarded(Reg condition, Relations relations, FunctionRef<void()> body);
  /// Calls what may run other routines.
  void host(Service service, std::vector<Reg> arguments);
  void call(RoutineId routine);
  /// A variable has been assigned that earlier expressions may have read.
  void forget();
  /// The parameters have new values.
  void forgetParameters() { builder_->store(parameterEpoch_, ownEpoch_); }

  WatchTable& watches() { return watches_; }
  /// The crossings that have been watched since the last call.
  std::vector<Crossing> takeWatched() { return std::exchange(watched_, {}); }

 private:
  /// A node that several branches need and none may evaluate for the others. It is a routine of its own, which does
  /// its work once in each run of the routine that uses it.
  struct Thunk {
    RoutineId routine;
    int stamp = 0;
    int result = 0;
  };

  void write(RoutineId routine, Mode mode, FunctionRef<void()> body);
  void newEpoch();
  void rollBack(std::size_t mark);

  bool isLeaf(NodeId node) const;
  bool isHoisted(NodeId node, std::span<const int> uses) const;
  bool takeOutOfLoop(NodeId node, std::span<const int> uses);
  bool needsThunk(NodeId node, std::span<const int> uses);
  bool isTable(NodeId select) const;
  int branchCount(NodeId node) const;
  std::span<const NodeId> neededOperands(NodeId node) const;
  void use(NodeId node, int region);
  void plan(NodeId root);

  void emitRegion(int region);
  Reg emitBranches(Regions::Step step);
  Reg emitRemote(NodeId node);
  Reg emit(NodeId node);
  Reg emitArithmetic(NodeId node);
  void emitWatches(NodeId node, Operation& operation);
  Reg emitCrossing(NodeId node);
  Reg emitTimer(NodeId node);
  Reg emitHistory(NodeId node);
  void emitCall(NodeId node);
  Reg operand(NodeId node);
  Reg operand(NodeId node, int k) { return operand(graph_.operand(node, k)); }
  std::pair<VariableId, Reg> address(NodeId symbol);
  bool isVariableRun(std::span<const NodeId> elements) const;
  int array(std::span<const NodeId> elements);

  SystemProgram& program_;
  const symbolic::Graph& graph_;
  const Classification& classification_;
  Layout& layout_;
  Functions functions_;
  WatchTable watches_{program_};
  int epochCounter_;
  int epoch_;
  int parameterEpoch_;  ///< The epoch in which `constants` last ran.

  RoutineId owner_;  ///< The routine being written, or the one whose thunks are.
  Builder* builder_ = nullptr;
  Mode mode_;
  NodeId thunkRoot_;
  Reg ownEpoch_;
  std::vector<Reg> registers_;  ///< By node.
  std::vector<NodeId> known_;   ///< The nodes that have a register, oldest first.

  // Of the expression that is being written.
  Regions regions_;
  std::priority_queue<std::uint64_t> pendingUses_;  ///< A node in the high half, and a region that uses it in the low.
  std::vector<int> uses_;

  std::vector<Reg> counters_;
  NodeId familyTarget_;
  std::span<const int> familySizes_;
  std::map<std::vector<int>, Reg> offsets_;  ///< By strides.
  std::map<std::pair<int, int>, Thunk> thunks_;
  std::vector<std::function<void()>> unwrittenThunks_;
  std::vector<Crossing> watched_;
};

}  // namespace orrery::codegen
