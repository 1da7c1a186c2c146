#include "flat/dialects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/disjoint_sets.h"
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

void closeUnusedPorts(instance::Typer& typer, Instance& component, ComponentId id, Model& model) {
  instance::Tree& tree = typer.tree();
  for (Instance* port : tree.components(component)) {
    if (languageOf(port->declaredIn) != syntax::Language::Engee || !tree.ancestry(*port).connector ||
        port->ancestry->primitive || !typer.enabled(*port)) {
      continue;
    }
    for (Instance* element : typer.elements(*port)) {
      for (Instance* flow : tree.components(*element)) {
        bool used = flow->transport != syntax::Transport::Flow;
        for (const instance::Scope* scope : tree.scopes(component)) {
          for (const syntax::Section& section : scope->definition->sections)
            used = used || usesFlow(section.clauses, port->name, flow->name);
        }
        if (used) continue;
        const ir::Expr* value = typer.value(*flow, port->range());
        model.equations.push_back(
            {Equation::Kind::Equal, {port->range(), id}, value, typer.builder().zeros(value->type, port->range())});
      }
    }
  }
}

/// Which potentials are tied to each other, and which to a fixed level. In any sum whose potentials have whole
/// coefficients that add up to zero, only their differences matter; any other use of a potential fixes its level.
class Potentials {
 public:
  explicit Potentials(const Model& model) : ground_(static_cast<int>(model.variables.size())) {
    std::map<std::string_view, int> numbers;
    for (int i = 0; i <= ground_; ++i) sets_.add();
    for (int i = 0; i < ground_; ++i) numbers[model.variables[i].name] = i;
    for (int i = 0; i < ground_; ++i) {
      const Variable& current = model.variables[i];
      if (!current.flow || !current.type.isScalar() || !current.name.ends_with(".i")) continue;
      const auto found = numbers.find(current.name.substr(0, current.name.size() - 1) + "v");
      if (found == numbers.end()) continue;
      potentialOf_[i] = found->second;
      isPotential_.insert(found->second);
    }
    scan(model.equations);
  }

  /// The potential beside this flow, if nothing fixes its level.
  std::optional<int> floatingAt(int flow) {
    const auto found = potentialOf_.find(flow);
    return found != potentialOf_.end() && sets_.find(found->second) != sets_.find(ground_)
               ? std::optional(found->second)
               : std::nullopt;
  }
  void ground(int potential) { sets_.join(potential, ground_); }

 private:
  using Terms = std::map<int, int>;

  void scan(const std::vector<Equation>& equations) {
    for (const Equation& equation : equations) {
      for (const Branch& branch : equation.branches) scan(branch.body);
      for (const ir::Statement& statement : equation.statements) scan(statement);
      if (equation.kind != Equation::Kind::Equal) continue;
      Terms terms;
      collect(*equation.left, 1, terms);
      collect(*equation.right, -1, terms);
      tie(terms);
    }
  }

  void scan(const ir::Statement& statement) {
    for (const ir::Expr* value : statement.values) scan(*value);
    for (const ir::Branch& branch : statement.branches) {
      for (const ir::Statement& inner : branch.body) scan(inner);
    }
  }

  void scan(const ir::Expr& expr) {
    Terms terms;
    collect(expr, 1, terms);
    tie(terms);
  }

  void collect(const ir::Expr& expr, int sign, Terms& terms) {
    if (expr.op == ir::Op::Variable && isPotential_.contains(expr.index)) terms[expr.index] += sign;
    const bool isSum = expr.op == ir::Op::Add || expr.op == ir::Op::Subtract || expr.op == ir::Op::Negate;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      if (expr.operands[i] == nullptr) continue;
      const bool flips = expr.op == ir::Op::Negate || (expr.op == ir::Op::Subtract && i == 1);
      isSum ? collect(*expr.operands[i], flips ? -sign : sign, terms) : scan(*expr.operands[i]);
    }
  }

  void tie(const Terms& terms) {
    int total = 0;
    for (const auto& [potential, coefficient] : terms) total += coefficient;
    for (const auto& [potential, coefficient] : terms)
      sets_.join(potential, total == 0 ? terms.begin()->first : ground_);
  }

  int ground_;
  DisjointSets sets_;
  std::map<int, int> potentialOf_;
  std::set<int> isPotential_;
};

std::vector<int> variablesIn(const ir::Expr& expr) {
  std::vector<int> found;
  ir::anyPart(expr, [&](const ir::Expr& part) {
    if (part.op == ir::Op::Variable) found.push_back(part.index);
    return false;
  });
  return found;
}

bool isConnection(const Equation& equation) {
  return equation.kind == Equation::Kind::Equal && equation.origin.kind == Origin::Kind::Connection;
}

}  // namespace

bool isBranches(const syntax::Section& section) { return section.range.text() == syntax::julia::kBranches; }

void addBranches(instance::Typer& typer, Instance& component, ComponentId id, Model& model) {
  std::map<int, std::size_t> sums;
  const std::function<void(const syntax::Clause&, instance::Scope*)> add = [&](const syntax::Clause& clause,
                                                                               instance::Scope* scope) {
    for (const syntax::Branch& branch : clause.branches) {
      if (!typer.evaluate(*typer.condition(*branch.condition, {scope}), "a condition around branches").asBoolean())
        continue;
      for (const syntax::Clause& inner : branch.body) add(inner, scope);
    }
    if (clause.left == nullptr) return;
    const ir::Expr* flow = typer.expression(*clause.left, {scope});
    if (flow->op != ir::Op::Variable || typer.variables()[flow->index]->transport != syntax::Transport::Flow) {
      fail("bad-branch", clause.left->range, "a branch ends on the flow variable of a port, such as p.i");
    }
    const ir::Expr* term = typer.expression(*clause.right, {scope}, flow->type);
    const auto [entry, isNew] = sums.try_emplace(flow->index, model.equations.size());
    if (isNew) return model.equations.push_back({Equation::Kind::Equal, {clause.range, id}, flow, term});
    const ir::Expr*& sum = model.equations[entry->second].right;
    sum = typer.builder().elementwise(ir::Op::Add, flow->type, {sum, term}, clause.range);
  };
  bool isEngee = false;
  for (instance::Scope* scope : typer.tree().scopes(component)) {
    isEngee = isEngee || languageOf(scope) == syntax::Language::Engee;
    for (const syntax::Section& section : scope->definition->sections) {
      if (!isBranches(section)) continue;
      for (const syntax::Clause& clause : section.clauses) add(clause, scope);
    }
  }
  if (isEngee) closeUnusedPorts(typer, component, id, model);
}

/// With no path to ground, the balance of currents at one node follows from those at the others. That one gives way
/// to the ground's equation, and stays as an assertion in case some component does not conserve charge.
void groundFloatingCircuits(Model& model, Diagnostics& diagnostics) {
  Potentials potentials(model);
  ir::Module& module = *model.module;
  std::vector<Equation> checks;
  for (auto equation = model.equations.rbegin(); equation != model.equations.rend(); ++equation) {
    const std::vector<int> flows = isConnection(*equation) ? variablesIn(*equation->left) : std::vector<int>();
    const std::optional<int> potential = flows.size() > 1 ? potentials.floatingAt(flows[0]) : std::nullopt;
    if (!potential) continue;
    potentials.ground(*potential);
    const SourceRange range = equation->origin.range;
    const std::string& name = model.variables[*potential].name;
    diagnostics.warn("no-ground", range, fmt::format("this circuit has no ground, so '{}' is taken to be 0 V", name));
    const auto real = [&](ir::Op op, ir::Exprs operands) {
      return module.make(op, {ir::Scalar::Real}, std::move(operands), range);
    };
    const auto variable = [&](int index) {
      return module.make(ir::Op::Variable, {ir::Scalar::Real}, {}, range, index, ir::Variability::Continuous);
    };
    const ir::Expr* scale = module.real(1);
    for (const int flow : flows) scale = real(ir::Op::Add, {scale, real(ir::Op::Abs, {variable(flow)})});
    const ir::Expr* holds =
        module.make(ir::Op::Less, {ir::Scalar::Boolean},
                    {real(ir::Op::Abs, {equation->left}), real(ir::Op::Multiply, {module.real(1e-4), scale})}, range);
    const ir::Exprs values = {module.make(ir::Op::NoEvent, {ir::Scalar::Boolean}, {holds}, range),
                              module.string("current leaves this circuit, which has no ground to return it; add one"),
                              module.integer(2)};
    checks.push_back({.kind = Equation::Kind::Action,
                      .origin = equation->origin,
                      .statements = {{ir::Statement::Kind::Assert, range, {}, values}}});
    equation->left = variable(*potential);
  }
  model.equations.insert(model.equations.end(), checks.begin(), checks.end());
}

void warnOfLooseComponents(const Model& model, Diagnostics& diagnostics) {
  // Each part of the model itself that has ports, and whether any of them is connected.
  std::map<int, bool> connected;
  for (const Equation& equation : model.equations) {
    const std::vector<int> flows = isConnection(equation) ? variablesIn(*equation.left) : std::vector<int>();
    for (const int flow : flows) {
      const ComponentId part = model.components[model.variables[flow].origin.component.index].parent;
      if (!model.variables[flow].flow || !part || model.components[part.index].parent != ComponentId(0)) continue;
      connected[part.index] = connected[part.index] || flows.size() > 1;
    }
  }
  std::erase_if(connected, [](const auto& entry) { return entry.second; });
  if (connected.empty()) return;
  std::string names;
  for (const auto& [part, unused] : connected) names += (names.empty() ? "" : ", ") + model.components[part].path;
  diagnostics.warn(
      "unconnected", model.components[connected.begin()->first].declaration,
      fmt::format("nothing is connected to {}; join their ports with connect(...) in '@equations'", names));
}

}  // namespace orrery::flat
