#pragma once

#include <string>
#include <vector>

#include "externals/c_code.h"
#include "syntax/sources.h"

namespace orrery::instance {

/// What the annotation of an external clause says (Modelica 3.6, section 12.9.4).
struct CAnnotation {
  std::string package;  ///< The top-level class that holds the function.
  std::string folder;   ///< Of the function's file.
  std::vector<std::string> includes;
  std::vector<std::string> includeDirectories;
  std::vector<std::string> libraries;
  std::vector<std::string> sourceDirectories;

  /// As the entries of an annotation that means the same in another package.
  std::string text(bool withFiles) const;
};

/// Gives the function its `include`, `files` and `sources`, or refuses a library that has no source code.
void gatherCSources(syntax::Sources& sources, const CAnnotation& annotation, externals::CFunction& function);

}  // namespace orrery::instance
