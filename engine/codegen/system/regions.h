#pragma once

#include <span>
#include <utility>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::codegen {

/// The branches of one expression, as a tree, with the nodes that are evaluated in each. Region 0 is outside them all.
class Regions {
 public:
  struct Step {
    symbolic::NodeId node;
    int firstBranch = -1;  ///< If the node branches, its regions start here.
    bool remote = false;   ///< Computed elsewhere: only its result is fetched.
  };

  Regions() : regions_(1) {}

  /// New regions of which exactly one runs whenever `parent` does. Gives the first.
  int split(int parent, int count);
  void add(int region, Step step) { regions_[region].steps.push_back(step); }
  /// In the order of `add`.
  std::span<const Step> steps(int region) const { return regions_[region].steps; }

  /// Reduces the regions that use a value to the fewest that run in just the same cases.
  void reduce(std::vector<int>& uses) const;
  int commonAncestor(std::span<const int> uses) const;

 private:
  struct Region {
    int parent = -1;
    int firstSibling = 0;
    int siblings = 1;
    std::vector<Step> steps = {};
  };
  std::vector<Region> regions_;  ///< A parent comes before its children.
};

}  // namespace orrery::codegen
