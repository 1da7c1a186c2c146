#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "syntax/package_store.h"

namespace orrery::syntax {

struct UserFile {
  std::shared_ptr<Document> document;
  StoredClass* folder = nullptr;  ///< Set if the file is the `package.mo` of a folder that was given.
};

/// The stored classes that may be named at the top level, in falling order of precedence.
struct Libraries {
  std::vector<StoredClass*> loaded;
  std::vector<StoredClass*> surrounding;  ///< The packages that the user's files were given from.
  std::vector<StoredClass*> builtIn;
};

/// The string in `version = "..."`, or null.
const Expr* versionIn(const Argument* argument);
/// Of "3.2.1 Beta", 3, 2 and 1.
std::vector<long> versionNumbers(const std::string& version);

/// The top level that one set of the user's texts and the libraries make together. Trees are shared and read-only, so a
/// package that a `within` clause adds to is replaced by a copy, as are the packages around it.
class TopScope {
 public:
  /// Gives the text that is read in place of a stored one.
  using Substitute = std::function<const Document&(const Document&)>;

  TopScope(PackageStore& store, Libraries libraries, std::vector<UserFile> files, Substitute substitute = {});

  const Element* find(Name name, SourceRange from);
  std::vector<Name> names() const;
  StoredClass* folderOf(const Class& package) const;
  /// The class of this name that is written in the package, or else in its folder.
  const Element* child(const Class& package, Name name);
  const Element* member(StoredClass& folder, Name name);
  /// The library that a top-level name means, unless the user defines the name.
  StoredClass* library(Name name) const;

  const std::vector<Diagnostic>& errors() const { return errors_; }
  std::vector<Diagnostic> versionWarnings();

 private:
  struct Use {
    Name library;
    const Expr* version;
  };

  const Element* load(StoredClass& stored);
  void addOutermost(const Element& element);
  void place(const Unit& unit);
  const Element* original(Name name, SourceRange from);
  const Element& makeUp(const Part& name);
  Class& editable(const Element*& package);
  StoredClass* choose(const std::vector<StoredClass*>& candidates, Name name) const;

  PackageStore& store_;
  Libraries libraries_;
  std::vector<UserFile> files_;
  Substitute substitute_;
  std::vector<Name> outermostNames_;  ///< In the order written.
  std::unordered_map<Name, std::vector<const Element*>> outermost_;
  std::vector<Use> uses_;
  std::vector<Diagnostic> errors_;
  std::deque<Element> elements_;
  std::deque<Class> classes_;
  std::unordered_map<const Element*, const Element*> copies_;
  std::unordered_map<const Element*, Class*> editable_;
  std::unordered_map<const Class*, StoredClass*> folders_;
};

}  // namespace orrery::syntax
