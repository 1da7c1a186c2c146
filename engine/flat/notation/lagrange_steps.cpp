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

/// Whether the energy is the same on both sides of the relation or `sign`. No node if it plainly is.
NodeId continuityAt(Lagrange& lagrange, NodeId choice) {
  Graph& graph = lagrange.bench().graph();
  const bool isSign = graph.op(choice) == Op::Sign;
  const NodeId energy = graph.add(lagrange.kinetic, lagrange.potential);
  const NodeId step = symbolic::withoutEvents(
      graph, graph.subtract(symbolic::substitute(graph, energy, choice, isSign ? Graph::kOne : Graph::kTrue),
                            symbolic::substitute(graph, energy, choice, isSign ? graph.constant(-1) : Graph::kFalse)));
  if (step == Graph::kZero) return {};
  const auto share = [&](double factor, NodeId value) {
    return graph.multiply(graph.constant(factor), graph.apply(Op::Abs, value));
  };
  NodeId slack = graph.add(share(kLeastStep, lagrange.kinetic), share(kLeastStep, lagrange.potential));
  for (const NodeId slope : lagrange.gradient(step)) slack = graph.add(slack, share(kOvershoot, slope));
  return graph.apply(Op::LessEqual, graph.apply(Op::Abs, step), graph.add(slack, graph.constant(1e-30)));
}

}  // namespace

void forbidEnergySteps(const NotationSite& site, Lagrange& lagrange, GraphToIr& writer, SourceRange range) {
  Graph& graph = lagrange.bench().graph();
  const Lagrange::Nodes nodes = symbolic::reachable(graph, std::array{lagrange.kinetic, lagrange.potential});
  for (const NodeId choice : nodes) {
    const Op op = graph.op(choice);
    if ((op != Op::Sign && (op < Op::Less || op > Op::GreaterEqual)) || lagrange.isPrescribed(choice)) continue;
    // One branch may have no value at the boundary.
    const auto guardsDomain = [&](NodeId id) {
      return graph.op(id) == Op::If && symbolic::contains(graph, graph.operand(id, 0), choice) &&
             graph.variability(graph.operand(id, 0)) == ir::Variability::Continuous &&
             symbolic::hasDomain(graph, graph.operands(id).subspan(1));
    };
    if (std::ranges::any_of(nodes, guardsDomain)) continue;
    const NodeId holds = continuityAt(lagrange, choice);
    if (!holds) continue;
    const NodeId left = graph.operand(choice, 0);
    const NodeId right = op == Op::Sign ? Graph::kZero : graph.operand(choice, 1);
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
