#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "flat/model.h"
#include "instance/typer.h"

/// State machines (Modelica 3.6, chapter 17), lowered to clocked equations.
namespace orrery::flat {

/// The states, grouped into machines, and the variables that tell which are active.
class Machines {
 public:
  struct State {
    instance::Instance* instance = nullptr;
    int machine = 0;
    int number = 0;  ///< Within its machine, where the initial state is 1.
    const ir::Expr* active = nullptr;
    const ir::Expr* reset = nullptr;  ///< It is active, and its variables begin again from their start values.
  };
  struct Machine {
    std::vector<int> states;
    std::vector<instance::Automata::Transition> transitions;  ///< The most urgent first.
    int parent = -1;                                          ///< The state that it lies in.
    Origin origin;
    const ir::Expr* current = nullptr;  ///< The number of the active state.
    const ir::Expr* ticks = nullptr;
    const ir::Expr* entered = nullptr;        ///< The time at which the active state began.
    const ir::Expr* fired = nullptr;          ///< The transition taken at this tick, counted from 1; or 0.
    const ir::Expr* delayed = nullptr;        ///< The same, for the next tick.
    std::vector<const ir::Expr*> stale = {};  ///< For each state: it has not run since the machine was reset.
  };

  /// `components` holds the instance of each of the model's components.
  Machines(instance::Typer& typer, Model& model, std::span<instance::Instance* const> components);

  /// The innermost state that is or contains the instance; -1 if there is none.
  int stateAround(const instance::Instance* instance) const;
  /// The state around this one; -1 if there is none.
  int parentOf(int state) const { return machines[states[state].machine].parent; }
  bool isWithin(int state, int outer) const;
  /// `machine` is the one that is meant, or -1. Immediate transitions ask `early`, before any has fired.
  const ir::Expr* answer(const instance::Automata::Query& query, SourceRange range, int machine, bool early) const;
  /// The equations that step one machine. Its transitions' conditions must hold no queries any more.
  std::vector<Equation> control(const Machine& machine) const;

  const ir::Expr* choose(const ir::Expr* condition, const ir::Expr* a, const ir::Expr* b) const;
  const ir::Expr* is(const ir::Expr* variable, int number) const;

  std::vector<Machine> machines;  ///< Outer ones first.
  std::vector<State> states;

 private:
  void gather(const instance::Automata::Entry& entry, std::span<instance::Instance* const> components);
  void declare(Machine& machine);
  const ir::Expr* addVariable(const Machine& machine, const std::string& name, ir::Scalar type, const ir::Expr* start);
  const ir::Expr* logic(ir::Op op, ir::Operands operands) const;
  const ir::Expr* running(const Machine& machine) const;
  const ir::Expr* restarting(const Machine& machine) const;
  const ir::Expr* enabled(const instance::Automata::Transition& transition) const;
  const ir::Expr* now(SourceRange range) const;

  instance::Typer& typer_;
  Model& model_;
  ir::Module& module_;
  std::unordered_map<const instance::Instance*, int> indices_;
};

/// Adds the equations that step each machine, and lets those of a state hold only while it is active.
void lowerStateMachines(instance::Typer& typer, Model& model, std::span<instance::Instance* const> components,
                        Diagnostics& diagnostics);

}  // namespace orrery::flat
