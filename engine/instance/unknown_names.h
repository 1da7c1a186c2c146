#pragma once

#include "instance/tree.h"

/// The messages for names that lookup does not find. Each names the likeliest cause, with a fix where there is one.
namespace orrery::instance {

[[noreturn]] void failUndeclared(Tree& tree, const Scope* scope, const syntax::Part& part);
[[noreturn]] void failNoMember(Tree& tree, Instance& owner, const syntax::Part& part);

/// Adds `text` as a line of its own before what starts at `place`.
Fix lineBefore(SourceRange place, const std::string& text);

}  // namespace orrery::instance
