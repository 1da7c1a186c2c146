#include "symbolic/function_derivative.h"

#include <algorithm>
#include <numbers>
#include <unordered_map>
#include <utility>

namespace orrery::symbolic {
namespace {

using ir::Expr;
using ir::Statement;
using IrOp = ir::Op;

bool has(const std::vector<int>& list, int item) { return std::ranges::find(list, item) != list.end(); }

int localOf(const Expr* target) { return (target->op == IrOp::Subscript ? target->operands[0] : target)->index; }

/// Forward-mode differentiation of one function. Beside each active local (one that an active input can reach) the new
/// function keeps its derivative, and assigns both at once. A null expression is a derivative known to be zero.
class Tangent {
 public:
  Tangent(Graph& graph, const ir::Function& source, const std::vector<bool>& active, bool partial)
      : graph_(graph), module_(graph.module()), source_(source), made_(module_.newFunction()), partial_(partial) {
    active_ = active;
    active_.resize(source.locals.size());
    while (spread(source.body)) {
    }
  }

  /// The signature comes before the body, which a recursive function needs.
  ir::Derivative declare() {
    ir::Derivative derivative;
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

 private:
  void declareLocals(int begin, int end) {
    for (int i = begin; i < end; ++i) {
      values_[i] = static_cast<int>(made_.locals.size());
      made_.locals.push_back(source_.locals[i]);
    }
    for (int i = begin; i < end; ++i) {
      if (!active_[i]) continue;
      rates_[i] = static_cast<int>(made_.locals.size());
      made_.locals.push_back({"der(" + source_.locals[i].name + ")", source_.locals[i].type});
    }
  }

  bool varies(const Expr* e) {
    if (e == nullptr || (e->type.scalar != Scalar::Real && e->op != IrOp::Call)) return false;
    if (e->op == IrOp::Local) return active_[e->index];
    if (const auto known = varies_.find(e); known != varies_.end()) return known->second;
    const bool result = std::ranges::any_of(e->operands, [&](const Expr* operand) { return varies(operand); });
    return varies_[e] = result;
  }

  /// Returns whether more locals became active.
  bool spread(const ir::Block& body) {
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
      for (const ir::Branch& branch : statement.branches) changed = spread(branch.body) || changed;
    }
    return changed;
  }

  ir::Block block(const ir::Block& body) {
    ir::Block result;
    for (const Statement& statement : body) {
      Statement made{statement.kind, statement.range, {}, {}, {}, statement.iterator, statement.external};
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
      for (const ir::Branch& branch : statement.branches) {
        made.branches.push_back({value(branch.condition), block(branch.body)});
      }
      result.push_back(std::move(made));
    }
    return result;
  }

  /// The expression over the new function's locals.
  const Expr* value(const Expr* e) {
    if (e == nullptr || (e->operands.empty() && e->op != IrOp::Local)) return e;
    if (const auto known = valueOf_.find(e); known != valueOf_.end()) return known->second;
    Expr copy = *e;
    if (e->op == IrOp::Local) copy.index = values_[e->index];
    copy.operands = values(e->operands);
    return valueOf_[e] = module_.add(std::move(copy));
  }

  std::vector<const Expr*> values(std::vector<const Expr*> list) {
    for (const Expr*& e : list) e = value(e);
    return list;
  }

  const Expr* make(IrOp op, ir::Type type, std::vector<const Expr*> operands, int index = 0) {
    return module_.make(op, std::move(type), std::move(operands), place_, index, Variability::Continuous);
  }
  const Expr* real(double x) { return module_.real(x); }
  const Expr* unary(IrOp op, const Expr* a) { return make(op, {Scalar::Real, a->type.dims}, {a}); }
  const Expr* binary(IrOp op, const Expr* a, const Expr* b) {
    return make(op, {Scalar::Real, a->type.isScalar() ? b->type.dims : a->type.dims}, {a, b});
  }
  const Expr* negated(const Expr* a) { return a == nullptr ? nullptr : unary(IrOp::Negate, a); }
  const Expr* sum(const Expr* a, const Expr* b) {
    if (a == nullptr) return b;
    return b == nullptr ? a : binary(IrOp::Add, a, b);
  }
  const Expr* times(const Expr* a, const Expr* b) {
    return a == nullptr || b == nullptr ? nullptr : binary(IrOp::Multiply, a, b);
  }
  const Expr* over(const Expr* a, const Expr* b) { return a == nullptr ? nullptr : binary(IrOp::Divide, a, b); }
  const Expr* choice(IrOp relation, const Expr* x, const Expr* y, const Expr* a, const Expr* b) {
    return make(IrOp::If, {Scalar::Real, a->type.dims}, {make(relation, {Scalar::Boolean}, {x, y}), a, b});
  }
  const Expr* size(const Expr* array, int dimension) {
    const int known = array->type.dims[dimension];
    if (known != ir::kUnknown) return module_.integer(known);
    return make(IrOp::Size, {Scalar::Integer}, {array, module_.integer(dimension + 1)});
  }
  /// `part`, repeated along the leading dimensions of `like` that it lacks.
  const Expr* widened(const Expr* part, const Expr* like) {
    std::vector<const Expr*> operands = {part};
    for (int k = 0; k < like->type.rank() - part->type.rank(); ++k) operands.push_back(size(like, k));
    return operands.size() == 1 ? part : make(IrOp::Fill, {Scalar::Real, like->type.dims}, std::move(operands));
  }

  const Expr* rateOrZero(const Expr* e) {
    const Expr* found = rate(e);
    return found != nullptr ? found : widened(real(0), value(e));
  }

  const Expr* rate(const Expr* e) {
    if (!varies(e)) return nullptr;
    if (const auto known = rateOf_.find(e); known != rateOf_.end()) return known->second;
    const SourceRange outer = std::exchange(place_, e->range);
    const Expr* result = e->op <= IrOp::Convert && e->op != IrOp::Local ? elementwiseRate(e) : structuralRate(e);
    if (result != nullptr) result = widened(result, value(e));
    place_ = outer;
    return rateOf_[e] = result;
  }

  const Expr* powerRate(const Expr* self, const Expr* da, const Expr* db) {
    const Expr* a = self->operands[0];
    const Expr* b = self->operands[1];
    const Expr* lowered = binary(IrOp::Subtract, b, real(1));
    const Expr* logarithm = unary(IrOp::Log, a);
    // Both factors would fail at a zero base, where the power itself is fine.
    if (b->type.isScalar()) lowered = choice(IrOp::Equal, b, real(0), real(0), lowered);
    if (a->type.isScalar()) logarithm = choice(IrOp::Equal, a, real(0), real(0), logarithm);
    return sum(times(times(b, binary(IrOp::Power, a, lowered)), da), times(times(self, logarithm), db));
  }

  const Expr* elementwiseRate(const Expr* e) {
    const Expr* self = value(e);
    const Expr* a = self->operands[0];
    const Expr* b = self->operands.back();
    const Expr* da = rate(e->operands[0]);
    const Expr* db = rate(e->operands.back());
    const auto onePlus = [&](const Expr* x) { return sum(real(1), x); };
    switch (e->op) {
      case IrOp::Negate: return negated(da);
      case IrOp::Add: return sum(da, db);
      case IrOp::Subtract: return sum(da, negated(db));
      case IrOp::Multiply: return sum(times(da, b), times(a, db));
      case IrOp::Divide: return over(sum(da, negated(times(self, db))), b);
      case IrOp::Power: return powerRate(self, da, db);
      case IrOp::Abs: return times(unary(IrOp::Sign, a), da);
      case IrOp::Sqrt: return over(da, times(real(2), self));
      case IrOp::Sin: return times(unary(IrOp::Cos, a), da);
      case IrOp::Cos: return negated(times(unary(IrOp::Sin, a), da));
      case IrOp::Tan: return times(onePlus(times(self, self)), da);
      case IrOp::Asin: return over(da, unary(IrOp::Sqrt, onePlus(negated(times(a, a)))));
      case IrOp::Acos: return negated(over(da, unary(IrOp::Sqrt, onePlus(negated(times(a, a))))));
      case IrOp::Atan: return over(da, onePlus(times(a, a)));
      case IrOp::Atan2: return over(sum(times(b, da), negated(times(a, db))), sum(times(a, a), times(b, b)));
      case IrOp::Sinh: return times(unary(IrOp::Cosh, a), da);
      case IrOp::Cosh: return times(unary(IrOp::Sinh, a), da);
      case IrOp::Tanh: return times(onePlus(negated(times(self, self))), da);
      case IrOp::Exp: return times(self, da);
      case IrOp::Log: return over(da, a);
      case IrOp::Log10: return over(da, times(real(std::numbers::ln10), a));
      case IrOp::Min:
      case IrOp::Max:
        available_ = available_ && e->type.isScalar();
        return choice(e->op == IrOp::Min ? IrOp::Less : IrOp::Greater, a, b, rateOrZero(e->operands[0]),
                      rateOrZero(e->operands[1]));
      case IrOp::Mod: return sum(da, negated(times(unary(IrOp::Floor, over(a, b)), db)));
      case IrOp::Rem: return sum(da, negated(times(binary(IrOp::Div, a, b), db)));
      case IrOp::Convert: return da;
      default: return nullptr;
    }
  }

  /// The sum over i of the product with factor i differentiated, which unlike the quotient form allows zeros.
  const Expr* productRate(const Expr* e) {
    const Expr* factors = value(e->operands[0]);
    const Expr* one = module_.integer(1);
    const Expr* range = make(IrOp::Range, {Scalar::Integer, {factors->type.dims[0]}}, {one, one, size(factors, 0)});
    const Expr* i = make(IrOp::Iterator, {Scalar::Integer}, {}, module_.newIterator());
    const Expr* j = make(IrOp::Iterator, {Scalar::Integer}, {}, module_.newIterator());
    const auto at = [&](const Expr* array) {
      std::vector<const Expr*> operands = {array, j};
      operands.resize(1 + array->type.dims.size());
      return make(IrOp::Subscript, e->type, std::move(operands));
    };
    const auto reduced = [&](IrOp op, const Expr* iterator, const Expr* body) {
      return make(op, e->type, {make(IrOp::Comprehension, factors->type, {range, body}, iterator->index)});
    };
    const Expr* factor = choice(IrOp::Equal, i, j, at(rateOrZero(e->operands[0])), at(factors));
    return reduced(IrOp::Sum, i, reduced(IrOp::Product, j, factor));
  }

  const Expr* outputRate(const Expr* e) {
    const Expr* call = e->operands[0];
    const ir::Derivative* derivative =
        derivativeOf(graph_, *call->function, 0, partial_, [&](int input) { return varies(call->operands[input]); });
    available_ = available_ && derivative != nullptr;
    if (derivative == nullptr || derivative->outputs[e->index] < 0) return nullptr;
    if (!rateOf_.contains(call)) {
      std::vector<const Expr*> arguments = value(call)->operands;
      for (const int input : derivative->differentiated) arguments.push_back(rateOrZero(call->operands[input]));
      rateOf_[call] = module_.call(*derivative->function, std::move(arguments), call->range);
    }
    return make(IrOp::Output, e->type, {rateOf_[call]}, derivative->outputs[e->index]);
  }

  const Expr* structuralRate(const Expr* e) {
    const Expr* self = value(e);
    // Linear in the operands from `begin` to `end`.
    const auto linear = [&](std::size_t begin, std::size_t end) {
      std::vector<const Expr*> operands = self->operands;
      for (std::size_t k = begin; k < end; ++k) operands[k] = rateOrZero(e->operands[k]);
      return make(e->op, e->type, std::move(operands), e->index);
    };
    switch (e->op) {
      case IrOp::Local: return make(IrOp::Local, e->type, {}, rates_[e->index]);
      case IrOp::If: return linear(1, 3);
      case IrOp::Array:
      case IrOp::Concatenate: return linear(0, e->operands.size());
      case IrOp::Subscript:
      case IrOp::Fill:
      case IrOp::Reshape:
      case IrOp::Transpose:
      case IrOp::Sum:
      case IrOp::NoEvent:
      case IrOp::Smooth:
      case IrOp::Homotopy: return linear(0, 1);
      case IrOp::Comprehension: available_ = available_ && !varies(e->operands[0]); return linear(1, 2);
      case IrOp::MatrixProduct:
        return sum(varies(e->operands[0]) ? linear(0, 1) : nullptr, varies(e->operands[1]) ? linear(1, 2) : nullptr);
      case IrOp::Product: return productRate(e);
      case IrOp::Smallest:
      case IrOp::Largest: {
        // The mean over the elements that reach the extreme.
        const Expr* all = self->operands[0];
        const Expr* gap = unary(IrOp::Sign, binary(IrOp::Subtract, all, widened(self, all)));
        const Expr* reached = binary(IrOp::Subtract, real(1), unary(IrOp::Abs, gap));
        return over(make(IrOp::Sum, e->type, {times(reached, rateOrZero(e->operands[0]))}),
                    make(IrOp::Sum, e->type, {reached}));
      }
      case IrOp::Output: return outputRate(e);
      default: available_ = false; return nullptr;
    }
  }

  Graph& graph_;
  ir::Module& module_;
  const ir::Function& source_;
  ir::Function& made_;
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

bool holds(const ir::Derivative& annotation, const ir::Function& function, int order, bool partial,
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

const ir::Derivative* derivativeOf(Graph& graph, const ir::Function& function, int order, bool partial,
                                   const std::function<bool(int)>& varies) {
  for (const ir::Derivative& annotation : function.derivatives) {
    if (holds(annotation, function, order, partial, varies)) return &annotation;
  }
  std::vector<bool> active(function.inputCount);
  for (int input = 0; input < function.inputCount; ++input) active[input] = varies(input);
  std::vector<Graph::Tangent>& known = graph.tangents().byFunction[&function];
  for (const Graph::Tangent& tangent : known) {
    if (tangent.active == active && tangent.partial == partial) return tangent.derivative;
  }
  Tangent tangent(graph, function, active, partial);
  const std::size_t position = known.size();
  known.push_back({active, partial, &graph.tangents().derivatives.emplace_back(tangent.declare())});
  if (!tangent.define()) known[position].derivative = nullptr;
  return known[position].derivative;
}

}  // namespace orrery::symbolic
