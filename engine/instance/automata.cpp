// The operators of state machines.
#include "instance/automata.h"

#include <algorithm>

#include "instance/builtins.h"

namespace orrery::instance {

using ir::Scalar;

const ir::Expr* Automata::ask(ir::Module& module, Query query, SourceRange range) {
  const Scalar type = query.kind == Query::Kind::ActiveState    ? Scalar::Boolean
                      : query.kind == Query::Kind::TicksInState ? Scalar::Integer
                                                                : Scalar::Real;
  // Any operator will do that has no value before the run.
  const ir::Expr* node = module.add({ir::Op::Interval, ir::Variability::Discrete, 0, {type}, range, {}});
  queries.emplace(node, query);
  return node;
}

bool Automata::isState(const Instance& instance) const {
  return std::ranges::any_of(initialStates, [&](const Entry& entry) { return entry.state == &instance; }) ||
         std::ranges::any_of(transitions,
                             [&](const Transition& t) { return t.from == &instance || t.to == &instance; });
}

Instance& Builtins::state(std::size_t input) {
  if (place_.inFamily) fail("not-uniform", range_, "states differ along the loop");
  const syntax::Expr& name = *written_[input];
  const std::optional<Members> named =
      name.kind == syntax::Expr::Kind::Reference ? typer_.expressions().members(name.reference, place_) : std::nullopt;
  Instance* instance = named && named->dims.empty() ? named->items.front().instance : nullptr;
  if (instance == nullptr || instance->ancestry->primitive || instance->ancestry->connector)
    reject("needs a block as its state");
  return *instance;
}

const ir::Expr* Builtins::stateQuery() {
  using enum Automata::Query::Kind;
  if (name_ == "activeState") {
    expect(1, {"state"});
    return typer_.automata().ask(module_, {ActiveState, &state(0)}, range_);
  }
  expect(0, {});
  return typer_.automata().ask(module_, {name_ == "ticksInState" ? TicksInState : TimeInState}, range_);
}

void Builtins::declareStates() {
  if (place_.inWhen || place_.inBranch || place_.initial)
    reject("cannot stand in an initial section, a when, or an if that is decided during the run");
  if (name_ == "initialState") {
    expect(1, {"state"});
    typer_.automata().initialStates.push_back({&state(0), range_});
    return;
  }
  expect(3, {"from", "to", "condition", "immediate", "reset", "synchronize", "priority"});
  const auto setting = [&](std::size_t input, Scalar type, int fallback) {
    return has(input) ? typer_.values().evaluate(parameter(input, type), "a setting of a transition").asInteger()
                      : fallback;
  };
  const Automata::Transition transition{&state(0),
                                        &state(1),
                                        &scalar(2, Scalar::Boolean),
                                        setting(3, Scalar::Boolean, 1) != 0,
                                        setting(4, Scalar::Boolean, 1) != 0,
                                        setting(5, Scalar::Boolean, 0) != 0,
                                        setting(6, Scalar::Integer, 1),
                                        range_};
  if (transition.priority < 1) reject("needs a priority of at least 1");
  typer_.automata().transitions.push_back(transition);
}

}  // namespace orrery::instance
