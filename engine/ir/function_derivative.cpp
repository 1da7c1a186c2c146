#include "ir/function_derivative.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "ir/arithmetic.h"
#include "ir/builder.h"
#include "ir/chain_rule.h"

namespace orrery::ir {
namespace {

bool has(const std::vector<int>& list, int item) { return std::ranges::find(list, item) != list.end(); }

int localOf(const Expr* target) { return (target->op == Op::Subscript ? target->operands[0] : target)->index; }

/// Forward-mode differentiation of one function. Beside each active local (one that an active input can reach) the new
/// function keeps its derivative, and assigns both at once. A null expression is a derivative known to be zero.
class Tangent {
 public:
  Tangent(FunctionDerivatives& derivatives, const Function& source, const std::vector<bool>& active, bool partial)
      : derivatives_(derivatives),
        module_(derivatives.module()),
        source_(source),
        made_(module_.newFunction()),
        partial_(partial) {
    active_ = active;
    active_.resize(source.locals.size());
    while (spread(source.body)) {
    }
  }

  /// The signature comes before the body, which a recursive function needs.
  Derivative declare() {
    Derivative derivative;
    derivative.function = &made_;
    made_.name = "der(" + source_.name + ")";
    made_.range = source_.range;
    made_.impure = source_.impure;
    made_.inlining = source_.inlining;
    const int count = static_cast<int>(source_.locals.size());
    values_.resize(count);
    rates_.assign(count, -1);
    declareLocals(0, source_.inputCount);
    made_.inputCount = static_cast<int>(made_.locals.size());
    declareLocals(source_.inputCount, count);
    for (int i = 0; i < source_.inputCount; ++i) {
      if (active_[i]) derivative.differentiated.push_back(i);
    }
    for (const int output : source_.outputs) {
      derivative.outputs.push_back(active_[output] ? static_cast<int>(made_.outputs.size()) : -1);
      if (active_[output]) made_.outputs.push_back(rates_[output]);
    }
    return derivative;
  }

  bool define() {
    made_.body = block(source_.body);
    return available_;
  }

  // The algebra of `chainRule`.
  static bool isZero(const Expr* rate) { return rate == nullptr; }
  const Expr* number(double x) { return real(x); }
  const Expr* of(Op op, const Expr* a, const Expr* b) {
    switch (op) {
      case Op::Negate: return negated(a);
      case Op::Add: return sum(a, b);
      case Op::Subtract: return a == nullptr || b == nullptr ? sum(a, negated(b)) : binary(op, a, b);
      case Op::Multiply: return times(a, b);
      case Op::Divide: return over(a, b);
      default: return isBinary(op) ? binary(op, a, b) : unary(op, a);
    }
  }
  const Expr* choose(Op relation, const Expr* x, const Expr* y, const Expr* a, const Expr* b) {
    if (x->type.isScalar() && y->type.isScalar()) {
      return choice(relation, x, y, a != nullptr ? a : real(0), b != nullptr ? b : real(0));
    }
    if (relation == Op::Equal) return b;
    // Arrays have no `if` for each element, so the choice is a weight of 0 or 1.
    const Expr* side = unary(Op::Sign, relation == Op::Less ? binary(Op::Subtract, y, x) : binary(Op::Subtract, x, y));
    const Expr* weight =
        relation == Op::GreaterEqual ? binary(Op::Min, sum(side, real(1)), real(1)) : binary(Op::Max, side, real(0));
    return sum(times(weight, a), times(binary(Op::Subtract, real(1), weight), b));
  }

 private:
  void declareLocals(int begin, int end) {
    for (int i = begin; i < end; ++i) {
      values_[i] = static_cast<int>(made_.locals.size());
      made_.locals.push_back(source_.locals[i]);
    }
    for (int i = begin; i < end; ++i) {
      if (!active_[i]) continue;
      rates_[i] = static_cast<int>(made_.locals.size());
      std::string name = "der(" + source_.locals[i].name + ")";
      // A function that is a derivative itself has such names already.
      while (std::ranges::find(source_.locals, name, &Local::name) != source_.locals.end()) name += '_';
      made_.locals.push_back({std::move(name), source_.locals[i].type});
    }
  }

  bool varies(const Expr* e) {
    if (e == nullptr || (e->type.scalar != Scalar::Real && e->op != Op::Call)) return false;
    if (e->op == Op::Local) return active_[e->index];
    if (const auto known = varies_.find(e); known != varies_.end()) return known->second;
    const bool result = std::ranges::any_of(e->operands, [&](const Expr* operand) { return varies(operand); });
    return varies_[e] = result;
  }

  /// Returns whether more locals became active.
  bool spread(const Block& body) {
    bool changed = false;
    for (const Statement& statement : body) {
      const bool external = statement.kind == Statement::Kind::External;
      for (std::size_t k = 0; k < statement.targets.size(); ++k) {
        const Expr* target = statement.targets[k];
        if (target == nullptr || target->type.scalar != Scalar::Real || active_[localOf(target)]) continue;
        if (external ? std::ranges::any_of(statement.values, [&](const Expr* e) { return varies(e); })
                     : statement.kind == Statement::Kind::Assign && varies(statement.values[k])) {
          active_[localOf(target)] = true;
          varies_.clear();
          changed = true;
        }
      }
      for (const Branch& branch : statement.branches) changed = spread(branch.body) || changed;
    }
    return changed;
  }

  Block block(const Block& body) {
    Block result;
    for (const Statement& statement : body) {
      Statement made{statement.kind, statement.range, {}, {}, {}, statement.iterator, statement.external};
      made.cFunction = statement.cFunction;
      for (std::size_t k = 0; k < statement.targets.size(); ++k) {
        const Expr* target = statement.targets[k];
        if (target == nullptr || !active_[localOf(target)]) continue;
        if (statement.kind == Statement::Kind::Assign) {
          made.targets.push_back(rate(target));
          made.values.push_back(rateOrZero(statement.values[k]));
        } else if (statement.kind == Statement::Kind::Allocate) {
          result.push_back({statement.kind, statement.range, {rate(target)}, values(statement.values)});
        } else {
          available_ = false;
        }
      }
      if (statement.kind == Statement::Kind::For && varies(statement.values[0])) available_ = false;
      for (const Expr* target : statement.targets) made.targets.push_back(value(target));
      for (const Expr* e : statement.values) made.values.push_back(value(e));
      for (const Branch& branch : statement.branches) {
        made.branches.push_back({value(branch.condition), block(branch.body)});
      }
      result.push_back(std::move(made));
    }
    return result;
  }

  /// The expression over the new function's locals.
  const Expr* value(const Expr* e) {
    if (e == nullptr || (e->operands.empty() && e->op != Op::Local)) return e;
    if (const auto known = valueOf_.find(e); known != valueOf_.end()) return known->second;
    Expr copy = *e;
    if (e->op == Op::Local) copy.index = values_[e->index];
    return valueOf_[e] = module_.withOperands(copy, values(e->operands.copy()));
  }

  std::vector<const Expr*> values(std::vector<const Expr*> list) {
    for (const Expr*& e : list) e = value(e);
    return list;
  }

  const Expr* make(Op op, const Type& type, Operands operands, int index = 0) {
    return module_.make(op, type, operands, place_, index, Variability::Continuous);
  }
  const Expr* real(double x) { return module_.real(x); }
  const Expr* unary(Op op, const Expr* a) { return make(op, {Scalar::Real, a->type.dims}, {a}); }
  const Expr* binary(Op op, const Expr* a, const Expr* b) {
    return make(op, {Scalar::Real, a->type.isScalar() ? b->type.dims : a->type.dims}, {a, b});
  }
  const Expr* negated(const Expr* a) { return a == nullptr ? nullptr : unary(Op::Negate, a); }
  const Expr* sum(const Expr* a, const Expr* b) {
    if (a == nullptr) return b;
    return b == nullptr ? a : binary(Op::Add, a, b);
  }
  const Expr* times(const Expr* a, const Expr* b) {
    return a == nullptr || b == nullptr ? nullptr : binary(Op::Multiply, a, b);
  }
  const Expr* over(const Expr* a, const Expr* b) { return a == nullptr ? nullptr : binary(Op::Divide, a, b); }
  const Expr* choice(Op relation, const Expr* x, const Expr* y, const Expr* a, const Expr* b) {
    return make(Op::If, {Scalar::Real, a->type.dims}, {make(relation, {Scalar::Boolean}, {x, y}), a, b});
  }
  const Expr* size(const Expr* array, int dimension) {
    const int known = array->type.dims[dimension];
    if (known != kUnknown) return module_.integer(known);
    return make(Op::Size, {Scalar::Integer}, {array, module_.integer(dimension + 1)});
  }
  /// `part`, repeated along the leading dimensions of `like` that it lacks.
  const Expr* widened(const Expr* part, const Expr* like) {
    std::vector<const Expr*> operands = {part};
    for (int k = 0; k < like->type.rank() - part->type.rank(); ++k) operands.push_back(size(like, k));
    return operands.size() == 1 ? part : make(Op::Fill, {Scalar::Real, like->type.dims}, operands);
  }

  const Expr* rateOrZero(const Expr* e) {
    const Expr* found = rate(e);
    return found != nullptr ? found : widened(real(0), value(e));
  }

  const Expr* rate(const Expr* e) {
    if (!varies(e)) return nullptr;
    if (const auto known = rateOf_.find(e); known != rateOf_.end()) return known->second;
    const SourceRange outer = std::exchange(place_, e->range);
    const Expr* result = e->op <= Op::Convert && e->op != Op::Local ? elementwiseRate(e) : structuralRate(e);
    if (result != nullptr) result = widened(result, value(e));
    place_ = outer;
    return rateOf_[e] = result;
  }

  const Expr* elementwiseRate(const Expr* e) {
    const Expr* self = value(e);
    return chainRule(*this, e->op,
                     Application<const Expr*>{self->operands.front(), self->operands.back(), self,
                                              rate(e->operands.front()), rate(e->operands.back())});
  }

  /// The sum over i of the product with factor i differentiated, which unlike the quotient form allows zeros.
  const Expr* productRate(const Expr* e) {
    const Expr* factors = value(e->operands[0]);
    const Expr* one = module_.integer(1);
    const Expr* range = make(Op::Range, {Scalar::Integer, {factors->type.dims[0]}}, {one, one, size(factors, 0)});
    const Expr* i = make(Op::Iterator, {Scalar::Integer}, {}, module_.newIterator());
    const Expr* j = make(Op::Iterator, {Scalar::Integer}, {}, module_.newIterator());
    const auto at = [&](const Expr* array) {
      std::vector<const Expr*> operands = {array, j};
      operands.resize(1 + array->type.dims.size());
      return make(Op::Subscript, e->type, operands);
    };
    const auto reduced = [&](Op op, const Expr* iterator, const Expr* body) {
      return make(op, e->type, {make(Op::Comprehension, factors->type, {range, body}, iterator->index)});
    };
    const Expr* factor = choice(Op::Equal, i, j, at(rateOrZero(e->operands[0])), at(factors));
    return reduced(Op::Sum, i, reduced(Op::Product, j, factor));
  }

  const Expr* outputRate(const Expr* e) {
    const Expr* call = e->operands[0];
    const Derivative* derivative =
        derivatives_.of(*call->function, 0, partial_, [&](int input) { return varies(call->operands[input]); });
    available_ = available_ && derivative != nullptr;
    if (derivative == nullptr || derivative->outputs[e->index] < 0) return nullptr;
    if (!rateOf_.contains(call)) {
      std::vector<const Expr*> arguments = value(call)->operands.copy();
      for (const int input : derivative->differentiated) arguments.push_back(rateOrZero(call->operands[input]));
      rateOf_[call] = module_.call(*derivative->function, arguments, call->range);
    }
    return make(Op::Output, e->type, {rateOf_[call]}, derivative->outputs[e->index]);
  }

  const Expr* structuralRate(const Expr* e) {
    const Expr* self = value(e);
    // Linear in the operands from `begin` to `end`.
    const auto linear = [&](std::size_t begin, std::size_t end) {
      std::vector<const Expr*> operands = self->operands.copy();
      for (std::size_t k = begin; k < end; ++k) operands[k] = rateOrZero(e->operands[k]);
      return make(e->op, e->type, operands, e->index);
    };
    switch (e->op) {
      case Op::Local: return make(Op::Local, e->type, {}, rates_[e->index]);
      case Op::If: return linear(1, 3);
      case Op::Array:
      case Op::Concatenate: return linear(0, e->operands.size());
      case Op::Subscript:
      case Op::Fill:
      case Op::Reshape:
      case Op::Transpose:
      case Op::Sum:
      case Op::NoEvent:
      case Op::Smooth:
      case Op::Homotopy: return linear(0, 1);
      case Op::Comprehension: available_ = available_ && !varies(e->operands[0]); return linear(1, 2);
      case Op::MatrixProduct:
        return sum(varies(e->operands[0]) ? linear(0, 1) : nullptr, varies(e->operands[1]) ? linear(1, 2) : nullptr);
      case Op::Product: return productRate(e);
      case Op::Smallest:
      case Op::Largest: {
        // The mean over the elements that reach the extreme.
        const Expr* all = self->operands[0];
        const Expr* gap = unary(Op::Sign, binary(Op::Subtract, all, widened(self, all)));
        const Expr* reached = binary(Op::Subtract, real(1), unary(Op::Abs, gap));
        return over(make(Op::Sum, e->type, {times(reached, rateOrZero(e->operands[0]))}),
                    make(Op::Sum, e->type, {reached}));
      }
      case Op::Output: return outputRate(e);
      default: available_ = false; return nullptr;
    }
  }

  FunctionDerivatives& derivatives_;
  Module& module_;
  const Function& source_;
  Function& made_;
  bool partial_;
  bool available_ = true;
  SourceRange place_;
  // By local of the source: whether it is active, and the new locals for its value and its derivative.
  std::vector<bool> active_;
  std::vector<int> values_;
  std::vector<int> rates_;
  std::unordered_map<const Expr*, bool> varies_;
  std::unordered_map<const Expr*, const Expr*> valueOf_;
  std::unordered_map<const Expr*, const Expr*> rateOf_;
};

bool holds(const Derivative& annotation, const Function& function, int order, bool partial,
           const std::function<bool(int)>& varies) {
  if (annotation.function == nullptr || (partial && !annotation.dependent.empty())) return false;
  if (annotation.order > 1) {
    return !partial && annotation.order == order + 1 && std::ranges::none_of(annotation.constant, varies);
  }
  for (int input = 0; input < function.inputCount; ++input) {
    if (!has(annotation.differentiated, input) && !has(annotation.dependent, input) && varies(input)) return false;
  }
  return true;
}

}  // namespace

const Derivative* FunctionDerivatives::of(const Function& function, int order, bool partial,
                                          const std::function<bool(int)>& varies) {
  for (const Derivative& annotation : function.derivatives) {
    if (holds(annotation, function, order, partial, varies)) return &annotation;
  }
  std::vector<bool> active(function.inputCount);
  for (int input = 0; input < function.inputCount; ++input) active[input] = varies(input);
  std::vector<Made>& known = made_[&function];
  for (const Made& tangent : known) {
    if (tangent.active == active && tangent.partial == partial) return tangent.derivative;
  }
  Tangent tangent(*this, function, active, partial);
  const std::size_t position = known.size();
  known.push_back({active, partial, &derivatives_.emplace_back(tangent.declare())});
  if (!tangent.define()) known[position].derivative = nullptr;
  return known[position].derivative;
}

Function* FunctionDerivatives::byInput(const Function& function, int input) {
  const Derivative* derivative = of(function, 0, true, [&](int other) { return other == input; });
  if (derivative == nullptr) return nullptr;
  Function& made = module_.newFunction();
  made.name = function.name + "_by_" + function.locals[input].name;
  made.range = function.range;
  made.locals = function.locals;
  made.inputCount = function.inputCount;
  made.outputs = function.outputs;
  Builder builder(module_);
  Exprs arguments;
  for (int k = 0; k < made.inputCount; ++k) arguments.push_back(module_.local(made, k));
  for (const int k : derivative->differentiated)
    arguments.push_back(builder.fill(*module_.real(k == input ? 1 : 0), builder.sizes(*arguments[k], {}), made.range));
  const Expr* call = module_.call(*derivative->function, arguments, made.range);
  Statement assign{Statement::Kind::Assign, made.range};
  for (std::size_t k = 0; k < made.outputs.size(); ++k) {
    if (derivative->outputs[k] < 0) continue;
    const Expr* target = assign.targets.emplace_back(module_.local(made, made.outputs[k]));
    assign.values.push_back(module_.make(Op::Output, target->type, {call}, made.range, derivative->outputs[k]));
  }
  made.body.push_back(std::move(assign));
  return &made;
}

}  // namespace orrery::ir
