#pragma once

#include <optional>

#include "runtime/pass.h"
#include "runtime/trace.h"

namespace orrery::runtime {

/// Repeats the pass that gave a result, and keeps the wanted curves alone. Nothing if the new pass fails, ends early or
/// takes far too long.
std::optional<Trace> traceAgain(const Problem& problem, Pass& result, const TraceRequest& request);

}  // namespace orrery::runtime
