#include "syntax/top_scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace orrery::syntax {
namespace {

Diagnostic definedTwice(const Element& first, const Element& second) {
  return {.code = "duplicate-class",
          .range = second.nameRange,
          .message = fmt::format("'{}' is defined twice", second.name.str()),
          .notes = {{first.nameRange, "the other definition is here"}}};
}

}  // namespace

const Expr* versionIn(const Argument* argument) {
  const Expr* value = argument != nullptr ? argument->modification.binding : nullptr;
  return value != nullptr && value->kind == Expr::Kind::String ? value : nullptr;
}

std::vector<long> versionNumbers(const std::string& version) {
  std::vector<long> numbers;
  const char* next = version.c_str();
  while (true) {
    char* end = nullptr;
    numbers.push_back(std::strtol(next, &end, 10));
    if (*end != '.') return numbers;
    next = end + 1;
  }
}

TopScope::TopScope(PackageStore& store, Libraries libraries, std::vector<UserFile> files, Substitute substitute)
    : store_(store), libraries_(std::move(libraries)), files_(std::move(files)), substitute_(std::move(substitute)) {
  // By depth, since a package must be in place before what goes into it.
  std::multimap<std::size_t, const Unit*> nested;
  for (const UserFile& file : files_) {
    for (const Unit& unit : file.document->units) {
      if (!unit.within.parts.empty()) nested.emplace(unit.within.parts.size(), &unit);
      for (const Element* element : unit.classes) {
        if (file.folder != nullptr) folders_[element->definition] = file.folder;
        if (unit.within.parts.empty()) addOutermost(*element);
      }
    }
  }
  for (const auto& [depth, unit] : nested) {
    try {
      place(*unit);
    } catch (const Error& error) {
      errors_.push_back(error.diagnostic);
    }
  }
}

const Element* TopScope::load(StoredClass& stored) {
  const Element* element = store_.load(stored);
  if (element == nullptr || !substitute_) return element;
  const Document& text = substitute_(*stored.document);
  if (&text == stored.document) return element;
  for (const Unit& unit : text.units) {
    const auto found = std::ranges::find(unit.classes, stored.name, &Element::name);
    if (found != unit.classes.end()) element = *found;
  }
  if (stored.isFolder) folders_[element->definition] = &stored;
  return element;
}

void TopScope::addOutermost(const Element& element) {
  std::vector<const Element*>& namesakes = outermost_[element.name];
  if (namesakes.empty()) outermostNames_.push_back(element.name);
  if (!namesakes.empty() && namesakes.back()->range.file == element.range.file) {
    errors_.push_back(definedTwice(*namesakes.back(), element));
  }
  namesakes.push_back(&element);
  const Argument* uses = entry(*element.definition, "uses");
  if (uses == nullptr) return;
  for (const Argument& used : uses->modification.arguments) {
    if (const Expr* version = versionIn(entry(used.modification, "version"))) uses_.push_back({used.name, version});
  }
}

void TopScope::place(const Unit& unit) {
  const std::vector<Part>& path = unit.within.parts;
  const Element* root = original(path[0].name, path[0].range);
  if (root == nullptr) {
    root = &makeUp(path[0]);
    addOutermost(*root);
  }
  Class* package = &editable(copies_.try_emplace(root, root).first->second);
  const auto slot = [&](Name name) -> const Element*& {
    const auto found = std::ranges::find_if(
        package->elements, [&](const Element* e) { return e->kind == Element::Kind::Class && e->name == name; });
    return found != package->elements.end() ? *found : package->elements.emplace_back();
  };
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Element* inner = child(*package, path[i].name);
    package = &editable(slot(path[i].name) = inner != nullptr ? inner : &makeUp(path[i]));
  }
  for (const Element* element : unit.classes) {
    const Element*& place = slot(element->name);
    if (place != nullptr && !place->range.file->inLibrary()) errors_.push_back(definedTwice(*place, *element));
    place = element;
  }
}

const Element& TopScope::makeUp(const Part& name) {
  const Class& package = classes_.emplace_back(Class{.name = name.name,
                                                     .nameRange = name.range,
                                                     .range = name.range,
                                                     .restriction = Restriction::Package,
                                                     .implicit = true});
  return elements_.emplace_back(Element{.kind = Element::Kind::Class,
                                        .name = name.name,
                                        .nameRange = name.range,
                                        .range = name.range,
                                        .definition = &package});
}

/// Replaces the package by a copy, unless it is one.
Class& TopScope::editable(const Element*& package) {
  if (const auto found = editable_.find(package); found != editable_.end()) return *found->second;
  Class& definition = classes_.emplace_back(*package->definition);
  StoredClass* folder = folderOf(*package->definition);
  folders_[&definition] = folder;
  Element& copy = elements_.emplace_back(*package);
  copy.definition = &definition;
  package = &copy;
  editable_[package] = &definition;
  return definition;
}

StoredClass* TopScope::choose(const std::vector<StoredClass*>& candidates, Name name) const {
  const auto rank = [&](const StoredClass& stored) {
    const std::vector<long> version = versionNumbers(stored.version);
    int fit = 0;
    for (const Use& use : uses_) {
      if (use.library != name) continue;
      const std::vector<long> wanted = versionNumbers(use.version->text);
      fit += static_cast<int>(wanted == version) + static_cast<int>(wanted[0] == version[0]);
    }
    return std::pair(fit, version);
  };
  StoredClass* best = nullptr;
  for (StoredClass* stored : candidates) {
    if (stored->name == name && (best == nullptr || rank(*stored) > rank(*best))) best = stored;
  }
  return best;
}

StoredClass* TopScope::library(Name name) const {
  StoredClass* builtIn = choose(libraries_.builtIn, name);
  if (builtIn != nullptr && name == "ModelicaServices") return builtIn;
  if (StoredClass* loaded = choose(libraries_.loaded, name)) return loaded;
  StoredClass* surrounding = choose(libraries_.surrounding, name);
  return surrounding != nullptr ? surrounding : builtIn;
}

const Element* TopScope::original(Name name, SourceRange from) {
  std::vector<const Element*> candidates;
  if (const auto found = outermost_.find(name); found != outermost_.end()) candidates = found->second;
  for (const Element* element : candidates) {
    if (element->range.file == from.file) return element;
  }
  StoredClass* stored = library(name);
  // A class of the user's does not change what a library means by a name, unless it stands in for a whole library.
  const bool isHidden =
      !candidates.empty() && name != "ModelicaServices" &&
      (!from || !from.file->inLibrary() || candidates[0]->definition->restriction == Restriction::Package);
  if (stored != nullptr && !isHidden) return load(*stored);
  if (candidates.size() > 1) {
    fail("ambiguous-name", from ? from : candidates[1]->nameRange,
         fmt::format("'{}' is defined in both {} and {}", name.str(), candidates[0]->range.file->path(),
                     candidates[1]->range.file->path()),
         {{candidates[0]->nameRange, "one definition is here"}, {candidates[1]->nameRange, "the other is here"}});
  }
  return candidates.empty() ? nullptr : candidates[0];
}

const Element* TopScope::find(Name name, SourceRange from) {
  const Element* found = original(name, from);
  const auto copy = copies_.find(found);
  return copy != copies_.end() ? copy->second : found;
}

std::vector<Name> TopScope::names() const {
  std::vector<Name> result = outermostNames_;
  for (const auto* group : {&libraries_.surrounding, &libraries_.loaded, &libraries_.builtIn}) {
    for (const StoredClass* stored : *group) {
      if (std::ranges::find(result, stored->name) == result.end()) result.push_back(stored->name);
    }
  }
  return result;
}

StoredClass* TopScope::folderOf(const Class& package) const {
  const auto found = folders_.find(&package);
  return found != folders_.end() ? found->second : store_.folderOf(package);
}

const Element* TopScope::child(const Class& package, Name name) {
  for (const Element* element : package.elements) {
    if (element->kind == Element::Kind::Class && element->name == name) return element;
  }
  StoredClass* folder = folderOf(package);
  return folder != nullptr ? member(*folder, name) : nullptr;
}

const Element* TopScope::member(StoredClass& folder, Name name) {
  StoredClass* stored = store_.member(folder, name);
  return stored != nullptr ? load(*stored) : nullptr;
}

std::vector<Diagnostic> TopScope::versionWarnings() {
  std::vector<Diagnostic> warnings;
  for (const Use& use : uses_) {
    StoredClass* stored = library(use.library);
    if (stored == nullptr || stored->files == &builtInFiles()) continue;
    const Element* loaded = store_.load(*stored);
    const Expr* version = loaded != nullptr ? versionIn(entry(*loaded->definition, "version")) : nullptr;
    if (version == nullptr || versionNumbers(version->text)[0] == versionNumbers(use.version->text)[0]) continue;
    warnings.push_back({.code = "library-version",
                        .range = use.version->range,
                        .message = fmt::format("this was written for {0} {1}, but {2} is loaded, whose names may "
                                               "differ; if some are not found, load {0} {1}",
                                               use.library.str(), use.version->text, version->text)});
  }
  return warnings;
}

}  // namespace orrery::syntax
