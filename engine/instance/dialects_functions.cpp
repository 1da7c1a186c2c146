// Julia's functions, whose arguments and locals have no declared types.
#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "instance/dialects.h"
#include "syntax/julia/marks.h"
#include "syntax/scoped.h"

namespace orrery::instance {
namespace {

/// Functions that need each other to be compiled first.
constexpr int kMethodDepth = 40;

/// Thrown when a local turns out to need a wider type than it was given so far.
struct Widened {};

const syntax::Expr& assigned(const syntax::Clause& assignment) {
  return assignment.left->kind == syntax::Expr::Kind::Unary ? *assignment.left->operands[0] : *assignment.left;
}

}  // namespace

/// Types one method. A local has the type of the values assigned to it, so the body is typed again whenever one has to
/// go from Integer to Real, or from a known size to an unknown one.
class Dialects::Body {
 public:
  Body(Dialects& dialects, Instance& type, ir::Function& function)
      : dialects_(dialects),
        typer_(dialects.typer_),
        module_(dialects.module_),
        builder_(dialects.builder_),
        definition_(*type.declaration->definition),
        scope_(&typer_.tree().body(typer_.tree().instantiate(type, Context::Function))),
        function_(function) {
    survey(definition_.sections[0].clauses);
  }

  /// Those of the `arguments` that are literals are written into the body, and null stands for a function. Gives the
  /// local that holds the result, if there is one.
  const ir::Expr* compile(const ir::Exprs& arguments) {
    while (true) {
      try {
        pass(arguments);
        return names_[Name(syntax::julia::kResult)];
      } catch (const Widened&) {
        indices_.clear();
      }
    }
  }

 private:
  struct Use {
    int assignments = 0;
    bool mutated = false;
    std::optional<ir::Type> type = {};
  };

  void survey(const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      for (const syntax::Branch& branch : clause.branches) survey(branch.body);
      if (clause.kind != syntax::Clause::Kind::Assign) continue;
      Use& use = uses_[assigned(clause).reference.parts[0].name];
      use.assignments += syntax::julia::mutates(clause) ? 0 : 1;
      use.mutated = use.mutated || syntax::julia::mutates(clause);
    }
  }

  void pass(const ir::Exprs& arguments) {
    function_.locals.clear();
    function_.outputs.clear();
    names_.clear();
    ir::Block body;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] != nullptr)
        function_.locals.push_back({definition_.elements[i]->name.str(), arguments[i]->type});
    }
    function_.inputCount = static_cast<int>(function_.locals.size());
    int next = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] == nullptr) continue;
      const syntax::Element& input = *definition_.elements[i];
      const ir::Expr* local = dialects_.like(module_.local(function_, next++, input.range), *arguments[i]);
      const ir::Expr* value = arguments[i]->op == ir::Op::Literal ? arguments[i] : local;
      if (uses_[input.name].mutated) {
        unsupported(input.nameRange,
                    "a function that changes the elements of its argument; work on a copy(...) under another name");
      }
      if (uses_[input.name].assignments == 0) {
        names_[input.name] = value;
      } else {
        store(input.name, *value, input.range, body);
      }
    }
    statements(definition_.sections[0].clauses, body);
    function_.body = std::move(body);
  }

  Place place() {
    const LoopVariable* chain = nullptr;
    for (const auto& [name, value] : names_) chain = &links_.emplace_back(LoopVariable{name, value, chain});
    for (const auto& [name, value] : indices_) chain = &links_.emplace_back(LoopVariable{name, value, chain});
    return {scope_, chain};
  }

  void statements(const std::vector<syntax::Clause>& clauses, ir::Block& block) {
    using Kind = syntax::Clause::Kind;
    for (const syntax::Clause& clause : clauses) {
      if (clause.kind == Kind::Assign) {
        assignment(clause, block);
      } else if (clause.kind == Kind::For) {
        loop(clause, 0, block);
      } else if (clause.kind == Kind::If || clause.kind == Kind::While) {
        branches(clause, block);
      } else if (clause.kind == Kind::Call && clause.left->reference.parts[0].name == syntax::julia::kRefuse) {
        typer_.expressions().expression(*clause.left, place());
      } else {
        Place here = place();
        here.inLoop = loops_ > 0;
        typer_.statements().statement(clause, here, block);
      }
    }
  }

  void branches(const syntax::Clause& clause, ir::Block& block) {
    const bool repeats = clause.kind == syntax::Clause::Kind::While;
    const syntax::Scoped loops(loops_, loops_ + (repeats ? 1 : 0));
    const ir::Expr* test = typer_.expressions().condition(*clause.branches[0].condition, place());
    if (const std::optional<bool> decided = repeats ? std::nullopt : typer_.values().staticCondition(*test)) {
      if (*decided || clause.branches.size() > 1) statements(clause.branches[*decided ? 0 : 1].body, block);
      return;
    }
    ir::Statement made{repeats ? ir::Statement::Kind::While : ir::Statement::Kind::If, clause.range};
    for (const syntax::Branch& branch : clause.branches) {
      made.branches.push_back({branch.condition != nullptr ? test : nullptr, {}});
      statements(branch.body, made.branches.back().body);
    }
    block.push_back(std::move(made));
  }

  void loop(const syntax::Clause& clause, std::size_t which, ir::Block& block) {
    if (which == clause.iterators.size()) return statements(clause.branches[0].body, block);
    const syntax::Scoped loops(loops_, loops_ + 1);
    const ir::Expr& values = *typer_.expressions().domain(clause, which, place());
    const ir::Expr* index = builder_.iterator(values, clause.iterators[which].range);
    ir::Statement made{ir::Statement::Kind::For, clause.range, {}, {&values}, {{nullptr, {}}}, index->index};
    indices_.emplace_back(clause.iterators[which].name, index);
    loop(clause, which + 1, made.branches[0].body);
    indices_.pop_back();
    block.push_back(std::move(made));
  }

  void assignment(const syntax::Clause& clause, ir::Block& block) {
    const syntax::Expr& target = assigned(clause);
    const Name name = target.reference.parts[0].name;
    if (target.reference.parts.size() > 1) unsupported(target.range, "in Julia, assigning to a field");
    if (std::ranges::any_of(indices_, [&](const auto& index) { return index.first == name; })) {
      unsupported(target.range, "in Julia, assigning to the index of a loop");
    }
    const ir::Expr& value = *typer_.expressions().expression(*clause.right, place());
    if (syntax::julia::mutates(clause)) {
      const ir::Expr& element = *typer_.expressions().expression(target, place());
      if (names_.contains(name)) widen(name, value.type.withDims(names_[name]->type.dims), clause.range);
      ir::Statement made{ir::Statement::Kind::Assign, clause.range};
      const bool fills = value.type.isScalar() && !element.type.isScalar();
      const ir::Expr& whole =
          fills ? *builder_.fill(value, builder_.sizes(element, clause.range), clause.range) : value;
      typer_.statements().addAssignment(element, *builder_.conform(whole, element.type), made);
      if (!made.targets.empty()) block.push_back(std::move(made));
      return;
    }
    // In Julia both names would be one array, where here each has its own.
    const bool shares =
        clause.right->kind == syntax::Expr::Kind::Reference && value.op == ir::Op::Local && !value.type.isScalar();
    if (shares && name != syntax::julia::kResult &&
        (uses_[name].mutated || uses_[clause.right->reference.parts[0].name].mutated)) {
      unsupported(clause.range,
                  "two names for one array whose elements change; write copy(...) for an array of its own");
    }
    store(name, value, clause.range, block);
  }

  void store(Name name, const ir::Expr& value, SourceRange range, ir::Block& block) {
    if (value.type.scalar == ir::Scalar::Record) unsupported(range, "a record in a Julia function");
    const bool isResult = name == syntax::julia::kResult;
    Use& use = uses_[name];
    const bool isInput =
        std::ranges::any_of(definition_.elements, [&](const syntax::Element* e) { return e->name == name; });
    // A name that always has one known value stands for it, so that it can size an array.
    if (!isResult && !isInput && use.assignments == 1 && value.type.isScalar() &&
        value.variability == ir::Variability::Constant) {
      names_[name] = typer_.values().fold(value);
      return;
    }
    widen(name, value.type, range);
    const ir::Expr*& local = names_[name];
    if (local == nullptr) {
      const int index = static_cast<int>(function_.locals.size());
      std::string label = isResult ? "result" : name.str();
      if (isInput || (isResult && uses_.contains(Name("result")))) label += std::to_string(index);
      function_.locals.push_back({label, use.type.value_or(value.type)});
      if (isResult) function_.outputs = {index};
      local = module_.local(function_, index, range);
    }
    dialects_.rows_.erase(local);
    dialects_.nested_.erase(local);
    dialects_.like(local, value);
    block.push_back({ir::Statement::Kind::Assign, range, {local}, {builder_.conform(value, local->type)}});
  }

  void widen(Name name, const ir::Type& given, SourceRange range) {
    std::optional<ir::Type>& known = uses_[name].type;
    if (!known) known = given;
    ir::Type wider = ir::convertible(given, *known) ? *known : given.withDims(known->dims);
    if (!ir::convertible(*known, wider) || given.rank() != known->rank()) {
      unsupported(range, fmt::format("a name that holds both {} and {}", ir::describe(*known), ir::describe(given)));
    }
    for (std::size_t d = 0; d < wider.dims.size(); ++d) {
      if (wider.dims[d] != given.dims[d]) wider.dims = wider.dims.with(d, ir::kUnknown);
    }
    if (wider.scalar == known->scalar && wider.dims == known->dims) return;
    known = wider;
    throw Widened();
  }

  Dialects& dialects_;
  Typer& typer_;
  ir::Module& module_;
  ir::Builder& builder_;
  const syntax::Class& definition_;
  Scope* scope_;
  ir::Function& function_;
  std::unordered_map<Name, Use> uses_;
  std::unordered_map<Name, const ir::Expr*> names_;
  std::vector<std::pair<Name, const ir::Expr*>> indices_;
  std::deque<LoopVariable> links_;
  int loops_ = 0;
};

/// With `onValues`, the method is for these very values of the scalars that are known while compiling.
Dialects::Method& Dialects::method(Instance& function, const ir::Exprs& arguments, const Passed& functions,
                                   bool onValues) {
  ir::Exprs shapes;
  std::string signature;
  for (const auto& [name, passed] : functions) signature += fmt::format("{}={},", name.str(), Tree::fullName(*passed));
  for (const ir::Expr* argument : arguments) {
    if (argument == nullptr) {
      shapes.push_back(nullptr);
      continue;
    }
    const ir::Expr* known =
        onValues && argument->type.isScalar() && argument->type.isNumeric() ? typer_.values().fold(*argument) : nullptr;
    const bool isFixed = known != nullptr && known->op == ir::Op::Literal;
    shapes.push_back(isFixed ? known
                             : like(module_.make(ir::Op::Local, argument->type, {}, argument->range), *argument));
    if (isNested(*argument)) signature += "nested ";
    if (vectorOfRow(*argument) != nullptr) signature += "row ";
    signature += ir::describe(argument->type) + (isFixed ? fmt::format("={},", known->value->asNumber()) : ",");
  }
  const auto [entry, isNew] = methods_.try_emplace({&function, signature});
  Method& made = entry->second;
  if (!isNew) return made;
  const auto siblings =
      std::ranges::count_if(methods_, [&](const auto& other) { return other.first.first == &function; });
  const syntax::Scoped depth(depth_, depth_ + 1);
  const syntax::Scoped passed(passed_, functions);
  try {
    if (depth_ > kMethodDepth || methods_.size() > limits::kFunctions) {
      fail("limit", function.range(), "this function calls itself with ever new kinds of argument, past the limit");
    }
    made.function = &module_.newFunction();
    made.function->name = Tree::fullName(function) + (siblings > 1 ? fmt::format("_{}", siblings) : "");
    made.function->range = function.range();
    made.result = Body(*this, function, *made.function).compile(shapes);
    if (made.function->outputs.empty()) fail("no-value", function.range(), "this function gives no value");
    ir::Type& result = made.function->locals[made.function->outputs[0]].type;
    if (made.recursive && (!result.isScalar() || !result.isNumeric())) {
      unsupported(function.range(), "a function that calls itself and gives anything but a number");
    }
  } catch (...) {
    methods_.erase(entry);
    throw;
  }
  made.complete = true;
  return made;
}

const ir::Expr* Dialects::call(Instance& function, const Arguments& arguments, SourceRange range, const Place& place) {
  typer_.tree().spoilTrace();
  const syntax::Class& definition = *function.declaration->definition;
  const std::vector<const syntax::Element*>& inputs = definition.elements;
  Scope* scope = &typer_.tree().body(function);
  const std::vector<syntax::Clause>& body = definition.sections[0].clauses;
  if (body.size() == 1 && body[0].kind == syntax::Clause::Kind::Call)
    typer_.expressions().expression(*body[0].left, {scope});
  ir::Exprs values(inputs.size());
  Passed functions;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Name name = arguments[i].name;
    const std::size_t slot =
        name.empty() ? i : std::ranges::find(inputs, name, &syntax::Element::name) - inputs.begin();
    if (slot >= values.size() || values[slot] != nullptr) {
      fail("bad-call", range, fmt::format("'{}' does not take these arguments", function.name.str()),
           {{function.range(), "defined here"}});
    }
    if (const Closure* closure = arguments[i].closure) {
      if (!closure->bound.empty()) unsupported(range, "passing a partly applied function to a Julia function");
      functions.emplace_back(inputs[slot]->name, closure->function);
    }
    values[slot] = arguments[i].value;
  }
  std::deque<LoopVariable> earlier;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (std::ranges::count(functions, inputs[i]->name, &Passed::value_type::first) > 0) continue;
    const LoopVariable* chain = earlier.empty() ? nullptr : &earlier.back();
    if (values[i] == nullptr && inputs[i]->modification.binding == nullptr) {
      fail("bad-call", range, "'{}' needs a value for '{}'", function.name.str(), inputs[i]->name.str());
    }
    if (values[i] == nullptr)
      values[i] = typer_.expressions().expression(*inputs[i]->modification.binding, {scope, chain});
    if (values[i]->type.scalar == ir::Scalar::Record) unsupported(range, "a record in a Julia function");
    earlier.push_back({inputs[i]->name, values[i], chain});
  }
  Method* chosen = &method(function, values, functions, false);
  ir::Exprs operands = values;
  std::erase(operands, nullptr);
  const auto resultOf = [](const Method& m) { return m.function->locals[m.function->outputs[0]].type; };
  if (!chosen->complete) {
    chosen->recursive = true;
    const ir::Expr* node = module_.call(*chosen->function, operands, range);
    // It cannot be evaluated until its body is there.
    return module_.make(ir::Op::Output, {ir::Scalar::Real}, {node}, range, 0, ir::Variability::Continuous);
  }
  if (!ir::known(resultOf(*chosen).dims)) chosen = &method(function, values, functions, true);
  if (!chosen->complete) unsupported(range, "a function that calls itself and gives anything but a number");
  const ir::Expr* output =
      module_.make(ir::Op::Output, resultOf(*chosen), {module_.call(*chosen->function, operands, range)}, range);
  return like(ir::known(output->type.dims) || place.inRoutine() ? output : typer_.values().fold(*output),
              *chosen->result);
}

}  // namespace orrery::instance
