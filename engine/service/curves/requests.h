#pragma once

#include <optional>
#include <string>

#include "service/json.h"

namespace orrery::service {

/// Answers the calls for a run's measures and spectra. Nothing for any other.
std::optional<Json> askCurves(const std::string& call, const Json& request, Run& run, std::string& data);

}  // namespace orrery::service
