#pragma once

#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "ir/module.h"

namespace orrery::instance {

/// A function, and where each entry of its two lists was written.
struct AnnotatedFunction {
  ir::Function* function = nullptr;
  std::vector<SourceRange> derivatives = {};
  std::vector<SourceRange> inverses = {};
};

/// Compares the `derivative` and `inverse` annotations that the user wrote with their functions, at sample points.
///
/// One that disagrees gets a warning and is removed. Samples cannot prove the others right, so they are removed too,
/// unless they do what the function's algorithm cannot: differentiate external code, an iteration or a singular point,
/// or tell where to look for a root. A derivative with `noDerivative` holds only for inputs that fit each other, which
/// samples do not, so it is trusted, as a library's annotations are.
void checkAnnotations(std::span<const AnnotatedFunction> functions, ir::Module& module, Diagnostics& diagnostics);

}  // namespace orrery::instance
