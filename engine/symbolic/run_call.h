#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "symbolic/graph.h"

namespace orrery::symbolic {

/// Runs a Call on the values that `number` and `text` give for its operands. Nothing if it fails: the run will say why,
/// should it ever get there.
std::optional<std::vector<ir::Value>> runCall(const Graph& graph, NodeId call, FunctionRef<double(NodeId)> number,
                                              FunctionRef<std::string(NodeId)> text);

}  // namespace orrery::symbolic
