#pragma once

#include "externals/c_code.h"
#include "instance/typer.h"

/// External functions that run a model's own C code (Modelica 3.6, section 12.9).
namespace orrery::instance {

/// Whether the external clause of this scope needs the C compiler. `isKnown` says that the engine has a routine of the
/// name, which serves unless the `Include` annotation itself defines the function.
bool callsOwnC(const Scope& scope, Name name, bool isKnown);

/// Ends the function with a call of C code, which is added to `code`. `result` may be null.
void addCCall(Typer& typer, externals::CCode& code, Scope& scope, Name name, const ir::Exprs& arguments,
              const ir::Expr* result, ir::Function& function);

}  // namespace orrery::instance
