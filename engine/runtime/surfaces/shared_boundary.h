#pragma once

#include <optional>

#include "runtime/instance.h"

namespace orrery::runtime {

/// The sides of a contact are found by forcing the conditions that are known to lie on its surface. This moves the
/// states across by a few roundings, and gives a surface at which that makes the rates jump once more. Some other
/// condition then switches there too. The instance is left as it was.
std::optional<int> findSharedBoundary(Instance& instance, const Contacts& contacts);

}  // namespace orrery::runtime
