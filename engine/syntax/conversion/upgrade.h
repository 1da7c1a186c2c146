#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/diagnostic.h"
#include "syntax/conversion/rules.h"
#include "syntax/tree.h"

namespace orrery::syntax::conversion {

/// By their text, so that each is read once for all compilations.
using Scripts = std::unordered_map<std::string, Rules>;
/// The text of the script that a library's annotation names.
using ScriptReader = std::function<std::optional<std::string>(const Element& library, const std::string& name)>;

/// The way from an older version of a library to the one that is loaded, by its `conversion` annotation.
struct Upgrade {
  /// From the version `declared`. If that is null, from any.
  Upgrade(const Element& library, const Expr* declared, Scripts& scripts, const ScriptReader& read);

  /// The name after all steps.
  std::string converted(std::string name) const;

  Name library;
  std::string version;  ///< The loaded one.
  /// The version in a `uses` annotation. Without it, a rule holds only for a name that the loaded version lacks.
  const Expr* declared;
  std::vector<const Rules*> steps;
  /// Orrery's rules for the standard library, which know defaults and names that its own script overlooks.
  const Rules* supplement = nullptr;
  std::string fault;  ///< Why there are no steps, though the annotation names some.
};

}  // namespace orrery::syntax::conversion
