#pragma once

#include <iterator>
#include <string>

namespace orrery::service {

/// Appends numbers that lie side by side, as they are in memory.
template <class Numbers>
void appendBytes(std::string& bytes, const Numbers& numbers) {
  if (std::empty(numbers)) return;
  bytes.append(reinterpret_cast<const char*>(std::data(numbers)), std::size(numbers) * sizeof(*std::data(numbers)));
}

}  // namespace orrery::service
