#include "syntax/path.h"

#include <algorithm>
#include <vector>

namespace orrery::syntax {

std::string normalPath(std::string_view path) {
  std::string result = path.starts_with('/') ? "/" : "";
  std::vector<std::string_view> parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  for (const std::string_view part : parts) result.append(part).push_back('/');
  if (!parts.empty()) result.pop_back();
  return result.empty() ? "." : result;
}

std::string joinPath(const std::string& folder, std::string_view relative) {
  return normalPath(folder + "/" + std::string(relative));
}

std::string parentPath(const std::string& path) { return joinPath(path, ".."); }

std::string fileName(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string extension(const std::string& path) {
  const std::string name = fileName(path);
  return lowerCase(name.substr(std::min(name.size(), name.rfind('.'))));
}

bool isInside(const std::string& path, const std::string& folder) {
  const std::string prefix = folder == "." ? "" : folder + "/";
  if (!path.starts_with(prefix)) return false;
  const std::string_view rest = std::string_view(path).substr(prefix.size());
  return !rest.starts_with('/') && !rest.starts_with("..") && rest.find(':') == std::string_view::npos;
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

}  // namespace orrery::syntax
