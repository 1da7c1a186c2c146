// Julia's functions, and those of the two dialects, in terms of Modelica's.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "syntax/julia/lowering.h"
#include "syntax/scoped.h"

namespace orrery::syntax::julia {
namespace {

// clang-format off
constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"minimum", "min"}, {"maximum", "max"}, {"prod", "product"}, {"diagm", "diagonal"}, {"Diagonal", "diagonal"},
    {"inv", kInverse}, {"sum", kSum}, {"length", kLength}, {"transpose", kTranspose}, {"vcat", kStack},
    {"dot", kDot}, {"Int", kInteger}, {"Int64", kInteger}, {"vec", "vector"}, {"allInstances", kAllInstances}});

/// In the order of `Operator`, from Less.
constexpr auto kEngeeComparisons = std::to_array<std::string_view>({"lt", "le", "gt", "ge", "eq", "neq"});

/// Known to Julia, so "not declared" would mislead.
constexpr auto kBeyondSubset = std::to_array<std::string_view>({
    "rand", "randn", "println", "print", "push!", "pop!", "append!", "map", "filter", "reduce", "reshape",
    "sparse", "sort", "det", "eig", "eigen", "Dict", "string", "enumerate", "zip", "error", "typeof", "repeat",
    "Complex", "complex", "real", "imag", "broadcast", "qr", "lu", "svd", "cumsum", "diff", "kron", "linspace", "range"});

/// Since Julia 0.7 these mean a function of the whole matrix, and before they went by element.
constexpr auto kMatrixFunctions = std::to_array<std::string_view>({
    "exp", "log", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan"});
// clang-format on

bool isElementType(const Node& node) {
  return node.isName("Float64") || node.isName("Int") || node.isName("Int64") || node.isName("Bool");
}

}  // namespace

const Expr* Lowering::juliaCall(const Node& node) {
  const Node& callee = node.parts[0];
  if (callee.kind != Node::Kind::Name && callee.kind != Node::Kind::Field) beyondSubset(callee);
  // `Modia.Synchronous.positive` is `positive`.
  const bool isQualified = callee.kind == Node::Kind::Field && !callee.range.text().starts_with("Modia.");
  const std::string_view name = node.callee();
  const bool isOwn = isQualified || functions.contains(name) || (inFunction_ && locals.contains(name));
  if (!isOwn && constants.contains(name) && constants.find(name)->second->reference.parts.size() == 1) {
    const Expr* value = constants.find(name)->second;
    if (value->reference.parts[0].name == kRefuse) return value;
  }
  const bool ofMatrix = !isOwn && node.parts.size() == 2 && std::ranges::count(kMatrixFunctions, name) > 0;
  if (node.text == "." && !ofMatrix) return broadcast(node);
  Nodes written = Nodes(node.parts).subspan(1);
  const bool typed = !isOwn && written.size() > 1 && isElementType(written[0]);
  const bool whole = typed && written[0].text.starts_with("Int");
  if (typed) written = written.subspan(1);

  const Scoped inCondition(inCondition_, inCondition_ && name != "positive" && name != "negative");
  Exprs arguments;
  std::vector<NamedArgument> keywords;
  for (const Node& argument : written) {
    if (isNamed(argument)) {
      keywords.push_back({Name(argument.parts[0].text), argument.parts[0].range, expression(argument.parts[1])});
    } else if (argument.kind == Node::Kind::Tuple && (name == "zeros" || name == "ones" || name == "fill")) {
      for (const Node& size : argument.parts) arguments.push_back(expression(size));
    } else {
      arguments.push_back(expression(argument));
    }
  }
  if (ofMatrix && node.text.empty() && keywords.empty()) arguments[0] = call(kNoMatrix, node.range, arguments);
  std::string other;
  if (!isOwn) {
    if (std::ranges::find(kBeyondSubset, name) != kBeyondSubset.end()) {
      unsupported(callee.range, fmt::format("the Julia function '{}'", name));
    }
    const Expr* rewritten =
        keywords.empty() && !arguments.empty() ? rewrittenCall(name, arguments, node.range) : nullptr;
    if (rewritten != nullptr) return whole ? call(kInteger, node.range, {rewritten}) : rewritten;
    if (name == "tablelookup") {
      // One axis and one place for each dimension, the table, and up to two choices.
      const auto isChoice = [](const Expr* argument) { return argument->kind == Expr::Kind::String; };
      const auto axes = (std::ssize(arguments) - std::ranges::count_if(arguments, isChoice) - 1) / 2;
      other = fmt::format(".EngeePhysicalFoundation.Tables.lookup{}", std::clamp<std::ptrdiff_t>(axes, 1, 3));
    }
  }
  Exprs counted = arguments;
  for (const NamedArgument& keyword : keywords) counted.push_back(keyword.value);
  Expr& expr = make(Expr::Kind::Call, node.range, counted);
  expr.operands = arguments;
  expr.named = std::move(keywords);
  expr.reference = other.empty() ? reference(isQualified || callee.parts.empty() ? callee : callee.parts[1])
                                 : named(other, callee.range)->reference;
  return whole ? call(kInteger, node.range, {&expr}) : &expr;
}

/// Null if Modelica has the function under the same name.
const Expr* Lowering::rewrittenCall(std::string_view name, const Exprs& arguments, SourceRange range) {
  const std::size_t count = arguments.size();
  const Expr* x = arguments[0];
  const auto integer = [&](int value) { return number(value, range, Expr::Kind::Integer); };
  const auto real = [&](const Expr* value) { return operation(Operator::Multiply, range, {number(1, range), value}); };
  for (const auto& [julia, modelica] : kOtherNames) {
    if (name == julia) return call(modelica, range, arguments);
  }
  const auto comparison = std::ranges::find(kEngeeComparisons, name) - kEngeeComparisons.begin();
  if (language.comparisonFunctions && comparison < std::ssize(kEngeeComparisons) && count == 2) {
    return operation(static_cast<Operator>(static_cast<int>(Operator::Less) + comparison), range, arguments);
  }
  if (count == 1) {
    if (name == "positive" || name == "negative") {
      return operation(name == "positive" ? Operator::Greater : Operator::Less, range, {x, integer(0)});
    }
    if (name == "isodd" || name == "iseven") {
      const Expr* remainder = call("mod", range, {call(kInteger, range, {x}), integer(2)});
      return operation(Operator::Equal, range, {remainder, integer(name == "isodd" ? 1 : 0)});
    }
    if (name == "round") {
      // A half goes to the even neighbour: `up` and `down` differ only there.
      const Expr* half = number(0.5, range);
      const Expr* up = call("floor", range, {operation(Operator::ElementAdd, range, {x, half})});
      const Expr* down = call("ceil", range, {operation(Operator::ElementSubtract, range, {x, half})});
      const Expr* gap = operation(Operator::Subtract, range, {up, down});
      return operation(Operator::Subtract, range,
                       {up, operation(Operator::ElementMultiply, range, {gap, call("mod", range, {up, integer(2)})})});
    }
    constexpr double kDegree = std::numbers::pi / 180;
    const auto times = [&](double factor, const Expr* value) {
      return operation(Operator::Multiply, range, {number(factor, range), value});
    };
    if (name == "deg2rad" || name == "rad2deg") return times(name == "deg2rad" ? kDegree : 1 / kDegree, x);
    if (name == "sind" || name == "cosd" || name == "tand") return call(name.substr(0, 3), range, {times(kDegree, x)});
    if (name == "log2") return times(std::numbers::log2e, call("log", range, {x}));
    if (name == "abs2") return operation(Operator::ElementPower, range, {x, integer(2)});
    if (name == "float" || name == "Float64") return real(x);
    if (name == "copy" || name == "default" || name == "collect") return operation(Operator::Add, range, {x});
    if (name == "Clock") return call("Clock", range, {real(x)});
  }
  if (name == "hypot") return rewrittenArrayCall("norm", {&make(Expr::Kind::Array, range, arguments)}, range);
  if (count == 2 && name == "atan") return call("atan2", range, arguments);
  if (count == 2 && name == "log") {
    return operation(Operator::ElementDivide, range, {call("log", range, {arguments[1]}), call("log", range, {x})});
  }
  if (count == 2 && name == "previous") {
    clock_ = arguments[1];
    return call("previous", range, {x});
  }
  if (count == 3 && name == "ifelse") return &make(Expr::Kind::If, range, arguments);
  if (count == 3 && name == "clamp") return call("min", range, {call("max", range, {x, arguments[1]}), arguments[2]});
  if (count > 2 && (name == "min" || name == "max"))
    return call(name, range, {&make(Expr::Kind::Array, range, arguments)});
  return rewrittenArrayCall(name, arguments, range);
}

const Expr* Lowering::rewrittenArrayCall(std::string_view name, const Exprs& arguments, SourceRange range) {
  const Expr* x = arguments[0];
  if (name == "zeros" || name == "ones") {
    Exprs all = arguments;
    all.insert(all.begin(), number(name == "ones" ? 1 : 0, range));
    return call(kFill, range, all);
  }
  if (name == "fill") return call(kFill, range, arguments);
  if (name == "hcat") return &make(Expr::Kind::Matrix, range, {&make(Expr::Kind::Row, range, arguments)});
  if (arguments.size() != 1) return nullptr;
  if (name == "similar" || name == "zero") return call(kFill, range, {number(0, range), call("size", range, {x})});
  if (name == "eye") return call("identity", range, {call(kInteger, range, {x})});
  if (name == "eachindex")
    return &make(Expr::Kind::Range, range, {number(1, range, Expr::Kind::Integer), call(kLength, range, {x})});
  if (name == "norm") return call("sqrt", range, {call(kDot, range, {x, x})});
  return nullptr;
}

}  // namespace orrery::syntax::julia
