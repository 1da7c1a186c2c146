#pragma once

#include <cstdint>
#include <string_view>

#include "base/catalogue.h"

namespace orrery {

/// An entry of the catalogue. It is written as the entry's key, which is looked up while the engine is compiled.
class Code {
 public:
  /// The catalogue's first entry, which stands for a bug in the engine.
  constexpr Code() = default;
  consteval Code(const char* key) {
    // A compiler that complains of reading past the array has met a key that the catalogue lacks.
    while (catalogue::kEntries[index_].key != key) ++index_;
  }

  /// As users see it: "unknown-name".
  std::string_view name() const { return entry().key.substr(0, entry().key.find('/')); }
  constexpr Severity severity() const { return entry().severity; }
  bool has(catalogue::Trait trait) const { return (entry().traits & trait) != 0; }
  bool operator==(const Code&) const = default;

 private:
  constexpr const catalogue::Entry& entry() const { return catalogue::kEntries[index_]; }

  std::uint16_t index_ = 0;
};

/// A code whose key compiles only if the catalogue gives it this severity.
template <Severity Expected>
struct CodeOf : Code {
  constexpr CodeOf(Code code) : Code(code) {}
  consteval CodeOf(const char* key) : Code(key) {
    if (severity() != Expected) severityDiffersInTheCatalogue();
  }

 private:
  static void severityDiffersInTheCatalogue() {}
};

using ErrorCode = CodeOf<Severity::Error>;
using WarningCode = CodeOf<Severity::Warning>;
using NoteCode = CodeOf<Severity::Note>;

}  // namespace orrery
