// The definitions of functions (Modelica 3.6, chapter 12).
#include "instance/functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/limits.h"
#include "externals/random.h"
#include "instance/annotation_checks.h"
#include "instance/builtins.h"
#include "instance/c_calls.h"
#include "instance/nesting.h"
#include "instance/typer.h"
#include "ir/function_derivative.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using ir::Statement;
using syntax::Causality;

namespace {

/// Tells apart the choices of function arguments that need a routine of their own.
std::string specialisation(const Arguments& arguments, bool withValues) {
  std::string key;
  for (const Argument& argument : arguments) {
    if (argument.closure != nullptr) {
      key += fmt::format("{}={}({})", argument.name.str(), static_cast<const void*>(argument.closure->function),
                         specialisation(argument.closure->bound, true));
    } else if (withValues) {
      key += argument.name.str() + ir::describe(argument.value->type);
    }
  }
  return key;
}

bool readsAny(const ir::Block& step, const std::unordered_set<int>& locals) {
  const auto isPending = [&](const Expr& e) { return e.op == Op::Local && locals.contains(e.index); };
  return std::any_of(step.begin(), step.end(), [&](const Statement& s) {
    return std::any_of(s.values.begin(), s.values.end(),
                       [&](const Expr* value) { return ir::anyPart(*value, isPending); });
  });
}

/// Bindings may be written in any order, so each runs once those that it reads have.
ir::Block inDependencyOrder(std::vector<ir::Block> steps) {
  std::unordered_set<int> pending;
  for (const ir::Block& step : steps) {
    for (const Expr* target : step.back().targets) pending.insert(target->index);
  }
  ir::Block body;
  while (!steps.empty()) {
    const auto ready = std::find_if(steps.begin(), steps.end(), [&](const ir::Block& step) {
      std::unordered_set<int> others = pending;
      for (const Expr* target : step.back().targets) others.erase(target->index);
      return !readsAny(step, others);
    });
    if (ready == steps.end())
      fail("cyclic-value", steps.front().back().range, "the bindings of this function depend on each other");
    for (const Expr* target : ready->back().targets) pending.erase(target->index);
    body.insert(body.end(), ready->begin(), ready->end());
    steps.erase(ready);
  }
  return body;
}

bool seedsGenerator(const Statement& s) {
  if (s.kind == Statement::Kind::External) return externals::seedsGenerator(s.external);
  const ir::Function* callee = s.kind == Statement::Kind::Evaluate ? s.values[0]->function : nullptr;
  return callee != nullptr && callee->impure && std::ranges::any_of(callee->body, [](const Statement& inner) {
           return inner.kind == Statement::Kind::External && seedsGenerator(inner);
         });
}

bool hasEffects(const ir::Block& block) {
  const auto impureCall = [](const Expr& e) { return e.op == Op::Call && e.function->impure; };
  return std::any_of(block.begin(), block.end(), [&](const Statement& s) {
    const externals::External* routine = s.kind == Statement::Kind::External ? externals::find(s.external) : nullptr;
    const bool nested = std::any_of(s.branches.begin(), s.branches.end(), [&](const ir::Branch& branch) {
      return (branch.condition != nullptr && ir::anyPart(*branch.condition, impureCall)) || hasEffects(branch.body);
    });
    return nested || (routine != nullptr && routine->impure) || seedsGenerator(s) ||
           (s.kind == Statement::Kind::Assign && std::any_of(s.values.begin(), s.values.end(), [&](const Expr* value) {
              return ir::anyPart(*value, impureCall);
            }));
  });
}

bool isTrue(const syntax::Argument& annotation) {
  const syntax::Expr* value = annotation.modification.binding;
  return value != nullptr && value->kind == syntax::Expr::Kind::Boolean && value->number != 0;
}

}  // namespace

Routine& Functions::routine(Instance& type, const Arguments& slots) {
  Instance& shared = *tree_.body(type).instance;
  const std::pair<const Instance*, std::string> key{&shared, specialisation(slots, false)};
  if (const auto known = routineIndex_.find(key); known != routineIndex_.end()) return *known->second;
  if (routines_.size() > limits::kFunctions) {
    fail("limit", type.range(), "the model is past the limit of {} functions", limits::kFunctions);
  }
  if (tree_.ancestry(shared).derivative != nullptr) {
    Routine derived = partialDerivative(shared, slots);
    return *(routineIndex_[key] = &routines_.emplace_back(std::move(derived)));
  }
  Routine& made = routines_.emplace_back(
      Routine{&module_.newFunction(), &shared, &tree_.instantiate(shared, Context::Function), {}, {}});
  ir::Function& function = *made.function;
  function.name = Tree::fullName(shared);
  function.range = shared.range();
  const Instances variables = tree_.components(*made.frame);
  for (Instance* variable : variables) {
    tree_.ancestry(*variable);
    if (variable->causality == Causality::Output) made.outputs.push_back(variable);
    if (variable->causality != Causality::Input) continue;
    if (!isFunction(*variable)) {
      declareLocals(made, *variable);
    } else if (!key.second.empty()) {
      functionInputs_[variable] = capture(made, *slots[made.inputs.size()].closure);
    }
    made.inputs.push_back(variable);
  }
  function.inputCount = static_cast<int>(function.locals.size());
  for (Instance* output : made.outputs) declareLocals(made, *output);
  for (int i = function.inputCount; i < static_cast<int>(function.locals.size()); ++i) function.outputs.push_back(i);
  for (Instance* variable : variables) {
    if (variable->causality == Causality::None) declareLocals(made, *variable);
  }
  for (const Scope* scope : tree_.scopes(*made.frame)) function.impure = function.impure || scope->definition->impure;
  return *(routineIndex_[key] = &made);
}

/// `function g = der(f, x, y)` has the variables of f, and a body made by differentiating.
Routine Functions::partialDerivative(Instance& type, const Arguments& slots) {
  const Instance& defining = *type.ancestry->derivative;
  const syntax::Class& definition = *defining.declaration->definition;
  Routine& base = routine(tree_.lookupClass(defining.declaredIn, definition.base), slots);
  if (std::ranges::any_of(base.inputs, [&](Instance* input) { return isFunction(*input); }))
    unsupported(definition.nameRange, "the partial derivative of a function that takes a function");
  complete(base);
  if (base.bodyProgress != Progress::Done)
    unsupported(definition.nameRange, "a function that calls its own partial derivative");
  Routine made = base;
  made.type = &type;
  ir::FunctionDerivatives derivatives(module_);
  for (const syntax::Part& name : definition.withRespectTo) {
    const auto input = std::ranges::find(base.inputs, name.name, &Instance::name);
    if (input == base.inputs.end() || (*input)->ancestry->primitive != Scalar::Real || !(*input)->dimensions.empty())
      fail("class-rule", name.range, "'{}' is not a scalar Real input of the function", name.name.str());
    made.function = derivatives.byInput(*made.function, (*input)->slot);
    if (made.function == nullptr) unsupported(name.range, "the partial derivative of an external function");
  }
  return made;
}

void Functions::declareLocals(Routine& routine, Instance& component) {
  if (isFunction(component)) fail("class-rule", component.range(), "only an input can be a function");
  if (!tree_.ancestry(component).primitive) {
    for (Instance* field : tree_.components(*typer_.components().elements(component).front()))
      declareLocals(routine, *field);
    return;
  }
  component.slot = static_cast<int>(routine.function->locals.size());
  routine.function->locals.push_back({component.path().substr(routine.frame->name.str().size() + 1), {}});
  routine.primitives.push_back(&component);
}

/// The values bound to a function that is passed become further inputs of the function that receives it.
const Closure* Functions::capture(Routine& routine, const Closure& closure) {
  const std::function<const Expr*(const Expr&, Name)> asInputs = [&](const Expr& value, Name name) -> const Expr* {
    if (value.op == Op::Record)
      return builder_.lift({&value}, value.type.dims, [&](const ir::Exprs& f) { return asInputs(*f[0], name); });
    auto& locals = routine.function->locals;
    locals.push_back({fmt::format("{}_{}", name.str(), locals.size()), value.type});
    return module_.local(*routine.function, static_cast<int>(locals.size()) - 1, value.range);
  };
  Closure inside = closure;
  for (Argument& bound : inside.bound) {
    if (bound.closure != nullptr) {
      bound.closure = capture(routine, *bound.closure);
    } else {
      bound.value = asInputs(*bound.value, bound.name);
    }
  }
  return &closures_.emplace_back(std::move(inside));
}

void Functions::complete(Routine& routine) {
  if (routine.bodyProgress != Progress::Pending) return;
  const Running running(routine.bodyProgress);
  const Nesting nesting(typer_, *routine.type, Nesting::kFunctionWeight);
  ir::Function& function = *routine.function;
  for (Instance* primitive : routine.primitives)
    function.locals[primitive->slot].type = typer_.components().local(*primitive, {})->type;
  std::vector<ir::Block> steps;
  for (Instance* variable : tree_.components(*routine.frame)) {
    if (variable->causality != Causality::Input) initialise(*variable, {}, steps);
  }
  function.body = inDependencyOrder(std::move(steps));
  const Scope* implemented = nullptr;
  for (Scope* scope : tree_.scopes(*routine.frame)) {
    const syntax::Class& definition = *scope->definition;
    const bool hasStatements =
        std::any_of(definition.sections.begin(), definition.sections.end(), [](auto& s) { return !s.clauses.empty(); });
    if (!hasStatements && !definition.external) continue;
    if (implemented != nullptr) {
      fail("class-rule", definition.nameRange, "a function can have only one algorithm, and this one inherits another",
           {{implemented->definition->nameRange, "from here"}});
    }
    implemented = scope;
    if (definition.external) external(routine, *definition.external, *scope);
    for (const syntax::Section& section : definition.sections) {
      for (Statement& statement : typer_.statements().all(section.clauses, {scope}))
        function.body.push_back(std::move(statement));
    }
  }
  const auto isUnbound = [](const Instance* output) { return bindingOf(output->modifiers) == nullptr; };
  if (implemented == nullptr && routine.type->ancestry->partial && std::ranges::any_of(routine.outputs, isUnbound)) {
    // A call may stand where it is never reached, but it has no value to give.
    const std::string message = fmt::format("'{}' is partial, and has no algorithm", function.name);
    function.body.push_back({Statement::Kind::Assert,
                             function.range,
                             {},
                             {module_.boolean(false), module_.string(message), module_.integer(2)}});
  }
  function.impure = function.impure || hasEffects(function.body);
  readInlining(routine);
  routine.bodyProgress = Progress::Done;
  unannotated_.push_back(&routine);
}

/// Adds the statements that give a variable its size and its first value.
void Functions::initialise(Instance& component, const ir::Exprs& outerSizes, std::vector<ir::Block>& steps) {
  const SourceRange range = component.range();
  const bool primitive = component.ancestry->primitive.has_value();
  const Expr& target =
      primitive ? *typer_.components().local(component, range) : *typer_.components().value(component, range);
  const bool bound = bindingOf(component.modifiers) != nullptr;
  if (bound && outerSizes.empty()) {
    if (ir::leaves(target).empty()) return;
    Statement assign{Statement::Kind::Assign, range};
    typer_.statements().addAssignment(
        target,
        *builder_.conform(
            *typer_.operators().convertLike(*typer_.components().rawBinding(component), target, {component.declaredIn}),
            target),
        assign);
    if (!assign.targets.empty()) steps.push_back({assign});
    return;
  }
  ir::Exprs sizes = outerSizes;
  for (std::size_t d = 0; d < component.dimensions.size(); ++d) {
    const auto [written, scope] = component.dimensions[d];
    const int known = typer_.components().dims(component)[d];
    const bool open = written->kind == syntax::Expr::Kind::Colon;
    sizes.push_back(known != ir::kUnknown || open ? module_.integer(std::max(known, 0))
                                                  : typer_.expressions().expression(*written, {scope}));
  }
  if (!primitive) {
    for (Instance* field : tree_.components(*typer_.components().elements(component).front()))
      initialise(*field, sizes, steps);
  } else if (bound) {
    const Expr* given = typer_.components().rawBinding(component);
    if (given->type.rank() < target.type.rank()) given = builder_.fill(*given, outerSizes, range);
    steps.push_back({{Statement::Kind::Assign, range, {&target}, {builder_.conform(*given, target)}}});
  } else if (!ir::known(target.type.dims)) {
    steps.push_back({{Statement::Kind::Allocate, range, {&target}, sizes}});
  }
}

void Functions::external(Routine& routine, const syntax::External& clause, Scope& scope) {
  const std::string& language = clause.language;
  if (!language.empty() && !language.starts_with('C') && language != "FORTRAN 77" && language != "builtin") {
    fail("class-rule", clause.range, "\"{}\" is not a language for external functions", language);
  }
  ir::Exprs given;
  const Expr* result = clause.result != nullptr ? typer_.expressions().expression(*clause.result, {&scope}) : nullptr;
  for (const syntax::Expr* argument : clause.arguments)
    given.push_back(typer_.expressions().expression(*argument, {&scope}));
  if (clause.function.empty()) {
    const bool returns = routine.outputs.size() == 1 && routine.outputs.front()->dimensions.empty();
    if (returns) result = typer_.components().value(*routine.outputs.front(), clause.range);
    for (Instance* variable : tree_.components(*routine.frame)) {
      if (variable->causality == Causality::None || (returns && variable->causality == Causality::Output)) continue;
      given.push_back(typer_.components().value(*variable, clause.range));
      for (const Expr* size : builder_.sizes(*given.back(), clause.range)) given.push_back(size);
    }
  }
  const Name name = clause.function.empty() ? scope.definition->name : clause.function;
  ir::Function& function = *routine.function;
  function.language = language;
  const std::optional<Op> op = Builtins::mathematical(name);
  const bool isRoutine = externals::find(name) != nullptr;
  externals::CCode* code = typer_.values().context().cCode.get();
  if (code != nullptr && callsOwnC(scope, name, op || isRoutine)) {
    addCCall(typer_, *code, scope, name, given, result, function);
    return;
  }
  if (op && result != nullptr && (language == "builtin" || !isRoutine)) {
    function.body.push_back({Statement::Kind::Assign,
                             clause.range,
                             {result},
                             {builder_.elementwise(*op, result->type, given, clause.range)}});
    function.inlining = ir::Inlining::Early;
    return;
  }
  if (result != nullptr && result->op != Op::Local)
    unsupported(clause.range, fmt::format("the external function '{}'", name.str()));
  Statement statement{Statement::Kind::External, clause.range};
  statement.external = name;
  for (const Expr* argument : given) {
    for (const Expr* leaf : ir::leaves(*argument)) {
      statement.values.push_back(leaf);
      statement.targets.push_back(leaf->op == Op::Local && leaf->index >= function.inputCount ? leaf : nullptr);
    }
  }
  statement.targets.push_back(result);
  function.body.push_back(std::move(statement));
}

/// A function has the annotations of its bases, unless it has its own of that name.
std::vector<std::pair<const syntax::Argument*, Scope*>> Functions::annotations(Routine& routine,
                                                                               std::string_view name) {
  std::vector<std::pair<const syntax::Argument*, Scope*>> found;
  const Scopes scopes = tree_.scopes(*routine.frame);
  for (auto scope = scopes.rbegin(); scope != scopes.rend() && found.empty(); ++scope) {
    for (const syntax::Argument* entry : tree_.sources().annotations((*scope)->definition->annotations, Name(name))) {
      found.emplace_back(entry, *scope);
    }
  }
  return found;
}

void Functions::readInlining(Routine& routine) {
  const auto says = [&](std::string_view name) -> std::optional<bool> {
    const auto found = annotations(routine, name);
    return found.empty() ? std::nullopt : std::optional(isTrue(*found.front().first));
  };
  ir::Function& function = *routine.function;
  function.generatesEvents = says("GenerateEvents") == true;
  if (says("InlineAfterIndexReduction") == true || says("LateInline") == true) {
    function.inlining = ir::Inlining::AfterIndexReduction;
  } else if (const std::optional<bool> inlined = says("Inline")) {
    function.inlining = *inlined ? ir::Inlining::Early : ir::Inlining::Never;
  }
}

void Functions::readDerivative(Routine& routine, const syntax::Argument& annotation, Scope& scope) {
  const syntax::Expr* named = annotation.modification.binding;
  if (named == nullptr || named->kind != syntax::Expr::Kind::Reference) {
    fail("bad-annotation", annotation.range, "'derivative' must name a function");
  }
  Routine& other = this->routine(tree_.lookupClass(&scope, named->reference));
  ir::Derivative derivative;
  derivative.function = other.function;
  std::unordered_set<int> left;
  for (const syntax::Argument& option : annotation.modification.arguments) {
    const syntax::Expr* value = option.modification.binding;
    if (value == nullptr) continue;
    if (option.name == "order")
      derivative.order =
          typer_.values()
              .evaluate(*typer_.expressions().expression(*value, {&scope}, {Scalar::Integer}), "the order")
              .asInteger();
    if (option.name != "noDerivative" && option.name != "zeroDerivative") continue;
    for (const Expr* leaf : ir::leaves(*typer_.expressions().expression(*value, {&scope}))) {
      if (leaf->op != Op::Local) fail("bad-annotation", value->range, "this must name an input");
      (option.name == "noDerivative" ? derivative.dependent : derivative.constant).push_back(leaf->index);
      left.insert(leaf->index);
    }
  }
  if (std::any_of(other.inputs.begin(), other.inputs.end(), [&](Instance* input) { return isFunction(*input); }))
    return;
  complete(other);
  const ir::Function& function = *routine.function;
  for (int i = 0; i < function.inputCount; ++i) {
    if (function.locals[i].type.scalar == Scalar::Real && !left.contains(i)) derivative.differentiated.push_back(i);
  }
  // The derivative of a record may be of the same class, so that its Integer fields come along. They are not passed.
  const auto& locals = other.function->locals;
  const auto added =
      std::count_if(locals.begin() + std::min(function.inputCount, other.function->inputCount),
                    locals.begin() + other.function->inputCount, [](auto& l) { return l.type.scalar == Scalar::Real; });
  if (added > 0 && added < std::ssize(derivative.differentiated)) {
    // Fewer new inputs than Real ones can only mean a higher derivative, whatever order is stated.
    derivative.order = std::max(derivative.order, 2);
    derivative.differentiated.erase(derivative.differentiated.begin(), derivative.differentiated.end() - added);
  }
  std::vector<int> offered;
  for (std::size_t i = 0; i < other.function->outputs.size(); ++i) {
    if (locals[other.function->outputs[i]].type.scalar == Scalar::Real) offered.push_back(static_cast<int>(i));
  }
  std::size_t next = 0;
  for (const int output : function.outputs) {
    const bool real = function.locals[output].type.scalar == Scalar::Real;
    derivative.outputs.push_back(real && next < offered.size() ? offered[next] : -1);
    next += real ? 1 : 0;
  }
  if (added != std::ssize(derivative.differentiated) || next != offered.size()) {
    fail("bad-annotation", named->range, "the inputs and outputs of this function do not fit a derivative");
  }
  if (function.inputCount + added != other.function->inputCount)
    derivative.function = &withRealsOnly(*other.function, function.inputCount);
  routine.function->derivatives.push_back(std::move(derivative));
}

/// A copy whose inputs from `first` on are only the Real ones; the others become plain locals.
const ir::Function& Functions::withRealsOnly(const ir::Function& function, int first) {
  ir::Function& wrapper = module_.newFunction();
  wrapper.name = function.name;
  wrapper.range = function.range;
  wrapper.inlining = ir::Inlining::Early;
  ir::Exprs operands;
  for (int i = 0; i < function.inputCount; ++i) {
    const ir::Local& input = function.locals[i];
    const bool kept = i < first || input.type.scalar == Scalar::Real;
    if (kept) wrapper.locals.push_back(input);
    operands.push_back(kept ? module_.local(wrapper, wrapper.inputCount++)
                            : builder_.zeros(input.type, function.range));
  }
  const Expr* call = module_.call(function, operands, function.range);
  Statement assign{Statement::Kind::Assign, function.range};
  for (const int output : function.outputs) {
    const int index = static_cast<int>(wrapper.outputs.size());
    wrapper.outputs.push_back(static_cast<int>(wrapper.locals.size()));
    wrapper.locals.push_back(function.locals[output]);
    assign.targets.push_back(module_.local(wrapper, wrapper.outputs.back()));
    assign.values.push_back(module_.make(Op::Output, function.locals[output].type, {call}, function.range, index));
  }
  wrapper.body.push_back(std::move(assign));
  return wrapper;
}

void Functions::readInverse(Routine& routine, const syntax::Argument& annotation, Scope& scope) {
  for (const syntax::Argument& entry : annotation.modification.arguments) {
    Instance* input = tree_.member(*routine.frame, entry.name);
    if (input == nullptr || input->causality != Causality::Input || entry.modification.binding == nullptr) {
      fail("bad-annotation", entry.range, "'inverse' must give an input in terms of the output");
    }
    if (input->slot < 0 || !input->dimensions.empty() || routine.function->outputs.size() != 1) continue;
    routine.function->inverses.push_back(
        {input->slot, typer_.expressions().expression(*entry.modification.binding, {&scope}, {Scalar::Real})});
  }
}

void Functions::finishFunctions() {
  std::vector<AnnotatedFunction> annotated;
  bool hasUserText = false;
  while (!unannotated_.empty()) {
    Routine& routine = *unannotated_.back();
    unannotated_.pop_back();
    AnnotatedFunction read{routine.function};
    try {
      for (const auto& [annotation, scope] : annotations(routine, "derivative")) {
        readDerivative(routine, *annotation, *scope);
        read.derivatives.resize(routine.function->derivatives.size(), annotation->range);
      }
      for (const auto& [annotation, scope] : annotations(routine, "inverse")) {
        readInverse(routine, *annotation, *scope);
        read.inverses.resize(routine.function->inverses.size(), annotation->range);
      }
    } catch (const Error& error) {
      // The function can still be differentiated and inverted from its algorithm.
      diagnostics_.warn("bad-annotation/lenient", error.diagnostic.range, "an annotation of '{}' is ignored: {}",
                        routine.function->name, error.diagnostic.message);
    }
    hasUserText = hasUserText || std::ranges::any_of(read.derivatives, isUserText) ||
                  std::ranges::any_of(read.inverses, isUserText);
    if (!read.derivatives.empty() || !read.inverses.empty()) annotated.push_back(std::move(read));
  }
  if (hasUserText) checkAnnotations(annotated, module_, diagnostics_);
}

}  // namespace orrery::instance
