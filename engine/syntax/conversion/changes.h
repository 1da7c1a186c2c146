#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/conversion/old_names.h"

namespace orrery::syntax::conversion {

/// What it takes to bring a text up to date.
struct Changes {
  /// Drops the edits from `since` on that lie in the range, which this one replaces whole.
  void replace(SourceRange range, std::string text, std::size_t since);
  /// Records why an edit is made, such as "'freqHz' is now 'f'".
  void explain(const Upgrade& upgrade, std::string reason);
  /// Puts the edits in order, and drops repeats.
  void finish();

  std::vector<Fix> edits;
  std::vector<std::string> reasons;
  std::vector<const Upgrade*> upgrades;
  std::vector<Diagnostic> problems;
  bool repeatable = true;  ///< Converting the result once more would not change it.
};

/// Adds those for one of the outermost classes of a text.
void findChanges(OldNames& names, const Unit& unit, const Element& element, Changes& changes);

/// Something that a modification follows, or could.
struct Modified {
  Node& type;  ///< Or the component that is modified.
  const Modification& modification;
  SourceRange name;  ///< What the modification follows.
  /// The declaration that names `type`, if this is one; and the class that it is in.
  const Element* element = nullptr;
  const Class* holder = nullptr;
  SourceRange typeName = {};
  bool isArray = false;
};

/// Applies `convertModifiers` and `convertClassIf`. The edits from `since` on are those for the names in the
/// declaration.
void convertModifiers(OldNames& names, const Modified& modified, Changes& changes, std::size_t since);

/// The text of the range, after those of the ordered edits that lie in it.
std::string edited(SourceRange range, std::span<const Fix> edits);

}  // namespace orrery::syntax::conversion
