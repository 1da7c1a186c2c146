#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace orrery::runtime {

/// The union of many sorted lists, in which an item comes as often as in the list that has it most often.
template <class Item, class Less>
class SortedUnion {
 public:
  /// Lists of like length are merged, so that each item is moved only a logarithmic number of times.
  void add(std::vector<Item> list) {
    lists_.push_back(std::move(list));
    while (lists_.size() > 1 && 2 * lists_.back().size() >= lists_[lists_.size() - 2].size()) mergeLast();
  }
  /// The union has at least so many, and at most twice as many.
  std::size_t leastSize() const { return lists_.empty() ? 0 : lists_.front().size(); }
  std::vector<Item> take() {
    while (lists_.size() > 1) mergeLast();
    return lists_.empty() ? std::vector<Item>() : std::move(std::exchange(lists_, {}).front());
  }

 private:
  void mergeLast() {
    std::vector<Item>& earlier = lists_[lists_.size() - 2];
    std::vector<Item> both;
    std::ranges::set_union(earlier, lists_.back(), std::back_inserter(both), Less());
    earlier = std::move(both);
    lists_.pop_back();
  }

  std::vector<std::vector<Item>> lists_;
};

}  // namespace orrery::runtime
