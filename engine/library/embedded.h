#pragma once

#include <span>
#include <string_view>

namespace orrery::library {

struct EmbeddedFile {
  std::string_view path;  // from this folder, such as "Modelica/package.mo"
  std::string_view text;
};

// The source text of the built-in library, sorted by path. The build generates the definition.
std::span<const EmbeddedFile> files();

}  // namespace orrery::library
