#pragma once

#include <optional>
#include <string>

#include "service/json.h"

namespace orrery::service {

/// Answers the calls for a run's MAT file, its evenly spaced CSV and the files that its model wrote. Nothing for any
/// other.
std::optional<Json> askFiles(const std::string& call, const Json& request, Run& run, Rows rows, std::string& data);

}  // namespace orrery::service
