#include "flat/equations.h"

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "flat/connect/request.h"
#include "flat/dialects.h"

namespace orrery::flat {

using instance::LoopVariable;
using instance::Place;
using ir::Expr;
using ir::Op;
using syntax::Clause;

namespace {

/// Sends a loop that was to stay whole back to be unrolled.
[[noreturn]] void notUniform(SourceRange range) { fail("not-uniform", range, "the loop's rounds are not all alike"); }

std::int64_t scalarCount(const std::vector<Equation>& equations) {
  std::int64_t count = 0;
  for (const Equation& equation : equations) {
    if (equation.kind == Equation::Kind::Equal) count += ir::elementCount(equation.left->type.dims);
    const std::int64_t repeats = equation.kind == Equation::Kind::For ? equation.left->type.dims[0] : 1;
    if (!equation.branches.empty()) count += repeats * scalarCount(equation.branches.front().body);
  }
  return count;
}

void collectTargets(const Expr& target, std::set<VariableId>& variables) {
  if (target.op == Op::Variable) variables.insert(VariableId(target.index));
  if (target.op == Op::Subscript) collectTargets(*target.operands[0], variables);
  if (target.op != Op::Array) return;
  for (const Expr* item : target.operands) collectTargets(*item, variables);
}

void collectTargets(const std::vector<Equation>& equations, std::set<VariableId>& variables) {
  for (const Equation& equation : equations) {
    if (equation.kind == Equation::Kind::Equal) collectTargets(*equation.left, variables);
    for (const Branch& branch : equation.branches) collectTargets(branch.body, variables);
  }
}

bool isInSubmodel(const instance::Instance& variable, const instance::Instance& model) {
  bool inside = false;
  for (const instance::Instance* owner = variable.parent; owner != nullptr; owner = owner->parent) {
    if (owner == &model) return inside;
    const syntax::Restriction kind = owner->ancestry->restriction;
    inside = inside || kind == syntax::Restriction::Model || kind == syntax::Restriction::Block;
  }
  return false;
}

void collectWhenTargets(const ir::Block& block, bool inWhen, std::set<VariableId>& variables) {
  for (const ir::Statement& statement : block) {
    if (inWhen && statement.kind == ir::Statement::Kind::Assign) {
      for (const Expr* target : statement.targets) collectTargets(*target, variables);
    }
    for (const ir::Branch& branch : statement.branches) {
      collectWhenTargets(branch.body, inWhen || statement.kind == ir::Statement::Kind::When, variables);
    }
  }
}

/// Calls `visit` on each of the equations, nested ones too.
template <class Visit>
void forEachEquation(std::span<Equation> equations, const Visit& visit) {
  for (Equation& equation : equations) {
    visit(equation);
    for (Branch& branch : equation.branches) forEachEquation(branch.body, visit);
  }
}

/// Calls `visit` on the expressions of an equation that is no algorithm, but not on those of the equations within it.
template <class Visit>
void forEachExpression(Equation& equation, Visit visit) {
  visit(equation.left);
  visit(equation.right);
  for (Branch& branch : equation.branches) visit(branch.condition);
  for (ir::Statement& action : equation.statements) {
    for (const Expr*& target : action.targets) visit(target);
    for (const Expr*& value : action.values) visit(value);
  }
}

}  // namespace

void Equations::addOrStamp(const Clause& clause, const Place& place, List& list) {
  instance::Stamps& stamps = typer_.stamps();
  if (isRequest(clause) || !stamps.serves(place.scope)) return add({&clause, 1}, place, list);
  const std::size_t first = list.size();
  const auto typing = [&](ir::Exprs& expressions) {
    add({&clause, 1}, place, list);
    bool hasLoop = false;
    forEachEquation(std::span(list).subspan(first), [&](Equation& equation) {
      hasLoop = hasLoop || equation.kind == Equation::Kind::For;
      forEachExpression(equation, [&](const Expr* expr) { expressions.push_back(expr); });
    });
    return !hasLoop;
  };
  const instance::Stamps::Result typed = stamps.type(&clause, *place.scope, typing);
  if (typed.stamp < 0) return;
  if (!typed.isCopy) {
    originals_.resize(typed.stamp + 1);
    return originals_[typed.stamp].assign(list.begin() + static_cast<std::ptrdiff_t>(first), list.end());
  }
  for (const Equation& original : originals_[typed.stamp]) list.push_back(original);
  auto next = typed.copies.begin();
  forEachEquation(std::span(list).subspan(first), [&](Equation& equation) {
    equation.origin.component = component_;
    forEachExpression(equation, [&](const Expr*& expr) { expr = *next++; });
  });
}

void Equations::noteEventTargets(std::span<Equation> equations) {
  forEachEquation(equations, [&](const Equation& equation) {
    if (equation.kind != Equation::Kind::When || equation.branches.front().condition->type.scalar == ir::Scalar::Clock)
      return;
    collectTargets(equation.branches.front().body, setAtEvents_);
  });
}

void Equations::add(instance::Instance& component, ComponentId id) {
  component_ = id;
  addBranches(typer_, component, id, model_);
  for (instance::Scope* scope : typer_.tree().scopes(component)) {
    for (const syntax::Section& section : scope->definition->sections) {
      if (isBranches(section)) continue;
      Place place{scope};
      place.initial = section.initial;
      List& list = section.initial ? model_.initialEquations : model_.equations;
      if (!section.algorithm) {
        for (const Clause& clause : section.clauses) {
          const std::size_t first = list.size();
          addOrStamp(clause, place, list);
          noteEventTargets(std::span(list).subspan(first));
        }
        continue;
      }
      ir::Block statements = typer_.statements().all(section.clauses, place);
      collectWhenTargets(statements, false, setAtEvents_);
      if (statements.empty()) continue;
      list.push_back(
          {.kind = Equation::Kind::Algorithm, .origin = origin(section.range), .statements = std::move(statements)});
    }
  }
}

void Equations::finish() {
  for (const Equation& equation : model_.equations) {
    if (equation.kind != Equation::Kind::Equal || equation.left->op != Op::Der) continue;
    const Expr& state = *equation.left->operands[0];
    if (state.op != Op::Variable || !state.type.isScalar() || !setAtEvents_.contains(VariableId(state.index))) continue;
    fail("bad-when", equation.origin.range,
         "'{0}' is a state, so a when cannot set it with '='; write reinit({0}, value) there", state.range.text());
  }
  if (typer_.diagnostics().isStrict()) checkDiscreteReals();
  for (const VariableId variable : setAtEvents_) {
    ir::Variability& variability = model_.variable(variable).variability;
    variability = std::min(variability, ir::Variability::Discrete);
  }
}

/// A Real that is declared discrete gets its value in a `when`, unless it is an input (section 4.5).
void Equations::checkDiscreteReals() {
  const auto isClocked = [](const Equation& e) {
    return e.kind == Equation::Kind::When && e.branches.front().condition->type.scalar == ir::Scalar::Clock;
  };
  if (std::ranges::any_of(model_.equations, isClocked)) return;
  for (std::size_t i = 0; i < model_.variables.size(); ++i) {
    const Variable& v = model_.variables[i];
    if (v.type.scalar != ir::Scalar::Real || v.variability != ir::Variability::Discrete ||
        v.causality == Causality::Input || typer_.components().variables()[i]->parent->ancestry->connector ||
        setAtEvents_.contains(VariableId(i)))
      continue;
    typer_.diagnostics().warn("variability/strict", v.origin.range, "'{}' is a discrete Real, so a when must set it",
                              v.name);
  }
}

void Equations::add(std::span<const Clause> clauses, const Place& place, List& list) {
  for (const Clause& clause : clauses) {
    if (isRequest(clause)) {
      if (place.initial) fail("bad-place", clause.range, "connections cannot stand in an initial section");
      continue;
    }
    switch (clause.kind) {
      case Clause::Kind::Equal: equality(clause, place, list); break;
      case Clause::Kind::If: conditional(clause, place, list); break;
      case Clause::Kind::When: when(clause, place, list); break;
      case Clause::Kind::For: loop(clause, 0, place, list); break;
      case Clause::Kind::Call:
        if (std::optional<ir::Statement> action = typer_.statements().action(*clause.left, place)) {
          if (place.inFamily) notUniform(clause.range);
          list.push_back(
              {.kind = Equation::Kind::Action, .origin = origin(clause.range), .statements = {std::move(*action)}});
        }
        break;
      default: fail("bad-place", clause.range, "this statement belongs in an algorithm section");
    }
  }
}

void Equations::equality(const Clause& clause, const Place& place, List& list) {
  if (clause.left->kind != syntax::Expr::Kind::Tuple) {
    if (place.inWhen && clause.left->kind != syntax::Expr::Kind::Reference) {
      fail("bad-when", clause.left->range, "inside a when, the left side of an equation must be a variable");
    }
    const Expr& left = *typer_.expressions().expression(*clause.left, place);
    return equate(left, *typer_.expressions().expression(*clause.right, place), clause.range, place, list);
  }
  const ir::Exprs values = typer_.functions().outputs(*clause.right, place);
  if (values.size() < clause.left->operands.size() || values.front()->op == Op::Call) {
    fail("type-mismatch", clause.left->range, "the function has fewer outputs than this");
  }
  for (std::size_t i = 0; i < clause.left->operands.size(); ++i) {
    const syntax::Expr* target = clause.left->operands[i];
    if (target == nullptr) continue;
    if (target->kind != syntax::Expr::Kind::Reference)
      fail("bad-assignment", target->range, "only a variable can receive an output");
    const Expr& left = *typer_.expressions().expression(*target, place);
    equate(left, *typer_.builder().conform(*values[i], left), clause.range, place, list);
  }
}

void Equations::equate(const Expr& left, const Expr& right, SourceRange range, const Place& place, List& list) {
  ir::Builder& builder = typer_.builder();
  const Expr* a = typer_.operators().convertLike(left, right, place);
  const Expr* b = typer_.operators().convertLike(right, left, place);
  if ((!ir::convertible(a->type, b->type) && !ir::convertible(b->type, a->type)) || a->type.rank() != b->type.rank()) {
    fail("type-mismatch", range, "the left side is {} and the right side {}", ir::describe(a->type),
         ir::describe(b->type));
  }
  if (a->op == Op::Record) {
    for (const Name field : a->type.record->fields) {
      equate(*ir::Builder::field(*a, field, range), *ir::Builder::field(*b, field, range), range, place, list);
    }
    return;
  }
  if (a->op == Op::Array && (place.inWhen || !ir::known(a->type.dims))) {
    builder.conform(*b, b->type.withDims(a->type.dims));
    for (int i = 1; i <= a->type.dims[0]; ++i)
      equate(*builder.element(*a, {i}), *builder.element(*b, {i}), range, place, list);
    return;
  }
  if (ir::known(a->type.dims) && ir::known(b->type.dims) && a->type.dims != b->type.dims) {
    fail("size-mismatch", range, "the left side is {} and the right side {}", ir::describe(a->type),
         ir::describe(b->type));
  }
  b = builder.conform(*b, b->type.withDims(a->type.dims));
  a = builder.conform(*a, a->type.withDims(b->type.dims));
  if (!ir::known(a->type.dims))
    fail("unknown-size", range, "the size of this equation must be known before the simulation starts");
  const auto unsized = [](const Expr& e) { return !ir::known(e.type.dims); };
  if (place.inFamily && (ir::anyPart(*a, unsized) || ir::anyPart(*b, unsized))) notUniform(range);
  if (ir::elementCount(a->type.dims) == 0) return;
  const bool discrete = a->type.scalar != ir::Scalar::Real && b->type.scalar != ir::Scalar::Real;
  if (discrete && !place.inWhen && !place.initial) {
    checkDiscrete(*a, typer_.diagnostics());
    checkDiscrete(*b, typer_.diagnostics());
  }
  if (place.inWhen && a->variability <= ir::Variability::Parameter)
    fail("bad-when", range, "a parameter or constant cannot be set in a when");
  list.push_back({Equation::Kind::Equal, origin(range), a, b});
}

void Equations::conditional(const Clause& clause, const Place& place, List& list) {
  Equation made{Equation::Kind::If, origin(clause.range)};
  Place inner = place;
  for (const syntax::Branch& branch : clause.branches) {
    const Expr* test = branch.condition != nullptr
                           ? typer_.values().fold(*typer_.expressions().condition(*branch.condition, place))
                           : nullptr;
    const bool decided = test == nullptr || test->op == Op::Literal;
    if (decided && test != nullptr && !test->value->asBoolean()) continue;
    if (decided && made.branches.empty()) return add(branch.body, place, list);
    inner.inBranch = inner.inBranch || (test != nullptr && test->variability > ir::Variability::Parameter);
    made.branches.push_back({decided ? nullptr : test, {}});
    add(branch.body, inner, made.branches.back().body);
    if (decided) break;
  }
  if (made.branches.empty()) return;
  if (made.branches.back().condition != nullptr) made.branches.push_back({});
  for (const Branch& branch : made.branches) {
    const std::int64_t expected = scalarCount(made.branches.front().body);
    if (scalarCount(branch.body) == expected) continue;
    if (clause.branches.back().condition != nullptr && &branch == &made.branches.back()) {
      fail("unbalanced-if", clause.range,
           "this if needs an else: its variables need equations also when the condition is false");
    }
    fail("unbalanced-if", clause.range,
         "one branch has {} equation(s) and another {}; that needs a condition known before the simulation starts",
         expected, scalarCount(branch.body));
  }
  if (std::ranges::any_of(made.branches, [](const Branch& branch) { return !branch.body.empty(); }))
    list.push_back(std::move(made));
}

void Equations::when(const Clause& clause, const Place& place, List& list) {
  if (place.inFamily) notUniform(clause.range);
  if (place.inWhen || place.initial || place.inBranch) {
    fail("bad-place", clause.range,
         "a when cannot stand in an initial section, another when, or an if that is decided during the run");
  }
  Equation made{Equation::Kind::When, origin(clause.range)};
  std::set<VariableId> first;
  for (const syntax::Branch& branch : clause.branches) {
    const Expr* test = typer_.statements().whenCondition(*branch.condition, place);
    const bool clocked = test->type.scalar == ir::Scalar::Clock;
    if (clocked && clause.branches.size() > 1) fail("bad-when", clause.range, "a clocked when cannot have an elsewhen");
    Place inner = place;
    inner.inWhen = !clocked;
    inner.inBranch = inner.inBranch || clocked;
    made.branches.push_back({test, {}});
    add(branch.body, inner, made.branches.back().body);
    if (clocked) continue;
    std::set<VariableId> targets;
    collectTargets(made.branches.back().body, targets);
    if (made.branches.size() == 1) first = targets;
    if (targets != first)
      fail("bad-when", branch.condition->range, "every branch of a when must set the same variables");
  }
  for (const VariableId target : first) {
    const instance::Instance& variable = *typer_.components().variables()[target.index];
    if (!isInSubmodel(variable, *place.scope->instance)) continue;
    typer_.diagnostics().warn("bad-when/strict", clause.range, "a when cannot set '{}', which belongs to a component",
                              variable.path());
  }
  list.push_back(std::move(made));
}

/// How often the innermost body of a loop runs, where the inner ranges do not depend on the outer iterators.
std::int64_t Equations::rounds(const Clause& clause, std::size_t iterator, const Place& place) {
  if (iterator == clause.iterators.size()) {
    std::int64_t most = 1;
    for (const Clause& inner : clause.branches.front().body) {
      if (inner.kind == Clause::Kind::For) most = std::max(most, rounds(inner, 0, place));
    }
    return most;
  }
  const Expr& domain = *typer_.expressions().domain(clause, iterator, place);
  if (domain.type.dims[0] <= 0 || domain.type.scalar != ir::Scalar::Integer) return 1;
  const LoopVariable variable{clause.iterators[iterator].name, typer_.builder().iterator(domain, {}), place.loops};
  Place inner = place;
  inner.loops = &variable;
  inner.inFamily = true;
  return std::min(limits::kScalars + 1, domain.type.dims[0] * rounds(clause, iterator + 1, inner));
}

void Equations::family(const Clause& clause, std::size_t iterator, const Place& place, List& list) {
  if (iterator == clause.iterators.size()) return add(clause.branches.front().body, place, list);
  const Expr& domain = *typer_.expressions().domain(clause, iterator, place);
  if (domain.op != Op::Range || domain.type.scalar != ir::Scalar::Integer || domain.type.dims[0] <= 0)
    notUniform(clause.range);
  const LoopVariable variable{clause.iterators[iterator].name,
                              typer_.builder().iterator(domain, clause.iterators[iterator].range), place.loops};
  Place inner = place;
  inner.loops = &variable;
  inner.inFamily = true;
  Equation made{Equation::Kind::For, origin(clause.range), &domain, nullptr, variable.value->index, {{}}};
  family(clause, iterator + 1, inner, made.branches.front().body);
  if (!made.branches.front().body.empty()) list.push_back(std::move(made));
}

void Equations::loop(const Clause& clause, std::size_t iterator, const Place& place, List& list) {
  if (place.inFamily) return family(clause, iterator, place, list);
  if (iterator == clause.iterators.size()) return add(clause.branches.front().body, place, list);
  std::int64_t count = 0;
  try {
    count = place.inWhen ? 0 : rounds(clause, iterator, place);
    if (count > limits::kExpandedElements && count <= limits::kScalars) return family(clause, iterator, place, list);
  } catch (const Error&) {
    count = 0;  // Unrolling meets any real fault again, with the iterators' values at hand.
  }
  if (count > limits::kScalars)
    fail("limit", clause.range, "the loop is past the limit of {} rounds", limits::kScalars);
  const Expr& domain = *typer_.expressions().domain(clause, iterator, place);
  if (domain.op != Op::Record) typer_.values().evaluate(domain, "the range of a loop of equations");
  for (const Expr* value : typer_.expressions().unroll(domain)) {
    const LoopVariable variable{clause.iterators[iterator].name, value, place.loops};
    Place inner = place;
    inner.loops = &variable;
    loop(clause, iterator + 1, inner, list);
  }
}

void checkDiscrete(const Expr& expr, Diagnostics& diagnostics) {
  const auto suppressed = [](const Expr& e) {
    return e.op == Op::NoEvent && e.variability == ir::Variability::Continuous;
  };
  if (expr.variability == ir::Variability::Continuous && ir::anyPart(expr, suppressed)) {
    diagnostics.warn("variability/lenient", expr.range,
                     "this can change between events, but is given to a variable that cannot");
  }
}

}  // namespace orrery::flat
