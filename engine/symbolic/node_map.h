#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::symbolic {

/// A number from 0 on for some nodes, for the length of a pass. It is an array with a place for every node, which it
/// borrows from the graph and hands back clean, so its time follows the nodes in it. It must not outlive the graph.
class NodeTable {
 public:
  static constexpr int kAbsent = -1;

  explicit NodeTable(const Graph& graph);
  NodeTable(NodeTable&&) = default;
  NodeTable& operator=(NodeTable&&) = delete;
  ~NodeTable();

  int operator[](NodeId id) const {
    return static_cast<unsigned>(id.index) < static_cast<unsigned>(size_) ? entries_[id.index] : kAbsent;
  }
  bool contains(NodeId id) const { return (*this)[id] != kAbsent; }
  /// In the order in which they were first set.
  std::span<const NodeId> keys() const { return memory_->keys; }

  void set(NodeId id, int number) {
    if (id.index >= size_) grow();
    if (entries_[id.index] == kAbsent) memory_->keys.push_back(id);
    entries_[id.index] = number;
  }
  /// For use as a set. False if it has the node already.
  bool insert(NodeId id) {
    if (contains(id)) return false;
    set(id, 0);
    return true;
  }
  void clear();

  /// Lent along with the table, for the walk that fills it. It starts empty.
  std::vector<NodeId>& stack() { return memory_->stack; }

 private:
  void grow();

  const Graph& graph_;
  std::unique_ptr<Graph::TableMemory> memory_;
  // Those of `memory_`, which are read too often to go through it.
  int* entries_;
  int size_;
};

/// The same for any small values.
template <class T>
class NodeMap {
 public:
  explicit NodeMap(const Graph& graph) : positions_(graph) {}

  /// Null if absent. Valid until the next entry is added.
  const T* find(NodeId id) const { return contains(id) ? &at(id) : nullptr; }
  bool contains(NodeId id) const { return positions_.contains(id); }
  /// The node must be present.
  const T& at(NodeId id) const { return values_[positions_[id]]; }

  void set(NodeId id, const T& value) {
    positions_.set(id, static_cast<int>(values_.size()));
    values_.push_back(value);
  }
  std::vector<NodeId>& stack() { return positions_.stack(); }

 private:
  NodeTable positions_;
  std::vector<T> values_;
};

}  // namespace orrery::symbolic
