#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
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

/// The table behind each `HashMap` of small keys and values. So there is one copy of its code, compiled for speed.
class WordMap {
 public:
  struct Cell {
    alignas(void*) std::array<std::byte, 2 * sizeof(void*)> bytes;
  };

  WordMap();
  WordMap(const WordMap& other);
  WordMap(WordMap&& other) noexcept;
  WordMap& operator=(const WordMap& other);
  WordMap& operator=(WordMap&& other) noexcept;
  ~WordMap();

  const Cell* find(std::uintptr_t key) const;
  Cell& operator[](std::uintptr_t key);
  std::size_t size() const { return map_.size(); }

 private:
  struct Hash : ScrambledHash<std::uintptr_t> {};

  HashMap<std::uintptr_t, Cell, Hash> map_;
};

template <class Key, class Value>
concept FitsWordMap = (sizeof(Key) == sizeof(void*) || sizeof(Key) == sizeof(std::uint32_t)) &&
                      std::has_unique_object_representations_v<Key>&& std::is_trivially_copyable_v<Value> &&
                      sizeof(Value) <= sizeof(WordMap::Cell) && alignof(Value) <= alignof(WordMap::Cell);

template <class Key, class Value>
requires FitsWordMap<Key, Value>
class HashMap<Key, Value> {
 public:
  const Value* find(const Key& key) const { return reinterpret_cast<const Value*>(map_.find(wordOf(key))); }
  bool contains(const Key& key) const { return find(key) != nullptr; }
  const Value& at(const Key& key) const { return *find(key); }
  std::size_t size() const { return map_.size(); }

  Value& operator[](const Key& key) {
    const std::size_t before = size();
    WordMap::Cell& cell = map_[wordOf(key)];
    return size() > before ? *new (&cell) Value() : reinterpret_cast<Value&>(cell);
  }
  void set(const Key& key, Value value) { new (&map_[wordOf(key)]) Value(value); }
  void clear() { map_ = {}; }

 private:
  static std::uintptr_t wordOf(const Key& key) {
    return std::bit_cast<std::conditional_t<sizeof(Key) == sizeof(void*), std::uintptr_t, std::uint32_t>>(key);
  }

  WordMap map_;
};

}  // namespace orrery
