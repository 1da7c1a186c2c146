#include <set>
#include <tuple>

#include "flat/scalar/equations.h"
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

}  // namespace

System scalarize(const Model& model, externals::Context& context, const Options& options) {
  System system;
  system.model = &model;
  system.graph = std::make_unique<symbolic::Graph>(*model.module, context);
  Expander expander(system);
  expander.dropsZeroFactors = options.perturbed.empty();
  declareVariables(system, expander, options);
  EquationExpander(system, expander, false).run(model.equations);
  EquationExpander(system, expander, true).run(model.initialEquations);
  if (expander.dropsZeroFactors) dropVanishingRates(system);
  dropRepeatedAssertions(system.actions);
  dropRepeatedAssertions(system.initialActions);
  system.graph->setPlace({});
  return system;
}

}  // namespace orrery::flat::scalar
