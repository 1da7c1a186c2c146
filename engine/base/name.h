#pragma once

#include <bit>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace orrery {

/// An interned identifier: one word, compared and hashed by address. Spellings live as long as the process, so that
/// syntax trees can be shared between compilations.
class Name {
 public:
  Name() = default;
  explicit Name(std::string_view spelling);

  const std::string& str() const;
  bool empty() const { return spelling_ == nullptr; }
  bool operator==(const Name&) const = default;
  bool operator==(std::string_view spelling) const { return str() == spelling; }
  std::size_t hash() const { return std::bit_cast<std::size_t>(spelling_) / alignof(std::string); }

 private:
  const std::string* spelling_ = nullptr;
};

}  // namespace orrery

template <>
struct std::hash<orrery::Name> {
  std::size_t operator()(orrery::Name name) const noexcept { return name.hash(); }
};
