// How values from outside enter the search for a mode.
#include <algorithm>
#include <set>
#include <utility>

#include "runtime/modes/switching.h"

namespace orrery::runtime {

void Switching::resume(Snapshot now, std::vector<bool> positions, bool searches) {
  positions_ = std::move(positions);
  searches_ = searches;
  modes_.choose(modes_.find(positions_));
  instance().shareContacts(nullptr);
  now.load(instance());
  if (searches_) {
    now_ = std::move(now);
    inPlace_ = false;
    return;
  }
  // The relations are no part of a snapshot.
  instance().machine().attempt([&] { instance().update(0); });
  beforeEvent();
  now.load(instance());
}

void Switching::balanceSince(Snapshot before, std::span<const Override> parameters) {
  instance().computeAll();
  if (!search_.hasJumped(instance(), before.values)) return;
  // No impulse moves a position, which is a store whose rate is a store too. A longer rod just is longer.
  const Ports& ports = instance().model().ports();
  std::set<int> storeSlots;
  for (const Ports::Port& store : ports.stores) storeSlots.insert(store.reading.slot);
  std::set<int> positions;
  for (const Ports::Port& port : ports.variables) {
    if (port.reading.varies && storeSlots.contains(port.reading.slot)) positions.insert(port.key - ports.variableCount);
  }
  const auto isMovedPosition = [&](const Ports::Port& store) {
    return positions.contains(store.key) &&
           search_.isJump(store.key, before.values[store.key], store.reading.in(instance().slots()));
  };
  if (std::ranges::any_of(ports.stores, isMovedPosition)) return;
  std::vector<int> keys;
  for (const Override& parameter : parameters) keys.push_back(parameter.slot - instance().system().variables);
  if (!search_.balance(before, positions_, keys)) return;
  now_ = std::move(before);
  inPlace_ = false;
}

}  // namespace orrery::runtime
