#include "codegen/system/regions.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery::codegen {

void Regions::clear() {
  regions_.clear();
  regions_.emplace_back();
  steps_.clear();
}

void Regions::add(int region, Step step) {
  step.next = std::exchange(regions_[region].firstStep, static_cast<int>(steps_.size()));
  steps_.push_back(step);
}

int Regions::split(int parent, int count) {
  const auto first = static_cast<int>(regions_.size());
  regions_.resize(first + count, Region{parent, first, count});
  return first;
}

void Regions::reduce(std::vector<int>& uses) const {
  if (std::ranges::find(uses, 0) != uses.end()) {
    uses = {0};
    return;
  }
  // Going from children to parents, a full set of siblings becomes its parent.
  std::set<int> all(uses.begin(), uses.end());
  for (auto at = all.end(); at != all.begin();) {
    const Region& region = regions_[*--at];
    if (*at != region.firstSibling || region.parent < 0) continue;
    if (std::distance(at, all.lower_bound(*at + region.siblings)) == region.siblings) all.insert(region.parent);
  }
  uses.clear();
  for (const int use : all) {
    int above = regions_[use].parent;
    while (above >= 0 && !all.contains(above)) above = regions_[above].parent;
    if (above < 0) uses.push_back(use);
  }
}

int Regions::commonAncestor(std::span<const int> uses) const {
  int common = uses.front();
  for (int other : uses) {
    while (other != common) {
      int& deeper = other > common ? other : common;
      deeper = regions_[deeper].parent;
    }
  }
  return common;
}

}  // namespace orrery::codegen
