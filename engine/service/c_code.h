#pragma once

#include <string>
#include <vector>

#include "externals/c_code.h"
#include "syntax/sources.h"

namespace orrery::service {

/// As JSON: a list of the `CFunction` of wasm-bindings/c/types.ts.
std::string describe(const std::vector<const externals::CFunction*>& functions);

/// The same for all the C functions of these top-level packages that can be compiled, so that it can be done ahead.
std::string describeCCode(syntax::Sources& sources, const std::vector<std::string>& packages);

}  // namespace orrery::service
