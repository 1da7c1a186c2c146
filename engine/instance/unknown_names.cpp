#include "instance/unknown_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

#include "base/spelling.h"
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
constexpr std::array<Habit, 11> kHabits = {{{"t", "time"},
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

/// What the library's own conversion script calls a class of an older version.
std::string newName(Tree& tree, const Instance& library, const std::string& oldName) {
  const syntax::Argument* conversion = tree.sources().annotation(*library.declaration->definition, Name("conversion"));
  if (conversion == nullptr) return {};
  for (const syntax::Argument& from : conversion->modification.arguments) {
    for (const syntax::Argument& entry : from.modification.arguments) {
      if (entry.name != "script" || entry.modification.binding == nullptr) continue;
      const std::string script = tree.sources().readResource(entry.modification.binding->text).value_or("");
      const std::string call = fmt::format("convertClass(\"{}\"", oldName);
      const std::size_t at = script.find(call);
      const std::size_t open = at == std::string::npos ? at : script.find('"', at + call.size());
      if (open != std::string::npos) return script.substr(open + 1, script.find('"', open + 1) - open - 1);
    }
  }
  return {};
}

}  // namespace

void failUndeclared(Tree& tree, const Scope* scope, const syntax::Part& part) {
  std::vector<Name> candidates;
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
  const auto habit = std::ranges::find(kHabits, part.name.str(), &Habit::written);
  if (habit != kHabits.end()) {
    throw Error({Severity::Error,
                 Failure::Model,
                 "unknown-name",
                 part.range,
                 fmt::format("{}; Modelica calls it '{}'", message, habit->meant),
                 {},
                 {{part.range, std::string(habit->meant)}}});
  }
  const std::string_view after = part.range ? std::string_view(part.range.file->text()).substr(part.range.end) : "";
  if (part.name.str().starts_with('d') && after.starts_with("/dt")) {
    const std::string rate = fmt::format("der({})", part.name.str().substr(1));
    throw Error({Severity::Error,
                 Failure::Model,
                 "unknown-name",
                 part.range,
                 fmt::format("{}; a rate is written '{}'", message, rate),
                 {},
                 {{{part.range.file, part.range.begin, part.range.end + 3}, rate}}});
  }
  const bool worthSearching =
      part.name.str().size() > 1 && isUserText(part.range) && closestSpelling(part.name.str(), candidates).empty();
  const std::vector<std::string> elsewhere =
      worthSearching ? classesNamed(tree, part.name) : std::vector<std::string>();
  if (elsewhere.empty()) failUnknown(part.range, part.name, message, candidates);
  Diagnostic diagnostic{Severity::Error, Failure::Model, "unknown-name", part.range,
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
  if (const std::string renamed = isPackage(&owner) ? newName(tree, *library, wanted) : ""; !renamed.empty()) {
    fail("unknown-name", part.range,
         fmt::format("'{}' is from an older version of {}, and is now '{}': write that, or load the older library",
                     wanted, library->name.str(), renamed));
  }
  const bool builtIn = isPackage(&owner) && library->name == "Modelica" &&
                       library->range().file->path().starts_with(syntax::kBuiltInFolder);
  if (!builtIn)
    failUnknown(part.range, part.name, fmt::format("'{}' has no element '{}'", owner.path(), part.name.str()),
                candidates);
  failUnknown(
      part.range, part.name,
      fmt::format(
          "the built-in library, a subset of the Modelica Standard Library, lacks '{}' (to load the full library, "
          "drop its zip on the page or name it with --library)",
          wanted),
      candidates);
}

}  // namespace orrery::instance
