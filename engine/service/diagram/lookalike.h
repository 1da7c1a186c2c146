#pragma once

#include <span>

#include "service/diagram/graphics.h"

namespace orrery::service::diagram {

/// The standard library's component that has this one's class name and ports, and so can lend it an icon; or null.
Instance* lookalikeOf(Navigator& navigator, Instance& instance, std::span<Instance* const> ports);

}  // namespace orrery::service::diagram
