#pragma once

#include "service/json.h"
#include "syntax/sources.h"

namespace orrery::service::editor {

/// Answers a request whose `question` names a method of `Editor` in wasm-bindings/api/editor-types.ts.
Json answer(syntax::Sources& sources, const Json& request);

}  // namespace orrery::service::editor
