#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "syntax/conversion/changes.h"

/// Texts for an older version of a library are read as if they had been converted by that library's rules. What runs is
/// the very text that the quick fix gives.
namespace orrery::syntax::conversion {

/// One set of the user's texts and the libraries, both as written and as converted.
class Converter {
 public:
  Converter(PackageStore& store, Libraries libraries, std::vector<UserFile> files, Scripts& scripts, ScriptReader read);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  /// The top level that the converted texts make.
  TopScope& scope();
  /// The text itself, if it needs no change.
  const Document& converted(const Document& written) { return textFor(written).shown(); }

  /// See `Sources::convertOldNames` and `Sources::versionWarnings`.
  bool convertOldNames();
  std::vector<Diagnostic> report();

 private:
  struct Text {
    const Document* written;
    Changes changes = {};
    std::shared_ptr<Document> converted = {};
    const Element* package = nullptr;       ///< The top-level class that it belongs to.
    std::vector<const Upgrade*> uses = {};  ///< Those that a `uses` annotation asks for.

    const Document& shown() const { return converted ? *converted : *written; }
  };

  Text& textFor(const Document& written);
  bool convert(Text& text);
  void convert(Text& text, const Unit& unit, const Element& element);
  const Upgrade* upgradeOf(const Element& library, const Expr* declared);
  const Upgrade* declaredUpgrade(const Argument& use);
  bool isGiven(const SourceFile* file) const;
  Diagnostic noteOn(const std::vector<const Text*>& texts) const;

  PackageStore& store_;
  Libraries libraries_;
  std::vector<UserFile> files_;
  Scripts& scripts_;
  ScriptReader read_;
  TopScope written_;
  bool convertsOldNames_ = false;
  std::map<std::pair<const Element*, const Expr*>, Upgrade> upgrades_;
  std::map<std::pair<const Element*, const Argument*>, OldNames> names_;  ///< By top-level class and its `uses`.
  std::deque<Text> texts_;
  std::unordered_map<const Document*, Text*> textOf_;
  TopScope* scope_ = nullptr;
  /// Earlier ones stay, since models and messages point into them.
  std::deque<TopScope> scopes_;
  std::vector<std::shared_ptr<Document>> replaced_;
};

}  // namespace orrery::syntax::conversion
