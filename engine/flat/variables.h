#pragma once

#include "flat/model.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Describes a primitive component, and adds the equation that its binding stands for, if any.
Variable declareVariable(instance::Instance& component, ComponentId owner, instance::Typer& typer, Model& model,
                         Diagnostics& diagnostics);

}  // namespace orrery::flat
