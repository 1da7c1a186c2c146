// The steps of Lagrange's method, as they would stand on a blackboard.
#include <fmt/core.h>

#include <algorithm>

#include "flat/notation/examiner.h"
#include "flat/notation/lagrange.h"
#include "symbolic/derivative.h"

namespace orrery::flat {
namespace {

class Blackboard {
 public:
  using NodeId = symbolic::NodeId;
  using Formula = symbolic::Formula;

  Blackboard(const NotationSite& site, Lagrange& lagrange)
      : lagrange_(lagrange),
        graph_(lagrange.bench().graph()),
        firstMultiplier_(static_cast<int>(lagrange.bench().system().variables.size())),
        symbols_(site),
        examiner_(site, lagrange.bench()),
        kinetic_(symbolic::symbolNamed(symbols_.take("T", "E_kin"))),
        potential_(symbolic::symbolNamed(symbols_.take("V", "E_pot"))),
        dissipation_(symbolic::symbolNamed(symbols_.take("D", "D_Rayleigh"))),
        typeset_(
            graph_,
            [this](int scalar) {
              return scalar < firstMultiplier_ ? lagrange_.bench().localName(scalar)
                                               : multipliers_[scalar - firstMultiplier_];
            },
            symbolic::Polynomials::Sums::OfPositionsKept) {
    for (std::size_t c = 1; c <= lagrange.constraints.size(); ++c) {
      const std::string number = lagrange.constraints.size() == 1 ? "" : std::to_string(c);
      multipliers_.push_back(symbols_.take("lambda" + number, "lambda_c" + number));
    }
  }

  std::vector<DerivationStep> write() {
    geometry();
    energies();
    partials("Momenta", "The derivative of the kinetic energy by each rate.", kinetic_, lagrange_.kinetic, true);
    momentumRates();
    partials("Kinetic energy by position",
             "The derivative of the kinetic energy by each coordinate, with the rates held.", kinetic_,
             lagrange_.kinetic, false);
    partials("Potential forces", "The derivative of the potential energy by each coordinate.", potential_,
             lagrange_.potential, false);
    partials("Friction forces", "The derivative of the dissipation function by each rate.", dissipation_,
             lagrange_.dissipation, true);
    motion(appliedForces());
    examiner_.judge(
        {[&](int scalar) { return lagrange_.bench().localName(scalar); },
         [&](NodeId symbol) { return std::ranges::count(lagrange_.coordinates, symbol) > 0 ? symbol : NodeId(); }});
    return std::move(steps_);
  }

 private:
  static Formula letter(const char* name) { return symbolic::verbatim(name); }

  static Formula partialOf(const Formula& energy, const Formula& variable) {
    return {fmt::format("d{}/d{}", energy.text,
                        variable.text.starts_with("der") ? "(" + variable.text + ")" : variable.text),
            fmt::format("\\frac{{\\partial {}}}{{\\partial {}}}", energy.latex, variable.latex)};
  }

  Formula momentumRate(const Formula& rate) const {
    return Formula{"d/dt ", "\\frac{d}{dt}"} + partialOf(kinetic_, rate);
  }

  /// For any coordinate, with the terms that this model has.
  Formula lagrangesEquation() {
    const std::string name = symbols_.take("q", "q_j");
    const Formula q = symbolic::symbolNamed(name);
    const Formula rate = symbolic::symbolNamed(name, 1);
    Formula left =
        momentumRate(rate) + letter(" - ") + partialOf(kinetic_, q) + letter(" + ") + partialOf(potential_, q);
    if (lagrange_.dissipation != symbolic::Graph::kZero) left = left + letter(" + ") + partialOf(dissipation_, rate);
    return equals(left, {"Q_" + q.text, "Q_{" + q.latex + "}"});
  }

  DerivationStep& step(std::string title, std::string explanation) {
    return steps_.emplace_back(DerivationStep{std::move(title), std::move(explanation)});
  }

  void pose(DerivationStep& own, const Formula& left, NodeId value) {
    own.formulas.push_back(equals(left, typeset_(value)));
    examiner_.ask(own, left, value);
  }

  void geometry() {
    std::vector<Formula> names;
    for (const NodeId coordinate : lagrange_.coordinates) names.push_back(typeset_(coordinate));
    step("Coordinates", "These fix the configuration; all else is written in them.").formulas = {
        joined(names, {", ", ",\\quad "})};
    if (lagrange_.defined.empty()) return;
    Lagrange::Nodes defined = lagrange_.defined;
    std::ranges::sort(defined, {}, [&](NodeId node) { return graph_[node].index; });
    DerivationStep positions{"Positions", "The definitions that the energies use, in the coordinates."};
    DerivationStep velocities{"Velocities", "Their rates, by the chain rule."};
    for (const NodeId variable : defined) {
      const NodeId value = lagrange_.resolve(variable);
      positions.formulas.push_back(equals(typeset_(variable), typeset_(value)));
      const bool ofRates = std::ranges::any_of(symbolic::symbols(graph_, value),
                                               [&](NodeId s) { return graph_.op(s) == symbolic::Op::Der; });
      if (!ofRates) velocities.formulas.push_back(equals(typeset_(graph_.der(variable)), typeset_(graph_.der(value))));
    }
    steps_.push_back(std::move(positions));
    if (!velocities.formulas.empty()) steps_.push_back(std::move(velocities));
  }

  void energies() {
    DerivationStep& own =
        step("Energies", "The Lagrangian is the first of these, the kinetic energy, less the potential energy.");
    own.formulas = {equals(kinetic_, typeset_(lagrange_.kinetic)), equals(potential_, typeset_(lagrange_.potential))};
    if (lagrange_.dissipation == symbolic::Graph::kZero) return;
    own.explanation += " The last is Rayleigh's dissipation function.";
    own.formulas.push_back(equals(dissipation_, typeset_(lagrange_.dissipation)));
  }

  void partials(const char* title, const char* explanation, const Formula& name, NodeId energy, bool byRates) {
    if (energy == symbolic::Graph::kZero) return;
    const Lagrange::Nodes parts = lagrange_.gradient(energy, byRates);
    DerivationStep& own = step(title, explanation);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const NodeId coordinate = lagrange_.coordinates[i];
      pose(own, partialOf(name, typeset_(byRates ? graph_.der(coordinate) : coordinate)), parts[i]);
    }
  }

  void momentumRates() {
    const Lagrange::Nodes momenta = lagrange_.gradient(lagrange_.kinetic, true);
    DerivationStep& own = step("Rates of the momenta", "Each momentum, differentiated by time.");
    for (std::size_t i = 0; i < momenta.size(); ++i) {
      const Formula left = momentumRate(typeset_(graph_.der(lagrange_.coordinates[i])));
      pose(own, left, graph_.der(momenta[i]));
    }
  }

  Lagrange::Nodes appliedForces() {
    Lagrange::Nodes forces = lagrange_.forces;
    if (std::ranges::count(forces, symbolic::Graph::kZero) < std::ssize(forces)) {
      DerivationStep& own =
          step("Generalized forces", "The virtual work of the applied forces, for a unit change of each coordinate.");
      for (std::size_t i = 0; i < forces.size(); ++i) {
        const Formula coordinate = typeset_(lagrange_.coordinates[i]);
        pose(own, {"Q_" + coordinate.text, "Q_{" + coordinate.latex + "}"}, forces[i]);
      }
    }
    if (lagrange_.constraints.empty()) return forces;
    DerivationStep& own =
        step("Constraints", "Each is enforced by a multiplier times its derivatives by the coordinates.");
    for (int c = 0; c < std::ssize(lagrange_.constraints); ++c) {
      const Lagrange::Constraint& constraint = lagrange_.constraints[c];
      const NodeId multiplier = graph_.variable(firstMultiplier_ + c, ir::Scalar::Real, ir::Variability::Continuous);
      own.formulas.push_back(condition(constraint, typeset_(multiplier)));
      const Lagrange::Nodes normal = lagrange_.gradient(constraint.difference);
      for (std::size_t i = 0; i < forces.size(); ++i)
        forces[i] = graph_.add(forces[i], graph_.multiply(multiplier, normal[i]));
    }
    if (std::ranges::any_of(lagrange_.constraints, [](const Lagrange::Constraint& each) { return each.side != 0; })) {
      own.explanation +=
          " A one-sided constraint acts only while its sides are equal, and lets go when its multiplier would change "
          "sign. An impact turns the speed of approach round, and scales it by the restitution.";
    }
    return forces;
  }

  Formula condition(const Lagrange::Constraint& constraint, const Formula& multiplier) {
    const Formula difference = typeset_(constraint.difference);
    if (constraint.side == 0) return equals(difference, letter("0"));
    const Formula sign = constraint.side > 0 ? Formula{" >= 0", " \\geq 0"} : Formula{" <= 0", " \\leq 0"};
    const Formula product = multiplier + Formula{"*(", "\\left("} + difference + Formula{")", "\\right)"};
    const std::vector<Formula> parts = {difference + sign, multiplier + sign, equals(product, letter("0"))};
    return joined(parts, {", ", ",\\quad "});
  }

  void motion(const Lagrange::Nodes& forces) {
    DerivationStep& own = step("Equations of motion",
                               "Lagrange's equation, with all applied and constraint forces on the right, and then the "
                               "same for each coordinate.");
    own.formulas.push_back(lagrangesEquation());
    Lagrange::Nodes accelerations;
    std::vector<std::vector<Formula>> column;
    for (std::size_t i = 0; i < forces.size(); ++i) {
      own.formulas.push_back(equals(typeset_(lagrange_.inertial[i]), typeset_(forces[i])));
      accelerations.push_back(graph_.der(graph_.der(lagrange_.coordinates[i])));
      column.push_back({typeset_(accelerations.back())});
    }
    std::vector<std::vector<Formula>> mass;
    std::vector<std::vector<Formula>> rest;
    for (std::size_t i = 0; i < forces.size(); ++i) {
      const auto form = symbolic::linearForm(graph_, graph_.subtract(lagrange_.inertial[i], forces[i]), accelerations);
      if (!form) return;
      mass.emplace_back();
      for (const NodeId coefficient : form->coefficients) mass.back().push_back(typeset_(coefficient));
      rest.push_back({typeset_(graph_.negate(form->rest))});
    }
    const Formula m = symbols_.matrixNamed("M");
    const Formula f = symbols_.matrixNamed("f");
    step("Mass matrix", "The same equations, with the accelerations drawn out.").formulas = {
        equals(m + Formula{"*", "\\,"} + symbolic::matrix(column), f), equals(m, symbolic::matrix(mass)),
        equals(f, symbolic::matrix(rest))};
  }

  Lagrange& lagrange_;
  symbolic::Graph& graph_;
  int firstMultiplier_;
  FreeSymbols symbols_;
  Examiner examiner_;
  Formula kinetic_;
  Formula potential_;
  Formula dissipation_;
  std::vector<std::string> multipliers_;
  symbolic::Typesetter typeset_;
  std::vector<DerivationStep> steps_;
};

}  // namespace

std::vector<DerivationStep> explain(const NotationSite& site, Lagrange& lagrange) {
  return Blackboard(site, lagrange).write();
}

}  // namespace orrery::flat
