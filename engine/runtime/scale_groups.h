#pragma once

#include <vector>

#include "codegen/system/program.h"

namespace orrery::runtime {

/// The groups of states that `Tolerances` asks for. The many states of one declaration are a field, and share a scale:
/// where a wave has yet to arrive, they are tiny without being worth following.
std::vector<int> scaleGroups(const codegen::SystemProgram& program);

}  // namespace orrery::runtime
