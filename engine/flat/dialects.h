#pragma once

#include "flat/model.h"
#include "instance/typer.h"

/// The equations that Modia and Engee imply and Modelica does not.
namespace orrery::flat {

/// An Engee section whose equations `addBranches` takes care of.
bool isBranches(const syntax::Section& section);
/// A port's flow is the sum of the component's branches that end on it, and zero if nothing in the component uses it.
void addBranches(instance::Typer& typer, instance::Instance& component, ComponentId id, Model& model);

/// Gives each circuit whose potentials could all shift together a ground, with a warning.
void groundFloatingCircuits(Model& model, Diagnostics& diagnostics);
/// Names the components none of whose ports is connected.
void warnOfLooseComponents(const Model& model, Diagnostics& diagnostics);

}  // namespace orrery::flat
