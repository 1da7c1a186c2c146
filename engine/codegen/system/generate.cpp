#include "codegen/system/generate.h"

#include <algorithm>

#include "codegen/system/dependencies.h"
#include "codegen/system/expressions.h"
#include "codegen/system/inventory.h"
#include "codegen/system/loops.h"

namespace orrery::codegen {

namespace {

using flat::scalar::Action;
using flat::scalar::Role;
using flat::scalar::Variable;
using structure::Assignment;
using structure::Block;
using symbolic::Graph;
using symbolic::Op;

constexpr Mode kInitial{Relations::Literal, true};
constexpr Mode kHeld{.relations = Relations::Held, .watches = true};
constexpr Mode kWatched{.relations = Relations::Watched, .watches = true};

class Generator {
 public:
  explicit Generator(SystemProgram& program)
      : program_(program),
        sorted_(*program.sorted),
        system_(program.system()),
        graph_(program.graph()),
        classification_(sorted_),
        layout_(program, classification_),
        writer_(program, classification_, layout_),
        loops_(program, classification_, layout_, writer_) {}

  void run() {
    for (const Block& block : sorted_.initialization) loops_.add(block, true);
    for (const Block& block : sorted_.simulation) loops_.add(block, false);
    listBounds(program_, layout_);
    writeBeforeRun();
    writeSimulation();
    for (const NodeId alias : sorted_.aliases) {
      if (alias && graph_.op(alias) > Op::Previous && !classification_[alias].varies) layout_.hoist(alias);
    }
    program_.constants = writer_.routine("constants", kInitial, [&] {
      writer_.forgetParameters();
      for (const auto& [elements, first] : layout_.tables()) {
        for (int k = 0; k < std::ssize(elements); ++k) {
          if (!isLiteral(elements[k])) writer_.store(first + k, elements[k]);
        }
      }
      for (const NodeId node : layout_.hoistedNodes()) writer_.store(program_.hoisted.at(node), node);
    });
    listSlots();
    listDependentStores(program_);
  }

 private:
  Builder& b() const { return writer_.builder(); }
  bool isLiteral(NodeId node) const { return graph_.op(node) <= Op::String; }
  void assign(const Assignment& assignment) { writer_.store(program_.slot(assignment.variable), assignment.value); }

  std::vector<int> slotsOf(std::span<const VariableId> variables) const {
    std::vector<int> slots;
    for (const VariableId variable : variables) slots.push_back(program_.slot(variable));
    return slots;
  }
  bool isEliminated(VariableId variable) const {
    return variable < sorted_.aliases.nextId() && sorted_.aliases[variable];
  }

  // Before the run.

  void writeBeforeRun() {
    program_.parameters = writer_.routine("parameters", kInitial, [&] { writeParameters(); });
    program_.assumptions = writer_.routine("assumptions", kInitial, [&] {
      Reg all = b().integer(1);
      for (const NodeId assumption : system_.assumptions) all = b().apply(ir::Op::And, all, writer_.value(assumption));
      b().store(program_.assumptionsHold, all);
    });
    program_.starts = writer_.routine("starts", kInitial, [&] {
      writeStarts(true);
      writer_.forget();
      writeStarts(false);
      writeAttributes();
    });
    program_.initialization = writer_.routine("initialization", kInitial, [&] {
      for (const Block& block : sorted_.initialization) writeBlock(block, Service::Settle);
    });
    program_.hasInitialEquations =
        !system_.written->initialEquations.empty() || !system_.written->initialFamilies.empty();
    if (sorted_.homotopy) program_.homotopy = program_.slot(sorted_.homotopy);
    for (const structure::StateSet& set : sorted_.stateSets) {
      program_.stateSets.push_back({set.pattern(), program_.code.allocate(std::ssize(set.constraints)),
                                    slotsOf(set.states), slotsOf(set.selectors), slotsOf(set.candidates)});
    }
    program_.initialActions = writer_.routine("initial actions", kInitial, [&] {
      for (const Action& action : sorted_.initialActions) writeAction(action, -1);
      writeRecord();
    });
  }

  void writeParameters() {
    for (const VariableId v : system_.variables.ids()) {
      const Variable& variable = system_.variables[v];
      const bool known = variable.role == Role::Constant || variable.role == Role::Parameter;
      if (known && variable.binding && isLiteral(variable.binding)) {
        layout_.preset(program_.slot(v), layout_.literal(variable.binding));
      }
    }
    for (const VariableId v : system_.parameters) {
      const Variable& variable = system_.variables[v];
      if (!variable.binding || isLiteral(variable.binding)) continue;
      const auto store = [&] { writer_.store(program_.slot(v), variable.binding); };
      const auto compute = [&] {
        if (variable.type != ir::Scalar::Object && !classification_[variable.binding].impure) return store();
        writer_.guarded(b().apply(ir::Op::Not, b().load(program_.updating)), Relations::Literal, store);
      };
      if (variable.source < 0 || system_.model->variables[variable.source].final) {
        compute();
        continue;
      }
      const int flag = program_.overridden[v] = program_.code.allocate();
      writer_.guarded(b().apply(ir::Op::Not, b().load(flag)), Relations::Literal, compute);
    }
  }

  void writeStarts(bool ofFreeParameters) {
    constexpr int kShortestLoop = 16;
    const auto startOf = [&](VariableId v) {
      const Variable& variable = system_.variables[v];
      const bool wanted = variable.role > Role::Parameter && (variable.role == Role::FreeParameter) == ofFreeParameters;
      return wanted && !isEliminated(v) ? variable.start : NodeId();
    };
    const VariableId limit = system_.variables.nextId();
    for (VariableId v(0); v < limit;) {
      const NodeId start = startOf(v);
      int length = 1;
      while (v + length < limit && startOf(v + length) == start) ++length;
      if (start && length >= kShortestLoop) {
        const Reg value = writer_.value(start);
        b().repeat(b().integer(length), [&](Reg k) { b().store(program_.slot(v), k, value); });
      } else if (start) {
        for (int k = 0; k < length; ++k) writer_.place(program_.slot(v + k), start);
      }
      v = v + length;
    }
  }

  void writeAttributes() {
    for (int k = 0; k < std::ssize(sorted_.states); ++k) {
      const NodeId nominal = system_.variables[sorted_.states[k].variable].nominal;
      if (nominal) program_.nominals.emplace_back(k, layout_.attribute(nominal));
    }
    for (const NodeId node : layout_.attributeNodes()) writer_.place(layout_.attribute(node), node);
  }

  // Blocks.

  void writeBlock(const Block& block, Service service) {
    if (const auto* assignment = block.assignment()) {
      assign(*assignment);
    } else if (const auto* family = block.family()) {
      writer_.assignFamily(family->target, family->value, family->sizes);
    } else {
      loops_.writeSolve(block, service);
    }
  }

  /// When a block of the simulation runs: if the slot is set, or for a negative number if it is not; always for 0.
  int guardOf(const Block& block) const {
    if (block.tick) return program_.slot(system_.variableOf(block.tick));
    const Traits traits = classification_.of(block);
    if (classification_.isHeld(block) && !traits.events) return program_.updating;
    return traits.impure && block.assignment() != nullptr ? -program_.atRow : 0;
  }

  void writeBlocks(std::span<const int> positions, Relations relations) {
    const Service service = relations == Relations::Held ? Service::Solve : Service::Settle;
    while (!positions.empty()) {
      const Block& first = sorted_.simulation[positions[0]];
      const int guard = guardOf(first);
      std::size_t length = 1;
      while (length < positions.size() && guardOf(sorted_.simulation[positions[length]]) == guard) ++length;
      const auto body = [&] {
        for (const int position : positions.first(length)) writeBlock(sorted_.simulation[position], service);
      };
      if (guard == 0) {
        body();
      } else {
        const Reg flag = b().load(std::abs(guard));
        writer_.guarded(guard > 0 ? flag : b().apply(ir::Op::Not, flag), first.tick ? Relations::Literal : relations,
                        body);
      }
      positions = positions.subspan(length);
    }
  }

  // The run.

  void writeAction(const Action& action, int position) {
    const auto body = [&] {
      switch (action.kind) {
        case Action::Kind::Assert:
          writer_.guarded(b().apply(ir::Op::Not, writer_.value(action.value)), Relations::Literal, [&] {
            const Reg message = writer_.value(action.message);
            b().setSubject(action.value.index);
            b().report(message, b().real(action.warning ? 1 : 2), action.origin.range);
          });
          break;
        case Action::Kind::Terminate:
          writer_.host(Service::Terminate, {b().real(position), writer_.value(action.message)});
          break;
        case Action::Kind::Reinit:
          writer_.host(Service::Reinit,
                       {b().real(program_.slot(system_.variableOf(action.target))), writer_.value(action.value)});
          break;
        case Action::Kind::Evaluate: writer_.value(action.value); break;
      }
    };
    if (action.guard == Graph::kTrue) {
      body();
    } else {
      writer_.guarded(writer_.value(action.guard), Relations::Literal, body);
    }
  }

  RoutineId writeActions(std::string name, FunctionRef<bool(const Action&)> wanted) {
    return writer_.routine(std::move(name), {}, [&] {
      for (int k = 0; k < std::ssize(sorted_.actions); ++k) {
        if (wanted(sorted_.actions[k])) writeAction(sorted_.actions[k], k);
      }
    });
  }

  /// Each expression that `record` stores, with its slot.
  std::vector<std::pair<int, NodeId>> recorded() const {
    std::vector<std::pair<int, NodeId>> all;
    for (const Delay& delay : program_.delays) {
      const std::span<const NodeId> operands = graph_.operands(NodeId(delay.source));
      all.insert(all.end(), {{delay.input, operands[0]}, {delay.delay, operands[1]}, {delay.longest, operands.back()}});
    }
    for (const Transport& transport : program_.transports) {
      int slot = transport.operands;
      for (const NodeId operand : graph_.operands(NodeId(transport.source))) all.emplace_back(slot++, operand);
    }
    for (std::size_t k = 0; k < sorted_.stateSets.size(); ++k) {
      int slot = program_.stateSets[k].constraints;
      for (const structure::MatrixEntry& entry : sorted_.stateSets[k].constraints)
        all.emplace_back(slot++, entry.value);
    }
    return all;
  }

  void writeRecord() {
    for (const auto& [slot, node] : recorded()) writer_.store(slot, node);
  }

  void needLevels(Demand& demand) const {
    for (const structure::Surface& surface : sorted_.surfaces) {
      for (const NodeId level : surface.levels) demand.need(level);
    }
  }

  void writeLevels() {
    for (const structure::Surface& surface : sorted_.surfaces) {
      vm::Surface& slots = program_.surfaces.emplace_back(
          vm::Surface{surface.name, surface.place, {}, program_.slot(surface.bias), program_.slot(surface.share)});
      for (const NodeId level : surface.levels) {
        slots.levels.push_back(program_.code.allocate());
        writer_.store(slots.levels.back(), level);
      }
    }
  }

  std::vector<int> monitorBlocks(Demand& demand) const {
    needLevels(demand);
    for (const VariableId variable : layout_.preVariables()) demand.need(variable);
    for (const auto& [slot, node] : recorded()) demand.need(node);
    for (const structure::StateSet& set : sorted_.stateSets) {
      for (const VariableId candidate : set.candidates) demand.need(candidate);
    }
    for (const Action& action : sorted_.actions) {
      for (const NodeId node : {action.guard, action.value, action.message}) demand.need(node);
    }
    return demand.blocks([&](const Block& block, bool needed) {
      const auto* loop = block.loop();
      // A root must be followed from step to step, even if only the rows show it.
      const auto position = static_cast<int>(&block - sorted_.simulation.data());
      const bool isRoot =
          loop != nullptr && !loop->linear && !std::ranges::binary_search(program_.derivativeBlocks, position);
      return needed || isRoot || classification_.isHeld(block) || classification_.of(block).events ||
             (loop != nullptr && !loop->discrete.empty());
    });
  }

  void writeSimulation() {
    Demand demand(sorted_, true);
    for (const structure::State& state : sorted_.states) demand.need(state.derivative);
    needLevels(demand);
    program_.derivativeBlocks =
        demand.blocks([&](const Block& block, bool needed) { return needed && !classification_.isHeld(block); });
    program_.derivatives = writer_.routine("derivatives", kHeld, [&] {
      writeBlocks(program_.derivativeBlocks, Relations::Held);
      writeLevels();
    });

    Demand monitorDemand(sorted_, false);
    watchStepsOfStores(program_, demand, monitorDemand);
    const std::vector<int> monitored = monitorBlocks(monitorDemand);
    program_.monitor = writer_.routine("monitor", kWatched, [&] {
      writeBlocks(monitored, Relations::Watched);
      for (const auto& [slot, node] : recorded()) {
        if (classification_[node].events) writer_.value(node);
      }
      for (const Action& action : sorted_.actions) {
        if (action.kind == Action::Kind::Terminate && !action.atEvents) writer_.value(action.guard);
      }
    });
    program_.eventActions = writeActions("event actions", [](const Action& action) { return action.atEvents; });
    program_.checks = writeActions("checks", [](const Action& action) { return !action.atEvents; });
    program_.hasChecks = std::ranges::any_of(sorted_.actions, [](const Action& action) { return !action.atEvents; });
    program_.record = writer_.routine("record", kHeld, [&] { writeRecord(); });

    std::vector<bool> written(sorted_.simulation.size());
    for (const int position : monitored) written[position] = true;
    for (const int position : program_.derivativeBlocks) written[position] = true;
    std::vector<int> rest;
    for (int k = 0; k < std::ssize(written); ++k) {
      if (!written[k]) rest.push_back(k);
    }
    program_.outputs = writer_.routine("outputs", kHeld, [&] {
      if (!std::ranges::includes(monitored, program_.derivativeBlocks)) writer_.call(program_.derivatives);
      writeBlocks(rest, Relations::Held);
    });

    for (const VariableId v : system_.variables.ids()) {
      if (demand.needs(v) && changesAtEvents(v)) program_.rateInputs.add(program_.slot(v));
    }
    for (const Crossing& crossing : program_.crossings) {
      if (demand.reaches(NodeId(crossing.source))) program_.rateInputs.add(crossing.held);
    }
    for (const Delay& delay : program_.delays)
      writer_.watches().add(NodeId(delay.source), WatchKind::Phase, delay.phase);
    writer_.watches().distribute(demand, monitorDemand);
  }

  bool changesAtEvents(VariableId v) const {
    const Variable& variable = system_.variables[v];
    return variable.role > Role::FreeParameter && !isEliminated(v) &&
           (!classification_.isContinuous(v) || variable.type != ir::Scalar::Real);
  }

  void listSlots() {
    for (const structure::State& state : sorted_.states) {
      program_.states.add(program_.slot(state.variable));
      program_.rates.add(program_.slot(state.derivative));
    }
    for (const VariableId variable : sorted_.switches) program_.switches.add(program_.slot(variable));
    for (const VariableId store : sorted_.looseStores) program_.looseStores.add(program_.slot(store));
    for (const structure::Slip& slip : sorted_.slips) program_.slips.push_back(slotsOf(slip.levels));
    program_.held.add(program_.terminal);
    for (const VariableId v : system_.variables.ids()) {
      if (changesAtEvents(v)) program_.held.add(program_.slot(v));
    }
    for (const Crossing& crossing : program_.crossings) program_.held.add(crossing.held);

    structure::ByVariable<bool> computed(system_.variables.size());
    for (const Block& block : sorted_.simulation)
      forEachResult(graph_, block, [&](VariableId v) { computed[v] = true; });
    for (const VariableId v : computed.ids()) {
      if (computed[v]) program_.computed.add(program_.slot(v));
    }

    program_.frame = program_.states;
    for (const Block& block : sorted_.simulation) {
      const auto* loop = block.loop();
      if (loop != nullptr && !loop->linear && !block.tick) {
        for (const VariableId unknown : loop->unknowns) program_.frame.add(program_.slot(unknown));
        for (const VariableId inner : loop->nonlinear) program_.frame.add(program_.slot(inner));
      } else if (guardOf(block) < 0) {
        program_.frame.add(program_.slot(block.assignment()->variable));
      }
    }
    for (const Delay& delay : program_.delays) program_.frame.add(delay.output);
    for (const Transport& transport : program_.transports) {
      program_.frame.add(transport.outputs);
      program_.frame.add(transport.outputs + 1);
    }
  }

  SystemProgram& program_;
  const structure::SortedSystem& sorted_;
  const flat::scalar::System& system_;
  const Graph& graph_;
  Classification classification_;
  Layout layout_;
  ExpressionWriter writer_;
  LoopWriter loops_;
};

}  // namespace

std::unique_ptr<SystemProgram> generate(const structure::SortedSystem& sorted) {
  auto program = std::make_unique<SystemProgram>();
  program->sorted = &sorted;
  Generator(*program).run();
  sorted.system->graph->dropSpareTables();
  return program;
}

}  // namespace orrery::codegen
