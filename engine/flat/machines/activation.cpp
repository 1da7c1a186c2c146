// Each machine becomes one if-equation. A state's branch has its own equations, and holds all that the others define.
#include <set>

#include "flat/machines/machines.h"
#include "flat/variables.h"

namespace orrery::flat {
namespace {

using instance::Instance;
using ir::Expr;
using ir::Op;

/// Calls `change` on every expression that an equation or statement holds.
template <class Change>
void changeAll(ir::Block& block, const Change& change) {
  for (ir::Statement& statement : block) {
    for (const Expr*& target : statement.targets) target = change(target);
    for (const Expr*& value : statement.values) value = change(value);
    for (ir::Branch& branch : statement.branches) {
      branch.condition = change(branch.condition);
      changeAll(branch.body, change);
    }
  }
}

template <class Change>
void changeAll(Equation& equation, const Change& change) {
  equation.left = change(equation.left);
  equation.right = change(equation.right);
  changeAll(equation.statements, change);
  for (Branch& branch : equation.branches) {
    branch.condition = change(branch.condition);
    for (Equation& inner : branch.body) changeAll(inner, change);
  }
}

class Activation {
 public:
  Activation(instance::Typer& typer, Model& model, std::span<Instance* const> components)
      : typer_(typer),
        model_(model),
        components_(components),
        machines_(typer, model, components),
        bodies_(machines_.states.size()),
        defined_(machines_.states.size()) {}

  void run(Diagnostics& diagnostics) {
    mergeOuterOutputs();
    findDefined();
    std::vector<Equation> outside;
    for (Equation& equation : model_.equations) {
      const int state = stateOf(equation);
      rewrite(equation, {state, state < 0 ? -1 : machines_.states[state].machine});
      (state < 0 ? outside : bodies_[state]).push_back(std::move(equation));
    }
    for (Equation& equation : model_.initialEquations) rewrite(equation, {});
    std::vector<Equation> control;
    for (int k = static_cast<int>(machines_.machines.size()) - 1; k >= 0; --k) {
      Machines::Machine& machine = machines_.machines[k];
      for (instance::Automata::Transition& transition : machine.transitions) {
        Context context{machine.parent, k, transition.immediate};
        transition.condition = rewrite(transition.condition, context);
      }
      for (Equation& equation : machines_.control(machine)) control.push_back(std::move(equation));
      (machine.parent < 0 ? outside : bodies_[machine.parent]).push_back(activate(machine));
    }
    if (!hasClock_) control = {onDefaultClock(std::move(control), diagnostics)};
    model_.equations = std::move(outside);
    model_.equations.insert(model_.equations.end(), control.begin(), control.end());
    for (const auto& [inner, outer] : merged_) {
      const Origin& origin = model_.variable(inner).origin;
      model_.equations.push_back({Equation::Kind::Equal, origin, model_.reference(inner, origin.range),
                                  model_.reference(outer, origin.range)});
    }
  }

 private:
  struct Context {
    int state = -1;
    int machine = -1;
    bool early = false;
    std::unordered_map<const Expr*, const Expr*> done = {};
  };

  /// The state that declares the variable, unless that is one of its inputs, which the state around it defines.
  int ownerOf(VariableId variable) const {
    if (variable.index >= std::ssize(typer_.components().variables())) return -1;
    const Instance& own = *typer_.components().variables()[variable.index];
    const int state = machines_.stateAround(&own);
    if (state < 0 || model_.variable(variable).causality != Causality::Input) return state;
    for (const Instance* part = own.parent; part != machines_.states[state].instance; part = part->parent) {
      if (!part->ancestry->connector && part->ancestry->restriction != syntax::Restriction::Record) return state;
    }
    return machines_.parentOf(state);
  }

  int stateOf(const Equation& equation) const {
    const bool binds = equation.origin.kind == Origin::Kind::Binding && equation.left->op == Op::Variable;
    return binds ? ownerOf(VariableId(equation.left->index))
                 : machines_.stateAround(components_[equation.origin.component.index]);
  }

  /// Calls `found` with each `outer output` of a component in a state, and the variables that it stands for.
  template <class Found>
  void forOuterOutputs(const Found& found) {
    for (Instance* component : components_) {
      const int state = machines_.stateAround(component);
      if (state < 0) continue;
      for (Instance* member : typer_.tree().components(*component)) {
        if (!member->outer || member->causality != syntax::Causality::Output) continue;
        found(state, *member, ir::leaves(*typer_.components().value(typer_.tree().target(*member), member->range())));
      }
    }
  }

  /// An `inner outer output` passes one variable down to the states within.
  void mergeOuterOutputs() {
    forOuterOutputs([&](int, Instance& member, const ir::Exprs& outer) {
      if (!member.inner) return;
      if (!member.ancestry->primitive) unsupported(member.range(), "an 'inner outer output' that is a record");
      merged_[VariableId(typer_.components().variable(member))] = representative(*outer.front());
    });
  }

  VariableId representative(const Expr& reference) const {
    const VariableId variable(reference.index);
    const auto found = merged_.find(variable);
    return found != merged_.end() ? found->second : variable;
  }

  void findDefined() {
    const auto define = [&](VariableId variable, int state) {
      for (; state >= 0; state = machines_.parentOf(state)) defined_[state].insert(variable);
    };
    for (VariableId variable(0); variable.index < std::ssize(typer_.components().variables()); ++variable.index) {
      if (model_.variable(variable).variability > ir::Variability::Parameter && !merged_.contains(variable))
        define(variable, ownerOf(variable));
    }
    forOuterOutputs([&](int state, Instance& member, const ir::Exprs& outer) {
      for (const Expr* part : outer) {
        if (part->op != Op::Variable) unsupported(member.range(), "an 'outer output' that is an array of records");
        define(representative(*part), state);
      }
    });
  }

  void rewrite(Equation& equation, Context context) {
    changeAll(equation, [&](const Expr* expr) { return rewrite(expr, context); });
  }

  const Expr* rewrite(const Expr* expr, Context& context) {
    if (expr == nullptr) return nullptr;
    if (const auto known = context.done.find(expr); known != context.done.end()) return known->second;
    const Expr* result = rewriteAnew(*expr, context);
    return context.done[expr] = result;
  }

  const Expr* rewriteAnew(const Expr& expr, Context& context) {
    const auto& queries = typer_.automata().queries;
    if (const auto query = queries.find(&expr); query != queries.end())
      return machines_.answer(query->second, expr.range, context.machine, context.early);
    if (expr.op == Op::Der && context.state >= 0) unsupported(expr.range, "a derivative in a state of a state machine");
    hasClock_ = hasClock_ || (expr.op >= Op::RationalClock && expr.op <= Op::EventClock);
    Expr copy = expr;
    if (expr.op == Op::Variable) copy.index = representative(expr).index;
    ir::Exprs operands = expr.operands.copy();
    for (const Expr*& operand : operands) operand = rewrite(operand, context);
    const bool same = copy.index == expr.index && std::ranges::equal(operands, expr.operands);
    const Expr* result = same ? &expr : model_.module->withOperands(copy, operands);
    return expr.op == Op::Previous ? resettable(*result, context.state) : result;
  }

  /// Inside a state that is being reset, the previous value of one of its variables is the start value.
  const Expr* resettable(const Expr& previous, int state) {
    const Expr& operand = *previous.operands[0];
    const Expr& variable = operand.op == Op::Subscript ? *operand.operands[0] : operand;
    const int owner = ownerOf(VariableId(variable.index));
    if (owner < 0 || !machines_.isWithin(state, owner)) return &previous;
    ir::Builder& builder = typer_.builder();
    const Expr* start = startValue(model_.variables[variable.index], builder);
    if (&operand != &variable)
      start = builder.subscript(*start, {operand.operands.begin() + 1, operand.operands.end()}, previous.range);
    return machines_.choose(machines_.states[owner].reset, start, &previous);
  }

  Equation activate(const Machines::Machine& machine) {
    std::set<VariableId> all;
    for (const int state : machine.states) all.insert(defined_[state].begin(), defined_[state].end());
    Equation choice{Equation::Kind::If, machine.origin};
    for (const int state : machine.states) {
      const Expr* chosen = machines_.is(machine.current, machines_.states[state].number);
      Branch& branch = choice.branches.emplace_back(
          Branch{state == machine.states.back() ? nullptr : chosen, std::move(bodies_[state])});
      for (const VariableId variable : all) {
        if (defined_[state].contains(variable)) continue;
        const Origin& origin = model_.variable(variable).origin;
        const Expr* held = model_.reference(variable, origin.range);
        branch.body.push_back(
            {Equation::Kind::Equal, origin, held, resettable(*model_.module->previous(held), machine.parent)});
      }
    }
    return choice;
  }

  Equation onDefaultClock(std::vector<Equation> equations, Diagnostics& diagnostics) const {
    const Origin origin = machines_.machines.front().origin;
    diagnostics.warn("default-clock", origin.range, "the model has no clock, so its state machines tick once a second");
    const Expr* clock = model_.module->make(Op::RealClock, {ir::Scalar::Clock}, {model_.module->real(1)}, origin.range,
                                            0, ir::Variability::Discrete);
    return {.kind = Equation::Kind::When, .origin = origin, .branches = {{clock, std::move(equations)}}};
  }

  instance::Typer& typer_;
  Model& model_;
  std::span<Instance* const> components_;
  Machines machines_;
  std::vector<std::vector<Equation>> bodies_;  ///< By state.
  std::vector<std::set<VariableId>> defined_;  ///< By state, with the states within it.
  std::map<VariableId, VariableId> merged_;
  bool hasClock_ = false;
};

}  // namespace

void lowerStateMachines(instance::Typer& typer, Model& model, std::span<Instance* const> components,
                        Diagnostics& diagnostics) {
  Activation(typer, model, components).run(diagnostics);
}

}  // namespace orrery::flat
