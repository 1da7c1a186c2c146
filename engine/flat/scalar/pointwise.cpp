#include "flat/scalar/pointwise.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <span>
#include <unordered_map>

#include "flat/scalar/expander.h"
#include "ir/arithmetic.h"
#include "ir/builder.h"

namespace orrery::flat::scalar {
namespace {

/// Runs a function on symbols. An array is a rule that gives the formula for any one element, and only on demand.
class Pointwise {
 public:
  struct Entangled {};

  explicit Pointwise(ir::Module& module) : module_(module), builder_(module) {}

  const ir::Expr* comprehension(const ir::Expr& output) {
    const Rule& rule = *call(output, Frame());
    Exprs ranges;
    Exprs place;
    for (const int size : output.type.dims) {
      ranges.push_back(builder_.range(*module_.integer(1), *module_.integer(1), *module_.integer(size), output.range));
      place.push_back(builder_.iterator(*ranges.back(), output.range));
    }
    const Expr* result = module_.make(Op::NoEvent, output.type.withDims({}), {rule.at(place)}, output.range);
    for (std::size_t d = place.size(); d-- > 0;)
      result = builder_.comprehension(*place[d], *ranges[d], *result, output.range);
    return result;
  }

 private:
  using Expr = ir::Expr;
  using Exprs = ir::Exprs;
  using Op = ir::Op;
  using Kind = ir::Statement::Kind;

  static constexpr int kMostSteps = 20'000;
  static constexpr int kMostDepth = 300;
  static constexpr int kUnrolledRounds = 8;

  struct Rule {
    Exprs sizes;  ///< Empty for a scalar, and where they are not known.
    std::function<const Expr*(const Exprs&)> at;
  };
  struct Frame {
    std::vector<const Rule*> locals;
    std::vector<std::pair<int, const Expr*>> iterators;
  };
  /// `base + offset`; a whole number alone has no base.
  struct Shifted {
    const Expr* base = nullptr;
    int offset = 0;
  };
  /// Where a loop's rounds write into one array: in this dimension, at the loop's index plus each offset.
  struct Writes {
    bool regular = true;
    int dimension = -1;
    std::vector<int> offsets = {};
  };

  void step() {
    if (++steps_ > kMostSteps) throw Entangled();
  }

  const Rule* rule(Exprs sizes, std::function<const Expr*(const Exprs&)> at) {
    step();
    return &rules_.emplace_back(
        Rule{std::move(sizes), [this, at = std::move(at), scalar = Exprs()](const Exprs& place) mutable {
               if (!scalar.empty()) return scalar[0];
               if (++depth_ > kMostDepth) throw Entangled();
               const Expr* value = at(place);
               --depth_;
               if (place.empty()) scalar = {value};
               return value;
             }});
  }
  const Rule* unknown(Exprs sizes = {}) {
    return rule(std::move(sizes), [](const Exprs&) -> const Expr* { throw Entangled(); });
  }
  const Rule* zeros(const ir::Type& type, Exprs sizes) {
    if (type.scalar > ir::Scalar::Boolean) return unknown();
    const Expr* zero = module_.literal(type.withDims({}), ir::Value::number(0));
    return rule(std::move(sizes), [zero](const Exprs&) { return zero; });
  }
  Exprs sizesOf(const ir::Type& type) { return ir::known(type.dims) ? builder_.integers(type.dims) : Exprs(); }
  const Rule* lazily(const Expr& expr, const Frame& frame) {
    if (expr.op == Op::Local) return frame.locals[expr.index];
    return rule(sizesOf(expr.type), [this, &expr, frame](const Exprs& place) { return element(expr, place, frame); });
  }

  /// Shared parts count each time, since they will be written out.
  const Expr* node(Op op, ir::Scalar type, const Exprs& operands, SourceRange range = {}) {
    int weight = 1;
    for (const Expr* operand : operands) weight += weights_[operand];
    if (weight > kMostSteps) throw Entangled();
    const Expr* made = module_.make(op, {type}, operands, range);
    weights_[made] = weight;
    return made;
  }

  static Shifted split(const Expr* index) {
    if (const std::optional<int> value = ir::literalInteger(*index); value && index->type.scalar == ir::Scalar::Integer)
      return {nullptr, *value};
    if (index->op != Op::Add && index->op != Op::Subtract) return {index};
    const Shifted a = split(index->operands[0]);
    const Shifted b = split(index->operands[1]);
    if (b.base == nullptr) return {a.base, index->op == Op::Add ? a.offset + b.offset : a.offset - b.offset};
    return a.base == nullptr && index->op == Op::Add ? Shifted{b.base, a.offset + b.offset} : Shifted{index};
  }
  const Expr* plus(const Expr* index, int offset) {
    return offset == 0 ? index : node(Op::Add, ir::Scalar::Integer, {index, module_.integer(offset)});
  }
  const Expr* minus(const Expr* a, const Expr* b) { return node(Op::Subtract, ir::Scalar::Integer, {a, b}); }
  const Expr* compare(Op op, const Expr* a, const Expr* b) {
    const Shifted x = split(a);
    const Shifted y = split(b);
    if (x.base == y.base) return module_.boolean(ir::apply(op, x.offset, y.offset) != 0);
    return node(op, ir::Scalar::Boolean, {a, b});
  }

  /// Neither value is asked for unless it can be needed.
  template <class Then, class Else>
  const Expr* choose(std::span<const Expr* const> conditions, const Then& then, const Else& otherwise) {
    const Expr* all = nullptr;
    for (const Expr* condition : conditions) {
      if (condition->op == Op::Literal && !condition->value->asBoolean()) return otherwise();
      if (condition->op != Op::Literal)
        all = all != nullptr ? node(Op::And, ir::Scalar::Boolean, {all, condition}) : condition;
    }
    const Expr* first = then();
    if (all == nullptr) return first;
    const Expr* second = otherwise();
    return node(Op::If, std::min(first->type.scalar, second->type.scalar), {all, first, second});
  }

  /// The bounds of a range that counts in ones.
  std::pair<const Expr*, const Expr*> bounds(const Expr& range, const Frame& frame) {
    if (range.op == Op::Literal && range.type.rank() == 1 && !range.value->numbers.empty()) {
      const std::vector<double>& all = range.value->numbers;
      if (std::ranges::adjacent_find(all, [](double a, double b) { return b != a + 1; }) == all.end())
        return {module_.integer(all.front()), module_.integer(all.back())};
    }
    if (range.op != Op::Range || range.type.scalar != ir::Scalar::Integer ||
        ir::literalInteger(*range.operands[1]) != 1)
      throw Entangled();
    return {element(*range.operands[0], {}, frame), element(*range.operands[2], {}, frame)};
  }

  const Expr* element(const Expr& expr, const Exprs& wanted, const Frame& frame) {
    step();
    const Exprs place = expr.type.isScalar() ? Exprs() : wanted;
    const auto operand = [&](std::size_t k, const Exprs& at) { return element(*expr.operands[k], at, frame); };
    const auto from = [&](std::size_t k) { return Exprs(place.begin() + static_cast<std::ptrdiff_t>(k), place.end()); };
    if (ir::isElementwise(expr.op) || expr.op == Op::Der) {
      Exprs operands;
      for (std::size_t k = 0; k < expr.operands.size(); ++k) operands.push_back(operand(k, place));
      return node(expr.op, expr.type.scalar, operands, expr.range);
    }
    switch (expr.op) {
      case Op::Local: return frame.locals[expr.index]->at(place);
      case Op::Iterator:
        for (auto bound = frame.iterators.rbegin(); bound != frame.iterators.rend(); ++bound) {
          if (bound->first == expr.index) return bound->second;
        }
        return &expr;
      case Op::Literal:
        if (const auto& all = expr.value->numbers; !all.empty() && std::ranges::count(all, all[0]) == std::ssize(all))
          return module_.literal(expr.type, ir::Value::number(all[0]));
        if (expr.type.rank() == 1 && expr.type.dims[0] > kUnrolledRounds && expr.type.scalar == ir::Scalar::Integer)
          return node(Op::Add, ir::Scalar::Integer, {place[0], plus(bounds(expr, frame).first, -1)});
        [[fallthrough]];
      case Op::Time:
      case Op::Variable: return place.empty() ? &expr : builder_.subscript(expr, place, expr.range);
      case Op::If:
        return choose(
            Exprs{operand(0, {})}, [&] { return operand(1, place); }, [&] { return operand(2, place); });
      case Op::Fill: return operand(0, from(expr.operands.size() - 1));
      case Op::Range:
        return node(Op::Add, expr.type.scalar,
                    {operand(0, {}), node(Op::Multiply, expr.type.scalar, {operand(1, {}), plus(place[0], -1)})});
      case Op::Size: return size(*expr.operands[0], ir::literalInteger(*expr.operands[1]).value_or(0) - 1, frame);
      case Op::Comprehension: {
        Frame inner = frame;
        inner.iterators.emplace_back(expr.index, operand(0, {place[0]}));
        return element(*expr.operands[1], from(1), inner);
      }
      case Op::Subscript: {
        Exprs inner;
        std::size_t next = 0;
        for (const Expr* subscript : std::span(expr.operands).subspan(1)) {
          const Exprs own = subscript != nullptr && subscript->type.isScalar() ? Exprs() : Exprs{place[next++]};
          inner.push_back(subscript != nullptr ? element(*subscript, own, frame) : own[0]);
        }
        return operand(0, inner);
      }
      case Op::Array:
      case Op::Concatenate: return part(expr, 0, place, frame);
      case Op::Output: return call(expr, frame)->at(place);
      default: throw Entangled();
    }
  }

  const Expr* size(const Expr& array, int dimension, const Frame& frame) {
    const Exprs sizes = lazily(array, frame)->sizes;
    if (dimension < 0 || dimension >= std::ssize(sizes)) throw Entangled();
    return sizes[dimension];
  }

  /// An element of the stacked or joined operands from number `k` on.
  const Expr* part(const Expr& expr, std::size_t k, const Exprs& place, const Frame& frame) {
    if (expr.operands.size() > kUnrolledRounds) throw Entangled();
    const bool stacked = expr.op == Op::Array;
    const int d = stacked ? 0 : expr.index;
    const auto here = [&] {
      return element(*expr.operands[k], Exprs(place.begin() + (stacked ? 1 : 0), place.end()), frame);
    };
    if (k + 1 == expr.operands.size()) return here();
    const Expr* count = stacked ? module_.integer(1) : size(*expr.operands[k], d, frame);
    return choose(Exprs{compare(Op::LessEqual, place[d], count)}, here, [&] {
      Exprs later = place;
      later[d] = minus(place[d], count);
      return part(expr, k + 1, later, frame);
    });
  }

  const Rule* call(const Expr& output, const Frame& caller) {
    const Expr& node = *output.operands[0];
    const ir::Function& function = *node.function;
    if (function.impure || function.generatesEvents || !function.derivatives.empty()) throw Entangled();
    Frame frame;
    for (const Expr* argument : node.operands) frame.locals.push_back(lazily(*argument, caller));
    for (const ir::Local& local : std::span(function.locals).subspan(function.inputCount))
      frame.locals.push_back(zeros(local.type, sizesOf(local.type)));
    run(function.body, frame);
    return frame.locals[function.outputs[output.index]];
  }

  void run(const ir::Block& block, Frame& frame) {
    for (const ir::Statement& statement : block) {
      const Frame before = frame;
      if (statement.kind == Kind::Assign) {
        for (std::size_t k = 0; k < statement.targets.size(); ++k)
          assign(*statement.targets[k], lazily(*statement.values[k], before), before, frame);
      } else if (statement.kind == Kind::Allocate) {
        Exprs sizes;
        for (const Expr* value : statement.values) sizes.push_back(element(*value, {}, frame));
        frame.locals[statement.targets[0]->index] = zeros(statement.targets[0]->type, sizes);
      } else if (statement.kind == Kind::If) {
        branch(statement.branches, frame);
      } else if (statement.kind == Kind::For) {
        loop(statement, frame);
      } else {
        throw Entangled();
      }
    }
  }

  void assign(const Expr& target, const Rule* value, const Frame& before, Frame& frame) {
    if (target.op == Op::Local) {
      frame.locals[target.index] = value;
      return;
    }
    const Rule* old = frame.locals[target.operands[0]->index];
    frame.locals[target.operands[0]->index] = rule(old->sizes, [this, &target, value, old, before](const Exprs& place) {
      Exprs hits;
      Exprs inner;
      for (std::size_t d = 0; d < place.size(); ++d) {
        const Expr* subscript = target.operands[d + 1];
        if (subscript == nullptr) {
          inner.push_back(place[d]);
        } else if (subscript->type.isScalar()) {
          hits.push_back(compare(Op::Equal, place[d], element(*subscript, {}, before)));
        } else {
          const auto [first, last] = bounds(*subscript, before);
          hits.insert(hits.end(), {compare(Op::GreaterEqual, place[d], first), compare(Op::LessEqual, place[d], last)});
          inner.push_back(plus(minus(place[d], first), 1));
        }
      }
      return choose(
          hits, [&] { return value->at(inner); }, [&] { return old->at(place); });
    });
  }

  void branch(std::span<const ir::Branch> branches, Frame& frame) {
    if (branches.empty()) return;
    if (branches[0].condition == nullptr) return run(branches[0].body, frame);
    const Rule* test = lazily(*branches[0].condition, frame);
    Frame taken = frame;
    run(branches[0].body, taken);
    branch(branches.subspan(1), frame);
    for (std::size_t k = 0; k < frame.locals.size(); ++k) {
      const Rule* a = taken.locals[k];
      const Rule* b = frame.locals[k];
      if (a == b) continue;
      frame.locals[k] = rule(a->sizes == b->sizes ? a->sizes : Exprs(), [this, test, a, b](const Exprs& place) {
        return choose(
            Exprs{test->at({})}, [&] { return a->at(place); }, [&] { return b->at(place); });
      });
    }
  }

  static void noteWrite(const Expr& target, int iterator, Writes& writes) {
    for (int d = 0; target.op == Op::Subscript && d + 1 < std::ssize(target.operands); ++d) {
      const Shifted index = target.operands[d + 1] != nullptr ? split(target.operands[d + 1]) : Shifted();
      if (index.base == nullptr || index.base->op != Op::Iterator || index.base->index != iterator) continue;
      if (writes.dimension >= 0 && writes.dimension != d) continue;
      writes.dimension = d;
      // The rounds that reach an element come in the order of falling offsets.
      const auto at = std::ranges::find_if(writes.offsets, [&](int other) { return other <= index.offset; });
      if (at == writes.offsets.end() || *at != index.offset) writes.offsets.insert(at, index.offset);
      return;
    }
    writes.regular = false;
  }

  void loop(const ir::Statement& statement, Frame& frame) {
    const ir::Block& body = statement.branches[0].body;
    const Expr& domain = *statement.values[0];
    if (const int rounds = domain.type.dims[0]; rounds != ir::kUnknown && rounds <= kUnrolledRounds) {
      for (int k = 1; k <= rounds; ++k) {
        frame.iterators.emplace_back(statement.iterator, element(domain, {module_.integer(k)}, frame));
        run(body, frame);
      }
      return;
    }
    std::vector<Writes> writes(frame.locals.size());
    // Within a round, whatever the loop changes is unknown until that round sets it.
    Frame during = frame;
    forEachStatement(body, [&](const ir::Statement& inner) {
      if (inner.kind > Kind::For || inner.kind == Kind::While || inner.kind == Kind::Evaluate) throw Entangled();
      for (const Expr* target : inner.targets) {
        const int local = assigned(*target).index;
        noteWrite(*target, statement.iterator, writes[local]);
        during.locals[local] = unknown(target->op == Op::Subscript ? during.locals[local]->sizes : Exprs());
      }
    });
    const std::pair<const Expr*, const Expr*> range = bounds(domain, frame);
    for (std::size_t k = 0; k < writes.size(); ++k) {
      if (!writes[k].regular) frame.locals[k] = during.locals[k];
      for (const int offset : writes[k].regular ? writes[k].offsets : std::vector<int>())
        frame.locals[k] = afterRound(statement, during, k, {writes[k].dimension, offset}, range, frame.locals[k]);
    }
  }

  /// The array once each element has been through the round whose index is its own less the offset.
  const Rule* afterRound(const ir::Statement& loop, const Frame& during, std::size_t local, std::pair<int, int> write,
                         std::pair<const Expr*, const Expr*> range, const Rule* old) {
    return rule(old->sizes, [=, this, &loop](const Exprs& place) {
      const Expr* own = place[write.first];
      const Expr* index = plus(own, -write.second);
      const auto round = [&] {
        Frame frame = during;
        frame.iterators.emplace_back(loop.iterator, index);
        frame.locals[local] = rule(old->sizes, [=, this](const Exprs& read) {
          const Expr* same = compare(Op::Equal, read[write.first], own);
          if (same->op != Op::Literal || !same->value->asBoolean()) throw Entangled();
          return old->at(read);
        });
        run(loop.branches[0].body, frame);
        return frame.locals[local]->at(place);
      };
      return choose(Exprs{compare(Op::GreaterEqual, index, range.first), compare(Op::LessEqual, index, range.second)},
                    round, [&] { return old->at(place); });
    });
  }

  ir::Module& module_;
  ir::Builder builder_;
  std::deque<Rule> rules_;
  std::unordered_map<const Expr*, int> weights_;
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace

const ir::Expr* pointwise(const ir::Expr& output, ir::Module& module) {
  // The formula raises no events, as the function does not, but its arguments would have to.
  const auto switches = [](const ir::Expr& part) {
    return ir::isRelation(part.op) || (part.op >= ir::Op::Floor && part.op <= ir::Op::Rem);
  };
  if (!ir::known(output.type.dims) || ir::anyPart(output, switches)) return nullptr;
  try {
    return Pointwise(module).comprehension(output);
  } catch (const Pointwise::Entangled&) {
    return nullptr;
  }
}

}  // namespace orrery::flat::scalar
