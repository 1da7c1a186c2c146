#pragma once

#include <optional>
#include <span>

#include "instance/instance.h"

namespace orrery::instance {

/// What a simple name was found to mean.
struct Found {
  Instance* instance = nullptr;
  bool enclosed = false;  ///< It belongs to an enclosing class or was imported, so a component must be constant.
};

/// What is known of one class's text, for all its instances.
struct ClassIndex {
  /// What it declares. A name that was asked for in vain has a null entry, and the empty name tells of imports.
  HashMap<Name, const syntax::Element*> declared;
  /// Places in `Scope::members`, counted from 1, which are given out as names are first used.
  HashMap<Name, int> places;
};

/// What all scopes share that have the same text, enclosing scope and bases. Modifiers are no part of it, unless they
/// redeclare a base. A name means the same in all of them: their own instance's member, or one thing outside.
struct Pattern {
  /// The pattern that this one becomes when a scope gains a base.
  struct Extension {
    const Pattern* base = nullptr;
    Pattern* result = nullptr;
  };

  std::span<const Extension> extensions;
  HashMap<Name, Found> meanings;  ///< Without an instance, and not enclosed, for the instance's own member.
  /// The class that a component's declaration or an `extends` clause names, if that lies outside the instance.
  HashMap<const syntax::Element*, Instance*> classes;
  std::optional<std::span<const Name>> componentNames;
  int copies = 0;  ///< Its scopes in the model so far.
};

}  // namespace orrery::instance
