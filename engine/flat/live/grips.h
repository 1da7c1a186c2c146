#pragma once

#include <string>
#include <utility>
#include <vector>

#include "flat/model.h"
#include "flat/notation/notations.h"

namespace orrery::flat {

/// The inlets of the one spring, which all grips share.
namespace spring {
inline const char* const kStiffness = "$spring.c";
inline const char* const kDamping = "$spring.d";
inline const char* const kAlong = "$spring.s";
// These take an axis, from 0.
inline std::string place(int axis) { return "$spring.q" + std::to_string(axis + 1); }
inline std::string target(int axis) { return "$spring.to" + std::to_string(axis + 1); }
}  // namespace spring

/// Adds the force of a spring, which is zero until it is attached, to each rigid body of a MultiBody library and to
/// each moving shape of a Lagrangian. The Lagrangians are yet to be lowered.
void addGrips(Model& model, std::vector<std::pair<ComponentId, Energies>>& lagrangians);

}  // namespace orrery::flat
