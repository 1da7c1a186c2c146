#include "instance/components.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/limits.h"
#include "instance/dialects.h"
#include "instance/nesting.h"
#include "instance/quick_fixes.h"
#include "instance/typer.h"
#include "ir/arrays.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;

namespace {

bool sizesMayBeOpen(const Instance& component) {
  return component.context == Context::Function || component.context == Context::Call;
}

/// The class that a name means, or null if it means none.
Instance* findClass(Tree& tree, const syntax::Reference& name, Scope* scope) {
  Instance* current = tree.lookup(name.global ? nullptr : scope, name.parts.front().name, name.range).instance;
  for (std::size_t i = 1; i < name.parts.size() && current != nullptr && current->isClass; ++i) {
    current = tree.member(*current, name.parts[i].name);
  }
  return current != nullptr && current->isClass ? current : nullptr;
}

/// What the call of a plain record's constructor gives to a field by name. Null for any other expression, and for a
/// call that is in error.
const syntax::Expr* constructorArgument(Tree& tree, const syntax::Expr& call, Scope* scope, Name field) {
  const auto given = std::ranges::find(call.named, field, &syntax::NamedArgument::name);
  if (call.kind != syntax::Expr::Kind::Call || given == call.named.end() || !call.operands.empty()) return nullptr;
  Instance* record = !languageOf(scope).juliaOperations ? findClass(tree, call.reference, scope) : nullptr;
  if (record == nullptr) return nullptr;
  const Ancestry& kind = tree.ancestry(*record);
  if (kind.restriction != syntax::Restriction::Record || kind.last->declaration->definition->isOperator) return nullptr;
  const auto isInput = [&](const syntax::NamedArgument& argument) {
    const Instance* member = tree.member(*record, argument.name);
    return member != nullptr && !member->isClass && !member->final &&
           member->variability != syntax::Variability::Constant &&
           std::ranges::count(call.named, argument.name, &syntax::NamedArgument::name) == 1;
  };
  return std::ranges::all_of(call.named, isInput) ? given->value : nullptr;
}

}  // namespace

ir::Shape Components::dims(Instance& component) {
  if (!component.isSized) findDims(component);
  return component.dims;
}

void Components::findDims(Instance& component) {
  tree_.ancestry(component);
  bool areDone = true;
  for (std::size_t d = 0; d < component.dimensions.size(); ++d) {
    dimension(component, d);
    areDone = areDone && component.dimProgress[d] == Progress::Done;
  }
  if (!component.dims.empty() && ir::known(component.dims) && ir::elementCount(component.dims) > limits::kScalars) {
    fail("limit", component.range(), "'{}' is past the limit of {} elements", component.path(), limits::kScalars);
  }
  component.isSized = areDone;
}

int Components::dimension(Instance& component, std::size_t which) {
  const std::size_t rank = component.dimensions.size();
  if (component.dims.size() != rank) {
    const std::size_t kept = std::min(rank, component.dims.size());
    component.dimProgress = tree_.arena().padded({component.dimProgress, kept}, rank, Progress::Pending).data();
    component.dims = {component.dims.begin(), component.dims.begin() + kept};
    while (component.dims.size() < rank) component.dims = component.dims.followedBy({ir::kUnknown});
  }
  Progress& progress = component.dimProgress[which];
  if (progress == Progress::Running && !sizesMayBeOpen(component)) cyclic(component, "size");
  if (progress != Progress::Pending) return component.dims[which];
  const Running running(progress);
  const Nesting nesting(typer_, component);
  const auto [written, scope] = component.dimensions[which];
  int size = ir::kUnknown;
  if (written->kind == syntax::Expr::Kind::Colon) {
    size = openDimension(component, which);
  } else if (written->kind == syntax::Expr::Kind::Integer) {
    size = ir::checkedSize(written->number, written->range);
  } else if (const auto index = indexType(*written, scope)) {
    size = typer_.expressions().allValues(*index, written->range)->type.dims[0];
  } else {
    const Expr& typed = *typer_.expressions().expression(*written, {scope}, {Scalar::Integer});
    const auto known = sizesMayBeOpen(component) ? typer_.values().tryEvaluate(typed)
                                                 : typer_.values().evaluate(typed, "an array's size");
    if (known) size = ir::checkedSize(known->asNumber(), written->range);
  }
  progress = Progress::Done;
  component.dims = component.dims.with(which, size);
  return size;
}

/// A `:` takes its size from the binding.
int Components::openDimension(Instance& component, std::size_t which) {
  const bool constant =
      component.variability == syntax::Variability::Constant && component.causality == syntax::Causality::None;
  if (component.context == Context::Function && !constant) return ir::kUnknown;
  if (component.context == Context::Call && component.causality == syntax::Causality::Output) {
    const auto hasAlgorithm = [](const Scope* scope) { return !scope->definition->sections.empty(); };
    if (std::ranges::any_of(tree_.scopes(*component.parent), hasAlgorithm)) return ir::kUnknown;  // It may resize it.
  }
  const Expr* given = rawBinding(component);
  if (given == nullptr && component.ancestry->primitive) {
    const Modifiers starts = tree_.modifiersOf(component.modifiers, Name("start"));
    if (const Modifier* start = bindingOf(starts)) given = modifierValue(*start);
  }
  if (given == nullptr || given->type.rank() != static_cast<int>(component.dimensions.size())) {
    if (sizesMayBeOpen(component)) return ir::kUnknown;
    if (given == nullptr && component.parent->ancestry->expandable) return 0;
    fail("unknown-size", component.range(), "'{}' takes its size from its value, and has {}", component.path(),
         given == nullptr ? "none" : "one of type " + ir::describe(given->type));
  }
  if (given->type.dims[which] != ir::kUnknown || sizesMayBeOpen(component)) return given->type.dims[which];
  return typer_.values().evaluate(*ir::leaves(*given).front(), "an array's size").dims[which];
}

/// Boolean and enumerations can stand for all their values.
std::optional<ir::Type> Components::indexType(const syntax::Expr& dimension, Scope* scope) {
  if (dimension.kind != syntax::Expr::Kind::Reference) return std::nullopt;
  Instance* current = findClass(tree_, dimension.reference, scope);
  if (current == nullptr) return std::nullopt;
  const auto primitive = tree_.ancestry(*current).primitive;
  if (primitive != Scalar::Boolean && primitive != Scalar::Enumeration) return std::nullopt;
  return elementType(*current);
}

ir::Type Components::elementType(Instance& instance) {
  const Ancestry& kind = tree_.ancestry(instance);
  const Scalar scalar = kind.primitive.value_or(Scalar::Record);
  return scalar <= Scalar::String || scalar == Scalar::Clock ? ir::Type{scalar} : namedType(kind);
}

/// An enumeration, a record or the class of an external object.
ir::Type Components::namedType(const Ancestry& kind) {
  if (kind.primitive == Scalar::Enumeration) {
    const syntax::Class& definition = *kind.last->declaration->definition;
    const ir::Enumeration*& known = enumerations_[&definition];
    if (known == nullptr) {
      ir::Enumeration& created = module_.newEnumeration();
      created.name = Tree::fullName(*kind.last);
      for (const auto& literal : definition.literals) created.literals.push_back(literal.name);
      known = &created;
    }
    return {Scalar::Enumeration, {}, known};
  }
  if (!records_.contains(kind.last)) {
    ir::Record& created = module_.newRecord();
    created.name = Tree::fullName(*kind.last);
    for (const Instance* field : tree_.components(*kind.last)) created.fields.push_back(field->name);
    records_[kind.last] = &created;
    recordClasses_[&created] = kind.last;
  }
  return {kind.primitive.value_or(Scalar::Record), {}, nullptr, records_.at(kind.last)};
}

ir::Type Components::type(Instance& component) {
  ir::Type whole = elementType(component);
  whole.dims = dims(component);
  return whole;
}

Instances Components::elements(Instance& component) {
  if (!component.elements.empty()) return component.elements;
  tree_.ancestry(component);
  Arena& arena = tree_.arena();
  if (component.dimensions.empty()) return component.elements = arena.appended({}, &component);
  if (component.context == Context::Function || !ir::known(dims(component)))
    return component.elements = arena.appended({}, &tree_.newElement(component, {}));
  const std::int64_t count = ir::elementCount(component.dims);
  if (count > limits::kComponents) {
    fail("limit", component.range(), "the model is past the limit of {} components", limits::kComponents);
  }
  // Finding the sizes may have needed the elements already.
  const std::size_t made = component.elements.size();
  if (std::cmp_greater_equal(made, count)) return component.elements;
  const std::span<Instance*> all = arena.padded<Instance*>(component.elements, count, nullptr);
  for (std::size_t i = made; i < all.size(); ++i)
    all[i] = &tree_.newElement(component, ir::subscriptsAt(component.dims, static_cast<std::int64_t>(i)));
  return component.elements = all;
}

bool Components::enabled(Instance& component) {
  if (component.condition.expr == nullptr) return component.enabled.value_or(true);
  if (!component.enabled) {
    const Nesting nesting(typer_, component);
    const Expr& typed = *typer_.expressions().condition(*component.condition.expr, {component.condition.scope});
    component.enabled = typer_.values().evaluate(typed, "a component's condition").asBoolean();
  }
  return *component.enabled;
}

const Expr* Components::writtenValue(const syntax::Expr& written, Scope* scope) {
  const auto typed = [&] { return typer_.expressions().expression(written, {scope}); };
  // A number or a string, such as a unit, is the same in every instance.
  if (written.kind <= syntax::Expr::Kind::String && !languageOf(scope).juliaOperations) {
    if (const Expr* const* known = sharedValues_.find({&written})) return *known;
    const Expr* literal = typed();
    return sharedValues_[{&written}] = literal;
  }
  if (!typer_.stamps().serves(scope)) return typed();
  const Expr* own = nullptr;
  const auto typing = [&](ir::Exprs& outcome) {
    outcome.push_back(own = typed());
    return true;
  };
  const Stamps::Result result = typer_.stamps().type(&written, *scope, typing);
  return result.isCopy ? result.copies.front() : own;
}

/// A value that has too few dimensions stands for every element.
const Expr* Components::modifierValue(const Modifier& modifier) {
  const Expr* typed = modifier.value;
  std::span<const Selector> selectors = modifier.selectors;
  if (typed == nullptr) {
    const syntax::Expr* part = modifier.modification->binding;
    // One field of a constructor may size what another is given, so each is typed by itself.
    while (!selectors.empty()) {
      const syntax::Expr* argument = constructorArgument(tree_, *part, modifier.scope, selectors.front().field);
      if (argument == nullptr) break;
      part = argument;
      selectors = selectors.subspan(1);
    }
    const syntax::Expr& written = *part;
    if (selectors.empty()) return writtenValue(written, modifier.scope);
    if (modifier.scope != nullptr && modifier.scope->instance->context == Context::Model) tree_.spoilTrace();
    const Expr* const* known = sharedValues_.find({&written, modifier.scope});
    typed = known != nullptr ? *known : typer_.expressions().expression(written, {modifier.scope});
    sharedValues_[{&written, modifier.scope}] = typed;
  }
  const SourceRange range = modifier.value != nullptr ? modifier.range : modifier.modification->binding->range;
  int spread = ir::kUnknown;  // The size of the last array of components that the value was spread over.
  for (const Selector& selector : selectors) {
    if (!selector.field.empty()) {
      if (typed->type.scalar != ir::Scalar::Record) {
        fail("type-mismatch", range,
             "a component with parts cannot take a single value; set its parameters by name, as in (R = 100)");
      }
      typed = ir::Builder::field(*typed, selector.field, range);
    } else if (typed->type.isScalar()) {
      if (spread == selector.size && spread > 1) {
        fail("size-mismatch", range,
             "these values fit either of two arrays of components; write 'each' for the other one");
      }
      diagnostics_.warn("missing-each", range,
                        "this single value is given to a whole array; write 'each' before the name", {},
                        modifier.final ? Fixes() : addKeyword(selector.modified, "each"));
    } else if (typed->type.dims[0] != selector.size && typed->type.dims[0] != ir::kUnknown) {
      fail("size-mismatch", range, "{} values are given to an array of {} components", typed->type.dims[0],
           selector.size);
    } else {
      typed = builder_.element(*typed, {selector.index});
      spread = selector.size;
    }
  }
  return typed;
}

const Expr* Components::rawBinding(Instance& component) {
  if (component.bindingProgress == Progress::Done) return component.binding;
  if (component.modifiers.empty() && !overrideBinding) return nullptr;
  if (component.bindingProgress == Progress::Running) cyclic(component, "value");
  const Running running(component.bindingProgress);
  const Nesting nesting(typer_, component);
  const Modifier* modifier = bindingOf(component.modifiers);
  const Expr* typed = modifier != nullptr ? modifierValue(*modifier) : nullptr;
  if (typed != nullptr && component.variability <= syntax::Variability::Parameter) {
    typed = typer_.dialects().inSi(*typed, *modifier, component);
  }
  if (overrideBinding && component.context == Context::Model) typed = overrideBinding(component, typed);
  component.bindingProgress = Progress::Done;
  return component.binding = typed;
}

const Expr* Components::binding(Instance& component) {
  const ir::Type declared = type(component);
  const Expr* given = rawBinding(component);
  return given != nullptr ? builder_.conform(*given, declared) : nullptr;
}

const Expr* Components::attribute(Instance& component, Name name, const Scope** setIn) {
  static const Name kStart("start");
  const std::optional<Modifier> modifier = tree_.attribute(component, name);
  if (!modifier) return nullptr;
  if (setIn != nullptr) *setIn = modifier->scope;
  const Expr* given = modifierValue(*modifier);
  if (name == kStart) given = typer_.dialects().inSi(*given, *modifier, component);
  const ir::Shape sizes = dims(component);
  if (given->type.isScalar()) return given;
  const int missing = static_cast<int>(sizes.size()) - given->type.rank();
  if (missing > 0)
    given = builder_.fill(*given, builder_.integers({sizes.begin(), sizes.begin() + missing}), given->range);
  return builder_.conform(*given, given->type.withDims(sizes));
}

int Components::variable(Instance& component) {
  if (component.slot < 0) {
    component.slot = static_cast<int>(variables_.size());
    variables_.push_back(&component);
  }
  return component.slot;
}

const Expr* Components::value(Instance& component, SourceRange range) {
  if (component.context == Context::Call && bindingOf(component.modifiers) != nullptr) {
    const Expr* given = binding(component);
    const bool widened = given->type.scalar == Scalar::Integer && component.ancestry->primitive == Scalar::Real;
    return widened ? builder_.elementwise(Op::Convert, {Scalar::Real}, {given}, given->range) : given;
  }
  return tree_.ancestry(component).primitive ? primitiveValue(component, range) : recordValue(component, range);
}

const Expr* Components::value(Member member, SourceRange range) {
  return builder_.elementAt(*value(*member.instance, range), member.offset);
}

/// A function's variable has the dimensions of the arrays of records around it in front of its own.
ir::Shape Components::localDims(Instance& component) {
  ir::Shape all = dims(component);
  for (const Instance* owner = component.parent; owner != nullptr; owner = owner->parent) {
    if (owner->array != nullptr) all = dims(*owner->array).followedBy(all);
  }
  return all;
}

const Expr* Components::local(Instance& component, SourceRange range) {
  const ir::Type own = elementType(component).withDims(localDims(component));
  return module_.make(Op::Local, own, {}, range, component.slot, ir::Variability::Continuous);
}

const Expr* Components::primitiveValue(Instance& component, SourceRange range) {
  const ir::Type own = type(component);
  const bool constant = component.variability == syntax::Variability::Constant;
  if (component.context == Context::Function) {
    const bool isField = component.parent->parent != nullptr;
    if (constant && component.causality == syntax::Causality::None && !isField && rawBinding(component) != nullptr) {
      if (const Expr* folded = typer_.values().fold(*binding(component)); folded->op == Op::Literal)
        return builder_.conform(*folded, own);
    }
    return local(component, range);
  }
  if (component.context == Context::Call) {
    const Expr* start = attribute(component, Name("start"));
    if (start != nullptr && start->type.dims == own.dims) return start;
    if (ir::known(own.dims) && ir::elementCount(own.dims) == 0) return builder_.zeros(own, range);
    fail("no-value", range, fmt::format("'{}' has no value", component.path()), {{component.range(), "declared here"}});
  }
  if (!own.isScalar() && ir::elementCount(own.dims) == 0) return builder_.zeros(own, range);
  if (constant || component.context == Context::Package) {
    try {
      const ir::Value& known = typer_.values().knownValue(component);
      return module_.add({Op::Literal, ir::Variability::Constant, 0, own, range, {}, &known});
    } catch (const Error& error) {
      if (!error.diagnostic.code.has(catalogue::kNoValueYet)) throw;
      fail("not-constant", range, fmt::format("'{}' is not a constant", component.path()),
           {{error.diagnostic.range, error.diagnostic.message}});
    }
  }
  auto variability = static_cast<ir::Variability>(component.variability);
  if (own.scalar != Scalar::Real) variability = std::min(variability, ir::Variability::Discrete);
  if (own.scalar == Scalar::Object) variability = ir::Variability::Parameter;
  return module_.make(Op::Variable, own, {}, range, variable(component), variability);
}

const Expr* Components::recordValue(Instance& component, SourceRange range) {
  const Ancestry& kind = *component.ancestry;
  if (kind.restriction != syntax::Restriction::Record && kind.restriction != syntax::Restriction::Class &&
      !kind.connector) {
    fail("type-mismatch", range, "'{}' is not a variable or a record, so it has no value", component.path());
  }
  const ir::Type own = type(component);
  const auto fieldsOf = [&](Instance& element) {
    ir::Exprs fields;
    for (const Name name : own.record->fields) fields.push_back(value(*tree_.member(element, name), range));
    return fields;
  };
  if (component.context == Context::Function) {
    return builder_.record(*own.record, localDims(component), fieldsOf(*elements(component).front()), range);
  }
  if (own.isScalar()) return builder_.record(*own.record, {}, fieldsOf(component), range);
  if (!ir::known(own.dims)) fail("no-value", range, "'{}' has no value", component.path());
  if (elements(component).empty()) {
    // No element is there to show the fields, so a stand-in does.
    const Expr& shape = *value(tree_.instantiate(*kind.last, Context::Function), range);
    return builder_.fill(shape, builder_.integers(own.dims), range);
  }
  ir::Exprs items;
  for (Instance* element : elements(component)) items.push_back(value(*element, range));
  return builder_.nest(items, own.dims, range);
}

}  // namespace orrery::instance
