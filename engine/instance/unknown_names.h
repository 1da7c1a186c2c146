#pragma once

#include "instance/tree.h"

/// The messages for names that lookup does not find. Each names the likeliest cause, with a fix where there is one.
namespace orrery::instance {

[[noreturn]] void failUndeclared(Tree& tree, const Scope* scope, const syntax::Part& part);
[[noreturn]] void failNoMember(Tree& tree, Instance& owner, const syntax::Part& part);

}  // namespace orrery::instance
