#pragma once

#include "instance/instance.h"

/// The restrictions on classes and declarations that need no typing. Each fails on a breach in the user's own text.
namespace orrery::instance {

/// What a class of this kind may hold (Modelica 3.6, section 4.7).
void checkClass(const syntax::Class& definition);
void checkBase(const syntax::Class& heir, const syntax::Class& base, SourceRange range);
/// A class that extends a simple type holds nothing else.
void checkPrimitiveHeir(const syntax::Class& heir, const syntax::Class& base, const syntax::Element& clause);
/// Whether the component's prefixes, its class and the class around it go together.
void checkComponent(const Instance& component, const Ancestry& kind);
void checkRedeclarable(const syntax::Element& newer, const syntax::Element& older);
/// An element that is inherited twice, or declared and inherited, must read the same both times.
void checkSameDeclaration(const syntax::Element& first, const syntax::Element& second);

/// It holds only classes and constants.
bool isPackageLike(const syntax::Class& definition);
const char* keyword(syntax::Restriction restriction);

}  // namespace orrery::instance
