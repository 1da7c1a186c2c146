#include "codegen/system/watch_table.h"

#include <algorithm>

namespace orrery::codegen {

Watch& WatchTable::of(NodeId user, WatchKind kind, NodeId argument, NodeId family, int count) {
  const auto [position, isNew] =
      positions_.try_emplace({argument.index, static_cast<int>(kind), family.index}, entries_.size());
  if (isNew) entries_.push_back({{kind, program_.code.allocate(count), count}});
  Entry& entry = entries_[position->second];
  entry.users.push_back(user);
  return entry.watch;
}

Trace WatchTable::trace(NodeId call, int capacity) {
  const auto [position, isNew] = positions_.try_emplace({call.index, -1, -1}, entries_.size());
  if (isNew) entries_.push_back({{}, {program_.code.allocate(1 + 2 * capacity), capacity, call.index}, {call}});
  return entries_[position->second].trace;
}

void WatchTable::add(NodeId user, WatchKind kind, int slot) { entries_.push_back({{kind, slot}, {}, {user}}); }

void WatchTable::distribute(const Demand& rates, const Demand& monitor) {
  for (const Entry& entry : entries_) {
    const auto reachedBy = [&](const Demand& demand) {
      return std::ranges::any_of(entry.users, [&](NodeId user) { return demand.reaches(user); });
    };
    const auto addTo = [&](WatchList& list) {
      entry.trace.capacity > 0 ? list.traces.push_back(entry.trace) : list.watches.push_back(entry.watch);
    };
    const bool inRates = reachedBy(rates);
    const bool inMonitor = reachedBy(monitor);
    if (inRates) addTo(program_.rateWatches);
    // A root is followed once, and in the derivatives if they have it.
    if (inMonitor && !(inRates && entry.watch.kind >= WatchKind::Root)) addTo(program_.monitorWatches);
    if (!inRates && !inMonitor) addTo(program_.outputWatches);
  }
  for (const Crossing& crossing : program_.crossings) {
    if (crossing.kind == Crossing::Kind::Timer) continue;
    const bool rounds = crossing.kind == Crossing::Kind::Rounding;
    program_.monitorWatches.watches.push_back({rounds ? WatchKind::Rounding : WatchKind::Crossing, crossing.watched});
  }
  for (const Delay& delay : program_.delays) program_.monitorWatches.watches.push_back({WatchKind::Curve, delay.input});
  for (const Transport& transport : program_.transports) {
    program_.monitorWatches.watches.push_back({WatchKind::Curve, transport.operands, 2});
  }
}

}  // namespace orrery::codegen
