#include "instance/unknown_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

#include "base/spelling.h"
#include "syntax/document.h"
#include "syntax/package_store.h"

namespace orrery::instance {
namespace {

/// Bounds the files that a search for a missing import reads in a large library.
constexpr int kMostSearchedPackages = 150;
constexpr std::size_t kMostSuggestions = 4;

/// Names from mathematics and other languages.
struct Habit {
  std::string_view written;
  std::string_view meant;
};
constexpr std::array<Habit, 12> kHabits = {{{"t", "time"},
                                            {"e", "Modelica.Constants.e"},
                                            {"ln", "log"},
                                            {"arcsin", "asin"},
                                            {"arccos", "acos"},
                                            {"arctan", "atan"},
                                            {"double", "Real"},
                                            {"float", "Real"},
                                            {"int", "Integer"},
                                            {"bool", "Boolean"},
                                            {"diff", "der"},
                                            {"eye", "identity"}}};

bool isPackage(const Instance* instance) {
  return instance != nullptr && instance->isClass &&
         instance->declaration->definition->restriction == syntax::Restriction::Package;
}

/// The full names of the library classes that have this name: the standard library's, then the shallowest.
std::vector<std::string> classesNamed(Tree& tree, Name name) {
  std::vector<std::string> found;
  std::deque<Instance*> packages;
  for (const Name top : tree.sources().topLevelNames()) packages.push_back(tree.findClass(top.str()));
  for (int searched = 0; !packages.empty() && searched < kMostSearchedPackages; packages.pop_front()) {
    Instance* package = packages.front();
    if (!isPackage(package) || package->declaration->definition->form != syntax::Class::Form::Long) continue;
    ++searched;
    for (const Name member : tree.memberNames(tree.body(*package))) {
      Instance* child = tree.member(*package, member);
      if (member == name && !child->isProtected) found.push_back(child->path());
      if (member != "Examples" && member != "UsersGuide" && member != "Icons") packages.push_back(child);
    }
  }
  const auto standard =
      std::ranges::find_if(found, [](const std::string& path) { return path.starts_with("Modelica."); });
  if (standard != found.end()) std::rotate(found.begin(), standard, standard + 1);
  return found;
}

std::string versionIn(const syntax::Argument* version) {
  return version != nullptr && version->modification.binding != nullptr ? version->modification.binding->text : "";
}

struct Need {
  std::string user;
  std::string version;
};

/// What the `uses` annotation of the outermost class around `place` says of this library.
std::optional<Need> needFor(Tree& tree, Name library, SourceRange place) {
  const syntax::Document* document = place ? tree.sources().document(place.file->path()) : nullptr;
  if (document == nullptr) return std::nullopt;
  for (const syntax::Unit& unit : document->units) {
    for (const syntax::Element* top : unit.classes) {
      if (place.begin < top->range.begin || place.begin > top->range.end) continue;
      if (!unit.within.parts.empty()) top = tree.sources().topLevel(unit.within.parts.front().name, place);
      const syntax::Argument* uses = top != nullptr ? syntax::entry(*top->definition, "uses") : nullptr;
      const syntax::Argument* used = uses != nullptr ? syntax::entry(uses->modification, library.str()) : nullptr;
      if (used != nullptr) return Need{top->name.str(), versionIn(syntax::entry(used->modification, "version"))};
    }
  }
  return std::nullopt;
}

/// What `import P.*` brings in, and what Modia text sees of its library.
void addImportedNames(Tree& tree, const Scope* scope, std::vector<Name>& names) {
  const auto add = [&](const std::string& path) {
    Instance* package = tree.findClass(path);
    std::vector<Name> members = isPackage(package) ? tree.memberNames(tree.body(*package)) : std::vector<Name>();
    names.insert(names.end(), members.begin(), members.end());
    return members;
  };
  if (const std::string library(languageOf(scope).library); !library.empty()) {
    for (const Name package : add(library)) add(library + "." + package.str());
  }
  for (; scope != nullptr; scope = scope->enclosing) {
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind == syntax::Element::Kind::Import && element->name.empty()) add(dotted(element->type));
    }
  }
}

/// Whether a simple name is sought in an abridged class: an enclosing one, a base, or one that is imported whole.
bool seesAbridged(Tree& tree, const Scope* scope) {
  for (; scope != nullptr; scope = scope->enclosing) {
    if (isAbridged(*scope)) return true;
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind != syntax::Element::Kind::Import || !element->name.empty()) continue;
      Instance* package = tree.findClass(dotted(element->type));
      if (isPackage(package) && isAbridged(tree.body(*package))) return true;
    }
  }
  return false;
}

struct Advice {
  std::string text;
  std::vector<Fix> fixes = {};
};

/// For the names that tell what their writer had in mind.
std::optional<Advice> adviceOn(const syntax::Part& part, const Scope* scope) {
  const std::string& name = part.name.str();
  if (!part.range) return std::nullopt;
  const std::string_view after = std::string_view(part.range.file->text()).substr(part.range.end);
  const auto habit = std::ranges::find(kHabits, name, &Habit::written);
  if (habit != kHabits.end() && (name != "e" || after.starts_with('^'))) {
    return Advice{fmt::format("Modelica calls it '{}'", habit->meant), {{part.range, std::string(habit->meant)}}};
  }
  if (name == "pow") return Advice{"a power is written x^y"};
  if (name.starts_with('d') && after.starts_with("/dt")) {
    const std::string rate = fmt::format("der({})", name.substr(1));
    return Advice{fmt::format("a rate is written '{}'", rate),
                  {{{part.range.file, part.range.begin, part.range.end + 3}, rate}}};
  }
  if (name.starts_with('\'') && !languageOf(scope).juliaSyntax) {
    return Advice{"if it is meant as text, that stands in double quotes",
                  {{part.range, fmt::format("\"{}\"", name.substr(1, name.size() - 2))}}};
  }
  if (name == "world" && after.starts_with(".frame_b") && scope != nullptr && !scope->definition->elements.empty()) {
    const std::string declaration = "inner Modelica.Mechanics.MultiBody.World world;";
    return Advice{fmt::format("a mechanism needs '{}'", declaration),
                  {lineBefore(scope->definition->elements.front()->range, declaration)}};
  }
  return std::nullopt;
}

}  // namespace

bool isAbridged(const Scope& scope) {
  const SourceFile* file = scope.definition->range.file;
  if (file != nullptr && file->path().starts_with(fmt::format("{}/Modelica/", syntax::kBuiltInFolder))) return true;
  // Icons and interfaces, which are partial, are whole.
  return std::ranges::any_of(scope.bases,
                             [](const Scope* base) { return !base->definition->partial && isAbridged(*base); });
}

void failUnknownIn(bool abridged, const syntax::Part& part, std::string message, const std::vector<Name>& candidates) {
  try {
    failUnknown(part.range, part.name, std::move(message), candidates);
  } catch (Error& error) {
    if (abridged) error.diagnostic.code = kNotBuiltIn;
    throw;
  }
}

Fix lineBefore(SourceRange place, const std::string& text) {
  const std::string_view line = place.file->line(place.file->position(place.begin).line);
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
  return {{place.file, place.begin, place.begin}, fmt::format("{}\n{}", text, indent)};
}

void failUndeclared(Tree& tree, const Scope* scope, const syntax::Part& part) {
  if (const std::optional<Need> need = needFor(tree, part.name, part.range)) {
    fail("unknown-name", part.range,
         "{} needs the library {} {}, which is not loaded; drop its zip on the page or name it with --library",
         need->user, part.name.str(), need->version);
  }
  std::vector<Name> candidates;
  const Scope* innermost = scope;
  for (; scope != nullptr; scope = scope->enclosing) {
    for (const Name name : tree.memberNames(*scope)) candidates.push_back(name);
    for (const syntax::Element* element : scope->definition->elements) {
      if (element->kind == syntax::Element::Kind::Import && !element->name.empty()) candidates.push_back(element->name);
    }
  }
  for (const Name name : tree.sources().topLevelNames()) candidates.push_back(name);
  for (const char* name : {"Real", "Integer", "Boolean", "String", "time", "der", "pre", "sin", "cos", "tan", "exp",
                           "log", "sqrt", "abs", "true", "false", "reinit", "sample", "assert"}) {
    candidates.emplace_back(name);
  }
  const std::string message = fmt::format("'{}' is not declared", part.name.str());
  if (std::optional<Advice> advice = adviceOn(part, innermost)) {
    throw Error({"unknown-name", part.range, message + "; " + advice->text, {}, std::move(advice->fixes)});
  }
  const bool worthSearching =
      part.name.str().size() > 1 && isUserText(part.range) && closestSpelling(part.name.str(), candidates).empty();
  std::vector<std::string> elsewhere = worthSearching ? classesNamed(tree, part.name) : std::vector<std::string>();
  if (!elsewhere.empty() && !languageOf(innermost).juliaSyntax) {
    const auto isForeign = [](const std::string& path) {
      return path.starts_with("Modia.") || path.starts_with("Engee");
    };
    elsewhere.erase(std::remove_if(elsewhere.begin() + 1, elsewhere.end(), isForeign), elsewhere.end());
  }
  if (elsewhere.empty()) {
    addImportedNames(tree, innermost, candidates);
    failUnknownIn(seesAbridged(tree, innermost), part, message, candidates);
  }
  Diagnostic diagnostic{"unknown-name", part.range,
                        fmt::format("{}; write its full name, or add 'import {};'", message, elsewhere.front())};
  diagnostic.fixes.push_back({part.range, elsewhere.front()});
  for (std::size_t i = 1; i < std::min(elsewhere.size(), kMostSuggestions); ++i)
    diagnostic.notes.push_back({{}, "there is also " + elsewhere[i]});
  throw Error(std::move(diagnostic));
}

void failNoMember(Tree& tree, Instance& owner, const syntax::Part& part) {
  const std::vector<Name> candidates = tree.memberNames(tree.body(owner));
  const Instance* library = &owner;
  while (library->parent != nullptr) library = library->parent;
  const std::string wanted = fmt::format("{}.{}", owner.path(), part.name.str());
  const bool builtIn = isPackage(&owner) && library->name == "Modelica" &&
                       library->range().file->path().starts_with(syntax::kBuiltInFolder);
  if (!builtIn) {
    std::string message = fmt::format("'{}' has no element '{}'", owner.path(), part.name.str());
    const std::optional<Need> need = isPackage(library) ? needFor(tree, library->name, part.range) : std::nullopt;
    const std::string loaded = need ? versionIn(syntax::entry(*library->declaration->definition, "version")) : "";
    if (!loaded.empty() && loaded != need->version) {
      message += fmt::format(" ({} was written for {} {}, and {} is loaded)", need->user, library->name.str(),
                             need->version, loaded);
    }
    failUnknownIn(isAbridged(tree.body(owner)), part, message, candidates);
  }
  failUnknownIn(true, part,
                fmt::format("the built-in library, a subset of the Modelica Standard Library, lacks '{}'", wanted),
                candidates);
}

}  // namespace orrery::instance
