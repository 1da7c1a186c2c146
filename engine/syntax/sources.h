#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/file_system.h"
#include "syntax/tree.h"

namespace orrery::syntax {

/// Every class that a compilation can see: the user's files, loaded libraries and the built-in one. A library's file is
/// parsed when first looked up, and once for all compilations.
class Sources {
 public:
  explicit Sources(FileSystem& files);
  ~Sources();

  /// Adds or replaces a user's text. Ranges into a replaced text stay valid while its `retain()` is held.
  void setFile(const std::string& path, std::string text);
  void removeFile(const std::string& path);
  /// Adds a user's file or package folder from the file system.
  void addPath(const std::string& path);
  /// Adds a package folder, a file, or a folder of those. It hides a built-in package of the same name, except
  /// `ModelicaServices`.
  void addLibrary(const std::string& path);
  /// Keeps the present texts and trees alive, for a compiled model that points into them.
  std::shared_ptr<const void> retain() const;

  /// Syntax errors in the user's files, or else their warnings, among which are the errors confined to a model. An
  /// error in a library's file is thrown by the lookup that parses it.
  std::vector<Diagnostic> syntaxErrors();

  /// A text whose `uses` annotation names an older version of a library is converted as it is read. From now until
  /// a text changes, so are the names in other texts that only an older version has. True if that changed one.
  bool convertOldNames();
  /// What has been converted so far, and each `uses` annotation that asks for a major version that is out of reach.
  std::vector<Diagnostic> versionWarnings();

  /// The top-level class of this name, as seen from a file, whose own classes come first. Null if there is none.
  const Element* topLevel(Name name, SourceRange from);
  std::vector<Name> topLevelNames();
  /// A class that belongs to `package` but is written in a file of its folder. Those that the user's texts add
  /// with `within` are among the `elements` of the package that a lookup returns.
  const Element* member(const Class& package, Name name);
  std::vector<Name> memberNames(const Class& package);
  /// Full names of the classes that stand outermost in the user's texts, in the order given.
  std::vector<std::string> userClasses();

  /// The class with this full name, going by where classes are written, not by inheritance. Null if there is none.
  const Element* find(const std::string& fullName, SourceRange from = {});
  /// A user's text, or one that a lookup has read. Null if there is none.
  const Document* document(const std::string& path);
  /// The user's texts, in the order given.
  std::vector<const Document*> userDocuments();

  /// The entries with this name (`derivative` may repeat), parsed without the rest of the annotation.
  std::vector<const Argument*> annotations(std::span<const Annotation> annotations, Name name);

  /// Parses text that comes from outside any file, such as a value of `--set`. Throws on a syntax error.
  const Expr* parseExpression(const std::string& label, std::string text);

  /// The bytes of the file at this very path, if it is among those the engine was given.
  std::optional<std::string> readFile(const std::string& path);
  /// The bytes of a file that a model names by path or `modelica://` URI, if it is among those the engine was given.
  /// A relative path is sought beside the class `model`, and then beside other texts; it throws if those disagree.
  std::optional<std::string> readResource(const std::string& pathOrUri, const std::string& model = {});
  /// The names in such a folder, in alphabetical order.
  std::vector<std::string> listResources(const std::string& pathOrUri);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::syntax
