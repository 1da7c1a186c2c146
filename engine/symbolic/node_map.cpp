#include "symbolic/node_map.h"

namespace orrery::symbolic {

NodeTable::NodeTable(const Graph& graph)
    : graph_(graph),
      memory_(graph.spareTables_ ? std::move(graph.spareTables_) : std::make_unique<Graph::TableMemory>()),
      entries_(memory_->entries.data()),
      size_(static_cast<int>(memory_->entries.size())) {
  graph.spareTables_ = std::move(memory_->next);
}

NodeTable::~NodeTable() {
  if (!memory_) return;
  clear();
  memory_->stack.clear();
  memory_->next = std::move(graph_.spareTables_);
  graph_.spareTables_ = std::move(memory_);
}

void NodeTable::grow() {
  const int size = graph_.size() + graph_.size() / 16;
  // The graph is likely to grow, and each move would leave a large gap behind.
  if (memory_->entries.capacity() < static_cast<std::size_t>(size))
    memory_->entries.reserve(2 * static_cast<std::size_t>(size));
  memory_->entries.resize(size, kAbsent);
  entries_ = memory_->entries.data();
  size_ = size;
}

void NodeTable::clear() {
  for (const NodeId id : memory_->keys) entries_[id.index] = kAbsent;
  memory_->keys.clear();
}

}  // namespace orrery::symbolic
