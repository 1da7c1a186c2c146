#pragma once

#include <string>
#include <string_view>

#include "runtime/live/script.h"
#include "service/model.h"

namespace orrery::service {

/// From a CSV file with a column of times, and one for each top-level input or tunable parameter. Continuous inputs are
/// linear between rows, all else is held, and a repeated time is a jump. Each fault is a usage error.
runtime::Script readInputTable(const std::string& path, std::string_view text, const Model& model, double startTime);

}  // namespace orrery::service
