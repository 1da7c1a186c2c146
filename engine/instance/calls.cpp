// Calls of functions and record constructors (Modelica 3.6, sections 12.4 and 12.6).
#include <fmt/core.h>

#include <algorithm>

#include "instance/builtins.h"
#include "instance/dialects.h"
#include "instance/typer.h"
#include "ir/arrays.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using Kind = syntax::Expr::Kind;

namespace {

bool isGiven(const Argument& slot) { return slot.value != nullptr || slot.closure != nullptr; }

void bindInput(Instance& applied, const Argument& slot, Arena& arena) {
  if (slot.value != nullptr) applied.arguments = arena.appended(applied.arguments, BoundInput{slot.name, slot.value});
}

std::vector<Name> namesOf(const std::vector<Instance*>& inputs) {
  std::vector<Name> names;
  names.reserve(inputs.size());
  for (const Instance* input : inputs) names.push_back(input->name);
  return names;
}

/// One slot for each input, or nothing if the arguments do not fit, for the reason given in `fault`.
std::optional<Arguments> fillSlots(const std::vector<Instance*>& inputs, const Arguments& arguments,
                                   std::string& fault) {
  const std::vector<Name> names = namesOf(inputs);
  Arguments slots(inputs.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Name name = arguments[i].name;
    const std::size_t slot = name.empty() ? i : std::find(names.begin(), names.end(), name) - names.begin();
    if (slot >= slots.size()) {
      fault = name.empty() ? fmt::format("takes at most {} argument(s)", slots.size())
                           : fmt::format("has no input '{}'", name.str());
      return std::nullopt;
    }
    if (isGiven(slots[slot])) {
      fault = fmt::format("is given '{}' twice", names[slot].str());
      return std::nullopt;
    }
    slots[slot] = arguments[i];
  }
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i].name = names[i];
  return slots;
}

Arguments requireSlots(const Instance& callee, const std::vector<Instance*>& inputs, const Arguments& arguments,
                       SourceRange range) {
  std::string fault;
  std::optional<Arguments> slots = fillSlots(inputs, arguments, fault);
  if (!slots)
    fail("bad-call", range, fmt::format("'{}' {}", callee.name.str(), fault), {{callee.range(), "declared here"}});
  return std::move(*slots);
}

/// A function cannot see the model, so defaults that the model gives travel with the function that is passed.
/// `supplied` names the inputs that its receiver may fill.
Closure withModelDefaults(Typer& typer, Closure closure, const std::vector<Instance*>& inputs,
                          std::vector<Name> supplied) {
  for (const Argument& bound : closure.bound) supplied.push_back(bound.name);
  for (Instance* input : inputs) {
    const Modifier* given = bindingOf(input->modifiers);
    if (given == nullptr || given->scope->instance->context != Context::Model || !given->selectors.empty() ||
        input->ancestry->restriction == syntax::Restriction::Function || std::ranges::count(supplied, input->name) > 0)
      continue;
    closure.bound.push_back(
        {input->name, typer.expressions().expression(*given->modification->binding, {given->scope})});
  }
  return closure;
}

void appendCaptured(const Closure& closure, ir::Exprs& operands) {
  for (const Argument& bound : closure.bound) {
    if (bound.closure != nullptr) {
      appendCaptured(*bound.closure, operands);
    } else {
      for (const Expr* leaf : ir::leaves(*bound.value)) operands.push_back(leaf);
    }
  }
}

/// For an input whose size depends on other inputs. Other tools pass the array as it is, and libraries rely on that.
void checkArgumentSize(const Expr& given, const ir::Dims& declared, Diagnostics& diagnostics) {
  const ir::Dims& actual = given.type.dims;
  if (!ir::known(declared) || !ir::known(actual) || actual == declared) return;
  diagnostics.warn("size-mismatch/lenient", given.range,
                   "the function expects the size {}, and works on this {} instead", ir::describe(declared),
                   ir::describe(given.type));
}

}  // namespace

bool Functions::isFunction(Instance& instance) {
  return tree_.ancestry(instance).restriction == syntax::Restriction::Function;
}

/// The class or function input that a call names; null for a built-in function.
Instance* Functions::callee(const syntax::Reference& name, const Place& place) {
  const syntax::Part& first = name.parts.front();
  Instance* current = tree_.lookup(name.global ? nullptr : place.scope, first.name, name.range).instance;
  if (Builtins::defines(name)) {
    const bool hidden =
        current != nullptr && current->declaration->nameRange && (name.parts.size() > 1 || isFunction(*current));
    if (!hidden) return nullptr;
  }
  if (current == nullptr) current = tree_.lookupFirst(place.scope, name).instance;
  bool throughClass = false;
  for (std::size_t i = 0; i + 1 < name.parts.size(); ++i) {
    tree_.ancestry(*current);
    if (!current->isClass) {
      const Members picked = typer_.expressions().select(*current, name.parts[i], place);
      const char* const rule = "a function can be reached only through single components, then classes";
      if (!picked.dims.empty() || !typer_.components().enabled(*current)) fail("bad-lookup", name.parts[i].range, rule);
      if (throughClass) diagnostics_.warn("bad-lookup/lenient", name.parts[i].range, rule);
      if (current->condition.expr != nullptr)
        diagnostics_.warn("bad-lookup/strict", name.parts[i].range,
                          "a function cannot be reached through a conditional component");
      if (current->ancestry->last->declaration->definition->isOperator &&
          name.parts[i + 1].name.str().starts_with('\''))
        diagnostics_.warn("bad-lookup/strict", name.parts[i].range,
                          "an operator cannot be reached through a component");
      current = picked.items.front().instance;
    }
    throughClass = throughClass || current->isClass;
    current = &tree_.lookupNext(*current, name.parts[i + 1]);
  }
  return current;
}

const Closure* Functions::closure(const syntax::Expr& expr, const Place& place) {
  if (expr.kind != Kind::PartialCall && expr.kind != Kind::Reference) return nullptr;
  Instance* named =
      expr.kind == Kind::PartialCall ? callee(expr.reference, place) : typer_.expressions().namedInstance(expr, place);
  if (named == nullptr || !isFunction(*named)) {
    if (expr.kind == Kind::Reference) return nullptr;
    fail("bad-call", expr.range, "only a function written in Modelica can be passed as an argument");
  }
  Closure made = named->isClass ? Closure{named, {}} : *functionInputs_.at(named);
  if (expr.kind == Kind::PartialCall) {
    for (const Argument& argument : arguments(expr, place)) made.bound.push_back(argument);
    requireSlots(*made.function, routine(*made.function).inputs, made.bound, expr.range);
  }
  return &closures_.emplace_back(std::move(made));
}

Arguments Functions::arguments(const syntax::Expr& call, const Place& place) {
  if (!call.iterators.empty()) return {{{}, typer_.expressions().comprehension(call, call.iterators.size(), place)}};
  Arguments typed;
  const auto add = [&](Name name, const syntax::Expr& written) {
    const Closure* function = closure(written, place);
    typed.push_back({name, function == nullptr ? typer_.expressions().expression(written, place) : nullptr, function});
  };
  for (const syntax::Expr* operand : call.operands) add({}, *operand);
  for (const syntax::NamedArgument& named : call.named) add(named.name, *named.value);
  return typed;
}

const Expr* Functions::callValue(const syntax::Expr& expr, const Place& place) {
  const ir::Exprs all = outputs(expr, place);
  if (all.empty() || all.front()->op == Op::Call) {
    fail("type-mismatch", expr.range, "'{}' gives no value", expr.reference.range.text());
  }
  return all.front();
}

ir::Exprs Functions::outputs(const syntax::Expr& expr, const Place& place) {
  if (expr.kind != Kind::Call) fail("type-mismatch", expr.range, "only a function call can give several values");
  Instance* named = callee(expr.reference, place);
  if (named == nullptr) return Builtins(typer_, expr, place).outputs();
  const Ancestry& kind = tree_.ancestry(*named);
  if (!named->isClass && isFunction(*named)) return callThrough(*named, arguments(expr, place), expr.range, place);
  if (named->isClass && isFunction(*named)) {
    const bool ofObject = named->parent != nullptr && named->parent->ancestry != nullptr &&
                          named->parent->ancestry->primitive == Scalar::Object;
    if (ofObject)
      fail("bad-call", expr.range, "an external object's constructor and destructor cannot be called by name");
    return call(*named, arguments(expr, place), expr.range, place);
  }
  if (named->isClass && kind.primitive == Scalar::Object) {
    Instance* constructor = tree_.member(*named, Name("constructor"));
    if (constructor == nullptr || tree_.member(*named, Name("destructor")) == nullptr) {
      fail("class-rule", named->range(), "an external object needs a constructor and a destructor");
    }
    Routine& destructor = routine(*tree_.member(*named, Name("destructor")));
    complete(destructor);
    routine(*constructor).function->destructor = destructor.function;
    return call(*constructor, arguments(expr, place), expr.range, place);
  }
  if (named->isClass && kind.primitive == Scalar::Enumeration && expr.operands.size() == 1) {
    const Expr& index = *typer_.expressions().expression(*expr.operands[0], place);
    builder_.conform(index, ir::Type{Scalar::Integer, index.type.dims});
    const ir::Type own = typer_.components().elementType(*named);
    if (index.variability == ir::Variability::Constant)
      ir::select(typer_.expressions().allValues(own, expr.range)->type.dims, {typer_.values().tryEvaluate(index)},
                 expr.range);
    return {builder_.elementwise(Op::Convert, own, {&index}, expr.range)};
  }
  if (named->isClass && !kind.primitive &&
      (kind.restriction == syntax::Restriction::Record ||
       tree_.ancestry(*kind.last).restriction == syntax::Restriction::Record)) {
    return {construct(*named, arguments(expr, place), expr.range, place)};
  }
  if (named->isClass && kind.restriction == syntax::Restriction::Operator) {
    const Arguments given = arguments(expr, place);
    if (Instance* chosen = typer_.operators().chooseOverload(
            typer_.operators().overloads(*named->parent, named->name.str()), given, expr.range)) {
      return call(*chosen, given, expr.range, place);
    }
  }
  fail("bad-call", expr.reference.range, "'{}' is not a function{}", expr.reference.range.text(),
       named->isClass              ? ""
       : named->dimensions.empty() ? "; a variable is written without '(time)', and a product with '*'"
                                   : "; an array's index stands in square brackets");
}

/// Calls the function that was passed for `input`, whose own class gives the meaning of positional arguments.
ir::Exprs Functions::callThrough(Instance& input, const Arguments& arguments, SourceRange range, const Place& place) {
  const Closure& passed = *functionInputs_.at(&input);
  Arguments all = requireSlots(input, routine(*input.type).inputs, arguments, range);
  std::vector<Name> open = namesOf(routine(*passed.function).inputs);
  for (const Argument& bound : passed.bound) std::erase(open, bound.name);
  for (std::size_t i = 0; i < all.size() && i < open.size(); ++i) all[i].name = open[i];
  std::erase_if(all, [](const Argument& slot) { return !isGiven(slot); });
  all.insert(all.end(), passed.bound.begin(), passed.bound.end());
  return call(*passed.function, all, range, place);
}

const Expr* Functions::construct(Instance& recordClass, const Arguments& arguments, SourceRange range,
                                 const Place& place) {
  const std::vector<Instance*> constructors =
      typer_.operators().overloads(*recordClass.ancestry->last, "'constructor'");
  const bool inside = std::any_of(constructors.begin(), constructors.end(),
                                  [&](Instance* c) { return c == place.scope->instance->type; });
  if (Instance* chosen = inside ? nullptr : typer_.operators().chooseOverload(constructors, arguments, range)) {
    return call(*chosen, arguments, range, place).front();
  }
  const Instances fields = tree_.components(recordClass);
  std::vector<Instance*> inputs(fields.begin(), fields.end());
  std::erase_if(inputs, [](const Instance* field) {
    const bool settled = field->final || field->variability == syntax::Variability::Constant;
    return field->isProtected || (settled && bindingOf(field->modifiers) != nullptr);
  });
  Instance& made = tree_.instantiate(recordClass, Context::Call);
  for (const Argument& slot : requireSlots(recordClass, inputs, arguments, range)) {
    if (slot.closure != nullptr) fail("bad-call", range, "a record cannot hold a function");
    bindInput(made, slot, tree_.arena());
  }
  return typer_.components().value(made, range);
}

bool Functions::accepts(Instance& function, const Arguments& arguments) {
  const Routine& candidate = routine(function);
  std::string fault;
  const std::optional<Arguments> slots = fillSlots(candidate.inputs, arguments, fault);
  for (std::size_t i = 0; slots && i < slots->size(); ++i) {
    Instance& input = *candidate.inputs[i];
    const Expr* given = (*slots)[i].value;
    if (given == nullptr) {
      if (bindingOf(input.modifiers) == nullptr) return false;
    } else if (!ir::convertible(given->type, typer_.components().elementType(input)) ||
               given->type.dims.size() != input.dimensions.size()) {
      return false;
    }
  }
  return slots.has_value();
}

ir::Exprs Functions::call(Instance& function, const Arguments& arguments, SourceRange range, const Place& place) {
  if (function.declaration->definition->language->juliaOperations) {
    return {typer_.dialects().call(function, arguments, range, place)};
  }
  Routine& general = routine(function);
  Arguments slots = requireSlots(function, general.inputs, arguments, range);
  int extraRank = 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    Instance& input = *general.inputs[i];
    const Modifier* fallback = isGiven(slots[i]) ? nullptr : bindingOf(input.modifiers);
    if (fallback != nullptr && isFunction(input)) {
      slots[i].closure = closure(*fallback->modification->binding, {fallback->scope});
    } else if (!isGiven(slots[i]) && fallback == nullptr) {
      fail("bad-call", range,
           fmt::format("'{}' needs a value for its input '{}'", function.name.str(), input.name.str()),
           {{input.range(), "declared here"}});
    }
    if (isFunction(input) != (slots[i].closure != nullptr)) {
      fail("type-mismatch", range, "the input '{}' is {}a function", input.name.str(), isFunction(input) ? "" : "not ");
    }
    if (slots[i].closure != nullptr) {
      slots[i].closure = &closures_.emplace_back(withModelDefaults(typer_, *slots[i].closure,
                                                                   routine(*slots[i].closure->function).inputs,
                                                                   namesOf(routine(*input.type).inputs)));
    }
    if (slots[i].value != nullptr) {
      extraRank = std::max(extraRank, slots[i].value->type.rank() - static_cast<int>(input.dimensions.size()));
    }
  }
  if (extraRank > 0 && general.outputs.size() == 1) return callVectorised(general, slots, extraRank, range, place);
  if (function.ancestry->partial) {
    diagnostics_.warn("bad-call/lenient", range, "'{}' is partial, so it cannot be called", function.name.str());
  }
  return callRoutine(routine(function, slots), slots, range, place);
}

/// A function that is given arrays of its arguments is applied to each element.
ir::Exprs Functions::callVectorised(Routine& routine, const Arguments& slots, int rank, SourceRange range,
                                    const Place& place) {
  const auto repeats = [&](std::size_t i) {
    return slots[i].value != nullptr && slots[i].value->type.dims.size() == routine.inputs[i]->dimensions.size() + rank;
  };
  const Expr* first = nullptr;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (!repeats(i)) continue;
    if (first == nullptr) first = slots[i].value;
    const int size = slots[i].value->type.dims[0];
    if (size != ir::kUnknown && first->type.dims[0] != ir::kUnknown)
      ir::requireSameDims({first->type.dims[0]}, {size}, range);
  }
  return {typer_.expressions().mapElements(*builder_.size(*first, 0, range), range, [&](const Expr& index) {
    Arguments each;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (isGiven(slots[i])) each.push_back(slots[i]);
      if (repeats(i)) each.back().value = builder_.subscript(*slots[i].value, {&index}, slots[i].value->range);
    }
    return call(*routine.type, each, range, place).front();
  })};
}

ir::Exprs Functions::callRoutine(Routine& routine, Arguments slots, SourceRange range, const Place& place) {
  // Defaults and the sizes of outputs are typed in an instance of the function whose inputs are bound to the arguments.
  Instance* bound = nullptr;
  const auto applied = [&](Name name) -> Instance& {
    if (bound == nullptr) {
      bound = &tree_.instantiate(*routine.type, Context::Call);
      for (const Argument& slot : slots) bindInput(*bound, slot, tree_.arena());
    }
    return *tree_.member(*bound, name);
  };
  complete(routine);
  ir::Exprs operands;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].closure != nullptr) {
      appendCaptured(*slots[i].closure, operands);
      continue;
    }
    const Expr& shape = *typer_.components().value(*routine.inputs[i], range);
    const Expr* given =
        slots[i].value != nullptr ? slots[i].value : typer_.components().value(applied(slots[i].name), range);
    const auto isWritten = [](const ScopedExpr& size) { return size.expr->kind != Kind::Colon; };
    if (!ir::known(shape.type.dims) && !place.inRoutine() && Diagnostics::showsPedantic(range) &&
        std::ranges::any_of(routine.inputs[i]->dimensions, isWritten))
      checkArgumentSize(*given, typer_.components().dims(applied(slots[i].name)), diagnostics_);
    for (const Expr* leaf : ir::leaves(*builder_.conform(*given, shape))) operands.push_back(leaf);
  }
  const Expr& node = *module_.call(*routine.function, operands, range);
  if (routine.outputs.empty()) return {&node};
  ir::Exprs results;
  int next = 0;
  for (Instance* output : routine.outputs) {
    results.push_back(result(
        *output, [&]() -> Instance& { return applied(output->name); }, {}, node, next, place));
  }
  return results;
}

const Expr* Functions::result(Instance& declared, FunctionRef<Instance&()> applied, ir::Shape dims, const Expr& call,
                              int& next, const Place& place) {
  ir::Shape own = typer_.components().dims(declared);
  if (!ir::known(own)) {
    try {
      own = typer_.components().dims(applied());
    } catch (const Error& error) {
      if (!error.diagnostic.code.has(catalogue::kDeferrable)) throw;
    }
  }
  dims = dims.followedBy(own);
  const ir::Type type = typer_.components().elementType(declared).withDims(dims);
  if (type.scalar != Scalar::Record) {
    const Expr* output = module_.make(Op::Output, type, {&call}, call.range, next++);
    return ir::known(dims) || place.inRoutine() ? output : typer_.values().fold(*output);
  }
  ir::Exprs fields;
  for (const Name name : type.record->fields) {
    const auto appliedField = [&]() -> Instance& {
      const Instances all = typer_.components().elements(applied());
      return *tree_.member(all.empty() ? tree_.newElement(applied(), {}) : *all.front(), name);
    };
    fields.push_back(result(*tree_.member(*typer_.components().elements(declared).front(), name), appliedField, dims,
                            call, next, place));
  }
  return builder_.record(*type.record, dims, fields, call.range);
}

}  // namespace orrery::instance
