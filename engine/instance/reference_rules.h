#pragma once

#include "instance/tree.h"

/// What a name in an expression may reach (Modelica 3.6, section 5.3).
namespace orrery::instance {

/// Whether the class, with its bases, holds only what a package may.
bool holdsOnlyConstants(Tree& tree, Instance& type);
/// For a component that belongs to a class and to no instance of it, and that `reference` names at its `part`.
void checkValueOfClass(Tree& tree, Instance& component, const syntax::Reference& reference, std::size_t part,
                       const Scope* scope);

}  // namespace orrery::instance
