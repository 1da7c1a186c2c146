#pragma once

#include "flat/model.h"
#include "instance/typer.h"

/// The equations that Modia and Engee imply and Modelica does not.
namespace orrery::flat {

/// An Engee section whose equations `addBranches` takes care of.
bool isBranches(const syntax::Section& section);
/// A port's flow is the sum of the component's branches that end on it, and zero if nothing in the component uses it.
void addBranches(instance::Typer& typer, instance::Instance& component, ComponentId id, Model& model);

/// The flows of an Engee component's ports that nothing in it uses.
std::vector<instance::Instance*> unusedFlows(instance::Typer& typer, instance::Instance& component);

/// Settles which start values hold, where a variable's language says `onlyStatesStart`.
void rankStartValues(instance::Typer& typer, Model& model);
/// For a model whose language `warnsOfLooseComponents`, and perhaps grounds them.
void settleLooseParts(const Language& language, Model& model, Diagnostics& diagnostics);

}  // namespace orrery::flat
