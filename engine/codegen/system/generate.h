#pragma once

#include <memory>

#include "codegen/system/program.h"

namespace orrery::codegen {

/// The sorted system must outlive the program.
std::unique_ptr<SystemProgram> generate(const structure::SortedSystem& sorted);

}  // namespace orrery::codegen
