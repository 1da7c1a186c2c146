#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>

#include "base/diagnostic.h"
#include "service/documentation.h"
#include "service/scene.h"

/// The engine's requests and answers, in the shapes that wasm-bindings/api/types.ts declares.
namespace orrery::service {

using Json = nlohmann::json;

/// Null for no place.
Json toJson(SourceRange range);
Json toJson(const std::vector<Fix>& edits);
Json toJson(std::span<const Diagnostic> diagnostics);
Json toJson(const runtime::Settings& settings);
Json toJson(const Documentation& documentation);
Json toJson(const Scene& scene);
Json variablesToJson(const Model& model);
Json stepsToJson(Run& run);
/// Those with these numbers.
Json eventsToJson(Run& run, Rows numbers = {});
Json statisticsToJson(Run& run);
/// Takes the messages and printed lines that are new.
Json progressToJson(Run& run, runtime::Status status);

/// The string in a field that the request must have.
std::string textIn(const Json& request, const char* key);
/// The number in a field that it may lack.
std::optional<double> numberIn(const Json& request, const char* key);

}  // namespace orrery::service
