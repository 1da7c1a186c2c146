#include "syntax/package_store.h"

#include <algorithm>
#include <utility>

#include "library/embedded.h"
#include "syntax/lexer.h"
#include "syntax/package_order.h"
#include "syntax/path.h"

namespace orrery::syntax {
namespace {

class BuiltInFiles : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) override {
    const std::string wanted = relative(path);
    for (const library::EmbeddedFile& file : library::files()) {
      if (file.path == wanted) return std::string(file.text);
    }
    return std::nullopt;
  }

  std::vector<std::string> list(const std::string& folder) override {
    const std::string prefix = relative(folder + "/");
    std::vector<std::string> names;
    for (const library::EmbeddedFile& file : library::files()) {
      if (!file.path.starts_with(prefix)) continue;
      std::string_view name = file.path.substr(prefix.size());
      if (const std::size_t slash = name.find('/'); slash != std::string_view::npos) name = name.substr(0, slash + 1);
      if (names.empty() || names.back() != name) names.emplace_back(name);
    }
    return names;
  }

 private:
  static std::string relative(const std::string& path) { return path.substr(path.find('/') + 1); }
};

std::vector<std::string> sortedList(FileSystem& files, const std::string& folder) {
  std::vector<std::string> names = files.list(folder);
  std::ranges::sort(names);
  return names;
}

bool mayHoldClass(const FileSystem& files, const std::string& entry) {
  if (entry.starts_with('.') || entry == "package.mo") return false;
  return entry.ends_with('/') || extension(entry) == ".mo" || (&files == &builtInFiles() && holdsModels(entry));
}

/// An entry of a folder without its extension or final slash.
std::string_view stemOf(std::string_view entry) {
  return entry.substr(0, entry.ends_with('/') ? entry.size() - 1 : entry.rfind('.'));
}

const Element* firstClass(const Document& document) {
  for (const Unit& unit : document.units) {
    if (!unit.classes.empty()) return unit.classes.front();
  }
  return nullptr;
}

}  // namespace

FileSystem& builtInFiles() {
  static BuiltInFiles files;
  return files;
}

bool isPackageFolder(FileSystem& files, const std::string& path) {
  const std::vector<std::string> names = files.list(path);
  return std::ranges::find(names, "package.mo") != names.end();
}

StoredClass& PackageStore::add(FileSystem& files, const std::string& path, bool isFolder, bool inLibrary) {
  std::string stem = fileName(path);
  if (!isFolder) stem.resize(stem.size() - extension(path).size());
  const std::size_t space = std::min(stem.find(' '), stem.size());
  return classes_.emplace_back(StoredClass{.name = Name(stem.substr(0, space)),
                                           .version = stem.substr(std::min(space + 1, stem.size())),
                                           .path = path,
                                           .isFolder = isFolder,
                                           .inLibrary = inLibrary,
                                           .files = &files});
}

std::vector<StoredClass*> PackageStore::addContents(FileSystem& files, const std::string& folder, bool inLibrary) {
  std::vector<StoredClass*> result;
  for (const std::string& entry : sortedList(files, folder)) {
    if (mayHoldClass(files, entry))
      result.push_back(&add(files, joinPath(folder, entry), entry.ends_with('/'), inLibrary));
  }
  return result;
}

const Document* PackageStore::read(StoredClass& stored) {
  if (stored.document != nullptr) return stored.document;
  const std::string path = stored.isFolder ? joinPath(stored.path, "package.mo") : stored.path;
  std::optional<std::string> text = stored.files->read(path);
  if (!text) return nullptr;
  Document& document = documents_.emplace_back(path, std::move(*text), stored.inLibrary);
  document.parse();
  stored.document = &document;
  const Element* element = firstClass(document);
  if (element != nullptr && stored.isFolder) folders_[element->definition] = &stored;
  // A folder such as `Library-main` does not tell its package's name.
  if (element != nullptr && !isIdentifier(stored.name.str())) stored.name = element->name;
  return &document;
}

const Element* PackageStore::load(StoredClass& stored) {
  const Document* document = read(stored);
  if (document == nullptr) return nullptr;
  // A package can serve although some of its members are faulty.
  const bool serves =
      document->errors.empty() || (document->errorsConfined && firstClass(*document) != nullptr &&
                                   firstClass(*document)->definition->restriction == Restriction::Package);
  if (!serves) throw Error(document->errors.front());
  for (const Unit& unit : document->units) {
    for (const Element* element : unit.classes) {
      if (element->name == stored.name) return element;
    }
  }
  const Element* other = firstClass(*document);
  fail("misnamed-file", other != nullptr ? other->nameRange : SourceRange{&document->source, 0, 0},
       "this file must define '{}', since a package finds its classes by the names of their files", stored.name.str());
}

StoredClass* PackageStore::folderOf(const Class& package) const {
  StoredClass* const* found = folders_.find(&package);
  return found != nullptr ? *found : nullptr;
}

const std::vector<std::string>& PackageStore::entries(StoredClass& folder) {
  if (!folder.entries) folder.entries = sortedList(*folder.files, folder.path);
  return *folder.entries;
}

StoredClass* PackageStore::member(StoredClass& folder, Name name) {
  if (StoredClass* const* known = folder.members.find(name)) return *known;
  const std::vector<std::string>& all = entries(folder);
  const std::string& stem = name.str();
  StoredClass* found = nullptr;
  for (auto entry = std::ranges::lower_bound(all, stem);
       found == nullptr && entry != all.end() && entry->starts_with(stem); ++entry) {
    if (stemOf(*entry) == stem && mayHoldClass(*folder.files, *entry) && isIdentifier(stem) &&
        stem.find(' ') == std::string::npos)
      found = &add(*folder.files, joinPath(folder.path, *entry), entry->ends_with('/'), folder.inLibrary);
  }
  return folder.members[name] = found;
}

std::vector<Name> PackageStore::memberNames(StoredClass& folder) {
  std::vector<Name> names;
  HashMap<Name, bool> seen;
  for (const std::string& entry : entries(folder)) {
    if (!mayHoldClass(*folder.files, entry)) continue;
    const Name name(stemOf(entry));
    const StoredClass* stored = std::exchange(seen[name], true) ? nullptr : member(folder, name);
    if (stored == nullptr) continue;
    if (!stored->isFolder || stored->document != nullptr || isPackageFolder(*stored->files, stored->path))
      names.push_back(name);
  }
  putInOrder(names, folder.files->read(joinPath(folder.path, "package.order")).value_or(""));
  return names;
}

const Document* PackageStore::document(const std::string& path) const {
  const auto found = std::ranges::find_if(documents_, [&](const Document& d) { return d.source.path() == path; });
  return found != documents_.end() ? &*found : nullptr;
}

}  // namespace orrery::syntax
