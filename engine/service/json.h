#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "base/diagnostic.h"
#include "service/documentation.h"
#include "service/scene.h"

/// The engine's answers, in the shapes that wasm-bindings/api/types.ts declares.
namespace orrery::service {

using Json = nlohmann::json;

Json toJson(SourceRange range);
Json toJson(std::span<const Diagnostic> diagnostics);
Json toJson(const runtime::Settings& settings);
Json toJson(const Documentation& documentation);
Json toJson(const Scene& scene);
Json variablesToJson(const Model& model);
Json statisticsToJson(Run& run);

}  // namespace orrery::service
