#pragma once

#include "base/diagnostic.h"
#include "instance/instance.h"

/// The restrictions on classes and declarations that need no typing. A breach whose meaning is plain is added to
/// `diagnostics`, and any other fails.
namespace orrery::instance {

/// What a class of this kind may hold (Modelica 3.6, section 4.7).
void checkClass(const syntax::Class& definition, Diagnostics& diagnostics);
/// `clause` is the `extends`, unless the heir names its base in its own head.
void checkBase(const syntax::Class& heir, const syntax::Class& base, const syntax::Element* clause,
               Diagnostics& diagnostics);
/// A class that extends a simple type holds nothing else.
void checkPrimitiveHeir(const syntax::Class& heir, const syntax::Class& base, const syntax::Element& clause,
                        Diagnostics& diagnostics);
/// Whether the component's prefixes, its class and the class around it go together.
void checkComponent(const Instance& component, const Ancestry& kind, Diagnostics& diagnostics);

/// It holds only classes and constants.
bool isPackageLike(const syntax::Class& definition);
const char* keyword(syntax::Restriction restriction);

}  // namespace orrery::instance
