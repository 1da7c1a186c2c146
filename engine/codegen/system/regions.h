#pragma once

#include <span>
#include <vector>

#include "symbolic/graph.h"

namespace orrery::codegen {

/// The branches of one expression, as a tree, with the nodes that are evaluated in each. Region 0 is outside them all.
class Regions {
 public:
  static constexpr int kNoStep = -1;

  struct Step {
    symbolic::NodeId node;
    int firstBranch = -1;  ///< If the node branches, its regions start here.
    bool remote = false;   ///< Computed elsewhere: only its result is fetched.
    int next = kNoStep;    ///< The one of its region that was added before it.
  };

  /// Leaves only region 0, without steps.
  void clear();

  /// New regions of which exactly one runs whenever `parent` does. Gives the first.
  int split(int parent, int count);
  void add(int region, Step step);
  /// The number of the step that was added to it last, or `kNoStep`.
  int firstStep(int region) const { return regions_[region].firstStep; }
  Step step(int number) const { return steps_[number]; }

  /// Reduces the regions that use a value to the fewest that run in just the same cases.
  void reduce(std::vector<int>& uses) const;
  int commonAncestor(std::span<const int> uses) const;

 private:
  struct Region {
    int parent = -1;
    int firstSibling = 0;
    int siblings = 1;
    int firstStep = kNoStep;
  };
  std::vector<Region> regions_;  ///< A parent comes before its children.
  std::vector<Step> steps_;
};

}  // namespace orrery::codegen
