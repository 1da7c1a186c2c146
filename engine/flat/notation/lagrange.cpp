#include "flat/notation/lagrange.h"

#include <fmt/core.h>

#include <algorithm>

#include "flat/notation/lagrange_contacts.h"
#include "flat/notation/lagrange_steps.h"
#include "symbolic/derivative.h"

namespace orrery::flat {
namespace {

using TermKind = syntax::EnergyTerm::Kind;

Energies::Term readOneSided(instance::Typer& typer, const syntax::EnergyTerm& term, const instance::Place& place) {
  const syntax::Expr& relation = *term.value;
  const ir::Expr* right = typer.expressions().expression(*relation.operands[1], place);
  const ir::Type type{ir::Scalar::Real, right->type.dims};
  typer.builder().conform(*right, type);
  return {term.kind,
          term.range,
          typer.expressions().expression(*relation.operands[0], place, type),
          right,
          relation.op >= syntax::Operator::Greater ? 1 : -1,
          term.target != nullptr ? typer.expressions().expression(*term.target, place, {ir::Scalar::Real}) : nullptr};
}

bool isOneSided(const syntax::EnergyTerm& term) {
  return term.kind == TermKind::Constraint && term.value->kind == syntax::Expr::Kind::Binary &&
         term.value->op >= syntax::Operator::Less && term.value->op <= syntax::Operator::GreaterEqual;
}

void readTerm(instance::Typer& typer, const syntax::EnergyTerm& term, std::size_t iterator,
              const instance::Place& place, Energies& energies) {
  if (iterator < term.iterators.size()) {
    const ir::Expr& domain = *typer.expressions().domain(term.iterators[iterator], {term.value, term.target}, place);
    typer.values().evaluate(domain, "the range of a loop of energies");
    for (const ir::Expr* value : typer.expressions().unroll(domain)) {
      const instance::LoopVariable variable{term.iterators[iterator].name, value, place.loops};
      readTerm(typer, term, iterator + 1, {place.scope, &variable}, energies);
    }
    return;
  }
  if (isOneSided(term)) return energies.terms.push_back(readOneSided(typer, term, place));
  const ir::Expr* target = term.target != nullptr ? typer.expressions().expression(*term.target, place) : nullptr;
  const ir::Type type{ir::Scalar::Real, target != nullptr ? target->type.dims : ir::Shape()};
  if (target != nullptr) typer.builder().conform(*target, type);
  energies.terms.push_back({term.kind, term.range, typer.expressions().expression(*term.value, place, type), target});
}

ir::Exprs expressionsOf(const Energies& energies) {
  ir::Exprs all;
  for (const Energies::Term& term : energies.terms)
    all.insert(all.end(), {term.value, term.target != nullptr ? term.target : term.value});
  return all;
}

}  // namespace

Energies readEnergies(instance::Typer& typer, instance::Instance& component) {
  Energies energies;
  for (instance::Scope* scope : typer.tree().scopes(component)) {
    for (const syntax::EnergyTerm& term : scope->definition->energy) readTerm(typer, term, 0, {scope}, energies);
  }
  return energies;
}

Lagrange::Lagrange(const NotationSite& site, const Energies& energies)
    : site_(site),
      bench_(site, expressionsOf(energies)),
      graph_(bench_.graph()),
      resolver_(graph_, symbolic::Rewriter::Symbols::Entered, [this](NodeId node) { return replacement(node); }) {
  for (const instance::Instance* member : site.typer.tree().components(site.instance)) {
    if (!member->declaration->coordinate || member->slot < 0) continue;
    const Variable& variable = site.model.variables[member->slot];
    if (variable.variability != ir::Variability::Continuous)
      fail("bad-coordinate", member->range(), "a coordinate must be a continuous Real");
    variables.emplace_back(member->slot);
    for (int k = 0; k < ir::elementCount(variable.type.dims); ++k)
      coordinates.push_back(bench_.symbol(variables.back(), k));
  }
  if (coordinates.empty())
    fail("bad-coordinate", site.instance.range(), "a lagrangian needs a coordinate: declare 'coordinate Real q'");
  held_.insert(coordinates.begin(), coordinates.end());
  for (const scalar::Equation& equation : bench_.system().written->equations) {
    for (const NodeId symbol : symbolic::symbols(graph_, graph_.subtract(equation.left, equation.right))) {
      if (graph_.op(symbol) != symbolic::Op::Der) continue;
      const bool own = graph_.op(equation.left) != symbolic::Op::Variable ||
                       bench_.variable(equation.left).source < std::ssize(site.model.variables);
      if (own && !bench_.definition(graph_.operand(symbol, 0))) held_.insert(graph_.operand(symbol, 0));
    }
  }
  forces.assign(coordinates.size(), symbolic::Graph::kZero);
  for (std::size_t t = 0; t < energies.terms.size(); ++t) {
    const TermKind kind = energies.terms[t].kind;
    current_ = energies.terms[t].range;
    for (std::size_t k = 0; k < bench_.nodes(2 * t).size(); ++k) {
      const NodeId value = bench_.nodes(2 * t)[k];
      const NodeId target = bench_.nodes(2 * t + 1)[k];
      if (kind == TermKind::Force) {
        const Nodes lever = gradient(resolve(target));
        for (std::size_t i = 0; i < forces.size(); ++i)
          forces[i] = graph_.add(forces[i], graph_.multiply(value, lever[i]));
        if (energies.terms[t].velocity == nullptr) continue;
        NodeId& velocity = velocities.emplace_back(symbolic::Graph::kZero);
        for (std::size_t i = 0; i < lever.size(); ++i)
          velocity = graph_.add(velocity, graph_.multiply(lever[i], graph_.der(coordinates[i])));
      } else if (kind == TermKind::Constraint) {
        constraints.push_back(
            {resolve(graph_.subtract(value, target)), current_, energies.terms[t].side, energies.terms[t].restitution});
        const Nodes symbols = symbolic::symbols(graph_, constraints.back().difference);
        if (std::ranges::any_of(symbols, [&](NodeId s) { return graph_.op(s) == symbolic::Op::Der; })) {
          fail("bad-constraint", current_, "a constraint must be holonomic: on positions, not on their rates");
        }
      } else {
        NodeId& total = kind == TermKind::Kinetic ? kinetic : kind == TermKind::Potential ? potential : dissipation;
        total = graph_.add(total, resolve(value));
      }
    }
  }
  const NodeId lagrangian = graph_.subtract(kinetic, potential);
  momenta = gradient(lagrangian, true);
  const Nodes pulls = gradient(lagrangian);
  const Nodes drags = gradient(dissipation, true);
  symbolic::Differentiator rate = symbolic::Differentiator::byTime(graph_);
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    inertial.push_back(graph_.add(graph_.subtract(rate(momenta[i]), pulls[i]), drags[i]));
    unaccelerated.push_back(graph_.subtract(drags[i], pulls[i]));
  }
}

bool Lagrange::isPrescribed(NodeId node) const {
  return std::ranges::none_of(symbolic::symbols(graph_, node), [&](NodeId symbol) {
    return std::ranges::count(coordinates,
                              graph_.op(symbol) == symbolic::Op::Der ? graph_.operand(symbol, 0) : symbol) > 0;
  });
}

bool Lagrange::mayStep(NodeId node) const {
  return std::ranges::any_of(symbolic::reachable(graph_, {&node, 1}), [&](NodeId id) {
    if (graph_.variability(id) != ir::Variability::Continuous)
      return graph_.variability(id) == ir::Variability::Discrete;
    const symbolic::Op op = graph_.op(id);
    return (isSymbol(op) || isRelation(op) || op == symbolic::Op::Sign) && id != symbolic::Graph::kTime &&
           isPrescribed(id);
  });
}

Lagrange::NodeId Lagrange::replacement(NodeId node) {
  if (graph_.op(node) != symbolic::Op::Variable || graph_.variability(node) != ir::Variability::Continuous ||
      held_.contains(node))
    return {};
  const Variable& variable = site_.model.variables[bench_.variable(node).source];
  if (variable.origin.component != site_.component || variable.causality == Causality::Input) return {};
  const NodeId definition = bench_.definition(node);
  if (!definition || !resolving_.insert(node).second) {
    fail("implicit-energy", current_,
         fmt::format("this depends on '{0}', which is defined only implicitly; define it as '{0} = ...'",
                     bench_.localName(graph_[node].index)),
         {{variable.origin.range, "declared here"}});
  }
  const NodeId value = resolver_(definition);
  resolving_.erase(node);
  if (std::ranges::count(defined, node) == 0) defined.push_back(node);
  return value;
}

Lagrange::Nodes Lagrange::gradient(NodeId node, bool byRates) {
  Nodes parts;
  for (const NodeId coordinate : coordinates) {
    parts.push_back(symbolic::partial(graph_, node, byRates ? graph_.der(coordinate) : coordinate));
    if (!parts.back()) unsupported(current_, "an energy that calls a function with no partial derivatives");
  }
  return parts;
}

void lowerLagrangian(const NotationSite& site, const Energies& energies, Derivation* derivation) {
  using symbolic::NodeId;
  Lagrange lagrange(site, energies);
  if (derivation != nullptr) derivation->steps = explain(site, lagrange);
  projectStart(site, lagrange);
  symbolic::Graph& graph = lagrange.bench().graph();
  ir::Module& module = *site.model.module;
  ir::Builder& builder = site.typer.builder();
  const SourceRange range = energies.terms.empty() ? site.instance.range() : energies.terms.front().range;
  const int count = static_cast<int>(lagrange.coordinates.size());
  const int constraints = static_cast<int>(lagrange.constraints.size());

  GraphToIr writer(site, lagrange.bench(), range);
  const ir::Exprs coordinates = writer.write(lagrange.coordinates);
  const VariableId rates = site.addVariable("energy.rate", {count}, "Rates of the coordinates", "", range);
  site.model.variable(rates).start = module.real(0);
  site.model.variable(rates).isProtected = true;
  lagrange.variables.push_back(rates);
  for (const VariableId variable : lagrange.variables) {
    Variable& state = site.model.variable(variable);
    state.startsByDefault = true;
    const std::span<StateSelect> choices = site.model.module->arena().copy(state.stateSelect);
    std::ranges::replace(choices, StateSelect::Default, StateSelect::Prefer);
    state.stateSelect = choices;
  }
  for (int i = 0; i < count; ++i) {
    const ir::Expr* rate = builder.element(*site.model.reference(rates, range), {i + 1});
    site.equate(module.make(ir::Op::Der, {}, {coordinates[i]}, range), rate, range);
    writer.define(graph.der(lagrange.coordinates[i]), rate);
  }

  std::vector<NodeId> roots = {lagrange.kinetic, lagrange.potential, lagrange.dissipation,
                               graph.add(lagrange.kinetic, lagrange.potential)};
  // A momentum that has a variable of its own is conserved when a support is jerked or an inertia changes at once.
  std::vector<NodeId> momenta;
  for (int i = 0; i < count; ++i) {
    momenta.push_back(lagrange.mayStep(lagrange.momenta[i]) ? lagrange.momenta[i] : NodeId());
    roots.push_back(momenta.back() ? lagrange.unaccelerated[i] : lagrange.inertial[i]);
  }
  roots.insert(roots.end(), lagrange.forces.begin(), lagrange.forces.end());
  for (const Lagrange::Constraint& constraint : lagrange.constraints) roots.push_back(constraint.difference);
  for (const Lagrange::Constraint& constraint : lagrange.constraints) {
    for (const NodeId normal : lagrange.gradient(constraint.difference)) roots.push_back(normal);
  }
  roots.insert(roots.end(), lagrange.velocities.begin(), lagrange.velocities.end());
  const ir::Exprs written = writer.write(roots);
  auto next = written.begin();
  const auto total = [&](const char* name, const char* description, const char* unit) {
    site.equate(site.model.reference(site.addVariable(name, {}, description, unit, range), range), *next++, range);
  };
  total("energy.kinetic", "Kinetic energy", "J");
  total("energy.potential", "Potential energy", "J");
  total("energy.dissipation", "Rayleigh's dissipation function", "W");
  total("energy.total", "Kinetic and potential energy", "J");
  ir::Exprs left(next, next + count);
  for (int i = 0; i < count; ++i) {
    if (!momenta[i]) continue;
    const VariableId number = site.addVariable(fmt::format("energy.momentum{}", i + 1), {}, "", "", range);
    site.model.variable(number).isProtected = true;
    const ir::Expr* momentum = site.model.reference(number, range);
    site.equate(momentum, writer.write({&momenta[i], 1}).front(), range);
    left[i] = module.make(ir::Op::Add, {}, {module.make(ir::Op::Der, {}, {momentum}, range), left[i]}, range);
  }
  ir::Exprs right(next + count, next + 2 * count);
  next += 2 * count;
  if (constraints > 0) {
    const VariableId multipliers =
        site.addVariable("energy.multiplier", {constraints}, "Lagrange multipliers", "", range);
    for (const Lagrange::Constraint& constraint : lagrange.constraints) {
      if (constraint.side == 0) site.equate(*next, module.real(0), constraint.range);
      ++next;
    }
    lowerContacts(site, lagrange, writer, multipliers);
    for (int c = 1; c <= constraints; ++c) {
      for (const ir::Expr*& force : right) {
        const ir::Expr* reaction = module.make(
            ir::Op::Multiply, {}, {builder.element(*site.model.reference(multipliers, range), {c}), *next++}, range);
        force = module.make(ir::Op::Add, {}, {force, reaction}, range);
      }
    }
  }
  for (int i = 0; i < count; ++i) {
    const int variable = lagrange.bench().variable(lagrange.coordinates[i]).source;
    site.equate(left[i], right[i], site.model.variables[variable].origin.range);
  }
  for (const Energies::Term& term : energies.terms) {
    for (int k = 1; term.velocity != nullptr && k <= term.velocity->type.dims[0]; ++k)
      site.equate(builder.element(*term.velocity, {k}), *next++, range);
  }
  forbidEnergySteps(site, lagrange, writer, range);
}

}  // namespace orrery::flat
