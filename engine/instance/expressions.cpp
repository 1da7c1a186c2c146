// Expressions other than references, operators and calls; and the ranges of loops.
#include "instance/expressions.h"

#include <algorithm>

#include "base/limits.h"
#include "base/stack.h"
#include "instance/dialects.h"
#include "instance/typer.h"
#include "ir/arrays.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using Kind = syntax::Expr::Kind;

namespace {

/// A place where an iterator stands alone as a subscript.
struct IndexUse {
  const syntax::Reference* reference;
  std::size_t part;
  std::size_t dimension;
};

void findIndexUses(const syntax::Expr* expr, Name iterator, std::vector<IndexUse>& uses) {
  if (expr == nullptr) return;
  if (std::any_of(expr->iterators.begin(), expr->iterators.end(), [&](auto& i) { return i.name == iterator; })) return;
  const auto& parts = expr->reference.parts;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    for (std::size_t d = 0; d < parts[p].subscripts.size(); ++d) {
      const syntax::Expr& subscript = *parts[p].subscripts[d];
      const bool alone = subscript.kind == Kind::Reference && subscript.reference.parts.size() == 1 &&
                         subscript.reference.parts[0].name == iterator;
      if (alone) uses.push_back({&expr->reference, p, d});
      findIndexUses(&subscript, iterator, uses);
    }
  }
  for (const syntax::Expr* operand : expr->operands) findIndexUses(operand, iterator, uses);
  for (const auto& argument : expr->named) findIndexUses(argument.value, iterator, uses);
}

void collectExpressions(const syntax::Clause& clause, std::vector<const syntax::Expr*>& found) {
  found.push_back(clause.left);
  found.push_back(clause.right);
  for (const syntax::Branch& branch : clause.branches) {
    found.push_back(branch.condition);
    for (const syntax::Clause& inner : branch.body) collectExpressions(inner, found);
  }
}

/// Faults that may be confined to a branch which is never taken.
bool dependsOnValues(const Error& error) { return !error.diagnostic.code.has(catalogue::kWhateverTheValues); }

bool sizesKnown(const Expr& expr) {
  const ir::Exprs parts = ir::leaves(expr);
  return std::all_of(parts.begin(), parts.end(), [](const Expr* part) { return ir::known(part->type.dims); });
}

}  // namespace

const Expr* Expressions::expression(const syntax::Expr& expr, const Place& place) {
  const StackGuard guard(expr.range);
  if (languageOf(place.scope).juliaOperations) {
    if (const Expr* typed = typer_.dialects().expression(expr, place)) return typed;
  }
  switch (expr.kind) {
    case Kind::Integer: return module_.integer(expr.number, expr.range);
    case Kind::Real: return module_.real(expr.number, expr.range);
    case Kind::Boolean: return module_.boolean(expr.number != 0, expr.range);
    case Kind::String: return module_.string(expr.text, expr.range);
    case Kind::Reference: return reference(expr.reference, place);
    case Kind::Unary:
      return typer_.operators().unary(expr.op, *expression(*expr.operands[0], place), expr.range, place);
    case Kind::Binary: {
      const Expr& left = *expression(*expr.operands[0], place);
      return typer_.operators().binary(expr.op, left, *expression(*expr.operands[1], place), expr.range, place);
    }
    case Kind::If: return conditional(expr, place);
    case Kind::Range: return range(expr, place);
    case Kind::Array:
      return expr.iterators.empty() ? array(expr, place) : comprehension(expr, expr.iterators.size(), place);
    case Kind::Matrix: return matrix(expr, place);
    case Kind::Call: return typer_.functions().callValue(expr, place);
    case Kind::Subscripted:
      return subscripted(*expression(*expr.operands[0], place), {expr.operands.begin() + 1, expr.operands.end()},
                         nullptr, expr.range, place);
    case Kind::End:
      if (place.end == nullptr) fail("bad-place", expr.range, "'end' has a value only in a subscript");
      return place.end;
    case Kind::Tuple: fail("bad-place", expr.range, "a list in parentheses can only receive the outputs of a call");
    case Kind::PartialCall: fail("bad-place", expr.range, "a function can only be passed to a function");
    default: fail("syntax", expr.range, "an expression is needed here");
  }
}

const Expr* Expressions::expression(const syntax::Expr& expr, const Place& place, const ir::Type& expected) {
  const Expr* typed = expression(expr, place);
  if (!ir::convertible(typed->type, expected) || typed->type.rank() != expected.rank()) {
    fail("type-mismatch", expr.range, "this is {}, where {} is needed", ir::describe(typed->type),
         ir::describe(expected));
  }
  return builder_.conform(*typed, expected);
}

/// Looks up what an expression names through classes, without typing it.
void Expressions::requireKnownNames(const syntax::Expr& expr, const Place& place) {
  if (languageOf(place.scope).juliaOperations || !expr.iterators.empty()) return;
  for (const syntax::Expr* operand : expr.operands) {
    if (operand != nullptr) requireKnownNames(*operand, place);
  }
  for (const syntax::NamedArgument& argument : expr.named) requireKnownNames(*argument.value, place);
  if (expr.kind == Kind::Call) typer_.functions().callee(expr.reference, place);
  if (expr.kind != Kind::Reference) return;
  const syntax::Reference& name = expr.reference;
  for (const LoopVariable* loop = place.loops; loop != nullptr; loop = loop->outer) {
    if (loop->name == name.parts.front().name) return;
  }
  Instance* current = tree_.lookup(name.global ? nullptr : place.scope, name.parts.front().name, name.range).instance;
  // It may be `time` or an imported literal. If not, this fails.
  if (current == nullptr) reference(name, place);
  for (std::size_t i = 1; i < name.parts.size(); ++i) {
    if (current == nullptr || !current->isClass || tree_.ancestry(*current).primitive) return;
    current = &tree_.lookupNext(*current, name.parts[i]);
  }
}

const Expr* Expressions::conditional(const syntax::Expr& expr, const Place& place) {
  const Expr& test = *condition(*expr.operands[0], place);
  const auto branch = [&](bool which) { return expression(*expr.operands[which ? 1 : 2], place); };
  if (const std::optional<bool> decided = typer_.values().staticCondition(test)) {
    const Expr* taken = branch(*decided);
    try {
      requireKnownNames(*expr.operands[*decided ? 2 : 1], place);
    } catch (const Error& error) {
      if (error.diagnostic.code.has(catalogue::kUnknownName)) throw;
    }
    if (!Diagnostics::showsPedantic(expr.range)) return taken;
    // The user hears of a slip in the other branch now, and not when some parameter changes.
    try {
      const Expr& both = *builder_.choose(test, *taken, *branch(!*decided), expr.range);
      if (both.type.scalar != taken->type.scalar)
        taken = builder_.elementwise(Op::Convert, both.type, {taken}, expr.range);
    } catch (const Error& error) {
      if (!dependsOnValues(error)) {
        diagnostics_.warn("unreached-fault", error.diagnostic.range, error.diagnostic.message, error.diagnostic.notes,
                          error.diagnostic.fixes);
      }
    }
    return taken;
  }
  try {
    const Expr& first = *branch(true);
    const Expr& second = *branch(false);
    const Expr* chosen = builder_.choose(test, *typer_.operators().convertLike(first, second, place),
                                         *typer_.operators().convertLike(second, first, place), expr.range);
    if (place.inRoutine() || sizesKnown(*chosen) || !sizesKnown(first) || !sizesKnown(second)) return chosen;
    fail("size-mismatch", expr.range, "the branches differ in size: {} and {}", ir::describe(first.type),
         ir::describe(second.type));
  } catch (const Error& error) {
    const std::optional<ir::Value> decided = dependsOnValues(error) ? typer_.values().tryEvaluate(test) : std::nullopt;
    if (!decided) throw;
    return branch(decided->asBoolean());
  }
}

const Expr* Expressions::range(const syntax::Expr& expr, const Place& place) {
  ir::Exprs bounds;
  for (const syntax::Expr* operand : expr.operands) {
    const Expr* bound = expression(*operand, place);
    const bool counted = bound->type.scalar == Scalar::Boolean || bound->type.scalar == Scalar::Enumeration;
    if (!bound->type.isScalar() || !(bound->type.isNumeric() || (counted && expr.operands.size() == 2))) {
      fail("type-mismatch", operand->range, "{} cannot bound a range", ir::describe(bound->type));
    }
    bounds.push_back(typer_.values().fold(*bound));
  }
  return builder_.range(*bounds.front(), bounds.size() == 3 ? *bounds[1] : *module_.integer(1), *bounds.back(),
                        expr.range);
}

const Expr* Expressions::array(const syntax::Expr& expr, const Place& place) {
  if (expr.operands.empty()) fail("syntax", expr.range, "an array needs an element; write fill(0, 0) for an empty one");
  ir::Exprs items;
  for (const syntax::Expr* operand : expr.operands) {
    items.push_back(expression(*operand, place));
    const ir::Dims& first = items.front()->type.dims;
    const ir::Dims& own = items.back()->type.dims;
    if (ir::known(first) && ir::known(own)) ir::requireSameDims(first, own, operand->range);
  }
  return builder_.array(items, expr.range);
}

const Expr* Expressions::matrix(const syntax::Expr& expr, const Place& place) {
  std::vector<ir::Exprs> rows;
  int rank = 2;
  for (const syntax::Expr* row : expr.operands) {
    ir::Exprs& items = rows.emplace_back();
    for (const syntax::Expr* item : row->operands) {
      items.push_back(expression(*item, place));
      rank = std::max(rank, items.back()->type.rank());
    }
  }
  ir::Exprs joined;
  for (ir::Exprs& row : rows) {
    if (rank == 2 && std::all_of(row.begin(), row.end(), [](const Expr* item) { return item->type.isScalar(); })) {
      joined.push_back(builder_.array({builder_.array(row, expr.range)}, expr.range));
      continue;
    }
    for (const Expr*& item : row) item = builder_.promote(*item, rank, expr.range);
    joined.push_back(builder_.concatenate(row, 1, expr.range));
  }
  return builder_.concatenate(joined, 0, expr.range);
}

/// Over the first `iterators` of them; the last one written is the outermost.
const Expr* Expressions::comprehension(const syntax::Expr& expr, std::size_t iterators, const Place& place) {
  if (iterators == 0) return expression(*expr.operands[0], place);
  const syntax::Iterator& written = expr.iterators[iterators - 1];
  const Expr& values = *domain(written, {expr.operands[0]}, place);
  const auto item = [&](const Expr* value, bool whole) {
    const LoopVariable variable{written.name, value, place.loops};
    Place inner = place;
    inner.loops = &variable;
    inner.inFamily = place.inFamily || whole;
    return comprehension(expr, iterators - 1, inner);
  };
  const int count = values.type.dims[0];
  const bool countable = count != ir::kUnknown && values.type.rank() == 1;
  if (!countable || count > limits::kExpandedElements || count == 0) {
    const Expr& index = *builder_.iterator(values, written.range);
    try {
      const Expr& body = *item(&index, countable && count > 0);
      if (count == 0 && sizesKnown(body)) return builder_.fill(body, {module_.integer(0)}, expr.range);
      if (!countable || place.inRoutine() || sizesKnown(body))
        return builder_.comprehension(index, values, body, expr.range);
    } catch (const Error& error) {
      if (!countable || !dependsOnValues(error)) throw;
    }
    if (count == 0) return builder_.zeros({Scalar::Real, {0}}, expr.range);
  }
  ir::Exprs items;
  for (const Expr* value : unroll(values)) items.push_back(item(value, false));
  return builder_.array(items, expr.range);
}

const Expr* Expressions::mapElements(const Expr& count, SourceRange range, FunctionRef<const Expr*(const Expr&)> item) {
  const int known = ir::literalInteger(count).value_or(0);
  if (known > 0 && known <= limits::kExpandedElements) {
    ir::Exprs items;
    for (int i = 1; i <= known; ++i) items.push_back(item(*module_.integer(i)));
    return builder_.array(items, range);
  }
  const Expr& one = *module_.integer(1);
  const Expr& values = *builder_.range(one, one, count, range);
  const Expr& index = *builder_.iterator(values, range);
  if (values.type.dims[0] == 0) return builder_.fill(*item(index), {&count}, range);
  return builder_.comprehension(index, values, *item(index), range);
}

const Expr* Expressions::allValues(const ir::Type& type, SourceRange range) {
  const bool boolean = type.scalar == Scalar::Boolean;
  const double last = boolean ? 1 : static_cast<double>(type.enumeration->literals.size());
  return builder_.range(*module_.literal(type, ir::Value::number(boolean ? 0 : 1)), *module_.integer(1),
                        *module_.literal(type, ir::Value::number(last)), range);
}

const Expr* Expressions::domain(const syntax::Iterator& iterator, const std::vector<const syntax::Expr*>& uses,
                                const Place& place) {
  if (iterator.values != nullptr) {
    if (const auto counted = typer_.components().indexType(*iterator.values, place.scope))
      return allValues(*counted, iterator.values->range);
    const Expr* values = expression(*iterator.values, place);
    if (values->type.rank() != 1) {
      fail("type-mismatch", iterator.values->range, "a loop runs over a vector, not {}", ir::describe(values->type));
    }
    return ir::known(values->type.dims) ? values : typer_.values().fold(*values);
  }
  std::vector<IndexUse> found;
  for (const syntax::Expr* use : uses) findIndexUses(use, iterator.name, found);
  const Expr* deduced = nullptr;
  for (const IndexUse& use : found) {
    syntax::Expr array;
    array.kind = Kind::Reference;
    array.reference = *use.reference;
    array.reference.parts.resize(use.part + 1);
    array.reference.parts.back().subscripts.clear();
    Instance* declared = namedInstance(array, place);
    if (declared == nullptr) {
      for (syntax::Part& part : array.reference.parts) part.subscripts.clear();
    }
    const Expr* values = nullptr;
    const Expr& one = *module_.integer(1);
    if (declared != nullptr && use.dimension < declared->dimensions.size()) {
      const ScopedExpr& written = declared->dimensions[use.dimension];
      const auto counted = typer_.components().indexType(*written.expr, written.scope);
      const int known = typer_.components().dims(*declared)[use.dimension];
      const Expr* size = known != ir::kUnknown ? module_.integer(known)
                                               : builder_.size(*typer_.components().value(*declared, iterator.range),
                                                               static_cast<int>(use.dimension), iterator.range);
      values = counted ? allValues(*counted, iterator.range) : builder_.range(one, one, *size, iterator.range);
    } else {
      const Expr& whole = *expression(array, place);
      const int dimension =
          whole.type.rank() - static_cast<int>(use.reference->parts[use.part].subscripts.size() - use.dimension);
      if (dimension < 0) fail("bad-subscript", use.reference->range, "there are more subscripts than dimensions");
      values = builder_.range(one, one, *builder_.size(whole, dimension, iterator.range), iterator.range);
    }
    if (deduced != nullptr) builder_.conform(*values, deduced->type);
    deduced = values;
  }
  if (deduced == nullptr) {
    fail("bad-range", iterator.range, "'{}' has no range, and subscripts no array that could give it one",
         iterator.name.str());
  }
  return deduced;
}

const Expr* Expressions::domain(const syntax::Clause& loop, std::size_t iterator, const Place& place) {
  std::vector<const syntax::Expr*> uses;
  if (loop.iterators[iterator].values == nullptr) collectExpressions(loop, uses);
  return domain(loop.iterators[iterator], uses, place);
}

ir::Exprs Expressions::unroll(const Expr& domain) {
  const Expr& values = *typer_.values().fold(domain);
  ir::Exprs items;
  const bool isPlain = values.op == Op::Literal && values.type.rank() == 1 && values.type.scalar != Scalar::String;
  for (int i = 0; i < values.type.dims[0]; ++i) {
    items.push_back(isPlain ? module_.number(values.type, values.value->numbers[i], values.range)
                            : builder_.element(values, {i + 1}));
  }
  return items;
}

}  // namespace orrery::instance
