#include "flat/dialects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/disjoint_sets.h"
#include "base/limits.h"
#include "base/text.h"
#include "flat/floating.h"
#include "syntax/julia/marks.h"

namespace orrery::flat {
namespace {

using instance::Instance;

bool usesFlow(const syntax::Expr* expr, Name port, Name flow) {
  if (expr == nullptr) return false;
  const std::vector<syntax::Part>& parts = expr->reference.parts;
  if (!parts.empty() && parts[0].name == port && (parts.size() == 1 || parts[1].name == flow)) return true;
  return std::ranges::any_of(expr->operands,
                             [&](const syntax::Expr* operand) { return usesFlow(operand, port, flow); });
}

bool usesFlow(const std::vector<syntax::Clause>& clauses, Name port, Name flow) {
  return std::ranges::any_of(clauses, [&](const syntax::Clause& clause) {
    return usesFlow(clause.left, port, flow) || usesFlow(clause.right, port, flow) ||
           std::ranges::any_of(clause.branches,
                               [&](const syntax::Branch& branch) { return usesFlow(branch.body, port, flow); });
  });
}

/// Sums the branches that end on each flow of one component.
class Branches {
 public:
  Branches(instance::Typer& typer, ComponentId id, Model& model) : typer_(typer), id_(id), model_(model) {}

  void add(const std::vector<syntax::Clause>& clauses, const instance::Place& place) {
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == syntax::Clause::Kind::For) {
        repeat(clause, 0, place);
      } else if (clause.kind == syntax::Clause::Kind::Equal) {
        addEnd(clause, place);
      } else if (typer_.values()
                     .evaluate(*typer_.expressions().condition(*clause.branches[0].condition, place),
                               "a condition around branches")
                     .asBoolean()) {
        add(clause.branches[0].body, place);
      }
    }
  }

 private:
  void repeat(const syntax::Clause& loop, std::size_t iterator, const instance::Place& place) {
    if (iterator == loop.iterators.size()) return add(loop.branches[0].body, place);
    const ir::Expr& domain = *typer_.expressions().domain(loop, iterator, place);
    typer_.values().evaluate(domain, "the range of a loop of branches");
    for (const ir::Expr* value : typer_.expressions().unroll(domain)) {
      const instance::LoopVariable index{loop.iterators[iterator].name, value, place.loops};
      repeat(loop, iterator + 1, {place.scope, &index});
    }
  }

  void addEnd(const syntax::Clause& clause, const instance::Place& place) {
    const ir::Expr* flow = typer_.expressions().expression(*clause.left, place);
    if (flow->op != ir::Op::Variable ||
        typer_.components().variables()[flow->index]->transport != syntax::Transport::Flow) {
      fail("bad-branch", clause.left->range, "a branch ends on the flow variable of a port, such as p.i");
    }
    const ir::Expr* term = typer_.expressions().expression(*clause.right, place, flow->type);
    const auto [entry, isNew] = sums_.try_emplace(flow->index, model_.equations.size());
    if (isNew) return model_.equations.push_back({Equation::Kind::Equal, {clause.range, id_}, flow, term});
    const ir::Expr*& sum = model_.equations[entry->second].right;
    sum = typer_.builder().elementwise(ir::Op::Add, flow->type, {sum, term}, clause.range);
  }

  instance::Typer& typer_;
  ComponentId id_;
  Model& model_;
  std::map<int, std::size_t> sums_;
};

/// For each variable, how the equations use it.
struct Uses {
  explicit Uses(const Model& model) : remembered(model.variables.size()), wholeSide(model.variables.size()) {
    scan(model.equations);
  }

  void scan(const std::vector<Equation>& equations) {
    const auto markVariable = [](std::vector<bool>& marks) {
      return [&marks](const ir::Expr& part) {
        if (part.op == ir::Op::Variable) marks[part.index] = true;
        return false;
      };
    };
    const auto markMemory = [&](const ir::Expr& part) {
      if (part.op == ir::Op::Der || part.op == ir::Op::Previous) ir::anyPart(part, markVariable(remembered));
      return false;
    };
    for (const Equation& equation : equations) {
      for (const Branch& branch : equation.branches) scan(branch.body);
      if (equation.kind != Equation::Kind::Equal) continue;
      const ir::Expr& left = equation.left->op == ir::Op::Subscript ? *equation.left->operands[0] : *equation.left;
      markVariable(wholeSide)(left);
      markVariable(wholeSide)(*equation.right);
      ir::anyPart(*equation.left, markMemory);
      ir::anyPart(*equation.right, markMemory);
    }
  }

  std::vector<bool> remembered;  ///< It stands under `der` or `previous`.
  std::vector<bool> wholeSide;
};

// As depths, these lose against any that Modelica gives.
constexpr int kDefaultStart = 2 * limits::kInstanceDepth;
constexpr int kGuess = 3 * limits::kInstanceDepth;

/// Modelica text has no way to say that a start value is only a guess, so one that could be taken for more goes.
void dropOverruledGuesses(Model& model) {
  DisjointSets aliases(model.variables.size());
  for (const Equation& equation : model.equations) {
    if (equation.kind == Equation::Kind::Equal && equation.left->op == ir::Op::Variable &&
        equation.right->op == ir::Op::Variable)
      aliases.join(equation.left->index, equation.right->index);
  }
  const auto isGuess = [](const Variable& v) { return v.startDepth >= kGuess && !v.fixed.front(); };
  std::vector<bool> decided(model.variables.size());
  for (int i = 0; i < aliases.size(); ++i) {
    if (model.variables[i].start != nullptr && !isGuess(model.variables[i])) decided[aliases.find(i)] = true;
  }
  for (int i = 0; i < aliases.size(); ++i) {
    if (decided[aliases.find(i)] && isGuess(model.variables[i])) model.variables[i].start = nullptr;
  }
}

/// With no path to ground, the balance of flows at one node follows from those at the others. That one gives way to
/// the ground's equation, and stays as an assertion in case some component does not conserve charge.
void ground(const FloatingCircuit& circuit, Equation& balance, Model& model, Diagnostics& diagnostics) {
  ir::Module& module = *model.module;
  const SourceRange range = balance.origin.range;
  const std::vector<VariableId> flows = balancedFlows(model, balance);
  const VariableId potential = std::ranges::find(circuit.ports, flows[0], &FloatingCircuit::Port::flow)->potential;
  const std::string& name = model.variable(potential).name;
  diagnostics.warn("no-ground", range,
                   circuit.electrical ? fmt::format("this circuit has no ground, so '{}' is taken to be 0 V", name)
                                      : fmt::format("nothing fixes the level of '{}', so it is taken to be 0", name));
  const auto real = [&](ir::Op op, ir::Operands operands) {
    return module.make(op, {ir::Scalar::Real}, operands, range);
  };
  const ir::Expr* scale = module.real(1);
  for (const VariableId flow : flows)
    scale = real(ir::Op::Add, {scale, real(ir::Op::Abs, {model.reference(flow, range)})});
  const ir::Expr* holds =
      module.make(ir::Op::Less, {ir::Scalar::Boolean},
                  {real(ir::Op::Abs, {balance.left}), real(ir::Op::Multiply, {module.real(1e-4), scale})}, range);
  balance.left = model.reference(potential, range);
  model.equations.push_back(
      assertion(module, balance.origin, module.make(ir::Op::NoEvent, {ir::Scalar::Boolean}, {holds}, range),
                "a flow leaves this circuit, which has no ground to return it; add one", AssertionLevel::Error));
}

void groundAll(const std::vector<FloatingCircuit>& circuits, Model& model, Diagnostics& diagnostics) {
  std::map<VariableId, std::size_t> circuitOfFlow;
  for (std::size_t k = 0; k < circuits.size(); ++k) {
    for (const FloatingCircuit::Port& port : circuits[k].ports) circuitOfFlow[port.flow] = k;
  }
  // The last node, or for a component on its own the last port.
  std::map<std::size_t, std::size_t> balances;
  for (std::size_t i = 0; i < model.equations.size(); ++i) {
    const std::vector<VariableId> flows = balancedFlows(model, model.equations[i]);
    if (flows.empty() || !circuitOfFlow.contains(flows[0])) continue;
    const auto entry = balances.try_emplace(circuitOfFlow[flows[0]], i).first;
    if (flows.size() > 1 || balancedFlows(model, model.equations[entry->second]).size() == 1) entry->second = i;
  }
  for (const auto& [k, i] : balances) ground(circuits[k], model.equations[i], model, diagnostics);
}

void warnOfLooseComponents(const Model& model, Diagnostics& diagnostics) {
  const std::vector<ComponentId> loose = looseComponents(model);
  if (loose.empty()) return;
  std::string names;
  for (const ComponentId part : loose) addListed(names, model.components[part.index].path);
  diagnostics.warn("unconnected", model.components[loose[0].index].declaration,
                   "nothing is connected to {}; join their ports with connect(...) in '@equations'", names);
}

}  // namespace

bool isBranches(const syntax::Section& section) { return section.range.text() == syntax::julia::kBranches; }

std::vector<Instance*> unusedFlows(instance::Typer& typer, Instance& component) {
  instance::Tree& tree = typer.tree();
  std::vector<Instance*> unused;
  for (Instance* port : tree.components(component)) {
    if (!languageOf(port->declaredIn).unusedFlowsAreZero || !tree.ancestry(*port).connector ||
        port->ancestry->primitive || !typer.components().enabled(*port)) {
      continue;
    }
    for (Instance* element : typer.components().elements(*port)) {
      for (Instance* flow : tree.components(*element)) {
        bool used = flow->transport != syntax::Transport::Flow;
        for (const instance::Scope* scope : tree.scopes(component)) {
          for (const syntax::Section& section : scope->definition->sections)
            used = used || usesFlow(section.clauses, port->name, flow->name);
        }
        if (!used) unused.push_back(flow);
      }
    }
  }
  return unused;
}

void addBranches(instance::Typer& typer, Instance& component, ComponentId id, Model& model) {
  Branches branches(typer, id, model);
  bool zeroesFlows = false;
  for (instance::Scope* scope : typer.tree().scopes(component)) {
    zeroesFlows = zeroesFlows || languageOf(scope).unusedFlowsAreZero;
    for (const syntax::Section& section : scope->definition->sections) {
      if (isBranches(section)) branches.add(section.clauses, {scope});
    }
  }
  if (!zeroesFlows) return;
  for (Instance* flow : unusedFlows(typer, component)) {
    const SourceRange range = flow->parent->range();
    const ir::Expr* value = typer.components().value(*flow, range);
    model.equations.push_back({Equation::Kind::Equal, {range, id}, value, typer.builder().zeros(value->type, range)});
  }
}

/// A differentiated variable starts at its own start value, and that of any other is only a guess.
void rankStartValues(instance::Typer& typer, Model& model) {
  std::optional<Uses> uses;
  for (std::size_t i = 0; i < typer.components().variables().size(); ++i) {
    Variable& v = model.variables[i];
    const Language& language = languageOf(typer.components().variables()[i]->declaredIn);
    if (!language.onlyStatesStart || v.variability <= ir::Variability::Parameter) continue;
    if (!uses) uses.emplace(model);
    if (v.variability == ir::Variability::Discrete) {
      // An event variable that no event sets keeps its value.
      if (language.unsetDiscretesKeepStarts && !uses->wholeSide[i] && v.start != nullptr &&
          v.start->type.dims == v.type.dims) {
        const ir::Expr* variable = typer.components().value(*typer.components().variables()[i], v.origin.range);
        model.equations.push_back({Equation::Kind::Equal, v.origin, variable, v.start});
      }
    } else if (language.preferredStartsWin && v.stateSelect.front() == StateSelect::Prefer) {
      v.startDepth -= limits::kInstanceDepth;
    } else if (!uses->remembered[i] || v.stateSelect.front() == StateSelect::Avoid) {
      v.startDepth += kGuess;
    } else if (v.start == nullptr) {
      v.start = model.module->real(0);
      v.startDepth = kDefaultStart;
    }
  }
  if (uses) dropOverruledGuesses(model);
}

void settleLooseParts(const Language& language, Model& model, Diagnostics& diagnostics) {
  const std::vector<FloatingCircuit> circuits = floatingCircuits(model);
  // A circuit that stays floating is an error, which names the loose components itself.
  if (language.groundsCircuits || circuits.empty()) warnOfLooseComponents(model, diagnostics);
  if (language.groundsCircuits) groundAll(circuits, model, diagnostics);
}

}  // namespace orrery::flat
