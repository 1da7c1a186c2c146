#pragma once

#include "base/hash_map.h"
#include "symbolic/graph.h"

namespace orrery::symbolic {

/// From nodes to small values. Its cost follows the nodes in it, and not the size of the graph.
template <class T>
using NodeMap = HashMap<NodeId, T>;

}  // namespace orrery::symbolic
