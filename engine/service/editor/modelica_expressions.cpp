#include "service/editor/modelica_expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "base/text.h"
#include "service/editor/navigator.h"
#include "service/editor/symbols.h"
#include "syntax/julia/marks.h"

namespace orrery::service::editor {

namespace julia = syntax::julia;

void untranslatable(SourceRange range) {
  fail("no-translation", range, fmt::format("'{}' has no direct equivalent", oneLine(range.text())));
}

const ir::Expr* ModelicaExpressions::typed(const syntax::Expr& expr) {
  return attempt([&] { return typer_.expressions().expression(expr, place_); });
}

int ModelicaExpressions::rank(const syntax::Expr& expr) {
  const ir::Expr* value = typed(expr);
  return value != nullptr ? value->type.rank() : 0;
}

bool ModelicaExpressions::isRow(const syntax::Expr& expr) {
  const ir::Expr* value = expr.kind != syntax::Expr::Kind::Reference ? typed(expr) : nullptr;
  return value != nullptr && typer_.tree().dialects->vectorOfRow(*value) != nullptr;
}

std::string ModelicaExpressions::text(const syntax::Expr& expr, int least) {
  return isRow(expr) ? "transpose(matrix(" + plain(expr, kIf) + "))" : plain(expr, least);
}

std::string ModelicaExpressions::plain(const syntax::Expr& expr, int least) {
  const auto [written, level] = write(expr);
  return level < least ? "(" + written + ")" : written;
}

/// A size or an index, which Julia may hold in a Real.
std::string ModelicaExpressions::whole(const syntax::Expr& expr, int least) {
  if (expr.kind == syntax::Expr::Kind::Range) {
    std::string bounds;
    for (const syntax::Expr* bound : expr.operands) addListed(bounds, whole(*bound, kOr), ":");
    return bounds;
  }
  const ir::Expr* value = typed(expr);
  return value != nullptr && value->type.scalar == ir::Scalar::Real ? "integer(" + text(expr) + ")" : text(expr, least);
}

std::string ModelicaExpressions::list(std::span<const syntax::Expr* const> items) {
  std::string all;
  for (const syntax::Expr* item : items) addListed(all, text(*item));
  return all;
}

void ModelicaExpressions::bind(Name name, const ir::Expr* value, std::string spelling) {
  place_.loops = &loops_.emplace_back(instance::LoopVariable{name, value, place_.loops});
  spellings_.push_back(std::move(spelling));
}

std::string ModelicaExpressions::enter(const std::vector<syntax::Iterator>& indices) {
  std::string all;
  for (const syntax::Iterator& index : indices) {
    const syntax::Expr& values = *index.values;
    const bool counts = values.kind == syntax::Expr::Kind::Range && values.operands.size() == 2 &&
                        values.operands[0]->kind == syntax::Expr::Kind::Integer;
    const std::string name = ir::identifier(index.name.str());
    addListed(all, name + " in " + (counts ? whole(values) : text(values)));
    // Any one value shows the types.
    const ir::Expr* domain = counts ? nullptr : typed(values);
    const ir::Expr* first = typer_.module().integer(counts ? values.operands[0]->number : 1);
    if (domain != nullptr && domain->type.rank() == 1 && domain->type.dims[0] > 0)
      first = typer_.builder().element(*typer_.values().fold(*domain), {1});
    bind(index.name, first, name);
  }
  return all;
}

void ModelicaExpressions::leave(const std::vector<syntax::Iterator>& indices) {
  loops_.resize(loops_.size() - indices.size());
  spellings_.resize(loops_.size());
  place_.loops = loops_.empty() ? nullptr : &loops_.back();
}

std::string ModelicaExpressions::subscripts(std::span<const syntax::Expr* const> written, int rank, bool nested) {
  if (written.empty()) return "";
  if (std::ssize(written) < rank && !nested)
    fail("no-translation", written[0]->range, "it counts through a matrix with one index");
  std::string all;
  for (const syntax::Expr* subscript : written) addListed(all, whole(*subscript));
  return "[" + all + "]";
}

std::string ModelicaExpressions::reference(const syntax::Reference& written) {
  instance::Tree& tree = typer_.tree();
  const syntax::Part& first = written.parts[0];
  for (std::size_t k = loops_.size(); k-- > 0 && !written.global;) {
    if (loops_[k].name == first.name) return spellings_[k] + subscripts(first.subscripts, 0, false);
  }
  Instance* current = tree.lookup(written.global ? nullptr : place_.scope, first.name, written.range).instance;
  if (current == nullptr && first.name == "t") return "time";
  std::string path;
  for (const syntax::Part& part : written.parts) {
    const bool isFirst = &part == &first;
    // The value of an Engee signal `g` is `g.u`.
    const bool isValue = !isFirst && current != nullptr && tree.ancestry(*current).primitive && !current->isClass;
    if (!isFirst && current != nullptr && current->isClass && tree.ancestry(*current).primitive)
      return printer_.typeName(typer_.components().elementType(*current)) + "." + ir::identifier(part.name.str());
    if (!isFirst && !isValue && current != nullptr) current = tree.member(*current, part.name);
    if (!isValue) path += (isFirst ? "" : ".") + ir::identifier((current != nullptr ? current->name : part.name).str());
    if (current != nullptr && current->array != nullptr) path += fmt::format("[{}]", current->subscripts[0]);
    const bool isArray = current != nullptr && !current->isClass && tree.ancestry(*current).primitive;
    path += subscripts(part.subscripts, isArray ? static_cast<int>(current->dimensions.size()) : 0,
                       isArray && tree.dialects->isNested(*typer_.components().value(*current, part.range)));
    if (current != nullptr && !current->isClass && !isArray && !typer_.components().elements(*current).empty())
      current = typer_.components().elements(*current).front();
  }
  return path;
}

ModelicaExpressions::Written ModelicaExpressions::write(const syntax::Expr& expr) {
  using Kind = syntax::Expr::Kind;
  const std::vector<const syntax::Expr*>& parts = expr.operands;
  const auto number = [&](const ir::Expr* value) { return Written(printer_.expression(*value), kPrimary); };
  std::string all;
  switch (expr.kind) {
    case Kind::Real:
      if (expr.number == std::numbers::pi) return {"Modelica.Constants.pi", kPrimary};
      [[fallthrough]];
    case Kind::Integer:
    case Kind::Boolean:
    case Kind::String: return number(typer_.expressions().expression(expr, place_));
    case Kind::Reference: return {reference(expr.reference), kPrimary};
    case Kind::Unary:
      if (expr.op == syntax::Operator::Not) return {"not " + text(*parts[0], kRelation), kNot};
      return expr.op == syntax::Operator::Add ? write(*parts[0]) : Written("-" + plain(*parts[0], kProduct), kSum);
    case Kind::Binary: return binary(expr);
    case Kind::If:
      return {fmt::format("if {} then {} else {}", text(*parts[0]), plain(*parts[1], kIf), plain(*parts[2], kIf)), kIf};
    case Kind::Range:
      for (const syntax::Expr* bound : parts) addListed(all, text(*bound, kOr), ":");
      return {all, kRange};
    case Kind::Array: {
      const std::string indices = enter(expr.iterators);
      all = list(parts);
      leave(expr.iterators);
      return {"{" + all + (indices.empty() ? "" : " for " + indices) + "}", kPrimary};
    }
    case Kind::Matrix: return {"[" + list(parts[0]->operands) + "]", kPrimary};
    case Kind::Call: return expr.reference.parts[0].name.str()[0] == '$' ? marked(expr) : Written(call(expr), kPrimary);
    case Kind::Subscripted: {
      const ir::Expr* array = typed(*parts[0]);
      all = text(*parts[0]);
      if (all != parts[0]->range.text() || parts[0]->kind != Kind::Call || all.ends_with(')')) all = "(" + all + ")";
      const bool nested = array != nullptr && typer_.tree().dialects->isNested(*array);
      return {all + subscripts(std::span(parts).subspan(1), rank(*parts[0]), nested), kPrimary};
    }
    case Kind::Colon: return {":", kPrimary};
    case Kind::End: return {"end", kPrimary};
    default: untranslatable(expr.range);
  }
}

ModelicaExpressions::Written ModelicaExpressions::binary(const syntax::Expr& expr) {
  using syntax::Operator;
  static constexpr std::array kSymbols = {" + ",  " - ", "*",    "/",   "^",    " .+ ", " .- ", " .* ",  " ./ ",
                                          " .^ ", " < ", " <= ", " > ", " >= ", " == ", " <> ", " and ", " or "};
  static constexpr std::array kArithmetic = {kSum, kSum, kProduct, kProduct, kPower};
  const syntax::Expr& a = *expr.operands[0];
  const syntax::Expr& b = *expr.operands[1];
  const int left = rank(a);
  const int right = rank(b);
  Operator op = expr.op;
  // A factor of one that only makes a number Real.
  if (op == Operator::Multiply && a.range == expr.range && a.number == 1 && b.kind == syntax::Expr::Kind::Real)
    return write(b);
  if (op == Operator::Multiply && left == 1 && right == 2) {
    if (isRow(b)) return {fmt::format("outerProduct({}, {})", text(a), plain(b, kIf)), kPrimary};
    return {fmt::format("matrix({})*{}", text(a), text(b, kPower)), kProduct};
  }
  if (op <= Operator::Subtract && (left == 0) != (right == 0))
    op = op == Operator::Add ? Operator::ElementAdd : Operator::ElementSubtract;
  const bool isArithmetic = op <= Operator::ElementPower;
  const bool asVectors = isRow(expr) || (op == Operator::Multiply && isRow(a));
  const auto index = static_cast<std::size_t>(op);
  int level = isArithmetic ? kArithmetic.at(index % kArithmetic.size()) : kRelation;
  if (op >= Operator::And) level = op == Operator::And ? kAnd : kOr;
  const auto operand = [&](const syntax::Expr& part, int least) {
    const ir::Expr* value = typed(part);
    const ir::Expr* result = typed(expr);
    const bool stretches = op >= Operator::ElementAdd && value != nullptr && result != nullptr &&
                           !value->type.isScalar() && value->type.dims != result->type.dims;
    if (stretches) untranslatable(expr.range);
    if (isArithmetic && value != nullptr && value->type.scalar == ir::Scalar::Boolean)
      return "(if " + text(part) + " then 1 else 0)";
    return asVectors && (&part == &a || left == 0 || op != Operator::Multiply) ? plain(part, least) : text(part, least);
  };
  const bool chains = level != kRelation && level != kPower;
  return {operand(a, chains ? level : level + 1) + kSymbols.at(index) + operand(b, level + 1), level};
}

std::string ModelicaExpressions::call(const syntax::Expr& expr) {
  Instance* function =
      typer_.tree()
          .lookup(expr.reference.global ? nullptr : place_.scope, expr.reference.parts[0].name, expr.range)
          .instance;
  for (const syntax::Part& part : std::span(expr.reference.parts).subspan(1)) {
    if (function != nullptr) function = typer_.tree().member(*function, part.name);
  }
  const syntax::Class* definition =
      function != nullptr && function->isClass ? function->declaration->definition : nullptr;
  std::string arguments;
  if (definition == nullptr || !definition->language->juliaOperations) {
    arguments = list(expr.operands);
    for (const syntax::NamedArgument& named : expr.named)
      addListed(arguments, named.name.str() + " = " + text(*named.value));
    return syntax::dotted(expr.reference) + "(" + arguments + ")";
  }
  // A Julia function is written once for each combination of argument types, without its defaults.
  const ir::Expr* value = typer_.expressions().expression(expr, place_);
  if (value->op == ir::Op::Literal) return printer_.expression(*value);
  if (value->op != ir::Op::Output || typer_.tree().dialects->vectorOfRow(*value) != nullptr) untranslatable(expr.range);
  const ir::Function& method = *value->operands[0]->function;
  for (std::size_t k = 0, next = 0; k < definition->elements.size() && std::cmp_less(next, method.inputCount); ++k) {
    const syntax::Element& input = *definition->elements[k];
    if (input.name.str() != method.locals[next].name) continue;
    const auto named = std::ranges::find(expr.named, input.name, &syntax::NamedArgument::name);
    const syntax::Expr* given = named != expr.named.end() ? named->value : nullptr;
    if (k < expr.operands.size()) given = expr.operands[k];
    const ir::Expr* fallback = value->operands[0]->operands[next++];
    if (given == nullptr && fallback->variability != ir::Variability::Constant) untranslatable(expr.range);
    addListed(arguments, given != nullptr ? text(*given) : printer_.expression(*fallback));
  }
  std::string name = printer_.expression(*typer_.module().call(method, {}, expr.range));
  return name.insert(name.size() - 1, arguments);
}

std::string ModelicaExpressions::stack(const syntax::Expr& expr) {
  int most = 0;
  for (const syntax::Expr* part : expr.operands) most = std::max(most, rank(*part));
  if (most == 0) return "{" + list(expr.operands) + "}";
  std::string all;
  for (const syntax::Expr* part : expr.operands) {
    if (most == 1) {
      addListed(all, rank(*part) == 0 ? "{" + text(*part) + "}" : text(*part));
    } else {
      addListed(all, part->kind == syntax::Expr::Kind::Matrix ? list(part->operands[0]->operands) : text(*part), "; ");
    }
  }
  return most == 1 ? "cat(1, " + all + ")" : "[" + all + "]";
}

std::string ModelicaExpressions::each(const syntax::Expr& expr) {
  const std::string index = fmt::format("'k#{}'", loops_.size() + 1);
  std::string vector;
  std::vector<std::pair<const ir::Expr*, std::string>> items;
  for (const syntax::Expr* operand : std::span(expr.operands).subspan(1)) {
    const ir::Expr* value = typer_.expressions().expression(*operand, place_);
    std::string written = text(*operand, kPrimary);
    if (value->type.rank() > 1 || (value->type.rank() == 1 && value->type.dims[0] != typed(expr)->type.dims[0]))
      untranslatable(expr.range);
    if (value->type.rank() == 1) {
      vector = written;
      const bool isName = operand->kind == syntax::Expr::Kind::Reference && !written.ends_with(']');
      written = (isName ? written : "(" + written + ")") + "[" + index + "]";
      value = typer_.builder().element(*value, {1});
    }
    items.emplace_back(value, written);
  }
  for (std::size_t k = 0; k < items.size(); ++k) bind(Name(fmt::format("${}", k + 1)), items[k].first, items[k].second);
  const std::string item = text(*expr.operands[0], kPrimary);
  leave(std::vector<syntax::Iterator>(items.size()));
  return vector.empty() ? item : fmt::format("{{{} for {} in 1:size({}, 1)}}", item, index, vector);
}

/// Under its own name, unless that is taken.
ModelicaExpressions::Written ModelicaExpressions::constant(const syntax::Expr& expr) {
  const std::string_view name = expr.range.text();
  const syntax::Expr& definition = *expr.operands[0];
  const auto earlier = std::ranges::find(declared_, name, [](const syntax::Expr* e) { return e->range.text(); });
  const ir::Expr* value = typed(expr);
  if (earlier != declared_.end() && (*earlier)->operands[0] == &definition)
    return {ir::identifier(std::string(name)), kPrimary};
  if (earlier != declared_.end() || value == nullptr || isRow(expr) ||
      typer_.tree().member(*place_.scope->instance, Name(name)) != nullptr) {
    return write(definition);
  }
  declared_.push_back(&expr);
  const std::string written = text(definition);
  constants += fmt::format("  constant {} {}{} = {};\n", printer_.typeName(value->type),
                           ir::identifier(std::string(name)), ir::Printer::sizes(value->type.dims), written);
  return {ir::identifier(std::string(name)), kPrimary};
}

ModelicaExpressions::Written ModelicaExpressions::marked(const syntax::Expr& expr) {
  const Name mark = expr.reference.parts[0].name;
  const syntax::Expr& x = *expr.operands[0];
  const auto applied = [&](const std::string& function) {
    return Written(function + "(" + list(expr.operands) + ")", kPrimary);
  };
  const ir::Expr* value = typed(x);
  const bool nested = value != nullptr && typer_.tree().dialects->isNested(*value);
  if (mark == julia::kConstant) return constant(expr);
  if (mark == julia::kNoMatrix) return write(x);
  if (mark == julia::kInteger) return {whole(x, kPrimary), kPrimary};
  if (mark == julia::kOld)
    return value != nullptr && value->variability == ir::Variability::Discrete ? applied("pre") : write(x);
  if (mark == julia::kStack) return {stack(expr), kPrimary};
  if (mark == julia::kEach) return {each(expr), kPrimary};
  if (mark == julia::kTranspose) return rank(x) < 2 || isRow(x) ? write(x) : applied("transpose");
  if (mark == julia::kSum && !nested) return rank(x) == 0 ? write(x) : applied("sum");
  if (mark == julia::kDot && rank(x) <= 1) return {text(x, kProduct) + "*" + text(*expr.operands[1], kPower), kProduct};
  if (mark == julia::kInverse && rank(x) == 2) return applied("Modelica.Math.Matrices.inv");
  if (mark == julia::kSolve && rank(x) == 2 && rank(expr) == 1) return applied("Modelica.Math.Matrices.solve");
  if (mark == julia::kLength && x.kind == syntax::Expr::Kind::Range && x.operands.size() == 2 &&
      x.operands[0]->kind == syntax::Expr::Kind::Integer && x.operands[0]->number == 1) {
    return {whole(*x.operands[1], kPrimary), kPrimary};
  }
  if (mark == julia::kLength && (rank(x) == 1 || nested || value == nullptr))
    return {"size(" + text(x) + ", 1)", kPrimary};
  if (mark != julia::kFill ||
      std::ranges::any_of(std::span(expr.operands).subspan(1), [&](auto* e) { return rank(*e) > 0; }))
    untranslatable(expr.range);
  std::string arguments = text(x);
  for (const syntax::Expr* size : std::span(expr.operands).subspan(1)) addListed(arguments, whole(*size));
  return {"fill(" + arguments + ")", kPrimary};
}

}  // namespace orrery::service::editor
