#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace orrery {

/// An index into one table. The tag keeps indices of different tables apart.
template <class Tag>
struct Handle {
  std::int32_t index = -1;

  constexpr Handle() = default;
  constexpr explicit Handle(std::int32_t i) : index(i) {}
  constexpr explicit Handle(std::size_t i) : index(static_cast<std::int32_t>(i)) {}

  constexpr explicit operator bool() const { return index >= 0; }
  constexpr auto operator<=>(const Handle&) const = default;
};

}  // namespace orrery

template <class Tag>
struct std::hash<orrery::Handle<Tag>> {
  std::size_t operator()(orrery::Handle<Tag> handle) const noexcept { return static_cast<std::size_t>(handle.index); }
};
