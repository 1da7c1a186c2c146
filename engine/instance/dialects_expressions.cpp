// Where Julia's operators and arrays differ from Modelica's.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "instance/dialects.h"
#include "syntax/julia/marks.h"

namespace orrery::instance {

namespace julia = syntax::julia;

const ir::Expr* Dialects::expression(const syntax::Expr& expr, const Place& place) {
  using Kind = syntax::Expr::Kind;
  typer_.tree().spoilTrace();
  switch (expr.kind) {
    case Kind::Reference: return reference(expr, place);
    case Kind::Unary: {
      const ir::Expr& operand = *typer_.expressions().expression(*expr.operands[0], place);
      return like(typer_.operators().unary(expr.op, operand, expr.range, place), operand);
    }
    case Kind::Binary: return binary(expr, place);
    case Kind::If: {
      const ir::Expr* made = typer_.expressions().conditional(expr, place);
      return made->op == ir::Op::If ? like(made, *made->operands[1]) : made;
    }
    case Kind::Array: {
      const ir::Expr* made = expr.iterators.empty()
                                 ? typer_.expressions().array(expr, place)
                                 : typer_.expressions().comprehension(expr, expr.iterators.size(), place);
      if (expr.iterators.size() <= 1 && made->type.rank() > 1) nested_.insert(made);
      return made;
    }
    case Kind::Call:
      return expr.reference.parts[0].name.str().starts_with('$') ? marked(expr, place) : callWithFunctions(expr, place);
    default: return nullptr;
  }
}

/// In Engee the time is `t`, and the value of a signal port `g` is `g.u`.
const ir::Expr* Dialects::reference(const syntax::Expr& expr, const Place& place) {
  if (!languageOf(place.scope).shortNames || place.inFunction()) return nullptr;
  syntax::Expr meant = expr;
  std::vector<syntax::Part>& parts = meant.reference.parts;
  for (const LoopVariable* loop = place.loops; loop != nullptr; loop = loop->outer) {
    if (loop->name == parts[0].name) return nullptr;
  }
  if (parts.size() == 1 && parts[0].name == "t" &&
      typer_.tree().member(*place.scope->instance, parts[0].name) == nullptr) {
    parts[0].name = Name("time");
    return typer_.expressions().reference(meant.reference, place);
  }
  if (parts.size() == 1 || parts.back().name != "u") return nullptr;
  const std::vector<const syntax::Expr*> subscripts = parts.back().subscripts;
  parts.pop_back();
  const Instance* port = typer_.expressions().namedInstance(meant, place);
  if (port == nullptr || port->isClass || !port->ancestry->primitive) return nullptr;
  parts.back().subscripts = subscripts;
  return typer_.expressions().reference(meant.reference, place);
}

/// In arithmetic, `true` is 1.
const ir::Expr* Dialects::number(const ir::Expr& value) {
  if (value.type.scalar != ir::Scalar::Boolean) return &value;
  return broadcast({&value}, value.range, [&](const ir::Exprs& item) {
    return builder_.choose(*item[0], *module_.integer(1), *module_.integer(0), value.range);
  });
}

const ir::Expr* Dialects::binary(const syntax::Expr& expr, const Place& place) {
  using syntax::Operator;
  const ir::Expr* a = typer_.expressions().expression(*expr.operands[0], place);
  const ir::Expr* b = typer_.expressions().expression(*expr.operands[1], place);
  Operator op = expr.op;
  const auto apply = [&](const ir::Exprs& x) { return typer_.operators().binary(op, *x[0], *x[1], expr.range, place); };
  const bool arrays = !a->type.isScalar() && !b->type.isScalar();
  if ((op == Operator::Equal || op == Operator::NotEqual) && arrays && a->type.isNumeric()) {
    const ir::Expr* gap = typer_.operators().arithmetic(Operator::Subtract, *a, *b, expr.range);
    return apply(
        {total(*builder_.elementwise(ir::Op::Abs, gap->type, {gap}, expr.range), expr.range), module_.real(0)});
  }
  if (op > Operator::ElementPower) return apply({a, b});
  a = number(*a);
  b = number(*b);
  if (op == Operator::Multiply) return product(*a, *b, expr.range, place);
  if (op <= Operator::Subtract && a->type.isScalar() != b->type.isScalar()) {
    op = op == Operator::Add ? Operator::ElementAdd : Operator::ElementSubtract;
  }
  const bool stretches =
      arrays && op >= Operator::ElementAdd &&
      (a->type.rank() != b->type.rank() || (a->type.dims != b->type.dims && ir::known(a->type.dims)));
  if (stretches) return broadcast({a, b}, expr.range, apply);
  return like(apply({a, b}), a->type.isScalar() ? *b : *a);
}

const ir::Expr* Dialects::integer(const ir::Expr& number) {
  if (number.type.scalar != ir::Scalar::Real) return &number;
  if (std::optional<ir::Value> known = typer_.values().tryEvaluate(number)) {
    for (const double x : known->numbers) {
      if (x != std::floor(x)) fail("type-mismatch", number.range, "this is {}, where a whole number is needed", x);
    }
    return module_.literal({ir::Scalar::Integer}, std::move(*known), number.range);
  }
  return builder_.elementwise(ir::Op::Floor, {ir::Scalar::Integer}, {&number}, number.range);
}

const ir::Expr* Dialects::marked(const syntax::Expr& call, const Place& place) {
  const Name mark = call.reference.parts[0].name;
  const syntax::Expr& first = *call.operands[0];
  if (mark == julia::kRefuse) {
    const auto failure = static_cast<Failure>(call.operands[1]->number);
    const Code code = failure == Failure::Unsupported ? Code("unsupported") : Code("syntax");
    throw Error({.code = code, .range = call.range, .message = first.text, .failure = failure});
  }
  if (mark == julia::kConstant) {
    const ir::Expr& value = *typer_.expressions().expression(first, {place.scope});
    return like(typer_.values().fold(value), value);
  }
  if (mark == julia::kEach) return each(call, place);
  if (mark == julia::kAllInstances) return allInstances(call, place);
  if (mark == julia::kLength && !place.inRoutine()) {
    Instance* parts = typer_.expressions().namedInstance(first, place);
    if (parts != nullptr && !parts->isClass && !parts->ancestry->primitive)
      return module_.integer(static_cast<double>(typer_.components().elements(*parts).size()), call.range);
  }
  ir::Exprs operands;
  for (const syntax::Expr* operand : call.operands)
    operands.push_back(typer_.expressions().expression(*operand, place));
  if (mark == julia::kInteger) return integer(*operands[0]);
  if (mark != julia::kOld) return arrayOperation(mark, operands, call.range, place);
  if (operands[0]->variability != ir::Variability::Discrete) return operands[0];
  syntax::Expr old = call;
  old.reference.parts[0].name = Name("pre");
  return typer_.expressions().expression(old, place);
}

const ir::Expr* Dialects::each(const syntax::Expr& call, const Place& place) {
  ir::Exprs operands;
  for (const syntax::Expr* operand : std::span(call.operands).subspan(1))
    operands.push_back(typer_.expressions().expression(*operand, place));
  return broadcast(operands, call.range, [&](const ir::Exprs& items) {
    std::deque<LoopVariable> names;
    Place inner = place;
    for (const ir::Expr* item : items) {
      inner.loops = &names.emplace_back(LoopVariable{Name(fmt::format("${}", names.size() + 1)), item, inner.loops});
    }
    return typer_.expressions().expression(*call.operands[0], inner);
  });
}

/// The value of the operand in every instance of the model whose equation this is.
const ir::Expr* Dialects::allInstances(const syntax::Expr& call, const Place& place) {
  if (place.scope->instance->context != Context::Model || call.operands.size() != 1)
    fail("bad-call", call.range, "'allInstances' takes one variable, in the equations of a model");
  Instance* root = place.scope->instance;
  while (root->parent != nullptr) root = root->parent;
  ir::Exprs values;
  gatherInstances(*root, *call.operands[0], *place.scope, values);
  if (values.empty()) fail("bad-call", call.range, "'allInstances' finds no instance of this model");
  const ir::Expr* all = builder_.array(values, call.range);
  if (all->type.rank() > 1) nested_.insert(all);
  return all;
}

void Dialects::gatherInstances(Instance& owner, const syntax::Expr& name, const Scope& like, ir::Exprs& values) {
  Tree& tree = typer_.tree();
  for (Scope* scope : tree.scopes(owner)) {
    if (scope->definition == like.definition) values.push_back(typer_.expressions().expression(name, {scope}));
  }
  for (Instance* member : tree.components(owner)) {
    // Asking a variable for its class would deduce its shape, which may be what this is for.
    const std::vector<const syntax::Expr*>& sizes = member->declaration->dimensions;
    if ((sizes.size() == 1 && julia::isDeducedShape(*sizes[0])) || !typer_.components().enabled(*member)) continue;
    if (tree.ancestry(*member).primitive) continue;
    for (Instance* element : typer_.components().elements(*member)) gatherInstances(*element, name, like, values);
  }
}

/// A call of a function that was passed to this one, or one that passes it on. Null for any other.
const ir::Expr* Dialects::callWithFunctions(const syntax::Expr& call, const Place& place) {
  const auto passedAs = [&](const syntax::Expr* name) -> Instance* {
    if (name->reference.parts.size() != 1) return nullptr;
    const auto found = std::ranges::find(passed_, name->reference.parts[0].name, &Passed::value_type::first);
    return found != passed_.end() ? found->second : nullptr;
  };
  const auto isPassed = [&](const syntax::Expr* e) {
    return e->kind == syntax::Expr::Kind::Reference && passedAs(e) != nullptr;
  };
  if (!place.inFunction() || (passedAs(&call) == nullptr && std::ranges::none_of(call.operands, isPassed)))
    return nullptr;
  Instance* function = passedAs(&call) != nullptr ? passedAs(&call) : typer_.functions().callee(call.reference, place);
  if (function == nullptr) unsupported(call.range, "passing a function to this one");
  syntax::Expr rest = call;
  std::erase_if(rest.operands, isPassed);
  Arguments arguments = typer_.functions().arguments(rest, place);
  std::deque<Closure> closures;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    if (!isPassed(call.operands[i])) continue;
    arguments.insert(arguments.begin() + static_cast<std::ptrdiff_t>(i),
                     {{}, nullptr, &closures.emplace_back(Closure{passedAs(call.operands[i]), {}})});
  }
  return typer_.functions().call(*function, arguments, call.range, place).front();
}

}  // namespace orrery::instance
