#pragma once

#include "base/diagnostic.h"
#include "instance/instance.h"

/// What may be modified, redeclared or declared again (Modelica 3.6, chapter 7). A breach whose meaning is plain is
/// added to `diagnostics`, and any other fails.
namespace orrery::instance {

/// No layer lies over one that is final.
void checkFinal(Name name, std::span<const Layer> layers, bool isAttribute, Diagnostics& diagnostics);
void checkRedeclarable(const syntax::Element& newer, const syntax::Element& older, Diagnostics& diagnostics);
/// An element that is inherited twice, or declared and inherited, must read the same both times.
void checkSameDeclaration(const syntax::Element& first, const syntax::Element& second, Diagnostics& diagnostics);

}  // namespace orrery::instance
