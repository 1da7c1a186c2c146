#pragma once

#include <optional>
#include <span>
#include <vector>

#include "structure/graph/incidence.h"

namespace orrery::structure {

/// An order in which a system can be computed, given some of its unknowns.
struct Tearing {
  struct Step {
    int row;
    int column;
  };
  std::vector<int> torn;  ///< The columns to be guessed.
  std::vector<Step> steps;
  std::vector<int> residuals;  ///< The rows left over, as many as `torn` if it is square.
};

/// Cellier's heuristic: whenever no row has just one open column, tear the column that opens the way to the most
/// others, that count multiplied by its weight. `solvable` holds those entries of `incidence` that a step may use.
Tearing tear(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights);
/// The same, but it gives up once it has torn more than `mostTorn` columns.
std::optional<Tearing> tearWithin(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights,
                                  int mostTorn);

/// Markowitz's rule: take the step that adds the fewest entries to the rows that are left, for as long as it adds
/// hardly any. More columns stay torn, but their matrix is about as sparse as the whole was. Columns of lower weight
/// become steps first.
Tearing tearSparsely(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights);

}  // namespace orrery::structure
