#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file_system.h"
#include "syntax/document.h"

namespace orrery::syntax {

/// A class that is stored as a file `A.mo`, or as a folder with a `package.mo` (Modelica 3.6, section 13.4).
struct StoredClass {
  Name name;
  std::string version;  ///< From a name such as `Modelica 4.1.0`.
  std::string path;
  bool isFolder = false;
  bool inLibrary = false;
  FileSystem* files = nullptr;

  const Document* document = nullptr;                    ///< Once read.
  std::optional<std::vector<std::string>> entries = {};  ///< Of a folder, once it is listed.
  HashMap<Name, StoredClass*> members = {};              ///< Those that have been asked for; null if there is none.
};

/// Reads stored classes when they are first asked for, and keeps them.
class PackageStore {
 public:
  /// The class at this path, which is a folder or a `.mo` file.
  StoredClass& add(FileSystem& files, const std::string& path, bool isFolder, bool inLibrary);
  /// The files and subfolders of a folder that may hold classes.
  std::vector<StoredClass*> addContents(FileSystem& files, const std::string& folder, bool inLibrary);

  /// The text, parsed; null for a folder that is not a package.
  const Document* read(StoredClass& stored);
  /// The class, or null for a folder that is not a package. Throws if the text is wrong.
  const Element* load(StoredClass& stored);
  StoredClass* folderOf(const Class& package) const;

  StoredClass* member(StoredClass& folder, Name name);
  /// In the order of `package.order`, then of the alphabet.
  std::vector<Name> memberNames(StoredClass& folder);
  const Document* document(const std::string& path) const;
  /// Those that have been read.
  const std::deque<Document>& documents() const { return documents_; }

 private:
  static const std::vector<std::string>& entries(StoredClass& folder);

  std::deque<StoredClass> classes_;
  std::deque<Document> documents_;
  HashMap<const Class*, StoredClass*> folders_;
};

bool isPackageFolder(FileSystem& files, const std::string& path);

/// The built-in library, as the folder `kBuiltInFolder`.
FileSystem& builtInFiles();
constexpr const char* kBuiltInFolder = "<built-in>";

}  // namespace orrery::syntax
