#include "service/diagram/fields.h"

#include "service/diagram/moment.h"

namespace orrery::service::diagram {
namespace {

using syntax::Expr;

/// No drawing is this large, and sums of such numbers stay finite.
constexpr double kLargestCoordinate = 1e9;

bool isDynamicSelect(const Expr& expr) {
  return expr.kind == Expr::Kind::Call && !expr.operands.empty() && expr.reference.parts[0].name == "DynamicSelect";
}

}  // namespace

std::string Fields::kind() const { return call_ != nullptr ? dotted(call_->reference) : ""; }

std::optional<ir::Value> Fields::evaluate(const Expr& expr) const {
  const bool showsRun = moment_ != nullptr && moment_->isShown();
  return showsRun ? moment_->evaluate(expr, scope_) : navigator_->evaluate(expr, scope_);
}

/// Also in shapes that are hidden at first.
void Fields::noteDynamic(const Expr& expr) const {
  if (isDynamicSelect(expr)) return moment_->note(*expr.operands.back(), scope_);
  for (const Expr* operand : expr.operands) {
    if (operand != nullptr) noteDynamic(*operand);
  }
  for (const syntax::NamedArgument& named : expr.named) {
    if (named.value != nullptr) noteDynamic(*named.value);
  }
}

bool Fields::isKnown(const Expr& expr) const {
  if (expr.kind == Expr::Kind::If) return isKnown(*expr.operands[0]) && isKnown(*chosen(&expr));
  if (expr.kind == Expr::Kind::Array && expr.iterators.empty())
    return std::ranges::all_of(expr.operands, [&](const Expr* operand) { return isKnown(*operand); });
  // The literals of the graphical enumerations are read by their names.
  const bool isLiteral = expr.kind == Expr::Kind::Reference && expr.reference.parts.size() == 2 &&
                         navigator_->typed(expr, scope_) == nullptr;
  return isLiteral || evaluate(expr).has_value();
}

/// A picture shows the branch of an `if` that holds. Of `DynamicSelect` it shows the first argument, unless a run
/// gives the second a value.
const Expr* Fields::chosen(const Expr* expr) const {
  if (expr == nullptr) return nullptr;
  if (isDynamicSelect(*expr)) {
    const bool isDynamic = moment_ != nullptr && moment_->isShown() && isKnown(*expr->operands.back());
    return chosen(isDynamic ? expr->operands.back() : expr->operands[0]);
  }
  if (expr->kind != Expr::Kind::If) return expr;
  std::vector<double> condition;
  const bool holds = collect(expr->operands[0], condition) && !condition.empty() && condition[0] != 0;
  return chosen(expr->operands[holds ? 1 : 2]);
}

const Expr* Fields::expression(std::string_view name) const {
  if (call_ != nullptr) {
    for (const syntax::NamedArgument& named : call_->named) {
      if (named.name == name) return named.value;
    }
  }
  const syntax::Argument* found = modification_ != nullptr ? entry(*modification_, name) : nullptr;
  return found != nullptr ? found->modification.binding : nullptr;
}

bool Fields::collect(const Expr* expr, std::vector<double>& numbers) const {
  expr = chosen(expr);
  if (expr == nullptr) return false;
  if (expr->kind <= Expr::Kind::Boolean) {
    numbers.push_back(expr->number);
    return true;
  }
  if (expr->kind == Expr::Kind::Unary && expr->op == syntax::Operator::Subtract &&
      expr->operands[0]->kind <= Expr::Kind::Real) {
    numbers.push_back(-expr->operands[0]->number);
    return true;
  }
  if (expr->kind == Expr::Kind::Array && expr->iterators.empty()) {
    return std::ranges::all_of(expr->operands, [&](const Expr* operand) { return collect(operand, numbers); });
  }
  const std::optional<ir::Value> value = evaluate(*expr);
  if (value) numbers.insert(numbers.end(), value->numbers.begin(), value->numbers.end());
  return value.has_value();
}

std::vector<double> Fields::numbers(std::string_view name) const {
  std::vector<double> found;
  const bool usable = collect(expression(name), found) &&
                      std::ranges::all_of(found, [](double x) { return std::abs(x) < kLargestCoordinate; });
  return usable ? found : std::vector<double>();
}

Fields Fields::record(std::string_view name) const {
  return {*navigator_, scope_, modification_ != nullptr ? entry(*modification_, name) : nullptr, moment_};
}

std::vector<Fields> Fields::records(std::string_view name) const {
  std::vector<Fields> found;
  const Expr* array = chosen(expression(name));
  if (array == nullptr) return found;
  if (moment_ != nullptr && !moment_->isShown()) noteDynamic(*expression(name));
  for (const Expr* operand : array->operands) {
    const Expr* call = chosen(operand);
    if (call != nullptr && call->kind == Expr::Kind::Call)
      found.emplace_back(*navigator_, scope_, nullptr, moment_).call_ = call;
  }
  return found;
}

double Fields::number(std::string_view name, double otherwise) const {
  const std::vector<double> found = numbers(name);
  return found.size() == 1 ? found[0] : otherwise;
}

std::string Fields::text(std::string_view name) const {
  const Expr* expr = chosen(expression(name));
  if (expr == nullptr) return {};
  if (expr->kind == Expr::Kind::String) return expr->text;
  const std::optional<ir::Value> value = evaluate(*expr);
  return value && value->strings.size() == 1 ? value->asString() : "";
}

std::vector<Point> Fields::points(std::string_view name) const {
  const std::vector<double> found = numbers(name);
  std::vector<Point> result;
  for (std::size_t i = 0; i + 1 < found.size(); i += 2) result.push_back({found[i], found[i + 1]});
  return result;
}

std::optional<Extent> Fields::extent(std::string_view name) const {
  const std::vector<Point> corners = points(name);
  return corners.size() == 2 ? std::optional(Extent{corners[0], corners[1]}) : std::nullopt;
}

Color Fields::color(std::string_view name, Color otherwise) const {
  const std::vector<double> channels = numbers(name);
  if (channels.size() != 3) return otherwise;
  Color color = 0;
  for (const double channel : channels) color = (color << 8U) | static_cast<Color>(std::clamp(channel, 0.0, 255.0));
  return color;
}

Transform Fields::transform() const {
  const std::vector<Point> origin = points("origin");
  return Transform::turn(number("rotation", 0), origin.empty() ? Point() : origin[0]);
}

std::vector<std::string> Fields::literals(std::string_view name) const {
  const Expr* field = chosen(expression(name));
  std::vector<std::string> names;
  if (field == nullptr) return names;
  for (const Expr* each : field->kind == Expr::Kind::Array ? field->operands : std::vector{field}) {
    const std::vector<syntax::Part>& parts = chosen(each)->reference.parts;
    names.push_back(parts.empty() ? "" : parts.back().name.str());
  }
  return names;
}

}  // namespace orrery::service::diagram
