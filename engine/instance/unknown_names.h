#pragma once

#include "instance/tree.h"

/// The messages for names that lookup does not find. Each names the likeliest cause, with a fix where there is one.
namespace orrery::instance {

[[noreturn]] void failUndeclared(Tree& tree, const Scope* scope, const syntax::Part& part);
[[noreturn]] void failNoMember(Tree& tree, Instance& owner, const syntax::Part& part);

/// The code of an unknown name that the full standard library may have, where the built-in one is in use.
constexpr Code kNotBuiltIn = "not-built-in";
/// Whether the class is, or extends, a part of the built-in `Modelica` whose original may have more elements.
bool isAbridged(const Scope& scope);
/// As `failUnknown`, with the code `kNotBuiltIn` if the name was sought in an `abridged` class.
[[noreturn]] void failUnknownIn(bool abridged, const syntax::Part& part, std::string message,
                                const std::vector<Name>& candidates);

/// Adds `text` as a line of its own before what starts at `place`.
Fix lineBefore(SourceRange place, const std::string& text);

}  // namespace orrery::instance
