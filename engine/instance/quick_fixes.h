#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

/// Edits that mend a breach of a rule. Each gives nothing where the text is not the user's to change.
namespace orrery::instance {

using Fixes = std::vector<Fix>;

/// Replaces the first `keyword` from the start of `declaration` up to its `name`. An empty `replacement` removes it.
Fixes replaceKeyword(SourceRange declaration, SourceRange name, std::string_view keyword, std::string replacement);
/// Adds `keyword` at the start of `place`.
Fixes addKeyword(SourceRange place, std::string_view keyword);
/// Removes a clause with its semicolon.
Fixes removeClause(SourceRange clause);

}  // namespace orrery::instance
