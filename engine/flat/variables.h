#pragma once

#include "flat/model.h"
#include "instance/typer.h"

namespace orrery::flat {

/// Of the variable's shape: its `start`, or else the value nearest to zero that its `min` and `max` allow.
const ir::Expr* startValue(const Variable& v, ir::Builder& builder);

/// Adds a primitive component to the model, with the equation that its binding stands for, if any.
void declareVariable(instance::Instance& component, ComponentId owner, instance::Typer& typer, Model& model,
                     Diagnostics& diagnostics);

}  // namespace orrery::flat
