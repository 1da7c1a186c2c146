#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "instance/automata.h"
#include "instance/evaluator.h"
#include "instance/tree.h"
#include "ir/builder.h"

namespace orrery::instance {

struct LoopVariable {
  Name name;
  const ir::Expr* value = nullptr;  ///< A literal where the loop is unrolled, else an Iterator.
  const LoopVariable* outer = nullptr;
};

/// Where an expression stands.
struct Place {
  Scope* scope = nullptr;
  const LoopVariable* loops = nullptr;
  const ir::Expr* end = nullptr;  ///< What `end` means here.
  bool noEvent = false;
  bool inWhen = false;
  bool inLoop = false;    ///< `break` is allowed.
  bool inBranch = false;  ///< Within an `if` or a loop that is decided at run time.
  bool nested = false;    ///< Within any `if` or loop of an algorithm.
  bool initial = false;
  bool inFamily = false;  ///< In a loop that is to stay whole, if its body allows that.

  bool inFunction() const { return scope != nullptr && scope->instance->context == Context::Function; }
  /// Sizes may stay unknown here.
  bool inRoutine() const { return inFunction() || (scope != nullptr && scope->instance->context == Context::Call); }
};

/// One scalar of a primitive component, or the whole of any other.
struct Member {
  Instance* instance = nullptr;
  int offset = 0;
  auto operator<=>(const Member&) const = default;
};

/// What a reference with constant subscripts names, in row-major order.
struct Members {
  ir::Dims dims;
  std::vector<Member> items;
};

/// Answers the operators that ask how a model is connected.
class Topology {
 public:
  virtual ~Topology() = default;
  virtual int cardinality(Member connector) = 0;
  virtual bool isRoot(Instance& node, SourceRange range) = 0;
  virtual bool rooted(Instance& node, SourceRange range) = 0;
  virtual const ir::Expr* inStream(Member stream, SourceRange range) = 0;
  virtual const ir::Expr* actualStream(Member stream, SourceRange range) = 0;
};

struct Closure;

/// An argument of a call: a value, or a function.
struct Argument {
  Name name;
  const ir::Expr* value = nullptr;
  const Closure* closure = nullptr;
};
using Arguments = std::vector<Argument>;

/// A function with some of its inputs given.
struct Closure {
  Instance* function = nullptr;
  Arguments bound;
};

/// A function class as typed for one choice of the functions passed to it.
struct Routine {
  ir::Function* function = nullptr;
  Instance* type = nullptr;
  Instance* frame = nullptr;  ///< Its components are the function's variables.
  std::vector<Instance*> inputs;
  std::vector<Instance*> outputs;
  std::vector<Instance*> primitives = {};  ///< Those that are locals.
  Progress bodyProgress = Progress::Pending;
};

/// Gives sizes, types and values to the instance tree, and turns syntax into `ir`. Everything is computed on demand and
/// kept. Its parts are in `typer_*.cpp`.
class Typer {
 public:
  Typer(Tree& tree, ir::Module& module, externals::Context& context, Diagnostics& diagnostics);

  Tree& tree() { return tree_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  ir::Module& module() { return module_; }
  ir::Builder& builder() { return builder_; }
  Automata& automata() { return automata_; }
  void setTopology(Topology* topology) { topology_ = topology; }

  // Components.
  const ir::Dims& dims(Instance& component);
  /// With the component's sizes.
  ir::Type type(Instance& component);
  /// Of a component or class, without sizes.
  ir::Type elementType(Instance& instance);
  ir::Type predefinedType(std::string_view name) {
    return elementType(*tree_.lookup(nullptr, Name(name), {}).instance);
  }
  /// Of a structured component, in row-major order; a scalar is its own only element.
  const std::vector<Instance*>& elements(Instance& component);
  bool enabled(Instance& component);
  /// The component's value as modified, or null.
  const ir::Expr* binding(Instance& component);
  /// Of a primitive: null, a scalar, or an array of its size. `setIn` receives the scope of the modification.
  const ir::Expr* attribute(Instance& component, Name name, const Scope** setIn = nullptr);
  /// What a reference to the whole component stands for.
  const ir::Expr* value(Instance& component, SourceRange range);
  const ir::Expr* value(Member member, SourceRange range);
  /// Numbers a primitive of the model.
  int variable(Instance& component);
  const std::vector<Instance*>& variables() const { return variables_; }
  /// Lets the caller replace the bindings of the model's primitives.
  std::function<const ir::Expr*(Instance& component, const ir::Expr* binding)> overrideBinding;

  // Evaluation. The parameters that a value came from become structural.
  std::optional<ir::Value> tryEvaluate(const ir::Expr& expr);
  /// `what` ("an array's size") must be known before the run.
  ir::Value evaluate(const ir::Expr& expr, std::string_view what);
  /// A literal if the expression can be evaluated, else the expression.
  const ir::Expr* fold(const ir::Expr& expr);

  // Expressions.
  const ir::Expr* expression(const syntax::Expr& expr, const Place& place);
  const ir::Expr* expression(const syntax::Expr& expr, const Place& place, const ir::Type& expected);
  const ir::Expr* condition(const syntax::Expr& expr, const Place& place) {
    return expression(expr, place, {ir::Scalar::Boolean});
  }
  /// A condition's value, if it depends on nothing that can be tuned without compiling again.
  std::optional<bool> staticCondition(const ir::Expr& condition);
  /// Every output of a call.
  ir::Exprs outputs(const syntax::Expr& call, const Place& place);
  ir::Exprs call(Instance& function, const Arguments& arguments, SourceRange range, const Place& place);
  /// `value` as an operator record like `shape`, through its constructor if need be.
  const ir::Expr* convertLike(const ir::Expr& value, const ir::Expr& shape, const Place& place);

  /// Null if the reference passes through a component that its condition removes.
  std::optional<Members> members(const syntax::Reference& reference, const Place& place);
  Members select(Instance& component, const syntax::Part& part, const Place& place);

  // Loops.
  /// The vector that an iterator runs over. `uses` holds the loop's expressions, in case the range is to be deduced.
  const ir::Expr* domain(const syntax::Iterator& iterator, const std::vector<const syntax::Expr*>& uses,
                         const Place& place);
  const ir::Expr* domain(const syntax::Clause& loop, std::size_t iterator, const Place& place);
  /// The values of a domain, each as a literal.
  ir::Exprs unroll(const ir::Expr& domain);

  // Statements.
  ir::Block statements(const std::vector<syntax::Clause>& clauses, const Place& place);
  /// A call that stands alone, in an equation or algorithm section; nothing if it has no effect.
  std::optional<ir::Statement> action(const syntax::Expr& call, const Place& place);
  const ir::Expr* whenCondition(const syntax::Expr& expr, const Place& place);
  /// Types a function that nothing calls.
  void define(Instance& function) { complete(routine(function)); }
  /// Types the annotations of the functions used so far. Call it last.
  void finishFunctions();

 private:
  class Builtins;
  friend class Dialects;

  // typer_components.cpp
  int dimension(Instance& component, std::size_t which);
  int openDimension(Instance& component, std::size_t which);
  std::optional<ir::Type> indexType(const syntax::Expr& dimension, Scope* scope);
  const ir::Expr* modifierValue(const Modifier& modifier);
  const ir::Expr* rawBinding(Instance& component);
  const ir::Expr* local(Instance& component, SourceRange range);
  ir::Dims localDims(Instance& component);
  const ir::Expr* primitiveValue(Instance& component, SourceRange range);
  const ir::Expr* recordValue(Instance& component, SourceRange range);
  const ir::Value& knownValue(Instance& component);

  // typer_references.cpp
  const ir::Expr* reference(const syntax::Reference& reference, const Place& place);
  const ir::Expr* follow(Instance& instance, const syntax::Reference& reference, std::size_t part, const Place& place);
  const ir::Expr* followArray(Instance& array, const syntax::Reference& reference, std::size_t part,
                              const Place& place);
  const ir::Expr* followValue(const ir::Expr& value, Instance& instance, const syntax::Reference& reference,
                              std::size_t part, const Place& place);
  ir::Exprs subscripts(const std::vector<const syntax::Expr*>& written, const ir::Dims& dims, Instance* declared,
                       const std::function<const ir::Expr*(int)>& size, const Place& place);
  const ir::Expr* subscripted(const ir::Expr& array, const std::vector<const syntax::Expr*>& written,
                              Instance* declared, SourceRange range, const Place& place);
  Instance* namedInstance(const syntax::Expr& expr, const Place& place);

  // typer_expressions.cpp
  const ir::Expr* conditional(const syntax::Expr& expr, const Place& place);
  void requireKnownNames(const syntax::Expr& expr, const Place& place);
  const ir::Expr* range(const syntax::Expr& expr, const Place& place);
  const ir::Expr* array(const syntax::Expr& expr, const Place& place);
  const ir::Expr* matrix(const syntax::Expr& expr, const Place& place);
  const ir::Expr* comprehension(const syntax::Expr& expr, std::size_t iterators, const Place& place);
  const ir::Expr* allValues(const ir::Type& type, SourceRange range);
  const ir::Expr* mapElements(const ir::Expr& count, SourceRange range,
                              const std::function<const ir::Expr*(const ir::Expr& index)>& item);

  // typer_operators.cpp
  const ir::Expr* unary(syntax::Operator op, const ir::Expr& a, SourceRange range, const Place& place);
  const ir::Expr* binary(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range,
                         const Place& place);
  const ir::Expr* arithmetic(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range);
  const ir::Expr* eventful(ir::Op op, const ir::Type& type, const ir::Exprs& operands, SourceRange range,
                           const Place& place);
  const ir::Expr* overloadedBinary(syntax::Operator op, const ir::Expr& a, const ir::Expr& b, SourceRange range,
                                   const Place& place);
  std::vector<Instance*> overloads(const ir::Type& type, std::string_view name);
  std::vector<Instance*> overloads(Instance& recordClass, std::string_view name);
  Instance* chooseOverload(const std::vector<Instance*>& candidates, const Arguments& arguments, SourceRange range);
  const ir::Expr* identity(const ir::Expr& size, SourceRange range);
  const ir::Expr* sumOfRecords(const ir::Expr& vector, SourceRange range, const Place& place);

  // typer_calls.cpp
  const ir::Expr* callValue(const syntax::Expr& expr, const Place& place);
  Instance* callee(const syntax::Reference& name, const Place& place);
  Arguments arguments(const syntax::Expr& call, const Place& place);
  const Closure* closure(const syntax::Expr& expr, const Place& place);
  ir::Exprs callThrough(Instance& input, const Arguments& arguments, SourceRange range, const Place& place);
  const ir::Expr* construct(Instance& recordClass, const Arguments& arguments, SourceRange range, const Place& place);
  bool accepts(Instance& function, const Arguments& arguments);
  ir::Exprs callVectorised(Routine& routine, const Arguments& slots, int rank, SourceRange range, const Place& place);
  ir::Exprs callRoutine(Routine& routine, Arguments slots, SourceRange range, const Place& place);
  const ir::Expr* result(Instance& declared, const std::function<Instance&()>& applied, ir::Dims dims,
                         const ir::Expr& call, int& next, const Place& place);
  bool isFunction(Instance& instance);

  // typer_functions.cpp
  Routine& routine(Instance& type, const Arguments& slots = {});
  Routine partialDerivative(Instance& type, const Arguments& slots);
  void declareLocals(Routine& routine, Instance& component);
  const Closure* capture(Routine& routine, const Closure& closure);
  void complete(Routine& routine);
  void initialise(Instance& component, const ir::Exprs& outerSizes, std::vector<ir::Block>& steps);
  void external(Routine& routine, const syntax::External& clause, Scope& scope);
  std::vector<std::pair<const syntax::Argument*, Scope*>> annotations(Routine& routine, std::string_view name);
  void readInlining(Routine& routine);
  void readDerivative(Routine& routine, const syntax::Argument& annotation, Scope& scope);
  const ir::Function& withRealsOnly(const ir::Function& function, int first);
  void readInverse(Routine& routine, const syntax::Argument& annotation, Scope& scope);

  // typer_statements.cpp
  void statement(const syntax::Clause& clause, const Place& place, ir::Block& block);
  void assignment(const syntax::Clause& clause, const Place& place, ir::Block& block);
  void addAssignment(const ir::Expr& target, const ir::Expr& value, ir::Statement& statement);
  void branches(const syntax::Clause& clause, const Place& place, ir::Block& block);
  void loop(const syntax::Clause& clause, std::size_t iterator, const Place& place, ir::Block& block);

  Tree& tree_;
  ir::Module& module_;
  ir::Builder builder_;
  Diagnostics& diagnostics_;
  Evaluator evaluator_;
  Topology* topology_ = nullptr;
  Automata automata_;
  std::shared_ptr<Dialects> dialects_;

  std::vector<Instance*> variables_;
  std::vector<Instance*> consulted_;  ///< Parameters read by the evaluations under way.
  int nesting_ = 0;
  std::map<std::pair<const syntax::Expr*, const Scope*>, const ir::Expr*> sharedValues_;
  std::unordered_map<const syntax::Class*, const ir::Enumeration*> enumerations_;
  std::unordered_map<const Instance*, const ir::Record*> records_;
  std::unordered_map<const ir::Record*, Instance*> recordClasses_;
  std::deque<Routine> routines_;
  std::map<std::pair<const Instance*, std::string>, Routine*> routineIndex_;
  std::vector<Routine*> unannotated_;
  std::deque<Closure> closures_;
  std::unordered_map<const Instance*, const Closure*> functionInputs_;
};

}  // namespace orrery::instance
