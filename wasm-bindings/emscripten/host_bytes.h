#pragma once

#include <cstddef>
#include <optional>
#include <string>

extern "C" {
// Defined in host.js.
void orreryTakeBytes(char* destination);
void orreryReply(const char* json, std::size_t jsonSize, const char* data, std::size_t dataSize);
}

/// The bytes that JavaScript has offered by giving their size; nothing if it gave -1.
inline std::optional<std::string> takeBytes(int size) {
  if (size < 0) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  orreryTakeBytes(bytes.data());
  return bytes;
}
