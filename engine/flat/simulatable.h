#pragma once

#include <string>
#include <vector>

#include "syntax/sources.h"

namespace orrery::flat {

bool canBeModel(syntax::Restriction kind);

/// Full names of the user's classes that can be simulated as they stand, in the order written.
std::vector<std::string> simulatableClasses(syntax::Sources& sources);

}  // namespace orrery::flat
