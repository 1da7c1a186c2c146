#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace orrery {

/// Owns many objects and lists, which never move and are freed together. Its lists are spans, so they can be shared,
/// and whatever holds them needs no destructor.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  template <class T, class... Arguments>
  T& add(Arguments&&... arguments) {
    T* made = new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
    if constexpr (!std::is_trivially_destructible_v<T>) atEnd(made, [](void* own) { static_cast<T*>(own)->~T(); });
    return *made;
  }

  /// `list`, with copies of `item` up to this size. The list itself stays as it is.
  template <class T>
  std::span<T> padded(std::span<const std::type_identity_t<T>> list, std::size_t size, const T& item) {
    T* items = lengthened(list, size - list.size());
    for (std::size_t i = list.size(); i < size; ++i) new (static_cast<void*>(items + i)) T(item);
    return {items, size};
  }
  template <class T>
  std::span<T> appended(std::span<const std::type_identity_t<T>> list, const T& item) {
    return padded(list, list.size() + 1, item);
  }
  template <class T>
  std::span<T> copy(std::span<const T> list) {
    return copyAfter({}, list);
  }
  /// Of two lists that last as long as the arena. If one is empty, the other is shared.
  template <class T>
  std::span<const T> joined(std::span<const T> first, std::span<const T> second) {
    if (first.empty() || second.empty()) return first.empty() ? second : first;
    return copyAfter(first, second);
  }

 private:
  struct Cleanup;

  template <class T>
  std::span<T> copyAfter(std::span<const std::type_identity_t<T>> first, std::span<const T> second) {
    T* items = lengthened(first, second.size());
    T* next = items + first.size();
    for (const T& item : second) new (static_cast<void*>(next++)) T(item);
    return {items, next};
  }
  template <class T>
  T* lengthened(std::span<const T> list, std::size_t more) {
    static_assert(std::is_trivially_copyable_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
    return static_cast<T*>(
        lengthen(static_cast<const void*>(list.data()), list.size_bytes(), more * sizeof(T), alignof(T)));
  }
  /// Room for `more` bytes after these. They are copied, unless they are the last that the arena gave out.
  void* lengthen(const void* bytes, std::size_t size, std::size_t more, std::size_t alignment);
  void* allocate(std::size_t size, std::size_t alignment);
  void atEnd(void* object, void (*destroy)(void*));

  std::byte* next_ = nullptr;
  std::size_t room_ = 0;
  std::size_t total_ = 0;
  Cleanup* latest_ = nullptr;
};

}  // namespace orrery
