#pragma once

#include <cstdint>
#include <vector>

#include "runtime/surfaces/motion.h"

namespace orrery::runtime {

enum class Grip : std::uint8_t { OwnSide, Holds, OtherSide };

/// Which contacts hold, given what `motion` has measured for them all: those whose shares lie within their limits,
/// while the others move away. It starts from `grips`, and follows Murty's least-index rule. Empty if that does not
/// end.
std::vector<Grip> solveGrips(const SurfaceMotion& motion, const Contacts& contacts, std::vector<Grip> grips);

}  // namespace orrery::runtime
