#include "instance/c_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "ir/print.h"
#include "syntax/path.h"

namespace orrery::instance {
namespace {

using Paths = std::vector<std::string>;

/// The C library has what these hold, as far as a sandbox can.
constexpr std::array<std::string_view, 6> kSystemLibraries = {"c", "m", "dl", "rt", "pthread", "msvcrt"};

std::string resourceOf(const CAnnotation& annotation, std::string_view path) {
  return fmt::format("modelica://{}/{}", annotation.package, path);
}

/// The folders that are written, or else the standard one. A relative path starts at the package.
Paths foldersOf(const CAnnotation& annotation, Paths written, const char* standard) {
  if (written.empty()) written.emplace_back(standard);
  for (std::string& folder : written) {
    if (!folder.starts_with('/') && folder.find(':') == std::string::npos) folder = resourceOf(annotation, folder);
  }
  return written;
}

/// Where the compiler is shown a file. That of a URI is the same wherever its library lies.
std::string compilerPath(std::string path) {
  path.erase(0, path.find(':') + 1);
  while (path.starts_with("../") || path.starts_with('/')) path.erase(0, path.find('/') + 1);
  return "/files/" + path;
}

/// The part of a line that names the file of an `#include`, with its brackets or quotes; empty if there is none.
std::string_view includedName(std::string_view line) {
  const auto accept = [&](std::string_view word) {
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
    const bool found = line.starts_with(word);
    if (found) line.remove_prefix(word.size());
    return found;
  };
  if (!accept("#") || !accept("include") || !accept("") || !(line.starts_with('<') || line.starts_with('"'))) return {};
  return line.substr(0, line.find_first_of(">\"", 1) + 1);
}

class Gatherer {
 public:
  Gatherer(syntax::Sources& sources, const CAnnotation& annotation, externals::CFunction& function)
      : sources_(sources),
        annotation_(annotation),
        function_(function),
        sourceFolders_(foldersOf(annotation, annotation.sourceDirectories, "Resources/Source")),
        searched_(foldersOf(annotation, annotation.includeDirectories, "Resources/Include")) {
    searched_.insert(searched_.end(), sourceFolders_.begin(), sourceFolders_.end());
    for (const char* usual : {"Resources/C-Sources", "Resources/src"})
      searched_.push_back(resourceOf(annotation, usual));
    searched_.push_back(annotation.folder);
  }

  void run() {
    for (const std::string& text : annotation_.includes) function_.include += resolved(text, "") + '\n';
    Paths compiled;
    for (const std::string& library : annotation_.libraries) {
      if (std::ranges::count(kSystemLibraries, library) > 0) continue;
      const Paths found = sourcesOf(library);
      if (found.empty() && function_.refusal.empty()) {
        function_.refusal = fmt::format("the native library \"{}\" of the function {}; only C sources can be run",
                                        library, function_.name);
      }
      for (const std::string& path : found) {
        if (!function_.files.contains(compilerPath(path))) compiled.push_back(path);
      }
    }
    for (const std::string& path : compiled) {
      if (add(path)) function_.sources.push_back(compilerPath(path));
    }
    // Files are read from a list, since they may include each other to any depth.
    while (!unread_.empty()) {
      const std::string path = std::move(unread_.back());
      unread_.pop_back();
      std::string& text = function_.files[compilerPath(path)];
      text = resolved(text, syntax::parentPath(path));
    }
  }

 private:
  std::optional<std::string> read(const std::string& path) {
    return path.find(':') != std::string::npos ? sources_.readResource(path) : sources_.readFile(path);
  }

  /// Gives whether there is such a file.
  bool add(const std::string& path) {
    if (function_.files.contains(compilerPath(path))) return true;
    std::optional<std::string> text = read(path);
    if (!text) return false;
    if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    function_.files[compilerPath(path)] = std::move(*text);
    unread_.push_back(path);
    return true;
  }

  /// Each `#include` gets the whole path of its file, so that two libraries may have headers of one name.
  std::string resolved(std::string_view text, const std::string& folder) {
    std::string result;
    while (!text.empty()) {
      std::string line(text.substr(0, std::min(text.size() - 1, text.find_first_of("\r\n")) + 1));
      text.remove_prefix(line.size());
      const std::string_view written = includedName(line);
      if (const std::optional<std::string> path = written.size() > 2 ? find(written, folder) : std::nullopt)
        line.replace(written.data() - line.data(), written.size(), '"' + compilerPath(*path) + '"');
      result += line;
    }
    return result;
  }

  std::optional<std::string> find(std::string_view written, const std::string& folder) {
    std::string name(written.substr(1, written.size() - 2));
    std::ranges::replace(name, '\\', '/');
    if (syntax::fileName(name) == "ModelicaUtilities.h" && name.find('/') == std::string::npos) return std::nullopt;
    Paths folders = searched_;
    if (!folder.empty()) folders.insert(written.front() == '"' ? folders.begin() : folders.end(), folder);
    for (const std::string& candidate : folders) {
      if (std::string path = syntax::joinPath(candidate, name); add(path)) return path;
    }
    return std::nullopt;
  }

  Paths filesIn(const std::string& folder) {
    Paths found;
    for (const std::string& name : sources_.listResources(folder)) {
      if (name.ends_with(".c")) found.push_back(syntax::joinPath(folder, name));
    }
    return found;
  }

  /// A folder of the library's name, or the source folder, or a file of its name.
  Paths sourcesOf(const std::string& library) {
    Paths folders;
    for (const std::string& folder : searched_) folders.push_back(syntax::joinPath(folder, library));
    folders.insert(folders.end(), sourceFolders_.begin(), sourceFolders_.end());
    for (const std::string& folder : folders) {
      if (Paths found = filesIn(folder); !found.empty()) return found;
    }
    for (const std::string& folder : searched_) {
      if (std::string path = syntax::joinPath(folder, library + ".c"); read(path)) return {path};
    }
    return {};
  }

  syntax::Sources& sources_;
  const CAnnotation& annotation_;
  externals::CFunction& function_;
  Paths sourceFolders_;
  Paths searched_;
  Paths unread_;
};

}  // namespace

std::string CAnnotation::text(bool withFiles) const {
  std::string entries;
  const auto add = [&](const char* name, const Paths& values) {
    std::string list;
    for (const std::string& value : values) list += (list.empty() ? "" : ", ") + ir::quoted(value);
    if (values.size() > 1) list = '{' + list + '}';
    if (!values.empty()) entries += fmt::format("{}{} = {}", entries.empty() ? "" : ", ", name, list);
  };
  add("Include", includes);
  add("Library", libraries);
  if (withFiles) add("IncludeDirectory", foldersOf(*this, includeDirectories, "Resources/Include"));
  if (withFiles && !libraries.empty()) add("SourceDirectory", foldersOf(*this, sourceDirectories, "Resources/Source"));
  return entries;
}

void gatherCSources(syntax::Sources& sources, const CAnnotation& annotation, externals::CFunction& function) {
  Gatherer(sources, annotation, function).run();
}

}  // namespace orrery::instance
