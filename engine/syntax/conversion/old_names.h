#pragma once

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "syntax/conversion/upgrade.h"
#include "syntax/top_scope.h"

namespace orrery::syntax::conversion {

/// A class or a component.
struct Node {
  /// Null for a name in a library as an old text spells it. Its one base is what it means now, if that exists.
  const Element* element = nullptr;
  Node* enclosing = nullptr;
  const Upgrade* upgrade = nullptr;  ///< Set if it belongs to a library that has rules, as are the two names.
  std::string name = {};
  std::string newName = {};

  std::vector<Node*> bases = {};  ///< For a component, its class.
  bool hasBases = false;
  std::unordered_map<Name, Node*> members = {};
  bool hasMembers = false;

  /// Whether its rules hold also for names that the loaded version has, with another meaning.
  bool isSurelyOld() const { return element == nullptr && (upgrade->declared != nullptr || name != newName); }
};

/// What one part of a dotted name means.
struct Meaning {
  Node* node = nullptr;
  std::string owner = {};    ///< The new name of the library's class that it was found in, if it may be written so.
  bool isRenamed = false;    ///< A rule is about this very part.
  std::string message = {};  ///< From `convertMessage`.
};

/// Looks names up in texts for an older version of a library, without that version. The compiler's own lookup cannot,
/// since it needs every base class to exist. This one ignores modifiers, and finds nothing where a text is wrong.
class OldNames {
 public:
  /// Gives null for a top-level class that has no rules to apply.
  using Upgrades = std::function<const Upgrade*(const Element&)>;

  OldNames(TopScope& scope, Upgrades upgrades) : scope_(scope), upgrades_(std::move(upgrades)) {}

  Node& outermost(const Unit& unit, const Element& element);
  Node& nodeFor(const Element& element, Node* enclosing);

  /// One meaning for each part, as far as they are found. A null scope is the top level.
  std::vector<Meaning> resolve(Node* scope, const Reference& reference);
  /// An element of a class or component. One that is renamed is found under its old name.
  Meaning member(Node& owner, Name name, bool renameMissing = true);
  /// What has this name in the loaded version.
  Node* existing(Node& owner, Name name);
  /// The node, then its class and bases, depth first.
  std::vector<Node*> lineage(Node& node);
  /// Whether a full name that starts with this word needs a leading dot here.
  bool isHidden(Node* scope, Name name);

 private:
  Node* topLevel(Name name, SourceRange from);
  Meaning lookup(Node* scope, const Part& part);
  Node* declared(Node& owner, Name name);
  Node* meaningOf(Node* scope, const Reference& reference);
  Node* descend(Node* from, const std::string& path);
  Node& spelt(Node& owner, Name name, std::string newName, Node* now);
  const std::vector<Node*>& bases(Node& node);

  TopScope& scope_;
  Upgrades upgrades_;
  std::deque<Node> spellings_;
  std::unordered_map<const Element*, Node> nodes_;
};

/// Null for a component, and for a class whose text is wrong.
const Class* definitionOf(const Element* element);

}  // namespace orrery::syntax::conversion
