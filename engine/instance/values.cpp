#include "instance/values.h"

#include <fmt/core.h>

#include <algorithm>

#include "instance/nesting.h"
#include "instance/typer.h"
#include "ir/arrays.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;

namespace {

void markStructural(Instance& parameter) {
  if (parameter.structural) return;
  parameter.structural = true;
  for (Instance* source : parameter.valueSources) markStructural(*source);
}

[[noreturn]] void noValueYet(const Instance& component) {
  fail("not-constant", component.range(), "'{}' has no value before the simulation starts", component.path());
}

}  // namespace

Values::Values(Typer& typer, externals::Context& context)
    : TyperPart(typer), evaluator_(context, [this](const Expr& variable) -> const ir::Value& {
        Instance& component = *typer_.components().variables()[variable.index];
        const ir::Value& known = knownValue(component);
        consulted_.push_back(&component);
        return known;
      }) {}

void Values::note(Trace::Kind kind, Instance& component) {
  if (tree_.trace != nullptr) tree_.trace->note(kind, component);
}

void Values::makeStructural(Instance& parameter) {
  note(Trace::Kind::MakeStructural, parameter);
  markStructural(parameter);
}

const ir::Value& Values::knownValue(Instance& component) {
  static const Name kFixed("fixed");
  note(Trace::Kind::ReadValue, component);
  if (component.value != nullptr) return *component.value;
  const ir::Type own = typer_.components().type(component);
  // What belongs to a class and to no instance of it has only its binding, which cannot change.
  const bool isDefault = component.context == Context::Package && bindingOf(component.modifiers) != nullptr;
  if ((component.variability > syntax::Variability::Parameter && !isDefault) || own.scalar == Scalar::Object)
    noValueYet(component);
  if (component.valueProgress == Progress::Running) cyclic(component, "value");
  const Running running(component.valueProgress);
  const Nesting nesting(typer_, component);
  if (const Expr* fixed = typer_.components().attribute(component, kFixed)) {
    const std::vector<double> flags = evaluate(*fixed, "'fixed'").numbers;
    if (std::find(flags.begin(), flags.end(), 0) != flags.end()) noValueYet(component);
  }
  const Expr* given = typer_.components().binding(component);
  if (given == nullptr) given = typer_.components().attribute(component, Name("start"));
  if (given == nullptr) {
    // A record may leave fields that nobody reads without a value.
    const bool field =
        !component.parent->isClass && component.parent->ancestry->restriction == syntax::Restriction::Record;
    if (!field) fail("no-value", component.range(), "'{}' needs a value", component.path());
    given = builder_.zeros(own, component.range());
  }
  if (given->type.isScalar()) given = builder_.fill(*given, builder_.integers(own.dims), given->range);
  const std::size_t mark = consulted_.size();
  if (given->op == Op::Literal && given->type.dims == own.dims) return *(component.value = given->value);
  ir::Value computed = evaluator_.evaluate(*given);
  ir::requireSameDims(own.dims, computed.dims, given->range);
  component.valueSources = tree_.arena().copy(Instances(consulted_).subspan(mark));
  consulted_.resize(mark);
  return *(component.value = module_.literal(own, std::move(computed))->value);
}

std::optional<ir::Value> Values::tryEvaluate(const Expr& expr) {
  if (expr.op == Op::Literal) return *expr.value;
  if (expr.variability > ir::Variability::Parameter || expr.op == Op::Record) return std::nullopt;
  const std::size_t mark = consulted_.size();
  std::optional<ir::Value> result;
  try {
    result = evaluator_.evaluate(expr);
    for (std::size_t i = mark; i < consulted_.size(); ++i) makeStructural(*consulted_[i]);
  } catch (const Error& error) {
    if (!error.diagnostic.code.has(catalogue::kNoValueYet)) throw;
  }
  consulted_.resize(mark);
  return result;
}

ir::Value Values::evaluate(const Expr& expr, std::string_view what) {
  if (std::optional<ir::Value> known = tryEvaluate(expr)) return std::move(*known);
  std::vector<Note> notes;
  try {
    evaluator_.evaluate(expr);
  } catch (const Error& error) {
    notes.push_back({error.diagnostic.range, error.diagnostic.message});
  }
  fail("not-constant", expr.range, fmt::format("{} must be known before the simulation starts", what),
       std::move(notes));
}

const Expr* Values::fold(const Expr& expr) {
  if (expr.op == Op::Literal) return &expr;
  std::optional<ir::Value> known = tryEvaluate(expr);
  return known ? module_.literal(expr.type, std::move(*known), expr.range) : &expr;
}

std::optional<bool> Values::staticCondition(const Expr& condition) {
  if (condition.variability > ir::Variability::Parameter) return std::nullopt;
  const bool tunable = ir::anyPart(condition, [&](const Expr& part) {
    if (part.op == Op::Call) return part.function->impure;
    if (part.op != Op::Variable || part.type.scalar != Scalar::Real) return false;
    Instance& parameter = *typer_.components().variables()[part.index];
    note(parameter.structural ? Trace::Kind::FindStructural : Trace::Kind::FindTunable, parameter);
    return !parameter.structural;
  });
  const std::optional<ir::Value> known = tunable ? std::nullopt : tryEvaluate(condition);
  return known ? std::optional(known->asBoolean()) : std::nullopt;
}

}  // namespace orrery::instance
