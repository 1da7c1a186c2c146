#pragma once

#include "base/file_system.h"

namespace orrery::tests {

/// The machine's own files.
class Disk final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) override;
  std::vector<std::string> list(const std::string& folder) override;
};

}  // namespace orrery::tests
