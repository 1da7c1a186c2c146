#include "flat/machines/machines.h"

#include <fmt/core.h>

#include <algorithm>

namespace orrery::flat {

using instance::Automata;
using instance::Instance;
using ir::Expr;
using ir::Op;
using ir::Scalar;

Machines::Machines(instance::Typer& typer, Model& model, std::span<Instance* const> components)
    : typer_(typer), model_(model), module_(*model.module) {
  std::vector<Automata::Entry> entries = typer.automata().initialStates;
  std::ranges::stable_sort(entries, {}, [](const Automata::Entry& entry) { return entry.state->depth; });
  for (const Automata::Entry& entry : entries) gather(entry, components);
  for (const Automata::Transition& transition : typer.automata().transitions) {
    if (indices_.contains(transition.from)) continue;
    fail("state-machine", transition.range, "this state machine needs an initialState(...)");
  }
  for (Machine& machine : machines) {
    machine.parent = stateAround(states[machine.states.front()].instance->parent);
    for (const Automata::Transition& transition : machine.transitions) {
      if (stateAround(transition.from->parent) != stateAround(transition.to->parent))
        fail("state-machine", transition.range, "a transition cannot lead into or out of another state");
    }
    declare(machine);
  }
}

void Machines::gather(const Automata::Entry& entry, std::span<Instance* const> components) {
  if (indices_.contains(entry.state)) fail("state-machine", entry.range, "a state machine has only one initial state");
  const auto owner = static_cast<int>(std::ranges::find(components, entry.state->parent) - components.begin());
  Machine& machine = machines.emplace_back(Machine{.origin = {entry.range, ComponentId(owner)}});
  const auto add = [&](Instance* state) {
    if (!indices_.try_emplace(state, static_cast<int>(states.size())).second) return;
    machine.states.push_back(static_cast<int>(states.size()));
    states.push_back({state, static_cast<int>(machines.size()) - 1, static_cast<int>(machine.states.size())});
  };
  add(entry.state);
  for (std::size_t k = 0; k < machine.states.size(); ++k) {
    const Instance* state = states[machine.states[k]].instance;
    for (const Automata::Transition& transition : typer_.automata().transitions) {
      if (transition.to == state) add(transition.from);
      if (transition.from != state) continue;
      add(transition.to);
      for (const Automata::Transition& other : machine.transitions) {
        if (other.from != state || other.priority != transition.priority) continue;
        fail("state-machine", transition.range,
             fmt::format("two transitions leave '{}' with priority {}", state->path(), other.priority),
             {{other.range, "the other one"}});
      }
      machine.transitions.push_back(transition);
    }
  }
  std::ranges::stable_sort(machine.transitions, {}, &Automata::Transition::priority);
}

const Expr* Machines::addVariable(const Machine& machine, const std::string& name, Scalar type, const Expr* start) {
  Variable& added = model_.variables.emplace_back();
  added.name = fmt::format("{}.stateMachine.{}", states[machine.states.front()].instance->path(), name);
  added.type.scalar = type;
  added.variability = type == Scalar::Real ? ir::Variability::Continuous : ir::Variability::Discrete;
  added.isProtected = true;
  added.origin = machine.origin;
  added.start = start;
  return model_.reference(model_.lastVariable(), machine.origin.range);
}

void Machines::declare(Machine& machine) {
  machine.current = addVariable(machine, "current", Scalar::Integer, module_.integer(1));
  machine.ticks = addVariable(machine, "ticks", Scalar::Integer, module_.integer(0));
  machine.entered = addVariable(machine, "entered", Scalar::Real, module_.real(0));
  machine.fired = addVariable(machine, "fired", Scalar::Integer, module_.integer(0));
  machine.delayed = addVariable(machine, "delayed", Scalar::Integer, module_.integer(0));
  for (const int index : machine.states) {
    State& state = states[index];
    const Expr* stale = machine.stale.emplace_back(
        addVariable(machine, fmt::format("stale{}", state.number), Scalar::Boolean, module_.boolean(true)));
    const Expr* afresh = logic(Op::Or, {restarting(machine), module_.previous(stale)});
    for (int k = 0; k < std::ssize(machine.transitions); ++k) {
      if (machine.transitions[k].reset && machine.transitions[k].to == state.instance)
        afresh = logic(Op::Or, {afresh, is(machine.fired, k + 1)});
    }
    state.active = logic(Op::And, {running(machine), is(machine.current, state.number)});
    state.reset = logic(Op::And, {state.active, afresh});
  }
}

int Machines::stateAround(const Instance* instance) const {
  for (; instance != nullptr; instance = instance->parent) {
    if (const auto found = indices_.find(instance); found != indices_.end()) return found->second;
  }
  return -1;
}

bool Machines::isWithin(int state, int outer) const {
  while (state >= 0 && state != outer) state = parentOf(state);
  return state == outer;
}

const Expr* Machines::choose(const Expr* condition, const Expr* a, const Expr* b) const {
  return module_.make(Op::If, b->type, {condition, a, b}, b->range);
}

const Expr* Machines::logic(Op op, ir::Operands operands) const {
  const SourceRange range = operands.back()->range;
  return module_.make(op, {Scalar::Boolean}, operands, range);
}

const Expr* Machines::is(const Expr* variable, int number) const {
  return logic(Op::Equal, {variable, module_.integer(number, variable->range)});
}

const Expr* Machines::running(const Machine& machine) const {
  return machine.parent < 0 ? module_.boolean(true) : states[machine.parent].active;
}

const Expr* Machines::restarting(const Machine& machine) const {
  return machine.parent < 0 ? is(module_.previous(machine.ticks), 0) : states[machine.parent].reset;
}

const Expr* Machines::now(SourceRange range) const {
  const Expr* time = module_.make(Op::Time, {}, {}, range, 0, ir::Variability::Continuous);
  const Expr* clock = module_.make(Op::InferredClock, {Scalar::Clock}, {}, range, 0, ir::Variability::Discrete);
  return module_.add({Op::ClockedSample, ir::Variability::Discrete, 0, {}, range, {time, clock}});
}

const Expr* Machines::answer(const Automata::Query& query, SourceRange range, int machine, bool early) const {
  if (query.kind == Automata::Query::Kind::ActiveState) {
    const auto found = indices_.find(query.state);
    if (found == indices_.end())
      fail("state-machine", range, "'{}' is not a state of a state machine", query.state->path());
    return states[found->second].active;
  }
  if (machine < 0) fail("state-machine", range, "this has a meaning only in a state or a transition");
  const Machine& own = machines[machine];
  if (query.kind == Automata::Query::Kind::TimeInState)
    return module_.make(Op::Subtract, {}, {now(range), early ? module_.previous(own.entered) : own.entered}, range);
  return early ? module_.make(Op::Add, {Scalar::Integer}, {module_.previous(own.ticks), module_.integer(1)}, range)
               : own.ticks;
}

/// A synchronized transition also waits until each machine in its state has reached a state with no way out.
const Expr* Machines::enabled(const Automata::Transition& transition) const {
  const Expr* condition = transition.condition;
  for (const Machine& inner : machines) {
    if (!transition.synchronize || inner.parent != indices_.at(transition.from)) continue;
    const Expr* current = transition.immediate ? module_.previous(inner.current) : inner.current;
    for (const Automata::Transition& way : inner.transitions)
      condition = logic(Op::And, {condition, logic(Op::Not, {is(current, states[indices_.at(way.from)].number)})});
  }
  return condition;
}

std::vector<Equation> Machines::control(const Machine& machine) const {
  const Expr* runs = running(machine);
  const Expr* restarts = restarting(machine);
  const Expr* none = module_.integer(0);
  const Expr* fired = none;
  const Expr* delayed = none;
  const Expr* current = module_.previous(machine.current);
  for (int k = static_cast<int>(machine.transitions.size()); k > 0; --k) {
    const Automata::Transition& transition = machine.transitions[k - 1];
    const int from = states[indices_.at(transition.from)].number;
    const Expr* due = logic(
        Op::And,
        {is(transition.immediate ? module_.previous(machine.current) : machine.current, from), enabled(transition)});
    if (!transition.immediate) delayed = choose(due, module_.integer(k), delayed);
    fired = choose(transition.immediate ? due : is(module_.previous(machine.delayed), k), module_.integer(k), fired);
    current = choose(is(machine.fired, k), module_.integer(states[indices_.at(transition.to)].number), current);
  }
  const Expr* one = module_.integer(1);
  const Expr* enters = logic(Op::Or, {restarts, logic(Op::Not, {is(machine.fired, 0)})});
  if (machine.parent >= 0) enters = logic(Op::Or, {enters, is(machines[states[machine.parent].machine].ticks, 1)});

  std::vector<Equation> equations;
  const auto whileRunning = [&](const Expr* variable, const Expr* value) {
    equations.push_back(
        {Equation::Kind::Equal, machine.origin, variable, choose(runs, value, module_.previous(variable))});
  };
  whileRunning(machine.fired, choose(restarts, none, fired));
  whileRunning(machine.delayed, delayed);
  whileRunning(machine.current, choose(restarts, one, current));
  const Expr* later =
      module_.make(Op::Add, {Scalar::Integer}, {module_.previous(machine.ticks), one}, machine.origin.range);
  whileRunning(machine.ticks, choose(enters, one, later));
  whileRunning(machine.entered, choose(enters, now(machine.origin.range), module_.previous(machine.entered)));
  for (int k = 0; k < std::ssize(machine.stale); ++k) {
    whileRunning(machine.stale[k], logic(Op::And, {logic(Op::Not, {is(machine.current, k + 1)}),
                                                   logic(Op::Or, {restarts, module_.previous(machine.stale[k])})}));
  }
  return equations;
}

}  // namespace orrery::flat
