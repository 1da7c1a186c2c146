#pragma once

#include <string>
#include <string_view>

/// Paths as `FileSystem` takes them: parts between slashes.
namespace orrery::syntax {

/// Without `.`, needless `..` and doubled or final slashes. The working folder is `.`.
std::string normalPath(std::string_view path);
std::string joinPath(const std::string& folder, std::string_view relative);
std::string parentPath(const std::string& path);
std::string fileName(const std::string& path);
/// In lower case, with its dot; empty if there is none.
std::string extension(const std::string& path);
/// Whether `path` lies below `folder`. Both are normal.
bool isInside(const std::string& path, const std::string& folder);

std::string lowerCase(std::string_view text);

}  // namespace orrery::syntax
