#pragma once

#include <vector>

#include "vm/system.h"

namespace orrery::runtime {

/// A colour for each column of a square pattern, counted from 0, so that columns of one colour share no row. One
/// directional derivative then gives them all (Curtis, Powell and Reid, 1974).
std::vector<int> colourColumns(const vm::Sparsity& pattern);

}  // namespace orrery::runtime
