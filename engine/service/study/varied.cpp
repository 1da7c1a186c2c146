#include "service/study/varied.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "base/text.h"

namespace orrery::service::study {
namespace {

/// Libraries write 1e60 for no bound.
constexpr double kNoBound = 1e30;

[[noreturn]] void failUnknown(const Model& model, const std::string& name) {
  std::vector<Name> parameters;
  for (int index = 0; const flat::Variable& variable : model.flat().variables) {
    if (model.isSettable(index++)) parameters.emplace_back(variable.name);
  }
  const Name closest = closestSpelling(name, parameters);
  failUsage(fmt::format("the model has no parameter '{}'{}", name,
                        closest.empty() ? "" : fmt::format("; did you mean '{}'?", closest.str())));
}

std::optional<double> elementOf(const std::optional<ir::Value>& value, int element) {
  if (!value || value->numbers.empty()) return std::nullopt;
  return value->numbers[value->numbers.size() == 1 ? 0 : element];
}

}  // namespace

double Varied::knee() const {
  // Bounds that take in zero, and are not far out, suggest that all values between them are alike.
  const bool spansZero = low <= 0 && high >= 0 && std::isfinite(high - low);
  if (low > 0 || high < 0) return std::min({scale / 30, std::abs(low), std::abs(high)});
  return std::max(scale / 30, spansZero ? std::min((high - low) / 10, 3 * scale) : 0);
}

double Varied::valueAt(double at) const {
  if (at <= coordinate(low)) return low;
  return at >= coordinate(high) ? high : std::clamp(knee() * std::sinh(at), low, high);
}

Varied describeVaried(const Model& model, const std::string& name) {
  const auto own = model.names().find(name);
  const auto owner = name.ends_with(flat::kStartSuffix)
                         ? model.names().find(std::string_view(name).substr(0, name.size() - flat::kStartSuffix.size()))
                         : std::nullopt;
  const bool isStart = owner && !owner->empty() &&
                       model.flat().variables[owner->front().variable].variability > ir::Variability::Parameter;
  const auto& found = isStart ? owner : own;
  if (!found || found->empty() || found->front().derivative > 0) failUnknown(model, name);
  const auto [index, element, derivative] = found->front();
  const flat::Variable& declared = model.flat().variables[index];
  const auto refuse = [&](const std::string& why) { failUsage(fmt::format("'{}' cannot be varied: {}", name, why)); };
  if (found->size() > 1) refuse("it is an array; name one element, such as " + model.names().spell(found->front()));
  if (declared.type.scalar != ir::Scalar::Real) refuse("it is not a Real");
  if (!isStart && declared.variability > ir::Variability::Parameter)
    refuse(fmt::format("it is not a parameter; its start value is '{}{}'", name, flat::kStartSuffix));
  if (!isStart && !model.isSettable(index)) refuse("it is final, or the model computes it");

  const auto attribute = [&, element = element](const ir::Expr* given) {
    return given != nullptr ? elementOf(model.value(*given), element) : std::nullopt;
  };
  Varied varied{name};
  const std::optional<double> value =
      isStart ? (declared.start != nullptr ? attribute(declared.start) : 0.0) : elementOf(model.value(index), element);
  if (!value || !std::isfinite(*value)) refuse("it has no value before the run; give it a number");
  varied.value = *value;
  if (const auto low = attribute(declared.min); low && *low > -kNoBound) varied.low = *low;
  if (const auto high = attribute(declared.max); high && *high < kNoBound) varied.high = *high;
  const double nominal = std::abs(attribute(declared.nominal).value_or(1));
  varied.scale = varied.value != 0 ? std::abs(varied.value) : nominal > 0 ? nominal : 1;
  return varied;
}

void setBounds(Varied& varied, std::optional<double> low, std::optional<double> high) {
  varied.low = low.value_or(varied.low);
  varied.high = high.value_or(varied.high);
  if (!(varied.low < varied.high))
    failUsage(
        fmt::format("the bounds of '{}' leave no room: they are {} and {}", varied.name, varied.low, varied.high));
  const double inside = std::clamp(varied.value, varied.low, varied.high);
  if (inside != varied.value && inside != 0) varied.scale = std::abs(inside);
  if (inside == 0) varied.scale = std::min(varied.scale, varied.high - varied.low);
  varied.value = inside;
}

Point presentValues(const std::vector<Varied>& varied) {
  Point point;
  for (const Varied& each : varied) point.push_back(each.value);
  return point;
}

std::string spell(const std::vector<Varied>& varied, const Point& point) {
  std::vector<std::string> items;
  for (std::size_t k = 0; k < varied.size(); ++k) items.push_back(fmt::format("{} = {:.6g}", varied[k].name, point[k]));
  return inWords(items);
}

/// The additive recurrence on the generalized golden ratio (Roberts, 2018).
Point scatteredPoint(const std::vector<Varied>& varied, int number) {
  constexpr double kReach = 3.4;
  double ratio = 2;
  for (int round = 0; round < 30; ++round) ratio = std::pow(1 + ratio, 1.0 / static_cast<double>(varied.size() + 1));
  Point point;
  for (double stride = 1; const Varied& each : varied) {
    stride /= ratio;
    const double here = each.coordinate(each.value);
    const double reach = each.value != 0 ? kReach : 2 * kReach;
    const bool isBoxed = std::isfinite(each.high - each.low);
    const double from = isBoxed ? each.coordinate(each.low) : std::max(each.coordinate(each.low), here - reach);
    const double to = isBoxed ? each.coordinate(each.high) : std::min(each.coordinate(each.high), here + reach);
    point.push_back(each.valueAt(from + (to - from) * std::fmod(0.5 + stride * (number + 1), 1.0)));
  }
  return point;
}

}  // namespace orrery::service::study
