#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/live/script.h"
#include "service/model.h"

namespace orrery::service {

/// The values of one of a model's numbers, at times that never fall. There is at least one.
struct Signal {
  std::string name;
  std::vector<double> time;
  std::vector<double> values;
};

// Each fault is a usage error.

/// What becomes of a cell that is empty or says NaN.
enum class Gaps : std::uint8_t { Refused, Skipped };

/// From a CSV file with a column of times, and one for each signal.
std::vector<Signal> readSignals(const std::string& path, std::string_view text, const Model& model, Gaps gaps);
/// Each signal names a top-level input or a tunable parameter. Continuous inputs are linear between rows, all else is
/// held, and a repeated time is a jump.
runtime::Script scriptOf(const std::vector<Signal>& signals, const Model& model, double startTime);
/// Both in one.
runtime::Script readInputTable(const std::string& path, std::string_view text, const Model& model, double startTime);

}  // namespace orrery::service
