#include "service/diagram/moment.h"

#include <algorithm>
#include <cmath>

#include "flat/model.h"
#include "instance/typer.h"
#include "service/diagram/wiring.h"

namespace orrery::service::diagram {
namespace {

/// A larger array is no input of a picture.
constexpr std::int64_t kMostNumbers = 100;
/// A picture is drawn many times a second.
constexpr std::int64_t kMostSteps = 100'000;

}  // namespace

Moment::Moment(Navigator& navigator, const Instance& model, std::string prefix)
    : navigator_(navigator), model_(model), prefix_(std::move(prefix)) {}

void Moment::note(const syntax::Expr& expr, Scope* scope) {
  if (const ir::Expr* typed = navigator_.typed(expr, scope)) {
    std::set<const ir::Expr*> seen;
    return note(*typed, seen);
  }
  // The typer does not know the graphical enumerations, but it knows the condition that chooses between two.
  if (expr.kind != syntax::Expr::Kind::If && expr.kind != syntax::Expr::Kind::Array) return;
  for (const syntax::Expr* operand : expr.operands) note(*operand, scope);
}

void Moment::note(const ir::Expr& expr, std::set<const ir::Expr*>& seen) {
  if (!seen.insert(&expr).second) return;
  for (const ir::Expr* operand : expr.operands) {
    if (operand != nullptr) note(*operand, seen);
  }
  if (expr.op != ir::Op::Variable && expr.op != ir::Op::Time) return;
  ++noted_;
  const bool isTime = expr.op == ir::Op::Time;
  const std::int64_t count = ir::elementCount(expr.type.dims);
  if (expr.type.scalar == ir::Scalar::String || expr.type.scalar == ir::Scalar::Object || count > kMostNumbers) return;
  const Input input{names_.size(), {expr.type.dims, std::vector<double>(count), {}}};
  if (!inputs_.emplace(isTime ? kTime : expr.index, input).second) return;
  flat::Variable variable;
  variable.name =
      isTime ? "time" : prefix_ + nameWithin(model_, *navigator_.typer().components().variables()[expr.index]);
  variable.type = expr.type;
  for (int element = 0; element < count; ++element) names_.push_back(variable.elementName(element));
}

void Moment::show(const std::vector<double>& values) {
  if (values.size() != names_.size()) failUsage("there must be one value for each of the animation's variables");
  shown_ = true;
  for (auto& [index, input] : inputs_) {
    std::vector<double>& numbers = input.value.numbers;
    std::copy_n(values.begin() + static_cast<std::ptrdiff_t>(input.first), numbers.size(), numbers.begin());
    input.known = std::ranges::none_of(numbers, [](double x) { return std::isnan(x); });
  }
}

/// A parameter that the results lack, such as a string, has the text's value.
const ir::Value& Moment::read(const ir::Expr& variable) {
  const auto input = inputs_.find(variable.index);
  if (input != inputs_.end() && input->second.known) return input->second.value;
  std::optional<ir::Value> written = navigator_.typer().values().tryEvaluate(variable);
  if (!written) fail("unknown-value", variable.range, "the run does not have this value");
  return parameters_.try_emplace(variable.index, std::move(*written)).first->second;
}

std::optional<ir::Value> Moment::evaluate(const syntax::Expr& expr, Scope* scope) {
  const ir::Expr* typed = navigator_.typed(expr, scope);
  if (typed == nullptr) return std::nullopt;
  instance::Evaluator evaluator(
      context_, [&](const ir::Expr& variable) -> const ir::Value& { return read(variable); }, kMostSteps);
  if (const auto time = inputs_.find(kTime); time != inputs_.end() && time->second.known)
    evaluator.setTime(time->second.value.asNumber());
  return editor::attempt([&] { return std::optional(evaluator.evaluate(*typed)); });
}

}  // namespace orrery::service::diagram
