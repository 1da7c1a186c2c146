#pragma once

#include <vector>

#include "structure/graph/matching.h"
#include "structure/occurrences.h"

namespace orrery::structure {

/// Puts the matched equations into block lower triangular order and solves each block. A family stays whole if all its
/// members determine the same element expression and none needs another; otherwise it is expanded. The equations are
/// appended to those of `sorted`. What its simulation has solved already is taken from there.
std::vector<Block> sortBlocks(Analysis& analysis, Rows& rows, const Matching& matching, SortedSystem& sorted);

/// Drops the blocks that compute only derivatives which index reduction introduced and nothing needs: they would cost
/// time, and may not even exist at some points. `roots` are the expressions evaluated besides. Returns their variables.
std::vector<VariableId> dropUnusedDerivatives(const Analysis& analysis, std::vector<NodeId> roots,
                                              std::vector<Block>& blocks);

}  // namespace orrery::structure
