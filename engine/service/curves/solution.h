#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/curves/measures.h"
#include "service/run.h"

namespace orrery::service {

/// Of `time` or a scalar. Any other name is a usage error.
vm::Reading scalarReading(const Run& run, const std::string& name);

/// Measures the solution itself, whatever its rows are. That takes one more pass for them all, unless each is a final
/// value at the time of a row. A run that has not ended is measured by the rows that it has. The rung is that of
/// a `TraceRequest`.
std::vector<double> measureSolution(Run& run, std::span<const Measurement> measurements, int rung = 0);

}  // namespace orrery::service
