#pragma once

#include <functional>
#include <string>

#include "symbolic/graph.h"

namespace orrery::symbolic {

/// Spells the variable with this number.
using Names = std::function<std::string(int variable)>;

/// As Modelica text. Sharing is lost in print, so what lies past about `limit` characters becomes "...".
std::string print(const Graph& graph, NodeId root, const Names& names, std::size_t limit = 2000);

}  // namespace orrery::symbolic
