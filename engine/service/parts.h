#pragma once

#include <memory>

#include "runtime/parts/parts.h"
#include "service/pipeline.h"

namespace orrery::service {

/// The parts that a model can be run in, or null if it is best run whole. The compilation must outlive them.
std::unique_ptr<runtime::Parts> findParts(Compilation& compilation);

}  // namespace orrery::service
