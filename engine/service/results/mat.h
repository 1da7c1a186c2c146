#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/results/grid.h"

namespace orrery::service {

/// What a result file holds by default: every public number, and the derivatives of the states among them.
std::vector<Quantity> publicQuantities(const Run& run);

/// The result file of Dymola and OpenModelica, or its part for some rows. Only the part that starts at row 0 has the
/// heading, and the parts make the file when they are joined.
///
/// It is a version 4 MAT file with six matrices. `Aclass` names the format. `name`, `description` and `dataInfo` have a
/// column for each variable. `dataInfo` says whether it is in `data_1`, which holds what is constant at the first and
/// the last time, or in `data_2`, which has a column for each time; and in which row, negated if its values are.
std::string matFile(Run& run, std::span<const Quantity> quantities, const Grid& grid, Rows rows);

}  // namespace orrery::service
