#include "flat/notation/lagrange_contacts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace orrery::flat {
namespace {

/// A sum that is smaller than this share of its terms, or than the least value, is rounding error.
constexpr double kNegligibleShare = 1e-9;
constexpr double kLeastGap = 1e-13;
constexpr double kLeastSpeed = 1e-10;
/// Bouncing is over once a rebound has less than this share of the speed of the hardest impact.
constexpr double kLastRebound = 1e-6;
/// What is this many times the negligible is plainly no rounding error.
constexpr double kPlainly = 1e3;
/// A late event cannot explain a depth beyond the boundary of this much, plus this share of the terms of the gap.
constexpr double kDeepest = 1e-4;

class ContactLowering {
 public:
  ContactLowering(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, VariableId multipliers)
      : site_(site),
        module_(*site.model.module),
        lagrange_(lagrange),
        writer_(writer),
        range_(site.model.variable(multipliers).origin.range),
        multipliers_(site.model.reference(multipliers, range_)) {}

  void run() {
    const int count = static_cast<int>(lagrange_.constraints.size());
    const Expr contacts = declare("contact", ir::Scalar::Boolean, {count});
    site_.model.variables.back().isProtected = false;
    site_.model.variables.back().description = "Whether each constraint acts";
    starting_ = declare("starting", ir::Scalar::Boolean);
    equate(starting_, initial());
    impact_ = declare("impact", ir::Scalar::Boolean);
    Expr anyStrikes = nullptr;
    for (int number = 1; number <= count; ++number) {
      const Lagrange::Constraint& constraint = lagrange_.constraints[number - 1];
      range_ = constraint.range;
      const Expr contact = site_.typer.builder().element(*contacts, {number});
      if (constraint.side == 0) {
        equate(contact, module_.boolean(true));
        continue;
      }
      const Expr strikes = lower(constraint, number, contact);
      anyStrikes = anyStrikes != nullptr ? logic(Or, {anyStrikes, strikes}) : strikes;
    }
    equate(impact_, anyStrikes);
  }

 private:
  using Expr = const ir::Expr*;
  using enum ir::Op;

  /// The distance from the boundary and its rate, which are positive on the free side, and what is negligible of each.
  struct Gap {
    Expr width;
    Expr speed;
    Expr leastWidth;
    Expr leastSpeed;
  };

  /// Gives the variable that is true in the pass of an event that finds an impact.
  Expr lower(const Lagrange::Constraint& constraint, int number, Expr contact) {
    const Gap gap = gapOf(constraint);
    const Expr zero = module_.real(0);
    const Expr multiplier = site_.typer.builder().element(*multipliers_, {number});
    const Expr force = constraint.side > 0 ? multiplier : real(Negate, {multiplier});
    forbidPenetration(gap);

    const Expr strikes = declare(fmt::format("strikes{}", number), ir::Scalar::Boolean);
    const Expr arrives =
        all({logic(LessEqual, {gap.width, zero}), logic(Less, {gap.speed, real(Negate, {gap.leastSpeed})})});
    const Expr startsThere = all(
        {pre(starting_), logic(LessEqual, {gap.width, gap.leastWidth}), logic(LessEqual, {gap.speed, gap.leastSpeed})});
    equate(strikes, all({no(initial()), no(pre(strikes)), no(pre(contact)), logic(Or, {arrives, startsThere})}));
    const Expr rebound =
        constraint.restitution != nullptr ? reboundOf(constraint.restitution, number, gap, strikes) : nullptr;

    // A contact that bears no load takes no part in an impact elsewhere, which so runs along a row of touching balls.
    const Expr idle = declare(fmt::format("idle{}", number), ir::Scalar::Boolean);
    equate(idle, all({impact_, logic(LessEqual, {force, zero})}));
    const Expr stays = all({pre(contact), no(pre(idle)), logic(GreaterEqual, {force, zero})});
    const Expr lands = rebound != nullptr ? logic(LessEqual, {pre(rebound), zero}) : module_.boolean(true);
    equate(contact, site_.typer.builder().choose(*pre(strikes), *lands, *stays, range_));

    Equation law{.kind = Equation::Kind::If, .origin = origin()};
    law.branches.push_back({contact, {equation(gap.width, zero)}});
    if (rebound != nullptr) law.branches.push_back({pre(strikes), {equation(gap.speed, pre(rebound))}});
    law.branches.push_back({nullptr, {equation(multiplier, zero)}});
    site_.model.equations.push_back(std::move(law));
    return strikes;
  }

  Gap gapOf(const Lagrange::Constraint& constraint) {
    using symbolic::NodeId;
    symbolic::Graph& graph = lagrange_.bench().graph();
    const NodeId width = constraint.side > 0 ? constraint.difference : graph.negate(constraint.difference);
    const Lagrange::Nodes normal = lagrange_.gradient(width);
    const auto negligible = [&](double least, bool ofRates) {
      NodeId terms = symbolic::Graph::kZero;
      for (std::size_t i = 0; i < normal.size(); ++i) {
        const NodeId coordinate = lagrange_.coordinates[i];
        const NodeId term = graph.multiply(normal[i], ofRates ? graph.der(coordinate) : coordinate);
        terms = graph.add(terms, graph.apply(symbolic::Op::Abs, term));
      }
      return graph.add(graph.constant(least), graph.multiply(graph.constant(kNegligibleShare), terms));
    };
    const ir::Exprs parts =
        writer_.write(std::array{width, graph.der(width), negligible(kLeastGap, false), negligible(kLeastSpeed, true)});
    return {parts[0], parts[1], parts[2], parts[3]};
  }

  /// Adds the `when` of an impact, and gives the variable for the speed after it.
  Expr reboundOf(Expr restitution, int number, const Gap& gap, Expr strikes) {
    const Expr zero = module_.real(0);
    std::vector<Equation> body;
    const Expr inRange =
        all({logic(GreaterEqual, {restitution, zero}), logic(LessEqual, {restitution, module_.real(1)})});
    (restitution->variability <= ir::Variability::Parameter ? site_.model.initialEquations : body)
        .push_back(require(inRange, "a restitution must lie between 0 and 1"));
    // Within a `when`, a condition such as `time > 1` would not yet have turned at its own event.
    const VariableId outside = site_.addVariable(fmt::format("energy.approach{}", number), {}, "", "", range_);
    site_.model.variable(outside).isProtected = true;
    const Expr approach = site_.model.reference(outside, range_);
    equate(approach, real(Negate, {gap.speed}));

    const Expr rebound = declare(fmt::format("rebound{}", number), ir::Scalar::Real);
    const Expr hardest = declare(fmt::format("hardest{}", number), ir::Scalar::Real);
    const Expr speed = real(Multiply, {restitution, approach});
    const Expr least = real(Add, {scaled(kLastRebound, hardest), scaled(kPlainly, gap.leastSpeed)});
    body.push_back(equation(hardest, real(Max, {pre(hardest), approach})));
    body.push_back(
        equation(rebound, site_.typer.builder().choose(*logic(Greater, {speed, least}), *speed, *zero, range_)));
    when(strikes, std::move(body));
    return rebound;
  }

  void forbidPenetration(const Gap& gap) const {
    site_.model.initialEquations.push_back(
        require(logic(GreaterEqual, {gap.width, real(Negate, {gap.leastWidth})}),
                "the model starts on the wrong side of this constraint; choose start values that meet it"));
    const Expr deepest = real(Subtract, {module_.real(-kDeepest), scaled(kDeepest / kNegligibleShare, gap.leastWidth)});
    when(logic(Less, {gap.width, deepest}),
         {require(module_.boolean(false), "the boundary of this constraint has jumped past the model")});
  }

  void when(Expr condition, std::vector<Equation> body) const {
    site_.model.equations.push_back(
        {.kind = Equation::Kind::When, .origin = origin(), .branches = {{condition, std::move(body)}}});
  }

  /// A protected variable that changes only at events, and starts at zero or false.
  Expr declare(const std::string& name, ir::Scalar type, ir::Shape dims = {}) const {
    const VariableId number = site_.addVariable("energy." + name, dims, "", "", range_);
    flat::Variable& variable = site_.model.variable(number);
    variable.type.scalar = type;
    variable.variability = ir::Variability::Discrete;
    variable.isProtected = true;
    variable.start = type == ir::Scalar::Real ? module_.real(0) : module_.boolean(false);
    variable.fixed = forAll(true);
    return site_.model.reference(number, range_);
  }

  Origin origin() const { return {range_, site_.component}; }
  Equation equation(Expr left, Expr right) const { return {Equation::Kind::Equal, origin(), left, right}; }
  void equate(Expr left, Expr right) const { site_.equate(left, right, range_); }
  Equation require(Expr holds, const char* message) const {
    return assertion(module_, origin(), holds, message, AssertionLevel::Error);
  }

  Expr real(ir::Op op, ir::Operands operands) const { return module_.make(op, {}, operands, range_); }
  Expr scaled(double factor, Expr value) const { return real(Multiply, {module_.real(factor), value}); }
  /// Relations have events.
  Expr logic(ir::Op op, ir::Operands operands) const {
    return module_.add({op, ir::Variability::Discrete, 0, {ir::Scalar::Boolean}, range_, operands});
  }
  Expr initial() const { return logic(Initial, {}); }
  Expr no(Expr condition) const { return logic(Not, {condition}); }
  Expr all(const ir::Exprs& conditions) const {
    Expr result = conditions.front();
    for (std::size_t k = 1; k < conditions.size(); ++k) result = logic(And, {result, conditions[k]});
    return result;
  }
  Expr pre(Expr variable) const { return module_.make(Pre, variable->type, {variable}, range_); }

  const NotationSite& site_;
  ir::Module& module_;
  Lagrange& lagrange_;
  GraphToIr& writer_;
  SourceRange range_;  ///< Of the constraint at hand.
  Expr multipliers_;
  Expr starting_ = nullptr;  ///< Its `pre` value is true in the first pass after initialization.
  Expr impact_ = nullptr;    ///< Some constraint strikes.
};

}  // namespace

void lowerContacts(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, VariableId multipliers) {
  if (std::ranges::any_of(lagrange.constraints, [](const Lagrange::Constraint& each) { return each.side != 0; }))
    ContactLowering(site, lagrange, writer, multipliers).run();
}

}  // namespace orrery::flat
