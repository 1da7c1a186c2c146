#pragma once

#include "service/json.h"

namespace orrery::service {

/// The model's top-level inputs, and what its `__Orrery` annotation says about a live run: `LiveSetup` in
/// wasm-bindings/api/live-types.ts.
Json liveSetupOf(syntax::Sources& sources, const Model& model);

}  // namespace orrery::service
