#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace orrery {

/// Union-find over the integers from 0. A set is represented by its smallest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count = 0) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  int add() {
    parents_.push_back(size());
    return parents_.back();
  }
  int size() const { return static_cast<int>(parents_.size()); }

  int find(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  /// False if the two were in one set already.
  bool join(int a, int b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace orrery
