#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace orrery {

/// Owns many objects of one type, which never move and are freed together.
template <class T>
class Arena {
 public:
  template <class... Arguments>
  T& add(Arguments&&... arguments) {
    if (blocks_.empty() || blocks_.back().size() == blocks_.back().capacity()) {
      blocks_.emplace_back().reserve(std::clamp(size_, kSmallestBlock, kLargestBlock));
    }
    ++size_;
    return blocks_.back().emplace_back(std::forward<Arguments>(arguments)...);
  }
  std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t kSmallestBlock = 32;
  static constexpr std::size_t kLargestBlock = 2048;

  std::vector<std::vector<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace orrery
