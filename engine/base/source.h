#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/language.h"

namespace orrery {

/// Line and column count from 1. Columns count UTF-16 code units, as editors do.
struct Position {
  int line = 1;
  int column = 1;
};

/// One immutable UTF-8 text.
class SourceFile {
 public:
  SourceFile(std::string path, std::string text, bool inLibrary = false, const Language& language = kModelica);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  bool inLibrary() const { return inLibrary_; }
  const Language& language() const { return *language_; }

  Position position(std::uint32_t offset) const;
  std::uint32_t offset(Position position) const;
  /// The line without its ending.
  std::string_view line(int number) const;

 private:
  const std::vector<std::uint32_t>& lineStarts() const;

  std::string path_;
  std::string text_;
  bool inLibrary_;
  const Language* language_;
  mutable std::vector<std::uint32_t> lineStarts_;
};

/// Bytes `begin` up to `end` of a file; no place at all when `file` is null.
struct SourceRange {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  bool operator==(const SourceRange&) const = default;
  std::string_view text() const {
    return file != nullptr ? std::string_view(file->text()).substr(begin, end - begin) : std::string_view();
  }
};

/// Messages point here rather than into a library. What a text means never depends on this.
inline bool isUserText(SourceRange range) { return range && !range.file->inLibrary(); }

}  // namespace orrery
