#include "instance/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/stack.h"
#include "externals/c_code.h"
#include "ir/arithmetic.h"
#include "ir/arrays.h"
#include "syntax/scoped.h"

namespace orrery::instance {

using ir::Expr;
using ir::Op;
using ir::Statement;
using ir::Value;

/// The locals and iterators of one call, or of one expression outside any function.
class Evaluator::Frame {
 public:
  explicit Frame(Evaluator& evaluator) : evaluator_(evaluator) {}

  std::vector<Value> run(const ir::Function& function, std::vector<Value> arguments) {
    locals_ = std::move(arguments);
    for (std::size_t i = locals_.size(); i < function.locals.size(); ++i) {
      const ir::Type& type = function.locals[i].type;
      ir::Dims dims = type.dims;
      std::replace(dims.begin(), dims.end(), ir::kUnknown, 0);
      locals_.push_back(ir::blank(type.scalar, dims, function.range));
    }
    execute(function.body);
    std::vector<Value> outputs;
    outputs.reserve(function.outputs.size());
    for (const int output : function.outputs) outputs.push_back(std::move(locals_[output]));
    return outputs;
  }

  Value value(const Expr& e) {
    if (const Value* known = stored(e)) return *known;
    const StackGuard guard(e.range);
    if (ir::isElementwise(e.op)) return elementwise(e);
    switch (e.op) {
      case Op::If: return value(*e.operands[number(*e.operands[0]) != 0 ? 1 : 2]);
      case Op::Array: return ir::stack(values(e.operands), e.type, e.range);
      case Op::Range: return range(e);
      case Op::Subscript: return subscript(e);
      case Op::Size: return size(e);
      case Op::Fill: return ir::fill(value(*e.operands[0]), sizes(e.operands, 1), e.range);
      case Op::Concatenate: return ir::concatenate(values(e.operands), e.index, e.range);
      case Op::Reshape: return ir::reshape(value(*e.operands[0]), sizes(e.operands, 1), e.range);
      case Op::Transpose: return ir::transpose(value(*e.operands[0]));
      case Op::MatrixProduct: return ir::matrixProduct(value(*e.operands[0]), value(*e.operands[1]), e.range);
      case Op::Comprehension: return comprehension(e);
      case Op::Sum:
      case Op::Product:
      case Op::Smallest:
      case Op::Largest: return ir::reduce(e.op, value(*e.operands[0]), e.type);
      case Op::Output: return outputs(*e.operands[0])[e.index];
      case Op::ToString: return text(e);
      case Op::NoEvent:
      case Op::Smooth:
      case Op::Homotopy:
      case Op::Pre: return value(*e.operands[0]);
      case Op::Time:
        if (evaluator_.time_) return Value::number(*evaluator_.time_);
        break;
      case Op::Der:
        if (e.operands[0]->variability <= ir::Variability::Parameter) return ir::blank(e.type.scalar, e.type.dims, {});
        break;
      case Op::SemiLinear:
        if (!e.type.isScalar()) break;
        return Value::number(number(*e.operands[0]) * number(*e.operands[number(*e.operands[0]) >= 0 ? 1 : 2]));
      default: break;
    }
    fail("not-constant", e.range, "'{}' has no value before the simulation starts", e.range.text());
  }

 private:
  enum class Flow : std::uint8_t { Next, Break, Return };

  const Value* stored(const Expr& e) {
    if (e.op == Op::Literal) return e.value;
    if (e.op == Op::Local && e.index < static_cast<int>(locals_.size())) return &locals_[e.index];
    if (e.op == Op::Variable && evaluator_.variables_) return &evaluator_.variables_(e);
    if (e.op != Op::Iterator) return nullptr;
    const auto found = iterators_.find(e.index);
    return found != iterators_.end() ? &found->second : nullptr;
  }

  /// Spares a copy where the value is stored already.
  const Value& borrow(const Expr& e, Value& scratch) {
    const Value* known = stored(e);
    return known != nullptr ? *known : scratch = value(e);
  }

  double number(const Expr& e) {
    Value scratch;
    return borrow(e, scratch).asNumber();
  }

  std::vector<Value> values(ir::Operands expressions) {
    std::vector<Value> found;
    found.reserve(expressions.size());
    for (const Expr* e : expressions) found.push_back(value(*e));
    return found;
  }

  ir::Dims sizes(ir::Operands expressions, std::size_t first) {
    ir::Dims dims;
    for (std::size_t i = first; i < expressions.size(); ++i) {
      dims.push_back(ir::checkedSize(number(*expressions[i]), expressions[i]->range));
    }
    return dims;
  }

  Value elementwise(const Expr& e) {
    Value first;
    const Value& a = borrow(*e.operands[0], first);
    if (e.type.isScalar() && (e.op == Op::And || e.op == Op::Or) && a.asBoolean() == (e.op == Op::Or)) return a;
    Value second;
    const Value& b = e.operands.size() > 1 ? borrow(*e.operands[1], second) : a;
    return ir::elementwise(e.op, a, b, e.range);
  }

  Value range(const Expr& e) {
    const double start = number(*e.operands[0]);
    const double step = number(*e.operands[1]);
    const int count = ir::checkedSize(ir::rangeLength(start, step, number(*e.operands[2])), e.range);
    Value result{{count}, {}, {}};
    for (int i = 0; i < count; ++i) result.numbers.push_back(start + i * step);
    return result;
  }

  Value size(const Expr& e) {
    Value scratch;
    const ir::Dims& dims = borrow(*e.operands[0], scratch).dims;
    const double which = number(*e.operands[1]);
    if (which < 1 || which > static_cast<double>(dims.size())) {
      fail("index-range", e.range, "the array has no dimension {}", which);
    }
    return Value::number(dims[static_cast<std::size_t>(which) - 1]);
  }

  ir::Selection selection(const Expr& e, const ir::Dims& dims) {
    std::vector<std::optional<Value>> subscripts;
    for (std::size_t i = 1; i < e.operands.size(); ++i) {
      subscripts.push_back(e.operands[i] != nullptr ? std::optional(value(*e.operands[i])) : std::nullopt);
    }
    return ir::select(dims, subscripts, e.range);
  }

  Value subscript(const Expr& e) {
    const Expr& array = *e.operands[0];
    // Each of an array of components asks for one item of its modifier, which must not cost all the others.
    const bool oneItem = array.op == Op::Comprehension && array.type.rank() == 1 && e.type.isScalar();
    Value scratch;
    const Value& source = borrow(oneItem ? *array.operands[0] : array, scratch);
    Value picked = ir::gather(source, selection(e, source.dims));
    if (!oneItem) return picked;
    step(e.range);
    iterators_[array.index] = std::move(picked);
    return value(*array.operands[1]);
  }

  Value comprehension(const Expr& e) {
    const Value domain = value(*e.operands[0]);
    const bool ofNumbers = e.type.rank() == 1 && e.type.scalar != ir::Scalar::String;
    Value vector{{domain.dims[0]}, {}, {}};
    std::vector<Value> items;
    for (int i = 0; i < domain.dims[0]; ++i) {
      bind(e.index, domain, i, e.range);
      ofNumbers ? vector.numbers.push_back(number(*e.operands[1])) : items.push_back(value(*e.operands[1]));
    }
    if (ofNumbers) return vector;
    return ir::stack(items, e.type, e.range);
  }

  void bind(int iterator, const Value& domain, int position, SourceRange range) {
    step(range);
    Value& item = iterators_[iterator];
    // In place, since a large matrix may take millions of rounds.
    if (item.numbers.size() == 1 && item.dims.empty() && domain.strings.empty()) {
      item.numbers.front() = domain.numbers[position];
    } else {
      item = ir::gather(domain, {{}, {position}});
    }
  }

  Value text(const Expr& e) {
    const std::vector<Value> given = values(e.operands);
    if (e.operands[0]->type.scalar == ir::Scalar::String) return given[0];
    return Value::string(ir::toString(given[0].asNumber(), e.operands[0]->type, given[1].asInteger(),
                                      given[2].asBoolean(), given[3].asInteger(), given[4].asString()));
  }

  const std::vector<Value>& outputs(const Expr& call) {
    if (const auto known = calls_.find(&call); known != calls_.end()) return known->second;
    std::vector<Value> results = evaluator_.call(*call.function, values(call.operands));
    return calls_[&call] = std::move(results);
  }

  /// Marks the start of a statement or a loop's round, after which calls may give other values.
  void step(SourceRange range) {
    if (!calls_.empty()) calls_.clear();
    if (++evaluator_.steps_ > evaluator_.mostSteps_) {
      fail("limit", range, "evaluation is past the limit of {} steps", evaluator_.mostSteps_);
    }
  }

  void store(const Expr& target, Value stored) {
    if (target.op == Op::Subscript) {
      Value& array = locals_[target.operands[0]->index];
      ir::scatter(array, selection(target, array.dims), stored, target.range);
      return;
    }
    if (ir::known(target.type.dims)) ir::requireSameDims(target.type.dims, stored.dims, target.range);
    locals_[target.index] = std::move(stored);
  }

  Flow execute(const ir::Block& block) {
    for (const Statement& statement : block) {
      if (const Flow flow = execute(statement); flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

  Flow execute(const Statement& s) {
    const StackGuard guard(s.range);
    step(s.range);
    switch (s.kind) {
      case Statement::Kind::Assign: {
        std::vector<Value> given = values(s.values);
        for (std::size_t i = 0; i < given.size(); ++i) store(*s.targets[i], std::move(given[i]));
        break;
      }
      case Statement::Kind::Allocate:
        locals_[s.targets[0]->index] = ir::blank(s.targets[0]->type.scalar, sizes(s.values, 0), s.range);
        break;
      case Statement::Kind::Evaluate: outputs(*s.values[0]); break;
      case Statement::Kind::If:
        for (const ir::Branch& branch : s.branches) {
          if (branch.condition == nullptr || number(*branch.condition) != 0) return execute(branch.body);
        }
        break;
      case Statement::Kind::While:
      case Statement::Kind::For: return loop(s);
      case Statement::Kind::Break: return Flow::Break;
      case Statement::Kind::Return: return Flow::Return;
      case Statement::Kind::Assert:
        if (number(*s.values[0]) == 0 && number(*s.values[2]) != 1) {
          failRun("assertion", s.range, "assertion failed: " + value(*s.values[1]).asString());
        }
        break;
      case Statement::Kind::External: external(s); break;
      default: fail("not-constant", s.range, "this statement cannot run before the simulation starts");
    }
    return Flow::Next;
  }

  Flow loop(const Statement& s) {
    const ir::Branch& branch = s.branches.front();
    const bool counted = s.kind == Statement::Kind::For;
    const Value domain = counted ? value(*s.values[0]) : Value();
    for (int i = 0; counted ? i < domain.dims[0] : number(*branch.condition) != 0; ++i) {
      if (counted) bind(s.iterator, domain, i, s.range);
      const Flow flow = execute(branch.body);
      if (flow != Flow::Next) return flow == Flow::Return ? flow : Flow::Next;
      step(s.range);
    }
    return Flow::Next;
  }

  void external(const Statement& s) {
    const externals::External* found = externals::find(s.external);
    if (found == nullptr && s.cFunction < 0)
      unsupported(s.range, fmt::format("the external function '{}'", s.external.str()));
    std::vector<Value> arguments = values(s.values);
    Value result = s.targets.back() != nullptr ? value(*s.targets.back()) : Value::number(0);
    try {
      externals::Context& context = evaluator_.context_;
      s.cFunction < 0 ? found->routine(context, arguments, result)
                      : externals::CCode::of(context).call(s.cFunction, context, arguments, result);
    } catch (Error& error) {
      if (!error.diagnostic.range) error.diagnostic.range = s.range;
      throw;
    }
    arguments.push_back(std::move(result));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (s.targets[i] != nullptr) store(*s.targets[i], std::move(arguments[i]));
    }
  }

  Evaluator& evaluator_;
  std::vector<Value> locals_;
  std::unordered_map<int, Value> iterators_;
  std::unordered_map<const Expr*, std::vector<Value>> calls_;
};

Evaluator::Evaluator(externals::Context& context, Variables variables, std::int64_t mostSteps)
    : context_(context), variables_(std::move(variables)), mostSteps_(mostSteps) {}

Value Evaluator::evaluate(const Expr& expr) {
  if (depth_ == 0) steps_ = 0;
  return Frame(*this).value(expr);
}

std::vector<Value> Evaluator::call(const ir::Function& function, std::vector<Value> arguments) {
  if (depth_ == 0) steps_ = 0;
  if (depth_ >= limits::kCallDepth) {
    fail("limit", function.range, "calls of '{}' nest deeper than the limit of {}", function.name, limits::kCallDepth);
  }
  const syntax::Scoped deeper(depth_, depth_ + 1);
  return Frame(*this).run(function, std::move(arguments));
}

}  // namespace orrery::instance
