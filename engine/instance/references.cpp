// References to components, and subscripts.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/limits.h"
#include "instance/dialects.h"
#include "instance/reference_rules.h"
#include "instance/typer.h"
#include "instance/unknown_names.h"
#include "ir/arrays.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;

namespace {

bool mentionsEnd(const syntax::Expr* expr) {
  if (expr == nullptr) return false;
  return expr->kind == syntax::Expr::Kind::End || std::ranges::any_of(expr->operands, mentionsEnd) ||
         std::ranges::any_of(expr->named, mentionsEnd, &syntax::NamedArgument::value) ||
         std::ranges::any_of(expr->iterators, mentionsEnd, &syntax::Iterator::values);
}

/// Whether the subscript is one number, which lies in the array.
bool picksOne(const Expr* subscript, int size) {
  const int index = subscript != nullptr ? ir::literalInteger(*subscript).value_or(0) : 0;
  return index >= 1 && index <= size;
}

std::optional<ir::Selection> constantSelection(const ir::Dims& dims, const ir::Exprs& subscripts, SourceRange range) {
  if (dims.size() == 1 && subscripts.size() == 1 && picksOne(subscripts[0], dims[0])) {
    return ir::Selection{{}, {subscripts[0]->value->asInteger() - 1}};
  }
  std::vector<std::optional<ir::Value>> values;
  for (const Expr* subscript : subscripts) {
    if (subscript != nullptr && subscript->op != Op::Literal) return std::nullopt;
    values.push_back(subscript != nullptr ? std::optional(*subscript->value) : std::nullopt);
  }
  return ir::select(dims, values, range);
}

/// The enumeration whose literal an import brings in under this name, with that literal's own name.
std::pair<Instance*, Name> importedLiteral(Tree& tree, const Scope* scope, Name name) {
  for (; scope != nullptr; scope = scope->enclosing) {
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind != syntax::Element::Kind::Import || element->name != name) continue;
      syntax::Reference owner = element->type;
      owner.parts.pop_back();
      Instance* type = owner.parts.empty() ? nullptr : tree.findClass(syntax::dotted(owner));
      if (type != nullptr && tree.ancestry(*type).primitive == Scalar::Enumeration)
        return {type, element->type.parts.back().name};
    }
  }
  return {};
}

void requireNoSubscripts(const syntax::Part& part) {
  if (part.subscripts.empty()) return;
  fail("bad-subscript", part.range, "'{}' is not an array", part.name.str());
}

}  // namespace

const Expr* Expressions::reference(const syntax::Reference& reference, const Place& place) {
  const syntax::Part& first = reference.parts.front();
  for (const LoopVariable* loop = place.loops; loop != nullptr && !reference.global; loop = loop->outer) {
    if (loop->name != first.name) continue;
    const Expr* current = subscripted(*loop->value, first.subscripts, nullptr, reference.range, place);
    for (std::size_t i = 1; i < reference.parts.size(); ++i) {
      current = ir::Builder::field(*current, reference.parts[i].name, reference.parts[i].range);
      current = subscripted(*current, reference.parts[i].subscripts, nullptr, reference.range, place);
    }
    return current;
  }
  static const Name kTime("time");
  if (first.name == kTime && reference.parts.size() == 1) {
    const Found found = tree_.lookup(place.scope, first.name, reference.range);
    if (found.instance == nullptr || found.enclosed) {
      const syntax::Restriction kind = place.scope->definition->restriction;
      if (place.inRoutine() || kind == syntax::Restriction::Record || kind == syntax::Restriction::Connector) {
        fail("bad-place", reference.range, "'time' is known only in models and blocks");
      }
      requireNoSubscripts(first);
      return module_.make(Op::Time, {Scalar::Real}, {}, reference.range, 0, ir::Variability::Continuous);
    }
  }
  Found found;
  try {
    found = tree_.lookupFirst(place.scope, reference);
  } catch (const Error&) {
    const auto [enumeration, literal] = importedLiteral(tree_, place.scope, first.name);
    if (enumeration == nullptr) throw;
    return follow(*enumeration, {false, {first, {literal, first.range}}, reference.range}, 0, place);
  }
  const Expr* typed = follow(*found.instance, reference, 0, place);
  if (found.enclosed && found.instance->context != Context::Package &&
      typed->variability != ir::Variability::Constant) {
    const std::string message =
        fmt::format("'{}' belongs to an enclosing class, so it must be a constant", first.name.str());
    if (typed->variability != ir::Variability::Parameter) fail("not-constant", reference.range, message);
    diagnostics_.warn("not-constant/lenient", reference.range, message);
    return typer_.values().fold(*typed);
  }
  return typed;
}

const Expr* Expressions::follow(Instance& instance, const syntax::Reference& reference, std::size_t part,
                                const Place& place) {
  const syntax::Part& here = reference.parts[part];
  const bool last = part + 1 == reference.parts.size();
  const Ancestry& kind = tree_.ancestry(instance);
  if (instance.isClass) {
    if (last || (part > 0 && !instance.parent->isClass && !kind.primitive)) {
      const std::string message = fmt::format("'{}' is a class, where a value is needed", here.name.str());
      if (last) fail("type-mismatch", here.range, message);
      diagnostics_.warn("type-mismatch/lenient", here.range, message);
    }
    requireNoSubscripts(here);
    const syntax::Part& next = reference.parts[part + 1];
    if (kind.primitive != Scalar::Enumeration)
      return follow(tree_.lookupNext(instance, next), reference, part + 1, place);
    const ir::Type own = typer_.components().elementType(instance);
    const auto& literals = own.enumeration->literals;
    const auto found = std::find(literals.begin(), literals.end(), next.name);
    if (found == literals.end() || part + 2 != reference.parts.size()) {
      failUnknownIn(isAbridged(tree_.body(*kind.last)), next,
                    fmt::format("'{}' has no literal '{}'", here.name.str(), next.name.str()), literals);
    }
    return module_.number(own, static_cast<double>(found - literals.begin() + 1), reference.range);
  }
  if (instance.condition.expr != nullptr) {
    const std::string message =
        fmt::format("'{}' is conditional, so it may be used only in connections", here.name.str());
    if (!typer_.components().enabled(instance)) fail("conditional-use", here.range, message);
    if (!languageOf(place.scope).usesConditionals) diagnostics_.warn("conditional-use/lenient", here.range, message);
  }
  if (instance.context == Context::Package && (last || kind.primitive))
    checkValueOfClass(tree_, instance, reference, part, place.scope);
  const bool bound = instance.context == Context::Call && bindingOf(instance.modifiers) != nullptr;
  const bool asValue = bound || (instance.context == Context::Function && (last || !instance.dimensions.empty()));
  if (kind.primitive || asValue)
    return followValue(*typer_.components().value(instance, reference.range), instance, reference, part, place);
  if (!instance.dimensions.empty()) return followArray(instance, reference, part, place);
  requireNoSubscripts(here);
  if (last) return typer_.components().value(instance, reference.range);
  return follow(tree_.lookupNext(instance, reference.parts[part + 1]), reference, part + 1, place);
}

const Expr* Expressions::followArray(Instance& array, const syntax::Reference& reference, std::size_t part,
                                     const Place& place) {
  const ir::Shape sizes = typer_.components().dims(array);
  const bool last = part + 1 == reference.parts.size();
  const auto sizeOf = [&](int d) { return module_.integer(sizes[d]); };
  const ir::Exprs given = subscripts(reference.parts[part].subscripts, sizes, &array, sizeOf, place);
  const std::optional<ir::Selection> picked = constantSelection(sizes, given, reference.range);
  if (!picked && place.inFamily) fail("not-uniform", reference.range, "a loop over components cannot stay whole");
  const ir::Selection selection = picked ? *picked : ir::select(sizes, {}, reference.range);
  const auto rest = [&](Instance& element) {
    if (last) return typer_.components().value(element, reference.range);
    return follow(tree_.lookupNext(element, reference.parts[part + 1]), reference, part + 1, place);
  };
  const Expr* whole = nullptr;
  if (selection.offsets.empty()) {
    Instance& any = typer_.components().elements(array).empty() ? tree_.instantiate(*array.type, Context::Function)
                                                                : *typer_.components().elements(array).front();
    whole = builder_.fill(*rest(any), builder_.integers(selection.dims), reference.range);
  } else {
    ir::Exprs items;
    for (const int offset : selection.offsets) items.push_back(rest(*typer_.components().elements(array)[offset]));
    whole = builder_.nest(items, selection.dims, reference.range);
  }
  return picked ? whole : builder_.subscript(*whole, given, reference.range);
}

/// Follows the rest of a reference within a value, whose fields carry the dimensions of the arrays around them.
const Expr* Expressions::followValue(const Expr& value, Instance& instance, const syntax::Reference& reference,
                                     std::size_t part, const Place& place) {
  const Expr* current = subscripted(value, reference.parts[part].subscripts, &instance, reference.range, place);
  for (++part; part < reference.parts.size(); ++part) {
    const syntax::Part& here = reference.parts[part];
    const int outer = current->type.rank();
    const Expr& field = *ir::Builder::field(*current, here.name, here.range);
    const ir::Dims own(field.type.dims.begin() + outer, field.type.dims.end());
    const auto sizeOf = [&](int d) { return builder_.size(field, outer + d, here.range); };
    ir::Exprs given = subscripts(here.subscripts, own, nullptr, sizeOf, place);
    given.insert(given.begin(), outer, nullptr);
    current = builder_.subscript(field, given, reference.range);
  }
  return current;
}

const Expr* Expressions::subscripted(const Expr& array, const std::vector<const syntax::Expr*>& written,
                                     Instance* declared, SourceRange range, const Place& place) {
  if (written.empty()) return &array;
  if (languageOf(place.scope).juliaOperations) {
    if (const Expr* picked = typer_.dialects().subscripted(array, written, range, place)) return picked;
  }
  const auto sizeOf = [&](int d) { return builder_.size(array, d, range); };
  return builder_.subscript(array, subscripts(written, array.type.dims, declared, sizeOf, place), range);
}

ir::Exprs Expressions::subscripts(const std::vector<const syntax::Expr*>& written, const ir::Dims& dims,
                                  Instance* declared, FunctionRef<const Expr*(int)> size, const Place& place) {
  if (written.size() > dims.size()) {
    fail("bad-subscript", written[dims.size()]->range,
         dims.empty() ? "a scalar has no subscripts" : fmt::format("the array has only {} dimension(s)", dims.size()));
  }
  const bool inJulia = languageOf(place.scope).juliaOperations;
  if (inJulia && !written.empty() && written.size() < dims.size()) {
    unsupported(written[0]->range, "in Julia, a slice of a matrix by one index");
  }
  ir::Exprs typed(written.size());
  for (std::size_t d = 0; d < written.size(); ++d) {
    const syntax::Expr& subscript = *written[d];
    if (subscript.kind == syntax::Expr::Kind::Colon) continue;
    std::optional<ir::Type> expected;
    if (declared != nullptr && d < declared->dimensions.size()) {
      expected = typer_.components().indexType(*declared->dimensions[d].expr, declared->dimensions[d].scope);
    }
    Place inner = place;
    if (mentionsEnd(&subscript)) {
      inner.end = expected ? builder_.element(*typer_.values().fold(*allValues(*expected, subscript.range)), {dims[d]})
                           : size(static_cast<int>(d));
    }
    const Expr* index = expression(subscript, inner);
    if (inJulia) index = typer_.dialects().integer(*index);
    const Scalar scalar = index->type.scalar;
    const bool isIndex = scalar == Scalar::Integer || scalar == Scalar::Boolean || scalar == Scalar::Enumeration;
    const bool usable = isIndex && index->type.rank() <= 1;
    const bool checked = declared != nullptr && d < declared->dimensions.size() &&
                         declared->dimensions[d].expr->kind != syntax::Expr::Kind::Colon;
    if (!usable || (checked && !ir::sameElements(index->type, expected.value_or(ir::Type{Scalar::Integer})))) {
      const std::string message = fmt::format("{} cannot be a subscript here", ir::describe(index->type));
      if (!usable) fail("bad-subscript", subscript.range, message);
      diagnostics_.warn("bad-subscript/lenient", subscript.range, message);
    }
    if (scalar != Scalar::Integer)
      index = builder_.elementwise(Op::Convert, {Scalar::Integer}, {index}, subscript.range);
    if (scalar == Scalar::Boolean)
      index = builder_.elementwise(Op::Add, {Scalar::Integer}, {index, module_.integer(1)}, subscript.range);
    // A long range stays a range, which the later stages can keep as a loop.
    const bool staysRange = index->op == Op::Range && index->type.dims[0] > limits::kExpandedElements &&
                            (declared == nullptr || declared->ancestry->primitive);
    typed[d] = staysRange ? index : typer_.values().fold(*index);
    if (!place.inRoutine() && dims[d] != ir::kUnknown && index->variability <= ir::Variability::Parameter &&
        !picksOne(typed[d], dims[d])) {
      constantSelection({dims[d]}, {typer_.values().fold(*typed[d])}, subscript.range);
    }
  }
  return typed;
}

Members Expressions::select(Instance& component, const syntax::Part& part, const Place& place) {
  if (part.subscripts.empty() && typer_.components().dims(component).empty()) return {{}, {{&component, 0}}};
  const ir::Shape sizes = typer_.components().dims(component);
  const auto sizeOf = [&](int d) { return module_.integer(sizes[d]); };
  ir::Exprs given = subscripts(part.subscripts, sizes, &component, sizeOf, place);
  for (const Expr*& subscript : given) {
    if (subscript != nullptr && subscript->op != Op::Literal)
      subscript = module_.literal(subscript->type, typer_.values().evaluate(*subscript, "this subscript"));
  }
  const ir::Selection selection = constantSelection(sizes, given, part.range).value_or(ir::Selection());
  Members picked{selection.dims, {}};
  for (const int offset : selection.offsets) {
    picked.items.push_back(component.ancestry->primitive ? Member{&component, offset}
                                                         : Member{typer_.components().elements(component)[offset], 0});
  }
  return picked;
}

std::optional<Members> Expressions::members(const syntax::Reference& reference, const Place& place, std::size_t parts) {
  Components& components = typer_.components();
  Instance& first = *tree_.lookupFirst(place.scope, reference).instance;
  const auto partOf = [&](Instance* owner, const syntax::Part& part) -> Instance* {
    Instance& component = owner == nullptr ? first : tree_.lookupNext(*owner, part);
    if (component.isClass) fail("type-mismatch", part.range, "'{}' is not a component", part.name.str());
    Instance* declared = tree_.member(owner == nullptr ? *place.scope->instance : *owner, part.name);
    return components.enabled(component) && (declared == nullptr || components.enabled(*declared)) ? &component
                                                                                                   : nullptr;
  };
  Members current{{}, {{nullptr, 0}}};
  for (const syntax::Part& part : std::span(reference.parts).first(std::min(parts, reference.parts.size()))) {
    if (current.dims.empty()) {
      Instance* component = partOf(current.items.front().instance, part);
      if (component == nullptr) return std::nullopt;
      if (part.subscripts.empty() && components.dims(*component).empty()) {
        current.items.front() = {component, 0};
      } else {
        current = select(*component, part, place);
      }
      continue;
    }
    Members next{current.dims, {}};
    for (const Member& owner : current.items) {
      Instance* component = partOf(owner.instance, part);
      if (component == nullptr) return std::nullopt;
      const Members picked = select(*component, part, place);
      if (&owner == &current.items.front()) next.dims = next.dims.followedBy(picked.dims);
      next.items.insert(next.items.end(), picked.items.begin(), picked.items.end());
    }
    current = std::move(next);
  }
  return current;
}

/// The single instance that an expression names whole, without typing it; null for any other expression.
Instance* Expressions::namedInstance(const syntax::Expr& expr, const Place& place) {
  if (expr.kind != syntax::Expr::Kind::Reference) return nullptr;
  const syntax::Reference& name = expr.reference;
  for (const LoopVariable* loop = place.loops; loop != nullptr; loop = loop->outer) {
    if (loop->name == name.parts.front().name) return nullptr;
  }
  Instance* current = tree_.lookup(name.global ? nullptr : place.scope, name.parts.front().name, name.range).instance;
  for (std::size_t i = 0; current != nullptr; ++i) {
    const syntax::Part& part = name.parts[i];
    const Ancestry& kind = tree_.ancestry(*current);
    if (i + 1 == name.parts.size()) return part.subscripts.empty() ? current : nullptr;
    if (kind.primitive || (current->context == Context::Call && bindingOf(current->modifiers) != nullptr))
      return nullptr;
    if (!current->isClass && !current->dimensions.empty()) {
      if (current->context != Context::Model || part.subscripts.size() != current->dimensions.size()) return nullptr;
      const ir::Shape sizes = typer_.components().dims(*current);
      const auto sizeOf = [&](int d) { return module_.integer(sizes[d]); };
      const auto picked =
          constantSelection(sizes, subscripts(part.subscripts, sizes, current, sizeOf, place), part.range);
      if (!picked || !picked->dims.empty()) return nullptr;
      current = typer_.components().elements(*current)[picked->offsets.front()];
    }
    current = &tree_.lookupNext(*current, name.parts[i + 1]);
  }
  return nullptr;
}

}  // namespace orrery::instance
