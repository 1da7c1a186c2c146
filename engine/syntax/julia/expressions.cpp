#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/limits.h"
#include "syntax/julia/lowering.h"
#include "syntax/julia/units.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

/// Constants are put in the place of their names, so a few lines could otherwise make a huge expression.
constexpr std::size_t kHeaviestExpression = 1'000'000;

constexpr auto kOtherDomains = std::to_array<std::string_view>({"Mechanical", "Thermal", "Magnetic", "Gas"});

std::optional<Operator> plainOperator(std::string_view symbol) {
  // In the order of `Operator`.
  constexpr auto kSymbols = std::to_array<std::string_view>(
      {"+", "-", "*", "/", "^", ".+", ".-", ".*", "./", ".^", "<", "<=", ">", ">=", "==", "!=", "&", "|"});
  const auto index = std::ranges::find(kSymbols, symbol) - kSymbols.begin();
  return index < std::ssize(kSymbols) ? std::optional(static_cast<Operator>(index)) : std::nullopt;
}

bool isComparison(const Node& node) {
  const std::optional<Operator> op = node.kind == Node::Kind::Operation ? plainOperator(node.text) : std::nullopt;
  return op >= Operator::Less && op <= Operator::NotEqual;
}

}  // namespace

void beyondSubset(const Node& node) {
  using enum Node::Kind;
  std::string what = node.text;
  if (node.kind == Operation || node.kind == Assign) what = fmt::format("the operator '{}' here", node.text);
  if (node.is(Operation, "->")) what = "an anonymous function";
  if (node.kind == Macro) what = "the macro " + node.text;
  if (node.kind == Tuple) what = "a tuple";
  if (node.kind == Jump) what = fmt::format("'{}' here", node.text);
  if (node.kind == Function) what = "a function inside another definition";
  if (node.kind == For || node.kind == While) what = "a loop here";
  if (node.kind == Block) what = "several statements in the place of a value";
  if (node.is(Index, "{")) what = "a type with parameters as a value";
  if (what.empty() || node.kind <= Name || node.kind == Call) what = "this construct here";
  unsupported(node.range, "in Julia, " + what);
}

bool isNamed(const Node& node) { return node.is(Node::Kind::Assign, "=") && node.parts[0].kind == Node::Kind::Name; }

Expr& Lowering::make(Expr::Kind kind, SourceRange range, Exprs operands) {
  Expr& expr = document.newExpr();
  expr.kind = kind;
  expr.range = range;
  expr.operands = std::move(operands);
  std::size_t weight = 1;
  for (const Expr* operand : expr.operands) {
    expr.height = std::max(expr.height, static_cast<std::uint16_t>(operand->height + 1));
    weight += weights_[operand];
  }
  if (expr.height > limits::kSyntaxDepth || weight > kHeaviestExpression) {
    fail("limit", range, "with its constants written out, this expression is past the limit of its size");
  }
  weights_[&expr] = weight;
  return expr;
}

const Expr* Lowering::named(std::string_view dottedName, SourceRange range) {
  Expr& expr = make(Expr::Kind::Reference, range);
  expr.reference.range = range;
  expr.reference.global = dottedName.starts_with('.');
  for (dottedName.remove_prefix(expr.reference.global ? 1 : 0); !dottedName.empty();) {
    const std::string_view part = dottedName.substr(0, dottedName.find('.'));
    expr.reference.parts.push_back({Name(part), startOf(range)});
    dottedName.remove_prefix(std::min(dottedName.size(), part.size() + 1));
  }
  return &expr;
}

const Expr* Lowering::call(std::string_view function, SourceRange range, Exprs operands) {
  Expr& expr = make(Expr::Kind::Call, range, std::move(operands));
  expr.reference = named(function, range)->reference;
  expr.reference.global = true;
  return &expr;
}

const Expr* Lowering::operation(Operator op, SourceRange range, Exprs operands) {
  const Expr::Kind kind = operands.size() == 1 ? Expr::Kind::Unary : Expr::Kind::Binary;
  Expr& expr = make(kind, range, std::move(operands));
  expr.op = op;
  return &expr;
}

const Expr* Lowering::number(double value, SourceRange range, Expr::Kind kind) {
  Expr& expr = make(kind, range);
  expr.number = value;
  return &expr;
}

const Expr* Lowering::string(std::string text, SourceRange range) {
  Expr& expr = make(Expr::Kind::String, range);
  expr.text = std::move(text);
  return &expr;
}

const Expr* Lowering::refusal(const Diagnostic& reason) {
  return call(kRefuse, reason.range,
              {string(reason.message, reason.range), number(static_cast<int>(reason.failure), reason.range)});
}

const Expr* Lowering::expression(const Node& node) {
  Exprs parts;
  switch (node.kind) {
    case Node::Kind::Number: return numberLiteral(node);
    case Node::Kind::String: return string(node.text, node.range);
    case Node::Kind::Name: return name(node);
    case Node::Kind::Operation: return node.parts.size() == 1 ? unary(node) : binary(node);
    case Node::Kind::Call: return juliaCall(node);
    case Node::Kind::Index:
    case Node::Kind::Field: return index(node);
    case Node::Kind::If: return conditional(node);
    case Node::Kind::Stack: return stack(node);
    case Node::Kind::Comprehension: return comprehension(node.parts[0], Nodes(node.parts).subspan(1), node.range);
    case Node::Kind::Range:
    case Node::Kind::Vector:
      if (node.parts.empty()) unsupported(node.range, "in Julia, an empty array");
      for (const Node& part : node.parts) parts.push_back(expression(part));
      return &make(node.kind == Node::Kind::Range ? Expr::Kind::Range : Expr::Kind::Array, node.range, parts);
    case Node::Kind::Block:
      if (node.parts.size() == 1) return expression(node.parts[0]);
      break;
    case Node::Kind::Macro:
      if (const auto unit = node.text == "@u_str" ? conversionOf(node.parts[0].text) : std::nullopt;
          unit && unit->offset == 0) {
        return number(unit->factor, node.range);
      }
      break;
    default: break;
  }
  beyondSubset(node);
}

const Expr* Lowering::numberLiteral(const Node& node) {
  std::string digits = node.text;
  std::erase(digits, '_');
  double value = 0;
  fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (std::isinf(value)) fail("number", node.range, "this number is too large: the limit is about 1.8e308");
  return number(value, node.range,
                digits.find_first_of(".eE") == std::string::npos ? Expr::Kind::Integer : Expr::Kind::Real);
}

bool Lowering::isReference(const Node& node) const {
  const bool indexedTwice = node.kind == Node::Kind::Index && node.parts[0].kind == Node::Kind::Index;
  if (indexedTwice) return false;
  if (node.kind == Node::Kind::Field || node.is(Node::Kind::Index, "")) return isReference(node.parts[0]);
  return node.kind == Node::Kind::Name && (locals.contains(node.text) || !constants.contains(node.text));
}

const Expr* Lowering::name(const Node& node) {
  if (node.text == "true" || node.text == "false")
    return number(node.text == "true" ? 1 : 0, node.range, Expr::Kind::Boolean);
  if (node.text == ":") return &make(Expr::Kind::Colon, node.range);
  if (node.text == "end") return &make(Expr::Kind::End, node.range);
  if (!isReference(node)) return call(kConstant, node.range, {constants.find(node.text)->second});
  if (!locals.contains(node.text)) {
    if (node.text == "pi" || node.text == "π") return number(std::numbers::pi, node.range);
    if (node.text == "ℯ") return number(std::numbers::e, node.range);
    if (node.text == "Inf") return named(".Modelica.Constants.inf", node.range);
  }
  return index(node);
}

Reference Lowering::reference(const Node& node) {
  // Engee's blocks name the same library in this way.
  if (node.isName("AcausalFoundation")) return {false, {{Name("EngeePhysicalFoundation"), node.range}}, node.range};
  if (node.kind == Node::Kind::Name) return {false, {{Name(node.text), node.range}}, node.range};
  if (node.kind != Node::Kind::Field && !node.is(Node::Kind::Index, "")) fail("syntax", node.range, "expected a name");
  Reference result = reference(node.parts[0]);
  result.range = node.range;
  Part& last = result.parts.back();
  if (node.kind == Node::Kind::Field) {
    const std::string& field = node.parts[1].text;
    if (last.name == "EngeePhysicalFoundation" && std::ranges::find(kOtherDomains, field) != kOtherDomains.end()) {
      unsupported(node.range, fmt::format("Engee's {} library; the Modelica library's components work here", field));
    }
    if (node.parts[0].isName("this")) result.parts.clear();
    result.parts.push_back({Name(node.parts[1].text), node.parts[1].range});
  } else if (result.parts.size() == 1 && lists.contains(last.name.str())) {
    if (node.parts.size() != 2 || node.parts[1].kind != Node::Kind::Number) {
      unsupported(node.range, "in a list of different models, an index that is not a plain number");
    }
    last.name = Name(fmt::format("{}[{}]", last.name.str(), node.parts[1].text));
  } else {
    if (!last.subscripts.empty() || node.parts.size() == 1) unsupported(node.range, "in Julia, an array of arrays");
    const Scoped old(readsOldValues, false);
    for (const Node& subscript : Nodes(node.parts).subspan(1)) last.subscripts.push_back(expression(subscript));
  }
  return result;
}

const Expr* Lowering::index(const Node& node) {
  if (isReference(node)) {
    Reference whole = reference(node);
    Exprs subscripts;
    for (const Part& part : whole.parts)
      subscripts.insert(subscripts.end(), part.subscripts.begin(), part.subscripts.end());
    // The subscripts count towards its size.
    Expr& expr = make(Expr::Kind::Reference, node.range, subscripts);
    expr.operands.clear();
    expr.reference = std::move(whole);
    return readsOldValues ? call(kOld, node.range, {&expr}) : &expr;
  }
  if (!node.is(Node::Kind::Index, "") || node.parts.size() == 1) beyondSubset(node);
  Exprs parts;
  for (const Node& part : node.parts) parts.push_back(expression(part));
  return &make(Expr::Kind::Subscripted, node.range, parts);
}

const Expr* Lowering::unary(const Node& node) {
  const Expr* operand = expression(node.parts[0]);
  if (node.text == "'") return call(kTranspose, node.range, {operand});
  if (node.text == "√") return call("sqrt", node.range, {operand});
  if (node.text == "!") return operation(Operator::Not, node.range, {operand});
  if (node.text == "+" || node.text == "-")
    return operation(node.text == "+" ? Operator::Add : Operator::Subtract, node.range, {operand});
  beyondSubset(node);
}

const Expr* Lowering::binary(const Node& node) {
  const std::optional<Operator> op = plainOperator(node.text);
  if (op && isComparison(node)) return comparison(node, *op);
  if (node.text.starts_with('.') && !op) {
    const Node plain{Node::Kind::Operation, node.text.substr(1), node.range, node.parts};
    if (isComparison(plain)) return broadcast(plain);
  }
  const Expr* left = expression(node.parts[0]);
  if (node.text == "::") return left;
  if (node.text == "->") beyondSubset(node);
  const Expr* right = expression(node.parts[1]);
  if (op) return operation(*op, node.range, {left, right});
  if (node.text == "&&" || node.text == "||") {
    const bool both = node.text == "&&";
    if (!inFunction_) return operation(both ? Operator::And : Operator::Or, node.range, {left, right});
    // The left side may guard the right.
    const Expr* settled = number(both ? 0 : 1, node.range, Expr::Kind::Boolean);
    return &make(Expr::Kind::If, node.range, {left, both ? right : settled, both ? settled : right});
  }
  for (const auto& [symbol, function] : {std::pair<std::string_view, std::string_view>{"%", "rem"},
                                         {"÷", "div"},
                                         {"×", "cross"},
                                         {"⋅", kDot},
                                         {"\\", kSolve}}) {
    if (node.text == symbol) return call(function, node.range, {left, right});
  }
  beyondSubset(node);
}

const Expr* Lowering::comparison(const Node& node, Operator op) {
  const Node& left = node.parts[0];
  const bool chained = isComparison(left) && !left.parenthesized;
  const Node& compared = chained ? left.parts[1] : left;
  const Expr* result = operation(op, node.range, {expression(compared), expression(node.parts[1])});
  // Modia's comparisons raise no events, so they can guard a root or a quotient. Time still switches exactly.
  if (language.quietConditions && inCondition_ && !inFunction_ && !compared.isName("time") &&
      !node.parts[1].isName("time")) {
    result = call("noEvent", node.range, {result});
  }
  return chained ? operation(Operator::And, node.range, {expression(left), result}) : result;
}

/// A call or an operation, for each element of its operands.
const Expr* Lowering::broadcast(const Node& node) {
  Node single = node;
  Exprs operands = {nullptr};
  if (node.kind == Node::Kind::Call) single.text.clear();
  for (Node& part : std::span(single.parts).subspan(node.kind == Node::Kind::Call ? 1 : 0)) {
    if (isNamed(part) || part.isName("Int")) continue;
    operands.push_back(expression(part));
    part = {Node::Kind::Name, fmt::format("${}", operands.size() - 1), part.range};
  }
  const Scoped old(readsOldValues, false);
  operands[0] = expression(single);
  return call(kEach, node.range, operands);
}

const Expr* Lowering::conditional(const Node& node) {
  if (node.parts.size() < 3) fail("missing-else", node.range, "an 'if' that gives a value needs an 'else'");
  const Expr* test = [&] {
    const Scoped inCondition(inCondition_, true);
    return expression(node.parts[0]);
  }();
  return &make(Expr::Kind::If, node.range, {test, expression(node.parts[1]), expression(node.parts[2])});
}

const Expr* Lowering::stack(const Node& node) {
  Exprs rows;
  for (const Node& row : node.parts) {
    if (row.kind != Node::Kind::Row) {
      rows.push_back(expression(row));
      continue;
    }
    Exprs items;
    for (const Node& item : row.parts) items.push_back(expression(item));
    rows.push_back(&make(Expr::Kind::Matrix, row.range, {&make(Expr::Kind::Row, row.range, items)}));
  }
  return call(kStack, node.range, rows);
}

std::vector<Iterator> Lowering::iterators(Nodes indices) {
  std::vector<Iterator> result;
  for (const Node& each : indices) {
    if (each.parts[0].kind != Node::Kind::Name) beyondSubset(each.parts[0]);
    result.push_back({Name(each.parts[0].text), each.parts[0].range, expression(each.parts[1])});
    locals.insert(each.parts[0].text);
  }
  return result;
}

const Expr* Lowering::comprehension(const Node& item, Nodes indices, SourceRange range) {
  const Scoped names(locals, locals);
  std::vector<Iterator> all = iterators(indices);
  Exprs parts = {expression(item)};
  for (const Iterator& each : all) parts.push_back(each.values);
  Expr& expr = make(Expr::Kind::Array, range, parts);
  expr.operands.resize(1);
  // In Modelica the last index is the outermost.
  expr.iterators.assign(all.rbegin(), all.rend());
  return &expr;
}

}  // namespace orrery::syntax::julia
