#pragma once

#include "instance/typer.h"

/// The rules that compare one class with another, or count a class's variables (Modelica 3.6, chapter 6).
namespace orrery::instance {

/// For a structured component of a model: its class is complete, its redeclarations fit, and its connectors balance.
void checkInstance(Typer& typer, Instance& component);
/// The matching `inner` offers all that the `outer` declares.
void checkOuter(Typer& typer, Instance& outer);

}  // namespace orrery::instance
