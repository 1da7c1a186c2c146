#include "flat/scalar/families.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "flat/scalar/box.h"
#include "flat/scalar/pointwise.h"
#include "ir/arithmetic.h"
#include "symbolic/walk.h"

namespace orrery::flat::scalar {
namespace {

using symbolic::Graph;
using symbolic::Op;

bool isPlain(const flat::Equation& equation) {
  return (equation.kind == flat::Equation::Kind::Equal || equation.kind == flat::Equation::Kind::If ||
          equation.kind == flat::Equation::Kind::For) &&
         std::ranges::all_of(equation.branches, [](const Branch& b) { return std::ranges::all_of(b.body, isPlain); });
}

bool isLargeArray(const flat::Equation& equation) {
  return equation.kind == flat::Equation::Kind::Equal && ir::known(equation.left->type.dims) &&
         ir::elementCount(equation.left->type.dims) > limits::kExpandedElements;
}

/// A loop of the model, or with no iterator a dimension of an array equation.
struct Loop {
  int iterator = -1;
  double start = 1;
  double step = 1;
  int size = 0;
};

class FamilyBuilder {
 public:
  FamilyBuilder(System& system, Expander& expander, EquationExpander& writer, Equations& equations,
                std::vector<Family>& families)
      : system_(system),
        graph_(*system.graph),
        expander_(expander),
        writer_(writer),
        equations_(equations),
        families_(families) {}

  void add(const flat::Equation& equation, std::vector<Loop> loops) {
    const auto isLiteral = [](const ir::Expr* bound) { return bound->op == ir::Op::Literal; };
    if (equation.kind == flat::Equation::Kind::For && equation.left->op == ir::Op::Range &&
        std::ranges::all_of(equation.left->operands, isLiteral)) {
      const auto bound = [&](int k) { return equation.left->operands[k]->value->asNumber(); };
      const double length = ir::rangeLength(bound(0), bound(1), bound(2));
      loops.push_back({equation.iterator, bound(0), bound(1), static_cast<int>(length)});
      if (length == 0) return;
      for (const flat::Equation& inner : equation.branches[0].body) add(inner, loops);
      return;
    }
    std::vector<Loop> all = loops;
    if (isLargeArray(equation)) {
      for (const int size : equation.left->type.dims) all.push_back({.size = size});
    }
    if (!isPlain(equation) || !keep(equation, all)) writeOut(equation, loops);
  }

 private:
  void writeOut(const flat::Equation& equation, std::span<const Loop> loops) {
    if (loops.empty()) return writer_.expand(equation, equations_);
    for (int k = 0; k < loops[0].size; ++k) {
      const Expander::Nested nested(expander_);
      expander_.bind(loops[0].iterator, graph_.constant(loops[0].start + k * loops[0].step));
      writeOut(equation, loops.subspan(1));
    }
  }

  /// Cuts the domain until the equation is the same throughout each box. False, adding nothing, if that fails.
  bool keep(const flat::Equation& equation, const std::vector<Loop>& whole) {
    std::vector<Family> found;
    std::vector<std::vector<Loop>> boxes = {whole};
    while (!boxes.empty()) {
      std::vector<Loop> box = std::move(boxes.back());
      boxes.pop_back();
      std::vector<std::size_t> counted;
      for (std::size_t k = 0; k < box.size(); ++k) {
        if (box[k].size > 1) counted.push_back(k);
      }
      try {
        expandBox(equation, box, found);
      } catch (const Cut& cut) {
        Loop& loop = box[counted[cut.loop]];
        const Loop lower{loop.iterator, loop.start, loop.step, cut.position};
        loop.start += cut.position * loop.step;
        loop.size -= cut.position;
        boxes.push_back(box);
        loop = lower;
        boxes.push_back(std::move(box));
      } catch (const NotUniform&) {
        return false;
      } catch (const NotStatic&) {
        return false;
      }
    }
    for (Family& family : found) {
      if (family.sizes.empty()) {
        equations_.push_back(family.equation);
      } else {
        markElements(family.equation);
        families_.push_back(std::move(family));
      }
    }
    return true;
  }

  void expandBox(const flat::Equation& equation, const std::vector<Loop>& box, std::vector<Family>& found) {
    std::vector<int> sizes;
    std::vector<NodeId> subscripts;
    for (const Loop& loop : box) {
      NodeId value = graph_.constant(loop.start);
      if (loop.size > 1) {
        value = graph_.add(
            value, graph_.multiply(graph_.constant(loop.step), graph_.iterator(static_cast<int>(sizes.size()))));
        sizes.push_back(loop.size);
      }
      if (loop.iterator >= 0) {
        expander_.bind(loop.iterator, value);
      } else {
        subscripts.push_back(value);
      }
    }
    const Expander::Nested nested(expander_);
    expander_.scope.box = &sizes;
    expander_.scope.origin = equation.origin;
    Equations written;
    if (subscripts.empty()) {
      writer_.expand(equation, written);
    } else {
      written.push_back({element(*equation.left, subscripts), element(*equation.right, subscripts), equation.origin});
    }
    for (const Equation& each : written) {
      symbolic::visit(graph_, std::array{each.left, each.right}, [&](NodeId id) {
        const symbolic::Node node = graph_[id];
        const bool stateful = node.op == Op::Sample || node.op == Op::Previous || node.op >= Op::Delay;
        if (node.events || stateful || (node.op == Op::Call && graph_.callee(id).function->impure)) throw NotUniform{};
        return true;
      });
      found.push_back({each, sizes});
    }
  }

  void markElements(const Equation& equation) {
    symbolic::visit(graph_, std::array{equation.left, equation.right}, [&](NodeId id) {
      const VariableId first(graph_[id].index);
      if (graph_.op(id) != Op::Element || system_.variables[first].inFamily) return true;
      const std::int64_t count = ir::elementCount(system_.model->variables[system_.variables[first].source].type.dims);
      for (int k = 0; k < count; ++k) system_.variables[first + k].inFamily = true;
      return true;
    });
  }

  /// One element of an array expression, without writing out the others.
  NodeId element(const ir::Expr& expr, std::span<const NodeId> at) {
    if (expr.type.isScalar()) return expander_.scalar(expr);
    const auto operand = [&](std::size_t k, std::span<const NodeId> where) {
      return element(*expr.operands[k], where);
    };
    if (ir::isElementwise(expr.op) || expr.op == ir::Op::Der || expr.op == ir::Op::Pre) {
      const NodeId first = operand(0, at);
      return expander_.elementwise(expr, first, expr.operands.size() > 1 ? operand(1, at) : NodeId());
    }
    std::vector<NodeId> inner(at.begin(), at.end());
    switch (expr.op) {
      case ir::Op::Variable: return expander_.variableElement(expr, at);
      case ir::Op::Literal: {
        const std::vector<double>& numbers = expr.value->numbers;
        if (numbers.empty() || std::ranges::count(numbers, numbers[0]) != std::ssize(numbers)) throw NotUniform{};
        return expander_.typed(numbers[0], expr.type.scalar);
      }
      case ir::Op::Fill: return operand(0, at.subspan(expr.operands.size() - 1));
      case ir::Op::Range:
        return graph_.add(operand(0, {}), graph_.multiply(operand(1, {}), graph_.subtract(at[0], Graph::kOne)));
      case ir::Op::Transpose: std::swap(inner[0], inner[1]); return operand(0, inner);
      case ir::Op::Comprehension: {
        const Expander::Nested nested(expander_);
        expander_.bind(expr.index, operand(0, at.first(1)));
        return operand(1, at.subspan(1));
      }
      case ir::Op::If: {
        const NodeId condition = expander_.settle(operand(0, {}));
        if (graph_.isConstant(condition)) return operand(condition == Graph::kTrue ? 1 : 2, at);
        const NodeId first = operand(1, at);
        return graph_.ifElse(condition, first, operand(2, at));
      }
      case ir::Op::Subscript:
        inner.clear();
        for (const ir::Expr* subscript : std::span(expr.operands).subspan(1)) {
          const std::size_t taken = subscript == nullptr ? 1 : subscript->type.dims.size();
          inner.push_back(subscript == nullptr ? at[0] : element(*subscript, at.first(taken)));
          at = at.subspan(taken);
        }
        return operand(0, inner);
      case ir::Op::Output: {
        const auto [entry, isNew] = formulas_.try_emplace(&expr);
        if (isNew) entry->second = pointwise(expr, graph_.module());
        if (entry->second == nullptr) throw NotUniform{};
        return element(*entry->second, at);
      }
      case ir::Op::Array:
      case ir::Op::Concatenate: return part(expr, std::move(inner));
      default: throw NotUniform{};
    }
  }

  /// An element of stacked or joined arrays.
  NodeId part(const ir::Expr& expr, std::vector<NodeId> at) {
    const bool stacked = expr.op == ir::Op::Array;
    NodeId& position = at[stacked ? 0 : expr.index];
    if (expr.operands.size() > limits::kExpandedElements) throw NotUniform{};
    for (const ir::Expr* operand : expr.operands) {
      const int size = stacked ? 1 : operand->type.dims[expr.index];
      if (size == ir::kUnknown) break;
      const NodeId inside = expander_.relation(Op::LessEqual, position, graph_.constant(size));
      if (inside == Graph::kTrue) return element(*operand, std::span(at).subspan(stacked ? 1 : 0));
      if (inside != Graph::kFalse) break;
      position = graph_.subtract(position, graph_.constant(size));
    }
    throw NotUniform{};
  }

  System& system_;
  Graph& graph_;
  Expander& expander_;
  EquationExpander& writer_;
  Equations& equations_;
  std::vector<Family>& families_;
  std::unordered_map<const ir::Expr*, const ir::Expr*> formulas_;  ///< Of calls.
};

}  // namespace

bool isLarge(const flat::Equation& equation) {
  return equation.kind == flat::Equation::Kind::For || isLargeArray(equation);
}

void expandLarge(const flat::Equation& equation, System& system, Expander& expander, EquationExpander& writer,
                 Equations& equations, std::vector<Family>& families) {
  FamilyBuilder(system, expander, writer, equations, families).add(equation, {});
}

void expand(const System& system, const Family& family, std::vector<Equation>& equations) {
  Graph& graph = *system.graph;
  std::vector<int> counters(family.sizes.size());
  for (std::int64_t point = 0; point < family.count(); ++point) {
    const auto rule = [&](NodeId id) {
      if (graph.op(id) == Op::Iterator) return graph.constant(counters[graph[id].index]);
      if (graph.op(id) != Op::Element) return NodeId();
      Access found = access(graph, id, static_cast<int>(counters.size()));
      for (std::size_t k = 0; k < counters.size(); ++k) found.first.index += found.strides[k] * counters[k];
      return system.node(found.first);
    };
    symbolic::Rewriter rewrite(graph, symbolic::Rewriter::Symbols::Entered, rule);
    Equation& equation = equations.emplace_back(family.equation);
    equation.left = rewrite(equation.left);
    equation.right = rewrite(equation.right);
    for (std::size_t k = counters.size(); k-- > 0;) {
      if (++counters[k] != family.sizes[k]) break;
      counters[k] = 0;
    }
  }
}

}  // namespace orrery::flat::scalar
