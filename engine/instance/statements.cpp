// Algorithm sections, and the calls that stand alone (Modelica 3.6, chapter 11).
#include "instance/statements.h"

#include <algorithm>

#include "base/limits.h"
#include "instance/builtins.h"
#include "instance/typer.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using ir::Statement;
using syntax::Clause;

namespace {

bool containsBreak(const Clause& clause) {
  return clause.kind == Clause::Kind::Break ||
         std::any_of(clause.branches.begin(), clause.branches.end(), [](const syntax::Branch& branch) {
           return std::any_of(branch.body.begin(), branch.body.end(), containsBreak);
         });
}

}  // namespace

ir::Block Statements::all(const std::vector<Clause>& clauses, const Place& place) {
  ir::Block block;
  for (const Clause& clause : clauses) {
    try {
      statement(clause, place, block);
    } catch (const Error& error) {
      if (!error.diagnostic.code.has(catalogue::kDeferrable) || !place.inFunction() || !place.inBranch) throw;
      diagnostics_.warn("unreached-fault", error.diagnostic.range,
                        error.diagnostic.message + "; the run fails if it gets here");
      block.push_back({Statement::Kind::Assert,
                       clause.range,
                       {},
                       {module_.boolean(false), module_.string(error.diagnostic.message), module_.integer(2)}});
    }
  }
  return block;
}

void Statements::statement(const Clause& clause, const Place& place, ir::Block& block) {
  switch (clause.kind) {
    case Clause::Kind::Assign: return assignment(clause, place, block);
    case Clause::Kind::Call:
      if (std::optional<Statement> made = action(*clause.left, place)) {
        if (made->kind == Statement::Kind::Reinit) {
          diagnostics_.warn("bad-place/lenient", clause.range,
                            "reinit belongs in a when-equation, not in an algorithm");
        }
        block.push_back(std::move(*made));
      }
      return;
    case Clause::Kind::If:
    case Clause::Kind::When:
    case Clause::Kind::While: return branches(clause, place, block);
    case Clause::Kind::For: return loop(clause, 0, place, block);
    case Clause::Kind::Break:
      if (!place.inLoop) fail("bad-place", clause.range, "'break' belongs in a loop");
      return block.push_back({Statement::Kind::Break, clause.range});
    case Clause::Kind::Return:
      if (!place.inFunction()) fail("bad-place", clause.range, "'return' belongs in a function");
      return block.push_back({Statement::Kind::Return, clause.range});
    default: fail("bad-place", clause.range, "an algorithm holds statements, not equations");
  }
}

void Statements::assignment(const Clause& clause, const Place& place, ir::Block& block) {
  Statement made{Statement::Kind::Assign, clause.range};
  const auto assign = [&](const syntax::Expr& written, const Expr& value) {
    if (written.kind != syntax::Expr::Kind::Reference)
      fail("bad-assignment", written.range, "only a variable can be assigned");
    const Expr& target = *typer_.expressions().expression(written, place);
    if (place.inFunction()) {
      const syntax::Part& first = written.reference.parts.front();
      const Instance* variable = tree_.member(*place.scope->instance, first.name);
      if (variable != nullptr && variable->causality == syntax::Causality::Input) {
        fail("bad-assignment", written.range, "'{}' is an input, so it cannot be assigned", first.name.str());
      }
    } else if (target.variability <= ir::Variability::Parameter && !place.initial &&
               ir::elementCount(target.type.dims) != 0) {
      fail("bad-assignment", written.range, "a parameter or constant cannot be assigned");
    }
    addAssignment(target, *builder_.conform(*typer_.operators().convertLike(value, target, place), target), made);
  };
  if (clause.left->kind == syntax::Expr::Kind::Tuple) {
    const ir::Exprs values = typer_.functions().outputs(*clause.right, place);
    if (values.size() < clause.left->operands.size() || values.front()->op == Op::Call) {
      fail("type-mismatch", clause.left->range, "the function has fewer outputs than this");
    }
    for (std::size_t i = 0; i < clause.left->operands.size(); ++i) {
      if (clause.left->operands[i] != nullptr) assign(*clause.left->operands[i], *values[i]);
    }
  } else {
    assign(*clause.left, *typer_.expressions().expression(*clause.right, place));
  }
  if (!made.targets.empty()) block.push_back(std::move(made));
}

void Statements::addAssignment(const Expr& target, const Expr& value, Statement& statement) {
  if (target.op == Op::Record) {
    for (std::size_t i = 0; i < target.operands.size(); ++i)
      addAssignment(*target.operands[i], *value.operands[i], statement);
    return;
  }
  if (target.op == Op::Array) {
    for (int i = 0; i < target.type.dims[0]; ++i)
      addAssignment(*target.operands[i], *builder_.element(value, {i + 1}), statement);
    return;
  }
  if (ir::known(target.type.dims) && ir::elementCount(target.type.dims) == 0) return;
  const Expr& whole = target.op == Op::Subscript ? *target.operands[0] : target;
  if (whole.op == Op::Array)
    unsupported(target.range, "assigning within an array of components at an index that varies");
  if (whole.op != Op::Local && whole.op != Op::Variable) {
    fail("bad-assignment", statement.range, "a constant or a loop's iterator cannot be assigned");
  }
  statement.targets.push_back(&target);
  statement.values.push_back(&value);
}

const Expr* Statements::whenCondition(const syntax::Expr& expr, const Place& place) {
  const Expr* typed = typer_.expressions().expression(expr, place);
  const bool clock = typed->type.scalar == Scalar::Clock && typed->type.isScalar();
  if (!clock && (typed->type.scalar != Scalar::Boolean || typed->type.rank() > 1)) {
    fail("type-mismatch", expr.range, "this is {}, where a Boolean is needed", ir::describe(typed->type));
  }
  const bool suppressed = ir::anyPart(*typed, [](const Expr& e) { return e.op == Op::NoEvent; });
  if (!clock && suppressed && typed->variability == ir::Variability::Continuous) {
    fail("variability", expr.range, "the condition of a when must change only at events");
  }
  return typed;
}

void Statements::branches(const Clause& clause, const Place& place, ir::Block& block) {
  const bool isWhen = clause.kind == Clause::Kind::When;
  const bool isWhile = clause.kind == Clause::Kind::While;
  const char* const misplaced = "a when cannot stand in a function, an initial section, a loop, an if or another when";
  if (isWhen && (place.inFunction() || place.inWhen || place.inBranch || place.initial))
    fail("bad-place", clause.range, misplaced);
  if (isWhen && place.nested) diagnostics_.warn("bad-place/lenient", clause.range, misplaced);
  Place inner = place;
  inner.nested = true;
  inner.inWhen = place.inWhen || isWhen;
  inner.inLoop = place.inLoop || isWhile;
  inner.inBranch = true;
  Statement made{isWhen ? Statement::Kind::When : isWhile ? Statement::Kind::While : Statement::Kind::If, clause.range};
  for (const syntax::Branch& branch : clause.branches) {
    const Expr* test = nullptr;
    if (branch.condition != nullptr)
      test =
          isWhen ? whenCondition(*branch.condition, place) : typer_.expressions().condition(*branch.condition, place);
    if (isWhen && test->type.scalar == Scalar::Clock)
      fail("bad-place", clause.range, "a clocked when must be an equation");
    const std::optional<bool> decided = made.kind != Statement::Kind::If ? std::nullopt
                                        : test == nullptr                ? true
                                                                         : typer_.values().staticCondition(*test);
    if (decided == false) continue;
    if (decided && made.branches.empty()) {
      inner.inBranch = place.inBranch;
      for (Statement& taken : all(branch.body, inner)) block.push_back(std::move(taken));
      return;
    }
    made.branches.push_back({decided ? nullptr : test, all(branch.body, inner)});
    if (decided) break;
  }
  if (!made.branches.empty()) block.push_back(std::move(made));
}

void Statements::loop(const Clause& clause, std::size_t iterator, const Place& place, ir::Block& block) {
  if (iterator == clause.iterators.size()) {
    for (Statement& made : all(clause.branches.front().body, place)) block.push_back(std::move(made));
    return;
  }
  const Expr& values = *typer_.expressions().domain(clause, iterator, place);
  const int count = values.type.dims[0];
  LoopVariable variable{clause.iterators[iterator].name, nullptr, place.loops};
  Place inner = place;
  inner.loops = &variable;
  // In a model the iterator may pick components and set sizes, so there loops are unrolled where they can be.
  const bool unrolled = !place.inFunction() && count != ir::kUnknown && count <= limits::kExpandedElements &&
                        values.variability <= ir::Variability::Parameter && !containsBreak(clause);
  if (count == 0 || unrolled || values.type.scalar == Scalar::Record) {
    inner.nested = true;
    if (count == ir::kUnknown)
      unsupported(values.range, "a loop over a number of records that is not known when compiling");
    for (const Expr* value : typer_.expressions().unroll(values)) {
      variable.value = value;
      loop(clause, iterator + 1, inner, block);
    }
    return;
  }
  variable.value = builder_.iterator(values, clause.iterators[iterator].range);
  inner.inLoop = true;
  inner.inBranch = true;
  Statement made{Statement::Kind::For, clause.range, {}, {&values}, {{nullptr, {}}}, variable.value->index};
  loop(clause, iterator + 1, inner, made.branches.front().body);
  block.push_back(std::move(made));
}

std::optional<Statement> Statements::action(const syntax::Expr& call, const Place& place) {
  if (call.kind != syntax::Expr::Kind::Call) fail("syntax", call.range, "an equation needs an '='");
  if (typer_.functions().callee(call.reference, place) == nullptr) return Builtins(typer_, call, place).action();
  const ir::Exprs results = typer_.functions().outputs(call, place);
  const Expr* node = nullptr;
  ir::anyPart(*results.front(),
              [&](const Expr& part) { return (node = part.op == Op::Call ? &part : nullptr) != nullptr; });
  if (node == nullptr) return std::nullopt;
  return Statement{Statement::Kind::Evaluate, call.range, {}, {node}};
}

}  // namespace orrery::instance
