#include "service/live/zero_parameters.h"

#include <algorithm>

#include "ir/builder.h"
#include "structure/sorted_system.h"

namespace orrery::service {
namespace {

void markUsersParameters(flat::Model& model) {
  for (bool marked = true; std::exchange(marked, false);) {
    for (flat::Variable& variable : model.variables) {
      if (variable.variability != ir::Variability::Parameter || variable.binding == nullptr || variable.mayLeaveZero)
        continue;
      const auto isMarked = [&](const ir::Expr& part) {
        return part.op == ir::Op::Variable && model.variables[part.index].mayLeaveZero;
      };
      variable.mayLeaveZero = (!variable.final && !variable.structural && isUserText(variable.binding->range)) ||
                              ir::anyPart(*variable.binding, isMarked);
      marked = marked || variable.mayLeaveZero;
    }
  }
}

/// The states, then the unknowns in the loops of the run and of its start.
std::array<std::size_t, 3> sizesOf(const structure::SortedSystem& sorted) {
  const auto inLoops = [](const std::vector<structure::Block>& blocks) {
    std::size_t count = 0;
    for (const structure::Block& block : blocks) {
      if (const auto* loop = block.loop()) count += loop->unknowns.size();
    }
    return count;
  };
  return {sorted.states.size(), inLoops(sorted.simulation), inLoops(sorted.initialization)};
}

}  // namespace

void keepProductsWithZeros(Compilation& compilation) {
  markUsersParameters(compilation.flat);
  const flat::scalar::System& first = *compilation.scalar;
  if (std::ranges::none_of(first.droppedProducts, [&](const auto& each) { return first.mayLeaveZero(each.first); }))
    return;
  try {
    Diagnostics diagnostics;
    auto sorted = std::make_shared<structure::SortedSystem>(
        structure::sort(flat::scalar::scalarize(compilation.flat, compilation.context), diagnostics));
    if (!diagnostics.hasErrors() && sizesOf(*sorted) == sizesOf(*compilation.sorted)) {
      compilation.scalar = sorted->system;
      compilation.sorted = std::move(sorted);
      return;
    }
  } catch (const Error& error) {
    if (error.diagnostic.failure == Failure::Internal) throw;
  }
  for (flat::Variable& variable : compilation.flat.variables) variable.mayLeaveZero = false;
}

}  // namespace orrery::service
