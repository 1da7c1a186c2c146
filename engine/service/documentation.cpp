#include "service/documentation.h"

#include <algorithm>
#include <string_view>

namespace orrery::service {
namespace {

using syntax::Expr;

// Annotations only advise, so each of these gives a default for what is absent or not a literal.

const Expr* field(const Expr* record, std::string_view name) {
  if (record == nullptr) return nullptr;
  const auto found = std::ranges::find_if(record->named, [&](auto& argument) { return argument.name == name; });
  return found != record->named.end() ? found->value : nullptr;
}

std::string text(const Expr* expr) {
  if (expr == nullptr) return {};
  if (expr->kind == Expr::Kind::Binary) return text(expr->operands[0]) + text(expr->operands[1]);
  return expr->text;
}

std::optional<double> number(const Expr* expr) {
  if (expr == nullptr) return std::nullopt;
  if (expr->kind == Expr::Kind::Unary && expr->op == syntax::Operator::Subtract) {
    if (const auto magnitude = number(expr->operands[0])) return -*magnitude;
  }
  const bool literal =
      expr->kind == Expr::Kind::Integer || expr->kind == Expr::Kind::Real || expr->kind == Expr::Kind::Boolean;
  return literal ? std::optional(expr->number) : std::nullopt;
}

template <class Item>
std::vector<Item> list(const Expr* array, Item (*read)(const Expr*)) {
  std::vector<Item> items;
  if (array == nullptr || array->kind != Expr::Kind::Array) return items;
  for (const Expr* operand : array->operands) items.push_back(read(operand));
  return items;
}

std::string resultName(const Expr* expr) {
  std::string name(expr != nullptr ? expr->range.text() : "time");
  if (name.find('\'') == std::string::npos) std::erase(name, ' ');
  return name;
}

Axis readAxis(const Expr* axis) {
  const Expr* scale = field(axis, "scale");
  return {text(field(axis, "label")), text(field(axis, "unit")), number(field(axis, "min")), number(field(axis, "max")),
          scale != nullptr && scale->reference.range.text() == "Log"};
}

PlotCurve readCurve(const Expr* curve) {
  return {resultName(field(curve, "x")), resultName(field(curve, "y")), text(field(curve, "legend"))};
}

Plot readPlot(const Expr* plot) {
  return {text(field(plot, "title")), readAxis(field(plot, "x")), readAxis(field(plot, "y")),
          list(field(plot, "curves"), readCurve)};
}

Figure readFigure(const Expr* figure) {
  return {text(field(figure, "title")), text(field(figure, "caption")), number(field(figure, "preferred")) == 1.0,
          list(field(figure, "plots"), readPlot)};
}

}  // namespace

Documentation documentationOf(syntax::Sources& sources, const std::string& className) {
  Documentation documentation;
  const syntax::Element* element = sources.find(className);
  if (element == nullptr || element->definition == nullptr) return documentation;
  const syntax::Class* definition = element->definition;
  documentation.description = definition->description;
  for (const syntax::Argument* annotation : sources.annotations(definition->annotations, Name("Documentation"))) {
    for (const syntax::Argument& entry : annotation->modification.arguments) {
      if (entry.name == "info") documentation.info = text(entry.modification.binding);
      if (entry.name == "figures") documentation.figures = list(entry.modification.binding, readFigure);
    }
  }
  return documentation;
}

}  // namespace orrery::service
