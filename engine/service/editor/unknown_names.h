#pragma once

#include "base/diagnostic.h"
#include "syntax/sources.h"

namespace orrery::service::editor {

/// The compiler stops at the first unknown name. If that is the last of `diagnostics`, this adds the others of the
/// same Modelica file, so that all can be mended at once.
void addOtherUnknownNames(syntax::Sources& sources, Diagnostics& diagnostics);

}  // namespace orrery::service::editor
