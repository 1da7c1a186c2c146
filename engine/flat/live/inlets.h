#pragma once

#include <string>

#include "flat/model.h"

/// The hidden variables through which a run is steered.
namespace orrery::flat {

/// Gives its number.
VariableId addHiddenVariable(Model& model, std::string name, ir::Shape dims, ir::Variability variability);
/// Gives the value of the new inlet, as a Real.
const ir::Expr* addInlet(Model& model, const std::string& name, const ir::Type& type, const ir::Expr* resting);

// A continuous input is `value + slope*(time - since)`, with an inlet for each of the three.
inline std::string slopeInlet(const std::string& input) { return "$slope." + input; }
inline std::string sinceInlet(const std::string& input) { return "$since." + input; }

/// Has the top-level inputs follow inlets in place of their resting values.
void openInputs(Model& model);

}  // namespace orrery::flat
