#pragma once

#include <optional>
#include <span>
#include <vector>

#include "service/study/trials.h"

namespace orrery::service::study {

/// A number for each variable of some trials at each of some times: all times of one variable, then of the next.
using Response = std::vector<double>;

Response responseOf(const Trace& trace, std::span<const double> times);

/// The derivatives of a response by each varied parameter.
struct Slopes {
  std::vector<Response> byParameter;
  bool exact = true;
  /// False if differences stand in and do not settle, as where the response jumps with a parameter.
  bool settled = true;
};

enum class SlopeMethod : std::uint8_t {
  Exact,
  /// Exact, unless two more runs show that this misses something.
  Checked,
  Differences
};

/// Adds those for the next parameters, up to as many as one run can carry. Where exact derivatives cannot be had, it
/// takes differences. The manner must have times. False if a run has failed.
bool extendSlopes(Slopes& slopes, Trials& trials, const Point& point, const Manner& manner, SlopeMethod method);

}  // namespace orrery::service::study
