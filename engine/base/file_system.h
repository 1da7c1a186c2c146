#pragma once

#include <optional>
#include <string>
#include <vector>

namespace orrery {

/// The files that the engine was given. Paths use `/`.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// The file's bytes, or nothing if there is no such file.
  virtual std::optional<std::string> read(const std::string& path) = 0;
  /// Names in a folder, those of subfolders ending in `/`; empty if there is no such folder.
  virtual std::vector<std::string> list(const std::string& folder) = 0;
};

}  // namespace orrery
