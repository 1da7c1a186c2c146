#include "structure/graph/components.h"

#include <algorithm>
#include <limits>

namespace orrery::structure {

Incidence strongComponents(const Incidence& incidence, std::span<const int> rowOf) {
  constexpr int kFinished = std::numeric_limits<int>::max();
  struct Frame {
    int row;
    int next;
    int low;
  };
  Incidence components(incidence.rowCount());
  std::vector<int> depth(incidence.rowCount(), kNone);  // Position on `open`.
  std::vector<int> open;
  std::vector<Frame> path;
  const auto enter = [&](int row) {
    depth[row] = static_cast<int>(open.size());
    open.push_back(row);
    path.push_back({row, 0, depth[row]});
  };
  for (int root = 0; root < incidence.rowCount(); ++root) {
    if (depth[root] == kNone) enter(root);
    while (!path.empty()) {
      Frame& frame = path.back();
      const std::span<const int> columns = incidence[frame.row];
      if (frame.next < static_cast<int>(columns.size())) {
        const int other = rowOf[columns[frame.next++]];
        if (other == kNone) continue;
        if (depth[other] == kNone) {
          enter(other);
        } else {
          frame.low = std::min(frame.low, depth[other]);
        }
        continue;
      }
      const int low = frame.low;
      const bool isRoot = low == depth[frame.row];
      path.pop_back();
      if (!isRoot) {
        path.back().low = std::min(path.back().low, low);
        continue;
      }
      const std::span<int> members = std::span(open).subspan(low);
      if (members.size() > 1) std::ranges::sort(members);
      for (const int member : members) depth[member] = kFinished;
      components.addRow(members);
      open.resize(low);
    }
  }
  return components;
}

}  // namespace orrery::structure
