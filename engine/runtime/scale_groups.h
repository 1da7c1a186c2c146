#pragma once

#include <vector>

#include "codegen/system/program.h"

namespace orrery::runtime {

/// The groups of states that `Tolerances` asks for. A group comes from one declaration, and is an array or very large.
std::vector<int> scaleGroups(const codegen::SystemProgram& program);

}  // namespace orrery::runtime
