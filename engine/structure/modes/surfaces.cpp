#include "structure/modes/surfaces.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "structure/modes/linear_sums.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

using symbolic::Rewriter;

class SurfaceMarker {
 public:
  SurfaceMarker(Analysis& analysis, std::span<const vm::SurfacePlace> places, std::span<const Equation> written)
      : analysis_(analysis),
        graph_(analysis.graph),
        places_(places),
        withValues_(graph_, Rewriter::Symbols::Atomic, [this](NodeId id) { return presentValue(id); }) {
    for (Equation& equation : analysis.model.equations) {
      if (!equation.tick) sides_.insert(sides_.end(), {&equation.left, &equation.right});
    }
    for (const Equation& equation : written) {
      if (!equation.tick && !equation.assigns && analysis.isReal(equation))
        sums_.addEquation(withValues_(analysis.residual(equation)));
    }
  }

  void run() {
    inlineCalls();
    rewriteQuotients();
    rewriteRoundings();
    const std::vector<NodeId> nodes = symbolic::reachable(graph_, valuesOf(sides_));
    for (const NodeId id : nodes) {
      if (const vm::SurfacePlace* place = placeOf(id)) add(id, *place);
    }
    Rewriter rewrite(graph_, Rewriter::Symbols::Atomic, {}, [this](NodeId old, NodeId id) { return biased(old, id); });
    for (NodeId* side : sides_) *side = rewrite(*side);
    for (Surface& surface : analysis_.surfaces) {
      surface.levels[0] = rewrite(surface.levels[0]);
      watchShare(surface);
    }
  }

 private:
  /// A surface, and the factor by which an argument differs from its level.
  struct Position {
    std::size_t surface = 0;
    double factor = 1;
  };

  NodeId presentValue(NodeId id) const {
    const VariableId index = analysis_.variableOf(id);
    // The only continuous input so far is the zero that keeps relations from folding.
    if (index && analysis_.variable(index).role == Role::Continuous && index >= analysis_.written.limit &&
        analysis_.traits[index].status == Status::Known)
      return Graph::kZero;
    const double value = index && isInvariant(graph_, id) ? analysis_.variable(index).value : std::nan("");
    return !std::isnan(value) && graph_.type(id) == ir::Scalar::Real ? graph_.constant(value) : NodeId();
  }

  const vm::SurfacePlace* placeOf(NodeId id) const {
    if (const auto found = inherited_.find(id); found != inherited_.end()) return found->second;
    const auto place = std::ranges::find(places_, graph_.range(id), &vm::SurfacePlace::range);
    return place != places_.end() ? &*place : nullptr;
  }

  /// All that switches within a call at one of the places counts as written there.
  void inlineCalls() {
    const auto inlineCall = [&](NodeId old, NodeId id) {
      const vm::SurfacePlace* place = graph_.op(old) == Op::Output ? placeOf(graph_.operand(old, 0)) : nullptr;
      if (place == nullptr || graph_.op(id) != Op::Output) return id;
      const NodeId body = flat::scalar::inlineCall(analysis_.system, id);
      symbolic::visit(graph_, {&body, 1}, [&](NodeId part) {
        if (std::ranges::count(graph_.operands(graph_.operand(id, 0)), part) > 0) return false;
        inherited_.emplace(part, place);
        return true;
      });
      return body;
    };
    Rewriter rewrite(graph_, Rewriter::Symbols::Atomic, {}, inlineCall);
    for (NodeId* side : sides_) *side = rewrite(*side);
  }

  /// `c*v/abs(v)` becomes `c*sign(v)`.
  void rewriteQuotients() {
    const auto rewriteQuotient = [&](NodeId old, NodeId id) {
      const vm::SurfacePlace* place = graph_.op(id) == Op::Divide ? placeOf(old) : nullptr;
      if (place == nullptr || graph_.op(graph_.operand(id, 1)) != Op::Abs) return id;
      const NodeId argument = graph_.operand(graph_.operand(id, 1), 0);
      const NodeId sign = graph_.apply(Op::Sign, argument);
      const NodeId product = withFactor(graph_.operand(id, 0), argument, sign);
      if (product) inherited_.emplace(sign, place);
      return product ? product : id;
    };
    Rewriter rewrite(graph_, Rewriter::Symbols::Atomic, {}, rewriteQuotient);
    for (NodeId* side : sides_) *side = rewrite(*side);
  }

  /// A rounding becomes a relation with the nearest whole number, which changes only halfway between two steps.
  void rewriteRoundings() {
    const auto rewriteRounding = [&](NodeId old, NodeId id) {
      const vm::SurfacePlace* place = symbolic::isRounding(graph_.op(id)) ? placeOf(old) : nullptr;
      if (place == nullptr || graph_.variability(graph_.operand(id, 0)) != ir::Variability::Continuous) return id;
      const SourceRange before = graph_.setPlace(place->range);
      const NodeId argument = graph_.operand(id, 0);
      const NodeId nearest = graph_.apply(Op::Floor, graph_.add(argument, graph_.constant(0.5)), {}, true);
      const auto stepWhere = [&](Op op, double step) {
        const NodeId beside = graph_.apply(op, argument, nearest, true);
        inherited_.emplace(beside, place);
        return graph_.ifElse(beside, graph_.constant(step), Graph::kZero);
      };
      const auto isNearest = [&](Op op) { return graph_.apply(op, nearest, Graph::kZero); };
      const NodeId step =
          graph_.op(id) == Op::Floor ? stepWhere(Op::Less, -1)
          : graph_.op(id) == Op::Ceil
              ? stepWhere(Op::Greater, 1)
              : graph_.ifElse(isNearest(Op::Greater), stepWhere(Op::Less, -1),
                              graph_.ifElse(isNearest(Op::Less), stepWhere(Op::Greater, 1), Graph::kZero));
      graph_.setPlace(before);
      return graph_.add(nearest, step);
    };
    Rewriter rewrite(graph_, Rewriter::Symbols::Atomic, {}, rewriteRounding);
    for (NodeId* side : sides_) *side = rewrite(*side);
  }

  /// The product with another factor in place of one; no node if it does not have that one.
  NodeId withFactor(NodeId product, NodeId from, NodeId to) const {
    if (product == from) return to;
    for (int k = 0; k < 2 && graph_.op(product) == Op::Multiply; ++k) {
      if (const NodeId changed = withFactor(graph_.operand(product, k), from, to))
        return graph_.multiply(changed, graph_.operand(product, 1 - k));
    }
    return {};
  }

  /// Where this is zero, the node switches. No node if it is no switch of continuous Reals.
  NodeId argumentOf(NodeId id) const {
    const Op op = graph_.op(id);
    if (op != Op::Sign && !isInequality(op)) return {};
    const NodeId first = graph_.operand(id, 0);
    if (graph_.type(first) == ir::Scalar::String || graph_.type(first) == ir::Scalar::Boolean) return {};
    const NodeId argument = op == Op::Sign ? first : graph_.subtract(first, graph_.operand(id, 1));
    return graph_.variability(argument) == ir::Variability::Continuous ? argument : NodeId();
  }

  /// Parameters count by their values, so that the two edges of a band of no width are one surface.
  LinearSums::Normal normalize(NodeId argument) {
    LinearSums::Normal normal = sums_.normalize(withValues_(argument));
    return normal.sum.empty() ? LinearSums::Normal{{{argument, 1}}} : normal;
  }

  void add(NodeId id, const vm::SurfacePlace& place) {
    const NodeId argument = argumentOf(id);
    if (!argument) return;
    const LinearSums::Normal normal = normalize(argument);
    const auto [entry, isNew] = positions_.try_emplace(normal.sum, Position{analysis_.surfaces.size(), normal.factor});
    if (isNew) {
      Surface& surface = analysis_.surfaces.emplace_back();
      surface.name = analysis_.system.print(withValues_(argument));
      surface.condition = analysis_.system.print(id);
      surface.place = place.range;
      surface.order = place.order;
      surface.levels = {argument};
      surface.bias = analysis_.addInput("bias", ir::Variability::Discrete);
    }
    int& order = analysis_.surfaces[entry->second.surface].order;
    order = std::max(order, place.order);
  }

  NodeId biased(NodeId old, NodeId id) {
    const NodeId argument = argumentOf(old);
    if (!argument || graph_.op(old) != graph_.op(id)) return id;
    const LinearSums::Normal normal = normalize(argument);
    const auto position = positions_.find(normal.sum);
    if (position == positions_.end()) return id;
    const Surface& surface = analysis_.surfaces[position->second.surface];
    const double factor = normal.factor / position->second.factor;
    const NodeId bias = analysis_.node(surface.bias);
    const NodeId shifted = graph_.add(graph_.divide(argumentOf(id), graph_.constant(factor)), bias);
    const NodeId zero = graph_.op(id) == Op::Sign ? NodeId() : Graph::kZero;
    const NodeId turned = factor < 0 ? graph_.negate(shifted) : shifted;
    return withEvents(graph_, graph_.apply(graph_.op(id), turned, zero), surface.place);
  }

  /// The model leaves the surface at an event, like any other.
  void watchShare(Surface& surface) {
    surface.share = analysis_.addInput("share", ir::Variability::Continuous);
    const NodeId share = analysis_.node(surface.share);
    const SourceRange before = graph_.setPlace(surface.place);
    analysis_.addCondition("share < 0", graph_.apply(Op::Less, share, Graph::kZero, true));
    analysis_.addCondition("share > 1", graph_.apply(Op::Greater, share, Graph::kOne, true));
    graph_.setPlace(before);
  }

  Analysis& analysis_;
  Graph& graph_;
  std::span<const vm::SurfacePlace> places_;
  Rewriter withValues_;
  std::vector<NodeId*> sides_;
  std::map<NodeId, const vm::SurfacePlace*> inherited_;
  LinearSums sums_{graph_};
  std::map<LinearSums::Sum, Position> positions_;
};

}  // namespace

NodeId withEvents(Graph& graph, NodeId id, SourceRange place) {
  if (graph.op(id) == Op::Negate) return graph.negate(withEvents(graph, graph.operand(id, 0), place));
  const std::span<const NodeId> sides = graph.operands(id);
  const SourceRange before = graph.setPlace(place);
  const auto is = [&](Op op) { return graph.apply(op, sides[0], sides.size() > 1 ? sides[1] : Graph::kZero, true); };
  const NodeId result =
      graph.op(id) != Op::Sign
          ? is(graph.op(id))
          : graph.ifElse(is(Op::Greater), Graph::kOne, graph.ifElse(is(Op::Less), graph.constant(-1), Graph::kZero));
  graph.setPlace(before);
  return result;
}

void markSurfaces(Analysis& analysis, std::span<const vm::SurfacePlace> places, std::span<const Equation> written) {
  if (!places.empty()) SurfaceMarker(analysis, places, written).run();
}

}  // namespace orrery::structure
