#pragma once

#include <span>
#include <string>

#include "structure/graph/matching.h"
#include "structure/occurrences.h"

namespace orrery::structure {

/// Fails unless the maximal `matching` of `incidence`, whose rows are those of `rows`, leaves no row and no unknown
/// over. The message gives the Dulmage–Mendelsohn parts of the model as it was written, where they show the fault.
void requireRegular(Analysis& analysis, const Rows& rows, const Incidence& incidence, const Matching& matching,
                    const ByVariable<bool>& unknown);

/// "'a', 'b' and 'c'", cut short if there are many.
std::string listNames(const Analysis& analysis, std::span<const VariableId> variables);

/// The line to point at for an equation or declaration: inside a library, that of the user's own component.
SourceRange placeOf(const flat::scalar::System& system, const flat::Origin& origin);
inline SourceRange placeOf(const Analysis& analysis, const flat::Origin& origin) {
  return placeOf(analysis.system, origin);
}

}  // namespace orrery::structure
