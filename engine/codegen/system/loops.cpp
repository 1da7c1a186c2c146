#include "codegen/system/loops.h"

#include <algorithm>
#include <array>
#include <set>

#include "codegen/system/dependencies.h"
#include "symbolic/walk.h"

namespace orrery::codegen {

void LoopWriter::assign(const structure::Assignment& assignment) {
  writer_.store(program_.slot(assignment.variable), assignment.value);
}

void LoopWriter::assignInner(const structure::Loop& loop, const vm::Loop& code) {
  if (code.untornSlots == vm::kNoSlot) {
    for (const structure::Assignment& inner : loop.inner) assign(inner);
    return;
  }
  Builder& b = writer_.builder();
  const Reg isUntorn = b.asCondition(b.load(code.untornSlots));
  for (int spare = code.untornSlots; const structure::Assignment& inner : loop.inner) {
    const Reg value = writer_.value(inner.value);
    b.store(0, b.select(isUntorn, b.integer(++spare), b.integer(program_.slot(inner.variable))), value);
  }
}

symbolic::NodeTable LoopWriter::findChanging(const structure::Block& block) const {
  const symbolic::Graph& graph = program_.graph();
  const auto& loop = *block.loop();
  symbolic::NodeTable changing(graph);
  std::vector<NodeId> roots;
  forEachExpression(block, false, [&](NodeId root) { roots.push_back(root); });
  std::vector<int> results;
  forEachResult(graph, block, [&](VariableId variable) { results.push_back(variable.index); });
  for (const structure::Assignment& tangent : loop.tangents) {
    roots.push_back(tangent.value);
    results.push_back(tangent.variable.index);
  }
  for (const structure::MatrixEntry& entry : loop.jacobian) roots.push_back(entry.value);
  std::ranges::sort(results);

  const auto changes = [&](NodeId id) { return changing.contains(id); };
  for (const NodeId id : symbolic::reachable(graph, roots)) {
    const symbolic::Op op = graph.op(id);
    const bool own = op == symbolic::Op::Variable && std::ranges::binary_search(results, graph[id].index);
    const bool inherited = !symbolic::isSymbol(op) && std::ranges::any_of(graph.operands(id), changes);
    if (own || inherited || classification_[id].events || classification_[id].impure) changing.insert(id);
  }
  return changing;
}

void LoopWriter::add(const structure::Block& block, bool initial) {
  const auto* loop = block.loop();
  if (loop == nullptr) return;
  Entry& entry = entries_[&block];
  entry.number = static_cast<int>(program_.loops.size());
  LoopInvariants invariants{findChanging(block), symbolic::NodeTable(program_.graph())};
  const std::string name = "loop " + std::to_string(entry.number);
  Mode mode{Relations::Held, initial, static_cast<bool>(block.tick), &invariants, !initial && !block.tick};
  vm::Loop code;
  code.initial = initial;
  describe(*loop, code);
  if (mode.watches) watch(block, code);

  code.residualSlots = program_.code.allocate(std::ssize(loop->residuals));
  if (!code.inner.empty()) {
    code.allowanceSlots = program_.code.allocate(std::ssize(loop->residuals));
    code.referenceSlots = program_.code.allocate(std::array{static_cast<double>(code.inner.front().slot), 1.0});
    // Newton's method evaluates the untorn form often. A linear loop needs it too seldom to pay for the choice.
    if (!loop->linear) code.untornSlots = program_.code.allocate(1 + std::ssize(code.inner));
  }
  code.residuals = writer_.routine(name + " residuals", mode, [&] {
    assignInner(*loop, code);
    int slot = code.residualSlots;
    for (const structure::Residual& residual : loop->residuals) writer_.store(slot++, residual.value);
  });
  if (!loop->discrete.empty() || classification_.of(block).events) {
    writer_.takeWatched();
    code.update =
        writer_.routine(name + " update", {Relations::Watched, initial, mode.conditional, nullptr, mode.watches},
                        [&] { writeUpdate(block); });
    std::set<int> relations;
    for (const Crossing& crossing : writer_.takeWatched()) relations.insert(crossing.held);
    for (const int slot : relations) code.relations.add(slot);
  }
  if (!loop->jacobian.empty()) {
    code.jacobianSlots = program_.code.allocate(std::ssize(loop->jacobian));
    // A derivative may have no value where the residuals do.
    mode.conditional = mode.conditional || !loop->linear;
    mode.watches = false;
    code.jacobian = writer_.routine(name + " jacobian", mode, [&] {
      for (const structure::Assignment& tangent : loop->tangents) assign(tangent);
      int slot = code.jacobianSlots;
      for (const structure::MatrixEntry& element : loop->jacobian) writer_.place(slot++, element.value);
    });
  }
  for (const NodeId node : invariants.slots.keys()) entry.invariants.emplace_back(node, invariants.slots[node]);
  program_.loops.push_back(std::move(code));
  program_.loopSources.push_back(loop);
}

void LoopWriter::describe(const structure::Loop& loop, vm::Loop& code) {
  const auto attributes = [&](VariableId index) -> Attributes {
    const flat::scalar::Variable& variable = program_.system().variables[index];
    if (loop.linear) return {layout_.attribute(variable.start)};
    return {layout_.attribute(variable.start), layout_.attribute(variable.nominal), layout_.attribute(variable.min),
            layout_.attribute(variable.max)};
  };
  code.linear = loop.linear;
  code.orientation = program_.code.allocate();
  for (const VariableId unknown : loop.unknowns) {
    code.unknowns.add(program_.slot(unknown));
    code.attributes.push_back(attributes(unknown));
  }
  for (const structure::Assignment& inner : loop.inner) {
    if (!loop.mayMagnify) break;
    code.inner.push_back({inner.variable.index, program_.slot(inner.variable), 1, attributes(inner.variable)});
  }
  for (const VariableId inner : loop.nonlinear) code.nonlinear.add(program_.slot(inner));
  for (const VariableId guide : loop.guides)
    code.guides.push_back({guide.index, program_.slot(guide), 1, attributes(guide)});
  for (const structure::Assignment& discrete : loop.discrete) code.discrete.add(program_.slot(discrete.variable));
  code.entries = loop.entries;
  code.untornEntries = loop.untornEntries;
  for (const structure::MatrixEntry& entry : loop.jacobian) code.entries.emplace_back(entry.row, entry.column);
}

/// Where a linear loop's determinant passes zero there is a pole, and where a nonlinear one's does, branches meet.
void LoopWriter::watch(const structure::Block& block, const vm::Loop& code) {
  const auto& loop = *block.loop();
  if (loop.unknowns.empty() || classification_.isHeld(block)) return;
  const NodeId user = loop.residuals.front().value;
  const auto varies = [&](const structure::MatrixEntry& entry) { return classification_[entry.value].continuous; };
  if (!loop.linear || std::ranges::any_of(loop.jacobian, varies)) {
    writer_.watches().add(user, WatchKind::Orientation, code.orientation);
  }
  if (loop.linear) return;
  for (const VariableId unknown : loop.unknowns) writer_.watches().add(user, WatchKind::Root, program_.slot(unknown));
}

void LoopWriter::writeUpdate(const structure::Block& block) {
  forEachExpression(block, false, [&](NodeId root) {
    if (classification_[root].events) writer_.value(root);
  });
  for (const structure::Assignment& discrete : block.loop()->discrete) {
    assign(discrete);
    writer_.forget();
  }
}

/// One or two linear equations are solved in line, unless their determinant has cancelled or the result is in doubt.
void LoopWriter::writeCramer(const structure::Loop& loop, int number) {
  constexpr double kCancelled = 1e-4;
  Builder& b = writer_.builder();
  const vm::Loop& code = program_.loops[number];
  const std::vector<VariableId>& unknowns = loop.unknowns;
  const bool single = unknowns.size() == 1;
  for (const VariableId unknown : unknowns) b.store(program_.slot(unknown), b.real(0));
  writer_.call(code.residuals);
  writer_.call(code.jacobian);
  std::array<Reg, 4> a = {b.real(0), b.real(0), b.real(0), b.real(single ? 1 : 0)};
  for (int slot = code.jacobianSlots; const structure::MatrixEntry& element : loop.jacobian) {
    a.at(2 * element.row + element.column) = b.load(slot++);
  }
  const Reg diagonal = b.multiply(a[0], a[3]);
  const Reg determinant = b.subtract(diagonal, b.multiply(a[1], a[2]));
  const Reg least = b.multiply(b.real(kCancelled), b.apply(ir::Op::Abs, diagonal));
  b.beginIf(b.apply(ir::Op::Greater, b.apply(ir::Op::Abs, determinant), least));
  b.store(code.orientation, determinant);
  const Reg r0 = b.load(code.residualSlots);
  const Reg r1 = single ? b.real(0) : b.load(code.residualSlots + 1);
  b.store(program_.slot(unknowns[0]), b.divide(b.subtract(b.multiply(a[1], r1), b.multiply(a[3], r0)), determinant));
  if (!single) {
    b.store(program_.slot(unknowns[1]), b.divide(b.subtract(b.multiply(a[2], r0), b.multiply(a[0], r1)), determinant));
  }
  writer_.call(code.residuals);
  if (!code.inner.empty()) {
    const Reg reference = b.apply(ir::Op::Abs, b.load(0, b.asInt(b.load(code.referenceSlots))));
    const Reg shrinkage = b.apply(ir::Op::Min, b.real(1), b.divide(reference, b.load(code.referenceSlots + 1)));
    const auto holds = [&](int row) {
      const Reg size = b.apply(ir::Op::Abs, b.load(code.residualSlots + row));
      return b.apply(ir::Op::LessEqual, size, b.multiply(shrinkage, b.load(code.allowanceSlots + row)));
    };
    b.beginIf(b.apply(ir::Op::Not, single ? holds(0) : b.apply(ir::Op::And, holds(0), holds(1))));
    writer_.host(Service::Solve, {b.real(number)});
    b.end();
  }
  b.beginElse();
  writer_.host(Service::Solve, {b.real(number)});
  b.end();
}

void LoopWriter::writeSolve(const structure::Block& block, Service service) {
  const structure::Loop& loop = *block.loop();
  const Entry& entry = entries_.at(&block);
  for (const auto& [node, slot] : entry.invariants) writer_.store(slot, node);
  const vm::Loop& code = program_.loops[entry.number];
  if (loop.linear && code.jacobian && loop.unknowns.size() <= 2 && (service == Service::Solve || !code.update)) {
    writeCramer(loop, entry.number);
  } else {
    writer_.host(service, {writer_.builder().real(entry.number)});
  }
}

}  // namespace orrery::codegen
