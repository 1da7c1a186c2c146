#include "codegen/system/expressions.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "codegen/system/dependencies.h"

namespace orrery::codegen {

using symbolic::Graph;
using symbolic::Op;

namespace {

/// Branches nested no deeper than this are written out in each place that needs them.
constexpr int kCopiedBranchDepth = 2;
/// In a larger family, what differs from one element to the next is not watched. Some element would always be at a
/// kink.
constexpr int kLargestWatchedFamily = 4096;

}  // namespace

ExpressionWriter::ExpressionWriter(SystemProgram& program, const Classification& classification, Layout& layout)
    : program_(program),
      graph_(program.graph()),
      classification_(classification),
      layout_(layout),
      functions_(program.code),
      epochCounter_(program.code.allocate()),
      epoch_(program.code.allocate()),
      parameterEpoch_(program.code.allocate()),
      registers_(graph_.size()) {}

void ExpressionWriter::write(RoutineId routine, Mode mode, FunctionRef<void()> body) {
  Builder builder(program_.code, routine);
  builder_ = &builder;
  mode_ = mode;
  body();
  rollBack(0);
  builder_ = nullptr;
}

RoutineId ExpressionWriter::routine(std::string name, Mode mode, FunctionRef<void()> body) {
  owner_ = program_.code.addRoutine(std::move(name));
  write(owner_, mode, [&] {
    newEpoch();
    body();
  });
  while (!unwrittenThunks_.empty()) {
    const std::function<void()> next = std::move(unwrittenThunks_.back());
    unwrittenThunks_.pop_back();
    next();
  }
  return owner_;
}

void ExpressionWriter::newEpoch() {
  ownEpoch_ = builder_->add(builder_->load(epochCounter_), builder_->real(1));
  builder_->store(epochCounter_, ownEpoch_);
  builder_->store(epoch_, ownEpoch_);
}

void ExpressionWriter::rollBack(std::size_t mark) {
  for (; known_.size() > mark; known_.pop_back()) registers_[known_.back().index] = {};
}

void ExpressionWriter::forget() {
  rollBack(0);
  newEpoch();
}

void ExpressionWriter::host(Service service, std::vector<Reg> arguments) {
  builder_->host(static_cast<int>(service), std::move(arguments));
  builder_->store(epoch_, ownEpoch_);
}

void ExpressionWriter::call(RoutineId routine) {
  builder_->call(routine);
  builder_->store(epoch_, ownEpoch_);
}

void ExpressionWriter::guarded(Reg condition, Relations relations, FunctionRef<void()> body) {
  const Mode outer = std::exchange(mode_, {relations, mode_.initial, true, mode_.invariants, mode_.watches});
  const std::size_t mark = known_.size();
  builder_->beginIf(condition);
  body();
  builder_->end();
  rollBack(mark);
  mode_ = outer;
}

void ExpressionWriter::assignFamily(NodeId target, NodeId root, std::span<const int> sizes) {
  const std::size_t mark = known_.size();
  if (counters_.size() < sizes.size()) {
    builder_->repeatInAnyOrder(builder_->integer(sizes[counters_.size()]), [&](Reg counter) {
      counters_.push_back(counter);
      assignFamily(target, root, sizes);
      counters_.pop_back();
    });
    return;
  }
  familyTarget_ = target;
  familySizes_ = sizes;
  const auto [variable, offset] = address(target);
  builder_->store(program_.slot(variable), offset, value(root));
  offsets_.clear();
  rollBack(mark);
}

void ExpressionWriter::place(int slot, NodeId root) {
  if (graph_.op(root) <= Op::String) {
    layout_.preset(slot, layout_.literal(root));
  } else {
    store(slot, root);
  }
}

Reg ExpressionWriter::value(NodeId root) {
  if (!isLeaf(root) && !registers_[root.index]) {
    plan(root);
    emitRegion(0);
  }
  return operand(root);
}

// Planning: where each node is evaluated.

/// Leaves are read anew for each use, which keeps registers short-lived.
bool ExpressionWriter::isLeaf(NodeId node) const {
  const Op op = graph_.op(node);
  if (op <= Op::Previous || op == Op::Initial || op == Op::Terminal || op == Op::Sample) return true;
  return mode_.relations == Relations::Held && graph_.hasEvents(node) && classification_[node].events;
}

bool ExpressionWriter::isHoisted(NodeId node, std::span<const int> uses) const {
  const Traits traits = classification_[node];
  if (mode_.initial || traits.varies || traits.counted || graph_.op(node) == Op::Call) return false;
  return !traits.fallible || (uses.front() == 0 && !mode_.conditional) || program_.hoisted.contains(node);
}

bool ExpressionWriter::takeOutOfLoop(NodeId node, std::span<const int> uses) {
  LoopInvariants* invariants = mode_.invariants;
  if (invariants == nullptr || graph_.op(node) == Op::Call || invariants->changing.contains(node)) return false;
  if (invariants->slots.contains(node)) return true;
  // A single operation on leaves costs no more than storing it.
  const bool cheap = graph_.op(node) <= Op::Multiply &&
                     std::ranges::all_of(graph_.operands(node), [&](NodeId operand) { return isLeaf(operand); });
  if (cheap || (classification_[node].fallible && (uses.front() != 0 || mode_.conditional))) return false;
  invariants->slots.set(node, program_.code.allocate());
  return true;
}

bool ExpressionWriter::needsThunk(NodeId node, std::span<const int> uses) {
  const Traits traits = classification_[node];
  if (node == thunkRoot_ || traits.counted) return false;
  if (graph_.op(node) != Op::Call) {
    return uses.size() > 1 && traits.fallible && traits.branchDepth > kCopiedBranchDepth && branchCount(node) > 0;
  }
  if (!traits.varies && !mode_.initial) return true;
  // Each element of a call's result may be asked for in a branch of its own.
  int results = 0;
  for (const Layout::Output& output : layout_.outputs(node)) results += output.count;
  return traits.impure || (results > 1 && (uses.front() != 0 || thunkRoot_));
}

bool ExpressionWriter::isVariableRun(std::span<const NodeId> elements) const {
  for (std::size_t k = 0; k < elements.size(); ++k) {
    const symbolic::Node node = graph_[elements[k]];
    if (node.op != Op::Variable || node.index != graph_[elements[0]].index + static_cast<int>(k)) return false;
  }
  return !elements.empty();
}

bool ExpressionWriter::isTable(NodeId select) const {
  return std::ranges::all_of(graph_.operands(select).subspan(1), [&](NodeId choice) { return isLeaf(choice); });
}

int ExpressionWriter::branchCount(NodeId node) const {
  switch (graph_.op(node)) {
    case Op::If: return 2;
    case Op::And:
    case Op::Or: return classification_[graph_.operand(node, 1)].fallible ? 2 : 0;
    case Op::Select: return isTable(node) ? 0 : graph_[node].operandCount - 1;
    default: return 0;
  }
}

std::span<const NodeId> ExpressionWriter::neededOperands(NodeId node) const {
  if (mode_.initial && graph_.op(node) == Op::Delay) return graph_.operands(node).first(1);
  if (mode_.initial && graph_.op(node) == Op::SpatialDistribution) return graph_.operands(node).subspan(4);
  return evaluatedOperands(graph_, node, false);
}

void ExpressionWriter::use(NodeId node, int region) {
  if (!isLeaf(node) && !registers_[node.index])
    pendingUses_.push(static_cast<std::uint64_t>(node.index) << 32U | region);
}

void ExpressionWriter::plan(NodeId root) {
  regions_.clear();
  use(root, 0);
  // Users have higher numbers than their operands, so all uses of a node are known when it comes up.
  const auto nextNode = [&] { return NodeId(static_cast<std::int32_t>(pendingUses_.top() >> 32U)); };
  while (!pendingUses_.empty()) {
    const NodeId node = nextNode();
    for (uses_.clear(); !pendingUses_.empty() && nextNode() == node; pendingUses_.pop()) {
      const auto region = static_cast<std::int32_t>(pendingUses_.top());
      if (uses_.empty() || uses_.back() != region) uses_.push_back(region);
    }
    if (uses_.size() > 1) {
      regions_.reduce(uses_);
      if (!classification_[node].fallible) uses_ = {regions_.commonAncestor(uses_)};
    }
    const bool hoisted = isHoisted(node, uses_);
    if (hoisted) layout_.hoist(node);
    const bool remote = hoisted || takeOutOfLoop(node, uses_) || needsThunk(node, uses_);
    const int branches = remote ? 0 : branchCount(node);
    for (const int region : uses_) {
      const int first = branches > 0 ? regions_.split(region, branches) : -1;
      regions_.add(region, {node, first, remote});
      if (remote) continue;
      const std::span<const NodeId> operands = neededOperands(node);
      for (int k = 0; k < std::ssize(operands); ++k) use(operands[k], branches > 0 && k > 0 ? first + k - 1 : region);
    }
  }
}

// Emitting.

void ExpressionWriter::emitRegion(int region) {
  for (int next = regions_.firstStep(region); next != Regions::kNoStep;) {
    const Regions::Step step = regions_.step(next);
    next = step.next;
    Reg result;
    builder_->setSubject(step.node.index);
    if (step.remote) {
      result = emitRemote(step.node);
    } else {
      result = step.firstBranch >= 0 ? emitBranches(step) : emit(step.node);
    }
    registers_[step.node.index] = result;
    known_.push_back(step.node);
  }
}

Reg ExpressionWriter::emitBranches(Regions::Step step) {
  Builder& b = *builder_;
  const NodeId node = step.node;
  const Op op = graph_.op(node);
  const Reg first = operand(node, 0);
  const auto isEmpty = [&](int k) { return regions_.firstStep(step.firstBranch + k) == Regions::kNoStep; };
  if (op == Op::If && isEmpty(0) && isEmpty(1)) {
    const Reg chosen = b.asReal(operand(node, 1));
    return b.select(first, chosen, b.asReal(operand(node, 2)));
  }
  const Reg result = b.variable(b.asReal(first));
  const auto branch = [&](int k) {
    const std::size_t mark = known_.size();
    emitRegion(step.firstBranch + k);
    b.assign(result, b.asReal(operand(node, k + 1)));
    rollBack(mark);
  };
  if (op == Op::Select) {
    const int count = graph_[node].operandCount - 1;
    const Reg position = b.checkedIndex(first, b.integer(count), graph_.range(node));
    for (int k = 0; k < count; ++k) {
      b.beginIf(b.apply(ir::Op::Equal, position, b.integer(k)));
      branch(k);
      b.end();
    }
    return result;
  }
  b.beginIf(op == Op::Or ? b.apply(ir::Op::Not, first) : first);
  branch(0);
  if (op == Op::If) {
    b.beginElse();
    branch(1);
  }
  b.end();
  return result;
}

Reg ExpressionWriter::emitRemote(NodeId node) {
  if (!mode_.initial && program_.hoisted.contains(node)) return builder_->load(program_.hoisted.at(node));
  if (mode_.invariants != nullptr && mode_.invariants->slots.contains(node))
    return builder_->load(mode_.invariants->slots[node]);
  // Routines do not share thunks with relations, so that each loop learns which relations are its own.
  const int variant = classification_[node].events ? 2 + 3 * owner_.index + static_cast<int>(mode_.relations)
                                                   : static_cast<int>(mode_.initial);
  const auto [entry, isNew] = thunks_.try_emplace({node.index, variant});
  if (isNew) {
    entry->second = {program_.code.addRoutine("shared"), program_.code.allocate(), program_.code.allocate()};
    unwrittenThunks_.emplace_back([this, node, thunk = entry->second, mode = mode_] {
      thunkRoot_ = node;
      write(thunk.routine, {mode.relations, mode.initial, true, nullptr, !mode.initial}, [&] {
        const Reg epoch = builder_->load(mode.initial || classification_[node].varies ? epoch_ : parameterEpoch_);
        builder_->beginIf(builder_->apply(ir::Op::NotEqual, builder_->load(thunk.stamp), epoch));
        store(thunk.result, node);
        builder_->store(thunk.stamp, epoch);
        builder_->end();
      });
      thunkRoot_ = {};
    });
  }
  builder_->call(entry->second.routine);
  return builder_->load(entry->second.result);
}

std::pair<VariableId, Reg> ExpressionWriter::address(NodeId symbol) {
  if (const VariableId variable = flat::scalar::variableOf(graph_, symbol)) return {variable, {}};
  Builder& b = *builder_;
  const flat::scalar::Access access = flat::scalar::access(graph_, symbol, static_cast<int>(counters_.size()));
  if (const auto known = offsets_.find(access.strides); known != offsets_.end()) return {access.first, known->second};
  Reg offset = b.integer(0);
  for (std::size_t k = 0; k < counters_.size(); ++k) {
    offset = b.add(offset, b.multiply(counters_[k], b.integer(access.strides[k])));
  }
  // Only the target's offset is computed outside all branches.
  if (offsets_.empty()) offsets_[access.strides] = offset;
  return {access.first, offset};
}

Reg ExpressionWriter::operand(NodeId node) {
  if (registers_[node.index]) return registers_[node.index];
  Builder& b = *builder_;
  switch (graph_.op(node)) {
    case Op::Constant:
    case Op::String: return b.real(layout_.literal(node));
    case Op::Iterator: return b.asReal(counters_[graph_[node].index]);
    case Op::Time: return b.load(program_.time);
    case Op::Variable:
    case Op::Element: {
      const auto [variable, offset] = address(node);
      return b.load(program_.slot(variable), offset);
    }
    case Op::Pre: {
      const auto [variable, offset] = address(graph_.operand(node, 0));
      return b.load(mode_.initial ? program_.slot(variable) : layout_.pre(variable), offset);
    }
    case Op::Initial: return b.real(mode_.initial ? 1 : 0);
    case Op::Terminal: return b.load(program_.terminal);
    case Op::Sample: return mode_.initial ? b.real(0) : b.load(program_.samples[layout_.position(node)].due);
    default:
      if (!graph_.hasEvents(node)) internalError("no code for " + program_.system().print(node));
      return b.load(layout_.crossing(node).held);
  }
}

int ExpressionWriter::array(std::span<const NodeId> elements) {
  if (isVariableRun(elements)) return program_.slot(program_.system().variableOf(elements[0]));
  // Copying a long column of a table at each look into it would cost its length.
  constexpr std::size_t kShortestTable = 16;
  const auto isFixed = [&](NodeId element) {
    return graph_.op(element) <= Op::String || (graph_.op(element) == Op::Variable && !classification_[element].varies);
  };
  if (!mode_.initial && elements.size() >= kShortestTable && std::ranges::all_of(elements, isFixed))
    return layout_.table(elements);
  const int first = layout_.array(elements);
  for (int k = 0; k < std::ssize(elements); ++k) {
    if (graph_.op(elements[k]) > Op::String) builder_->store(first + k, operand(elements[k]));
  }
  return first;
}

void ExpressionWriter::emitCall(NodeId node) {
  Builder& b = *builder_;
  const symbolic::Callee& callee = graph_.callee(node);
  std::span<const NodeId> rest = graph_.operands(node);
  std::vector<Operand> inputs;
  for (const ir::Dims& dims : callee.arguments) {
    const auto count = static_cast<std::size_t>(ir::elementCount(dims));
    inputs.push_back({dims.empty() ? operand(rest[0]) : b.integer(array(rest.first(count))), dims});
    rest = rest.subspan(count);
  }
  const std::vector<Layout::Output>& places = layout_.outputs(node);
  std::vector<Operand> outputs;
  outputs.reserve(places.size());
  for (const Layout::Output& place : places) {
    outputs.push_back({place.count > 0 ? b.integer(place.slot) : Reg(), {place.count}});
  }
  const bool watched = mode_.watches && classification_[node].continuous && !classification_[node].counted;
  const int capacity = watched ? functions_.traceLength(*callee.function) : 0;
  const Trace trace = capacity > 0 ? watches_.trace(node, capacity) : Trace();
  if (capacity > 0) {
    b.store(kTraceSlot, b.real(trace.slot + 1));
    b.store(kTraceEndSlot, b.real(trace.slot + 1 + 2 * trace.capacity));
  }
  const std::vector<Reg> results = functions_.call(b, *callee.function, inputs, outputs, graph_.range(node));
  if (capacity > 0) {
    b.store(trace.slot, b.load(kTraceSlot));
    b.store(kTraceEndSlot, b.real(0));
  }
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (places[k].count > 0 && results[k]) b.store(places[k].slot, results[k]);
  }
}

Reg ExpressionWriter::emitHistory(NodeId node) {
  Builder& b = *builder_;
  const symbolic::Node n = graph_[node];
  if (mode_.initial && n.op == Op::Delay) return operand(node, 0);
  if (mode_.initial) return operand(node, n.index == 0 ? 4 + (n.operandCount - 4) / 2 : n.operandCount - 1);
  const Reg position = b.real(layout_.position(node));
  if (n.op == Op::Delay) return b.host(static_cast<int>(Service::Delay), {position, operand(node, 1)});
  return b.host(static_cast<int>(Service::Transport), {position, b.real(n.index), operand(node, 2)});
}

Reg ExpressionWriter::emit(NodeId node) {
  Builder& b = *builder_;
  const symbolic::Node n = graph_[node];
  switch (n.op) {
    case Op::Select: {
      const Reg position = b.checkedIndex(operand(node, 0), b.integer(n.operandCount - 1), graph_.range(node));
      return b.load(array(graph_.operands(node).subspan(1)), position);
    }
    case Op::Call: emitCall(node); return b.real(0);
    case Op::Output: return b.load(layout_.outputs(n.operands[0])[n.index].slot + n.element);
    case Op::ToString: {
      std::vector<Reg> operands;
      for (const NodeId part : graph_.operands(node)) operands.push_back(operand(part));
      return b.toString(graph_.formattedType(node), std::move(operands), graph_.range(node));
    }
    case Op::Homotopy: return operand(node, 0);
    case Op::Delay:
    case Op::SpatialDistribution: return emitHistory(node);
    default:
      if (!symbolic::isArithmetic(n.op)) internalError("no code for " + program_.system().print(node));
      return n.events && classification_[node].events ? emitCrossing(node) : emitArithmetic(node);
  }
}

Reg ExpressionWriter::emitArithmetic(NodeId node) {
  Builder& b = *builder_;
  const symbolic::Node n = graph_[node];
  const Reg first = operand(node, 0);
  const Reg second = n.op == Op::Truncate ? b.real(1) : n.operandCount > 1 ? operand(node, 1) : Reg();
  const ir::Op op = symbolic::toIr(n.op);
  if (graph_.type(n.operands[0]) == ir::Scalar::String) {
    return n.op == Op::Add ? b.join(first, second) : b.apply(op, b.compareStrings(first, second), b.real(0));
  }
  Operation operation{op, first, second};
  if (mode_.watches && classification_[node].continuous) emitWatches(node, operation);
  // Expressions of parameters are computed before the assumptions are checked.
  if (n.op == Op::Divide && classification_[n.operands[1]].nonzero && classification_[node].varies)
    return b.divide(operation.a, second);
  return b.checked(op, operation.a, second, graph_.range(node));
}

/// May move the first operand onto the edge of its domain.
void ExpressionWriter::emitWatches(NodeId node, Operation& operation) {
  Builder& b = *builder_;
  const std::span<const NodeId> operands = graph_.operands(node);
  if (std::ranges::none_of(operands, [&](NodeId operand) { return graph_.type(operand) == ir::Scalar::Real; })) return;
  const bool counted = classification_[node].counted;
  const std::int64_t count = counted ? ir::elementCount({familySizes_.begin(), familySizes_.end()}) : 1;
  if (count > kLargestWatchedFamily) return;
  operation.aVaries = classification_[operands.front()].continuous;
  operation.bVaries = classification_[operands.back()].continuous;
  const Operation given = operation;
  // A way to write `sign`.
  if (graph_.op(node) == Op::Divide && graph_.op(operands[1]) == Op::Abs && operation.bVaries) {
    const NodeId inner = graph_.operand(operands[1], 0);
    watches_.of(node, WatchKind::Sign, inner, counted ? familyTarget_ : NodeId(), static_cast<int>(count)).jump =
        node.index;
  }
  for (const auto [kind, value] : watchedArguments(b, given)) {
    const NodeId argument = value == given.a ? operands.front() : value == given.b ? operands.back() : node;
    Watch& watch = watches_.of(node, kind, argument, counted ? familyTarget_ : NodeId(), static_cast<int>(count));
    if (graph_.op(node) == Op::Sign || symbolic::isRelation(graph_.op(node))) watch.jump = node.index;
    Reg offset = b.integer(0);
    for (std::size_t k = 0; counted && k < counters_.size(); ++k) {
      offset = b.add(b.multiply(offset, b.integer(familySizes_[k])), counters_[k]);
    }
    b.store(watch.slot, offset, value);
    if (kind != WatchKind::Magnitude || !hasDomainEdge(b, given)) continue;
    if (watch.slack == kNoSlot) watch.slack = program_.code.allocate();
    operation.a = ontoDomain(b, given, value, b.load(watch.slack));
  }
}

Reg ExpressionWriter::emitTimer(NodeId node) {
  Builder& b = *builder_;
  const Op op = graph_.op(node);
  const bool timeFirst = graph_.operand(node, 0) == Graph::kTime;
  const bool strict = (op == Op::Greater || op == Op::LessEqual) == timeFirst;
  const Reg now = b.load(strict ? program_.strictHorizon : program_.horizon);
  const Reg instant = operand(node, timeFirst ? 1 : 0);
  return b.apply(symbolic::toIr(op), timeFirst ? now : instant, timeFirst ? instant : now);
}

Reg ExpressionWriter::emitCrossing(NodeId node) {
  Builder& b = *builder_;
  const Crossing::Kind kind = layout_.crossingKind(node);
  const Reg literal = b.asReal(kind == Crossing::Kind::Timer ? emitTimer(node) : emitArithmetic(node));
  if (mode_.relations == Relations::Literal) return literal;

  const Crossing crossing = watched_.emplace_back(layout_.crossing(node));
  Reg changes = b.asCondition(b.load(program_.updating));
  Reg watched = operand(node, kind == Crossing::Kind::Timer && graph_.operand(node, 0) == Graph::kTime ? 1 : 0);
  if (kind == Crossing::Kind::Relation) {
    watched = b.subtract(b.asReal(watched), operand(node, 1));
    const Reg clear = b.apply(ir::Op::GreaterEqual, b.apply(ir::Op::Abs, watched), b.load(program_.deadBand));
    changes = b.apply(ir::Op::And, changes, clear);
  }
  b.store(crossing.watched, watched);
  const Reg result = b.select(changes, literal, b.load(crossing.held));
  b.store(crossing.held, result);
  return result;
}

}  // namespace orrery::codegen
