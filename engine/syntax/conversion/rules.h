#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/source.h"

namespace orrery::syntax::conversion {

/// A modifier as a rule writes it: `k1` and `=%y0%*%k1%`.
struct Setting {
  std::string name;
  std::string rest;

  /// What follows the first `=`.
  std::string value() const;
  std::string text() const { return name + (rest.starts_with("= ") ? " " : "") + rest; }
};

struct ModifierRule {
  std::vector<Setting> before;
  std::vector<Setting> after;
};

/// A class becomes `target` if its modifier `element` has this value.
struct ClassChoice {
  std::string element;
  std::string value;
  std::string target;
};

/// What one conversion script says (Modelica 3.6, section 18.8.2.1). All is keyed by full names of the old version.
class Rules {
 public:
  /// Throws at a rule that is malformed. Other commands, which some tools put in their scripts, are passed over.
  explicit Rules(SourceRange script);

  /// The new name of a class, or of an element given as `Class.element`. The longest match decides.
  std::string converted(const std::string& name) const;

  std::unordered_map<std::string, std::vector<ModifierRule>> modifiers;
  std::unordered_map<std::string, std::vector<ClassChoice>> choices;
  std::unordered_map<std::string, std::string> messages;

 private:
  struct Target {
    std::string name;
    std::size_t ownerLength = 0;  ///< For an element, how much of the key is its class, which may move as well.
  };
  class Call;

  void add(const Call& call);

  std::unordered_map<std::string, Target> names_;
};

/// Whether the dotted name is that of something inside `owner`.
inline bool isWithin(std::string_view name, std::string_view owner) {
  return name.size() > owner.size() && name.starts_with(owner) && name[owner.size()] == '.';
}

}  // namespace orrery::syntax::conversion
