#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "flat/scalar/equations.h"
#include "flat/scalar/matrices.h"
#include "flat/scalar/vanishing.h"
#include "flat/scalar/variables.h"

namespace orrery::flat::scalar {
namespace {

/// A function that is inlined twice on the same arguments leaves its assertions twice.
void dropRepeatedAssertions(std::vector<Action>& actions) {
  std::set<std::tuple<NodeId, NodeId, NodeId, NodeId, bool>> seen;
  std::erase_if(actions, [&](const Action& action) {
    return action.kind == Action::Kind::Assert &&
           !seen.emplace(action.guard, action.value, action.message, action.clock, action.warning).second;
  });
}

System scalarizeWith(const Model& model, externals::Context& context, const Options& options,
                     const std::map<int, const ir::Expr*>& wholeMatrices) {
  System system;
  system.model = &model;
  system.matrices = wholeMatrices;
  system.graph = std::make_unique<symbolic::Graph>(*model.module, context);
  Expander expander(system);
  expander.dropsZeroFactors = options.perturbed.empty();
  Matrices matrices(system, expander, options.perturbed.empty());
  expander.matrices = &matrices;
  declareVariables(system, expander, options);
  EquationExpander(system, expander, false).run(model.equations);
  EquationExpander(system, expander, true).run(model.initialEquations);
  for (const auto& entry : wholeMatrices) matrices.literalOf(entry.first);
  if (expander.dropsZeroFactors) dropVanishingRates(system);
  dropRepeatedAssertions(system.written->actions);
  dropRepeatedAssertions(system.written->initialActions);
  system.graph->setPlace({});
  return system;
}

}  // namespace

System scalarize(const Model& model, externals::Context& context, const Options& options) {
  std::map<int, const ir::Expr*> wholeMatrices;
  for (int variable = 0; variable < std::ssize(model.variables); ++variable) {
    if (isLargeMatrix(model.variables[variable]) && std::ranges::count(options.perturbed, variable) == 0)
      wholeMatrices.try_emplace(variable);
  }
  while (true) {
    try {
      return scalarizeWith(model, context, options, wholeMatrices);
    } catch (const NeedsScalars& reason) {
      wholeMatrices.erase(reason.variable);
    }
  }
}

}  // namespace orrery::flat::scalar
