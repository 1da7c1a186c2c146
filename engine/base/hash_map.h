#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

namespace orrery {

/// Spreads a word over the low bits, which pick the bucket. Addresses and indices come in strides that would collide.
constexpr std::size_t scrambled(std::uint64_t word) {
  return static_cast<std::size_t>(word * 0x9E3779B97F4A7C15ULL >> 32U);
}

/// For the `hash()` of a key that has two parts.
inline std::size_t hashOfPair(const void* first, std::size_t second) {
  return scrambled(reinterpret_cast<std::uintptr_t>(first)) + second;
}

template <class Key>
struct ScrambledHash {
  std::size_t operator()(const Key& key) const {
    if constexpr (std::is_pointer_v<Key>) {
      return scrambled(reinterpret_cast<std::uintptr_t>(key));
    } else if constexpr (requires { key.hash(); }) {
      return scrambled(key.hash());
    } else {
      return scrambled(std::hash<Key>()(key));
    }
  }
};

/// A flat hash table, which allocates nothing for each entry. It cannot be iterated, so that no result depends on
/// where things lie in memory.
template <class Key, class Value, class Hash = ScrambledHash<Key>>
class HashMap {
 public:
  /// Null if absent. Valid until the next entry is added.
  const Value* find(const Key& key) const {
    const auto found = map_.find(key);
    return found != map_.end() ? &found->second : nullptr;
  }
  bool contains(const Key& key) const { return find(key) != nullptr; }
  /// The key must be present.
  const Value& at(const Key& key) const { return *find(key); }
  std::size_t size() const { return map_.size(); }

  /// Adds an empty value if the key is absent. Valid until the next entry is added.
  Value& operator[](const Key& key) {
    // Most tables stay small, and would spend their time in doubling from two buckets.
    if (map_.bucket_count() == 0) map_.rehash(kFirstBuckets);
    return map_[key];
  }
  void set(const Key& key, Value value) { (*this)[key] = std::move(value); }
  void clear() { map_ = {}; }

 private:
  static constexpr std::size_t kFirstBuckets = 16;

  tsl::robin_map<Key, Value, Hash> map_;
};

}  // namespace orrery
