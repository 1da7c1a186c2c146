#pragma once

#include <optional>
#include <string>

#include "service/live/live.h"

/// The requests of wasm-bindings/api/live-types.ts.
namespace orrery::service {

/// Nothing for a call that its run must answer.
std::optional<Json> askLive(const std::string& call, const Json& request, Live& live);
/// For a request to start a run, which may bring a recording or a table of inputs. A recording fills in the choices.
runtime::Script scriptIn(const Json& request, const Model& model, Choices& choices);

}  // namespace orrery::service
