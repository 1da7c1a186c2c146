#include "flat/notation/lagrange_steps.h"

#include <algorithm>
#include <array>

#include "symbolic/steps.h"

namespace orrery::flat {
namespace {

using symbolic::Graph;
using symbolic::NodeId;
using symbolic::Op;

/// Against the energies; and in the coordinates, by which an event may come late.
constexpr double kLeastStep = 1e-6;
constexpr double kOvershoot = 1e-7;

NodeId share(Graph& graph, double factor, NodeId value) {
  return graph.multiply(graph.constant(factor), graph.apply(Op::Abs, value));
}

/// Whether `step` is small against the energies, and `more` besides.
NodeId isNoStep(Lagrange& lagrange, NodeId step, NodeId more) {
  Graph& graph = lagrange.bench().graph();
  const NodeId slack =
      graph.add(share(graph, kLeastStep, lagrange.kinetic), share(graph, kLeastStep, lagrange.potential));
  return graph.apply(Op::LessEqual, graph.apply(Op::Abs, step),
                     graph.add(graph.add(slack, more), graph.constant(1e-30)));
}

/// Whether the energy is the same with either value of the relation or `sign`. No node if it plainly is.
NodeId continuityAt(Lagrange& lagrange, NodeId choice) {
  Graph& graph = lagrange.bench().graph();
  const bool isSign = graph.op(choice) == Op::Sign;
  const NodeId energy = graph.add(lagrange.kinetic, lagrange.potential);
  const NodeId step = symbolic::withoutEvents(
      graph, graph.subtract(symbolic::substitute(graph, energy, choice, isSign ? Graph::kOne : Graph::kTrue),
                            symbolic::substitute(graph, energy, choice, isSign ? graph.constant(-1) : Graph::kFalse)));
  if (step == Graph::kZero) return {};
  NodeId slack = Graph::kZero;
  for (const NodeId slope : lagrange.gradient(step)) slack = graph.add(slack, share(graph, kOvershoot, slope));
  return isNoStep(lagrange, step, slack);
}

/// The same where a branch may have no value beyond its boundary. The energy is compared at two points, a few roundings
/// to either side of where `distance` is zero.
NodeId continuityAcross(Lagrange& lagrange, NodeId distance) {
  constexpr double kRoundings = 1e-12;
  Graph& graph = lagrange.bench().graph();
  const Lagrange::Nodes normal = lagrange.gradient(distance);
  NodeId square = graph.constant(1e-100);
  NodeId reach = graph.add(share(graph, 2, distance), graph.constant(1e-30));
  for (std::size_t k = 0; k < normal.size(); ++k) {
    square = graph.add(square, graph.multiply(normal[k], normal[k]));
    reach = graph.add(reach, share(graph, kRoundings, graph.multiply(normal[k], lagrange.coordinates[k])));
  }
  const NodeId energy = graph.add(lagrange.kinetic, lagrange.potential);
  const Lagrange::Nodes slopes = lagrange.gradient(energy);
  NodeId step = Graph::kZero;
  NodeId slack = Graph::kZero;
  for (const double side : {1, -1}) {
    const NodeId scale = graph.multiply(graph.constant(side), graph.divide(reach, square));
    symbolic::Rewriter moved(graph);
    NodeId rise = Graph::kZero;
    for (std::size_t k = 0; k < normal.size(); ++k) {
      const NodeId shift = graph.multiply(scale, normal[k]);
      moved.set(lagrange.coordinates[k], graph.add(lagrange.coordinates[k], shift));
    }
    for (std::size_t k = 0; k < normal.size(); ++k)
      rise = graph.add(rise, graph.multiply(moved(slopes[k]), graph.multiply(scale, normal[k])));
    step = graph.subtract(moved(energy), step);
    // A root rises by some times what its slope suggests.
    slack = graph.add(slack, share(graph, 10, rise));
  }
  return isNoStep(lagrange, symbolic::withoutEvents(graph, step), symbolic::withoutEvents(graph, slack));
}

}  // namespace

void forbidEnergySteps(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, SourceRange range) {
  Graph& graph = lagrange.bench().graph();
  const Lagrange::Nodes nodes = symbolic::reachable(graph, std::array{lagrange.kinetic, lagrange.potential});
  for (const NodeId choice : nodes) {
    const Op op = graph.op(choice);
    if ((op != Op::Sign && !isInequality(op)) || lagrange.isPrescribed(choice)) continue;
    const auto guardsDomain = [&](NodeId id) {
      return graph.op(id) == Op::If && symbolic::contains(graph, graph.operand(id, 0), choice) &&
             graph.variability(graph.operand(id, 0)) == ir::Variability::Continuous &&
             symbolic::hasDomain(graph, graph.operands(id).subspan(1));
    };
    const NodeId left = graph.operand(choice, 0);
    const NodeId right = op == Op::Sign ? Graph::kZero : graph.operand(choice, 1);
    const NodeId holds = std::ranges::any_of(nodes, guardsDomain)
                             ? continuityAcross(lagrange, graph.subtract(left, right))
                             : continuityAt(lagrange, choice);
    if (!holds) continue;
    const ir::Exprs written = writer.write(
        std::array{holds, graph.apply(Op::Less, left, right, true), graph.apply(Op::Greater, left, right, true)});
    const Origin origin{graph.range(choice) ? graph.range(choice) : range, site.component};
    const Equation check =
        assertion(*site.model.module, origin, written[0],
                  "the energy would jump where this condition changes, which takes an impulse; round "
                  "off the corner or the step, or write a wall as 'constraint a >= b'",
                  AssertionLevel::Error);
    site.model.equations.push_back(
        {.kind = Equation::Kind::When, .origin = origin, .branches = {{written[1], {check}}, {written[2], {check}}}});
  }
}

}  // namespace orrery::flat
