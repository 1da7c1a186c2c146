#include "service/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "flat/scalar/system.h"
#include "instance/evaluator.h"
#include "structure/sorted_system.h"
#include "syntax/document.h"

namespace orrery::service {
namespace {

constexpr int kDefaultIntervals = 500;

std::optional<double> scalarLiteral(const syntax::Expr& expr, const ir::Type& type) {
  using Kind = syntax::Expr::Kind;
  if (expr.kind == Kind::Integer && type.isNumeric()) return expr.number;
  if (expr.kind == Kind::Real && type.scalar == ir::Scalar::Real) return expr.number;
  if (expr.kind == Kind::Boolean && type.scalar == ir::Scalar::Boolean) return expr.number;
  if (expr.kind == Kind::Unary && expr.op == syntax::Operator::Subtract && type.isNumeric()) {
    if (const auto magnitude = scalarLiteral(*expr.operands[0], type)) return -*magnitude;
  }
  if (expr.kind == Kind::Reference && type.enumeration != nullptr) {
    for (int number = 1; const Name literal : type.enumeration->literals) {
      if (expr.range.text() == fmt::format("{}.{}", type.enumeration->name, literal.str())) return number;
      ++number;
    }
  }
  return std::nullopt;
}

/// Appends the numbers of a literal that has exactly the type's dimensions from `depth` on.
bool readLiteral(const syntax::Expr& expr, const ir::Type& type, int depth, std::vector<double>& numbers) {
  if (depth == type.rank()) {
    const auto number = scalarLiteral(expr, type);
    if (number) numbers.push_back(*number);
    return number.has_value();
  }
  return expr.kind == syntax::Expr::Kind::Array && expr.iterators.empty() &&
         std::cmp_equal(expr.operands.size(), type.dims[depth]) &&
         std::ranges::all_of(expr.operands, [&](auto* item) { return readLiteral(*item, type, depth + 1, numbers); });
}

bool contains(const std::vector<flat::Override>& parameters, const flat::Override& wanted) {
  return std::ranges::any_of(parameters, [&](auto& p) { return p.name == wanted.name && p.value == wanted.value; });
}

}  // namespace

Model::Model(std::shared_ptr<Compilation> compilation)
    : compilation_(std::move(compilation)), names_(std::make_shared<ResultNames>(compilation_->flat)) {}

runtime::Settings Model::settings(const Choices& choices, int columns) const {
  const flat::Experiment& experiment = flat().experiment;
  runtime::Settings settings;
  settings.startTime = choices.startTime.value_or(experiment.startTime.value_or(0));
  const double defaultStop = settings.startTime < 1 ? 1 : settings.startTime + 1;
  settings.stopTime = choices.stopTime.value_or(experiment.stopTime.value_or(defaultStop));
  settings.tolerance = choices.tolerance.value_or(experiment.tolerance.value_or(settings.tolerance));

  const double span = settings.stopTime - settings.startTime;
  const double annotated = experiment.interval.value_or(0);
  const double defaultInterval = (span > 0 ? span : 1) / kDefaultIntervals;
  const double wanted = annotated > 0 ? annotated : defaultInterval;
  // A very large model keeps every so many rows, and leaves half of the room for those of events.
  const double rowBytes =
      sizeof(double) * static_cast<double>(std::min(columns, compilation().executable->stateCount()));
  const double excess = span / wanted * rowBytes / static_cast<double>(settings.resultBytes);
  settings.interval = choices.interval.value_or(excess > 1 ? wanted * std::ceil(2 * excess) : wanted);

  settings.addsRows = !choices.interval && annotated <= 0;

  // An annotation may name another tool's solver, which is no fault of the model's.
  const auto solver = runtime::findSolver(choices.solver.empty() ? experiment.solver : choices.solver);
  if (!solver && !choices.solver.empty()) failUsage(fmt::format("there is no solver \"{}\"", choices.solver));
  settings.solver = solver.value_or(runtime::Solver::Auto);
  return settings;
}

VariableKind Model::kind(int variable) const {
  const flat::Variable& declared = flat().variables[variable];
  switch (declared.variability) {
    case ir::Variability::Constant: return VariableKind::Constant;
    case ir::Variability::Parameter: return VariableKind::Parameter;
    case ir::Variability::Discrete: return VariableKind::Discrete;
    case ir::Variability::Continuous: break;
  }
  const std::int64_t count = ir::elementCount(declared.type.dims);
  for (int element = 0; element < count; ++element) {
    if (compilation_->executable->isState({variable, element})) return VariableKind::State;
  }
  return VariableKind::Algebraic;
}

bool Model::isSettable(int variable) const {
  const flat::Variable& declared = flat().variables[variable];
  return declared.variability == ir::Variability::Parameter && !declared.final && declared.binding != nullptr &&
         declared.type.scalar != ir::Scalar::Object;
}

bool Model::isTunable(int variable) const {
  return isSettable(variable) && !flat().variables[variable].structural &&
         compilation_->executable->isTunable(variable);
}

int Model::unknownCount() const { return compilation_->sorted->unknownCount; }

std::optional<ir::Value> Model::value(int variable) const {
  const flat::Variable& declared = flat().variables[variable];
  if (declared.binding == nullptr || declared.type.scalar == ir::Scalar::Object) return std::nullopt;
  if (declared.type.scalar == ir::Scalar::String) return value(*declared.binding);

  const flat::scalar::System& system = *compilation_->scalar;
  if (const ir::Value* matrix = system.matrixOf(variable)) return *matrix;
  ir::Value known{declared.type.dims, std::vector<double>(ir::elementCount(declared.type.dims)), {}};
  for (int element = 0; double& number : known.numbers) {
    number = system.variables[system.firstElement[variable] + element++].value;
    if (std::isnan(number)) return std::nullopt;
  }
  return known;
}

std::optional<ir::Value> Model::value(const ir::Expr& expression) const {
  if (expression.op == ir::Op::Literal) return *expression.value;
  std::deque<ir::Value> operands;
  instance::Evaluator evaluator(compilation_->context, [&](const ir::Expr& variable) -> const ir::Value& {
    auto known = value(variable.index);
    if (!known) fail("unknown-value", variable.range, "only a run can compute this value");
    return operands.emplace_back(std::move(*known));
  });
  try {
    return evaluator.evaluate(expression);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool Model::tune(const std::vector<flat::Override>& parameters) {
  // A recording tells its model by the flat one, which must therefore hold the parameters.
  if (compilation_->request.steering != flat::Steering::None) return false;
  const std::vector<flat::Override>& compiled = compilation_->request.parameters;
  for (const flat::Override& earlier : compiled) {
    // The binding that it replaced is no longer in the program.
    if (std::ranges::find(parameters, earlier.name, &flat::Override::name) == parameters.end()) return false;
  }
  std::vector<Override> overrides;
  for (const flat::Override& parameter : parameters) {
    if (!contains(compiled, parameter) && !applyLiteral(parameter, overrides)) return false;
  }
  if (!compilation_->executable->accepts(overrides, compilation_->environment)) return false;
  overrides_ = std::move(overrides);
  return true;
}

/// Any value but a literal, and any mistake, is left to the compiler, which knows what to say about it.
bool Model::applyLiteral(const flat::Override& parameter, std::vector<Override>& overrides) const {
  const auto elements = names_->find(parameter.name);
  if (!elements || elements->empty()) return false;
  const auto [variable, first, derivative] = elements->front();
  if (derivative != 0 || !isTunable(variable)) return false;

  const flat::Variable& declared = flat().variables[variable];
  const bool whole = parameter.name == declared.name;
  // The other elements keep their present values, which is right only if no parameter can move them.
  if (!whole && (elements->size() > 1 || declared.binding->variability != ir::Variability::Constant)) return false;
  std::vector<double> numbers;
  try {
    syntax::Document text(parameter.name, parameter.value);
    const syntax::Expr& literal = *text.parseExpression();
    if (!readLiteral(literal, declared.type, whole ? 0 : declared.type.rank(), numbers)) return false;
  } catch (const Error&) {
    return false;
  }

  auto target = std::ranges::find(overrides, variable, &Override::variable);
  if (target == overrides.end()) {
    auto present = whole ? ir::Value{declared.type.dims, numbers, {}} : value(variable);
    if (!present) return false;
    target = overrides.insert(target, {variable, std::move(*present)});
  }
  std::ranges::copy(numbers, target->value.numbers.begin() + first);
  return true;
}

}  // namespace orrery::service
