#include "structure/products.h"

#include <algorithm>
#include <array>

#include "flat/scalar/matrices.h"
#include "structure/graph/matching.h"
#include "structure/occurrences.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

bool standsInProduct(Analysis& analysis, const Equation& equation, NodeId symbol) {
  const Graph& graph = analysis.graph;
  bool found = false;
  symbolic::visit(graph, std::array{equation.left, equation.right}, [&](NodeId id) {
    if (graph.op(id) != Op::Call || !analysis.system.products.contains(graph.callee(id).function)) return true;
    found = found || std::ranges::binary_search(analysis.symbolsOf(id), symbol);
    return false;
  });
  return found;
}

bool productsAreExplicit(Analysis& analysis) {
  const Rows rows(analysis, analysis.model, Phase::Simulation, highestUnknownsOf(analysis));
  Matching matching(rows.incidence());
  matching.matchAll();
  for (int row = 0; row < rows.count(); ++row) {
    const VariableId variable = variableOfRow(matching, row);
    if (!variable) return false;
    const EquationId equation = rows.equationOf(row);
    if (equation && standsInProduct(analysis, analysis.model.equations[equation], analysis.node(variable)))
      return false;
  }
  return true;
}

}  // namespace

void writeOutImplicitProducts(Analysis& analysis) {
  if (analysis.system.products.empty() || productsAreExplicit(analysis)) return;
  flat::scalar::writeOutProducts(analysis.system, analysis.expressions());
}

}  // namespace orrery::structure
