#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "instance/typer_part.h"

namespace orrery::instance {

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

/// Types calls (calls.cpp) and the functions that they need (functions.cpp), each function once.
class Functions : public TyperPart {
 public:
  using TyperPart::TyperPart;

  /// Every output of a call.
  ir::Exprs outputs(const syntax::Expr& call, const Place& place);
  ir::Exprs call(Instance& function, const Arguments& arguments, SourceRange range, const Place& place);
  const ir::Expr* callValue(const syntax::Expr& expr, const Place& place);
  Instance* callee(const syntax::Reference& name, const Place& place);
  Arguments arguments(const syntax::Expr& call, const Place& place);
  bool accepts(Instance& function, const Arguments& arguments);
  bool isFunction(Instance& instance);

  /// Its variables are declared, but its body may not be typed yet.
  Routine& routine(Instance& type, const Arguments& slots = {});
  /// Types a function that nothing calls.
  void define(Instance& function) { complete(routine(function)); }
  /// Types the annotations of the functions used so far. Call it last.
  void finishFunctions();

 private:
  // calls.cpp
  const Closure* closure(const syntax::Expr& expr, const Place& place);
  ir::Exprs callThrough(Instance& input, const Arguments& arguments, SourceRange range, const Place& place);
  const ir::Expr* construct(Instance& recordClass, const Arguments& arguments, SourceRange range, const Place& place);
  ir::Exprs callVectorised(Routine& routine, const Arguments& slots, int rank, SourceRange range, const Place& place);
  ir::Exprs callRoutine(Routine& routine, Arguments slots, SourceRange range, const Place& place);
  const ir::Expr* result(Instance& declared, FunctionRef<Instance&()> applied, ir::Shape dims, const ir::Expr& call,
                         int& next, const Place& place);

  // functions.cpp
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

  std::deque<Routine> routines_;
  std::map<std::pair<const Instance*, std::string>, Routine*> routineIndex_;
  std::vector<Routine*> unannotated_;
  std::deque<Closure> closures_;
  std::unordered_map<const Instance*, const Closure*> functionInputs_;
};

}  // namespace orrery::instance
