#pragma once

#include <string>
#include <string_view>

#include "symbolic/print.h"

namespace orrery::symbolic {

/// As LaTeX that KaTeX can set. `names` gives each variable in LaTeX too. What lies past about `limit` characters
/// becomes dots, and the result is still well formed.
std::string latex(const Graph& graph, NodeId root, const Names& names, std::size_t limit = 4000);

/// "der(body.phi[1])" with a dot, a Greek letter and a subscript.
std::string latexName(std::string_view name);

}  // namespace orrery::symbolic
