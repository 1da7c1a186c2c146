#include "syntax/conversion/converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "syntax/conversion/converted_text.h"

namespace orrery::syntax::conversion {
namespace {

constexpr std::size_t kMostReasons = 3;

template <class Item>
void addOnce(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

const Argument* usesOf(const Element* element) {
  return element != nullptr ? entry(*element->definition, "uses") : nullptr;
}

}  // namespace

Converter::Converter(PackageStore& store, Libraries libraries, std::vector<UserFile> files, Scripts& scripts,
                     ScriptReader read)
    : store_(store),
      libraries_(std::move(libraries)),
      files_(std::move(files)),
      scripts_(scripts),
      read_(std::move(read)),
      written_(store, libraries_, files_) {}

TopScope& Converter::scope() {
  if (scope_ != nullptr) return *scope_;
  std::vector<UserFile> files = files_;
  for (UserFile& file : files) {
    if (const Text& text = textFor(*file.document); text.converted) file.document = text.converted;
  }
  const auto substitute = [this](const Document& stored) -> const Document& { return converted(stored); };
  return *(scope_ = &scopes_.emplace_back(store_, libraries_, std::move(files), substitute));
}

Converter::Text& Converter::textFor(const Document& written) {
  Text*& text = textOf_[&written];
  if (text == nullptr) convert(*(text = &texts_.emplace_back(Text{&written})));
  return *text;
}

const Upgrade* Converter::upgradeOf(const Element& library, const Expr* declared) {
  return &upgrades_.try_emplace({&library, declared}, library, declared, scripts_, read_).first->second;
}

/// Null unless the version that `Library(version = "...")` names needs converting.
const Upgrade* Converter::declaredUpgrade(const Argument& use) {
  const Expr* version = versionIn(entry(use.modification, "version"));
  const Element* library = nullptr;
  try {
    if (version != nullptr) library = written_.find(use.name, use.range);
    const Expr* loaded = library != nullptr ? versionIn(entry(*library->definition, "version")) : nullptr;
    if (loaded != nullptr && loaded->text == version->text) return nullptr;
  } catch (const Error&) {
    return nullptr;  // It is reported if the library is used.
  }
  const Upgrade* upgrade = library != nullptr ? upgradeOf(*library, version) : nullptr;
  return upgrade != nullptr && !upgrade->steps.empty() ? upgrade : nullptr;
}

void Converter::convert(Text& text, const Unit& unit, const Element& element) {
  const Element* package =
      unit.within.parts.empty() ? &element : written_.find(unit.within.parts[0].name, element.range);
  if (package == nullptr) return;
  const Argument* uses = usesOf(package) != nullptr ? usesOf(package) : usesOf(&element);
  bool isOld = false;
  for (const Argument& use : uses != nullptr ? std::span(uses->modification.arguments) : std::span<const Argument>()) {
    const Upgrade* upgrade = declaredUpgrade(use);
    if (upgrade != nullptr) addOnce(text.uses, upgrade);
    isOld = isOld || upgrade != nullptr;
  }
  // A library that says what it uses is believed, and so is one that others use, so that neither is searched in vain.
  const bool searches =
      convertsOldNames_ && !(element.range.file->inLibrary() && (uses != nullptr || package->name == "Modelica"));
  if (!isOld && !searches) return;
  const auto upgrades = [this, package, uses, searches](const Element& library) -> const Upgrade* {
    if (library.name == package->name) return nullptr;
    const Argument* use = uses != nullptr ? entry(uses->modification, library.name.str()) : nullptr;
    if (const Upgrade* declared = use != nullptr ? declaredUpgrade(*use) : nullptr) return declared;
    const Upgrade* any = searches ? upgradeOf(library, nullptr) : nullptr;
    return any != nullptr && !any->steps.empty() ? any : nullptr;
  };
  const std::size_t before = text.changes.edits.size();
  findChanges(names_.try_emplace({package, uses}, written_, upgrades).first->second, unit, element, text.changes);
  if (text.package == nullptr || (before == 0 && !text.changes.edits.empty())) text.package = package;
}

/// True if the result differs from the last.
bool Converter::convert(Text& text) {
  const Document& written = *text.written;
  const std::string& path = written.source.path();
  if (path.starts_with(kBuiltInFolder) || written.source.language().juliaSyntax) return false;
  const std::vector<Fix> before = std::exchange(text.changes, {}).edits;
  Changes& changes = text.changes;
  for (const Unit& unit : written.units) {
    for (const Element* element : unit.classes) {
      try {
        convert(text, unit, *element);
      } catch (const Error& error) {
        // What is wrong in other texts is reported where they are used, unless it cut this one's conversion short.
        if (!text.uses.empty()) changes.problems.push_back(error.diagnostic);
      }
    }
  }
  if (!changes.edits.empty()) changes.finish();
  const auto isSame = [](const Fix& a, const Fix& b) { return a.range == b.range && a.replacement == b.replacement; };
  const bool differs = !std::ranges::equal(before, changes.edits, isSame);
  if (differs) replaced_.push_back(std::exchange(text.converted, convertedText(written, changes.edits)));
  if (!text.converted && !changes.edits.empty()) {
    changes.problems.push_back(
        {.code = "not-converted",
         .range = changes.edits.front().range,
         .message = "the library's conversion rules turn this file into text that is not Modelica"});
  }
  return differs;
}

bool Converter::convertOldNames() {
  if (convertsOldNames_) return false;
  for (const UserFile& file : files_) textFor(*file.document);
  convertsOldNames_ = true;
  names_.clear();
  bool changed = false;
  for (Text& text : texts_) changed = convert(text) || changed;
  if (changed) scope_ = nullptr;
  return changed;
}

/// Whether this is one of the user's texts, and not the head of a folder that holds more.
bool Converter::isGiven(const SourceFile* file) const {
  return std::ranges::any_of(
      files_, [&](const UserFile& given) { return &given.document->source == file && given.folder == nullptr; });
}

/// For the texts of one top-level class. The fix converts them all, since one `uses` annotation speaks for them.
Diagnostic Converter::noteOn(const std::vector<const Text*>& texts) const {
  Diagnostic note{.code = "converted"};
  std::vector<std::string> libraries;
  std::vector<std::string> reasons;
  std::vector<const Upgrade*> uses;
  bool canFix = true;
  bool repeatable = true;
  for (const Text* text : texts) {
    const Changes& changes = text->changes;
    for (const Upgrade* upgrade : changes.upgrades) {
      const std::string& name = upgrade->library.str();
      addOnce(libraries, upgrade->declared != nullptr
                             ? fmt::format("{} {} to {}", name, upgrade->declared->text, upgrade->version)
                             : fmt::format("an older {} to {}", name, upgrade->version));
    }
    for (const std::string& reason : changes.reasons) {
      if (reasons.size() <= kMostReasons) addOnce(reasons, reason);
    }
    for (const Upgrade* upgrade : text->uses) addOnce(uses, upgrade);
    note.fixes.insert(note.fixes.end(), changes.edits.begin(), changes.edits.end());
    canFix = canFix && isGiven(&text->written->source) && changes.problems.empty();
    repeatable = repeatable && changes.repeatable;
  }
  if (note.fixes.empty()) return note;
  if (!note.fixes.front().range.file->inLibrary()) note.range = note.fixes.front().range;
  for (const Upgrade* upgrade : uses) {
    const SourceRange version = upgrade->declared->range;
    if (isGiven(version.file)) note.fixes.push_back({version, fmt::format("\"{}\"", upgrade->version)});
    canFix = canFix && (repeatable || isGiven(version.file));
  }
  if (!canFix) note.fixes.clear();
  if (reasons.size() > kMostReasons) reasons.back() = "more";
  note.message = fmt::format("{} is read as converted from {}: {}", note.range ? "this" : texts[0]->package->name.str(),
                             inWords(libraries), inWords(reasons));
  return note;
}

std::vector<Diagnostic> Converter::report() {
  std::vector<Diagnostic> all = written_.versionWarnings();
  for (const auto& [key, upgrade] : upgrades_) {
    if (upgrade.declared == nullptr || (upgrade.steps.empty() && upgrade.fault.empty())) continue;
    const SourceRange version = upgrade.declared->range;
    std::erase_if(all, [&](const Diagnostic& warning) { return warning.range == version; });
    if (upgrade.fault.empty()) continue;
    all.push_back(
        {.code = "library-version",
         .range = version,
         .message = fmt::format("this was written for {0} {1}, and the {0} that is loaded cannot convert it: {2}",
                                upgrade.library.str(), upgrade.declared->text, upgrade.fault)});
  }
  std::vector<std::vector<const Text*>> groups;
  for (const Text& text : texts_) {
    if (text.package == nullptr) continue;
    for (Diagnostic problem : text.changes.problems) {
      // The class may not be used, and a library is not its user's to mend.
      if (text.written->source.inLibrary()) problem.severity = Severity::Warning;
      all.push_back(std::move(problem));
    }
    const auto group = std::ranges::find(groups, text.package->name, [](const auto& g) { return g[0]->package->name; });
    (group != groups.end() ? *group : groups.emplace_back()).push_back(&text);
  }
  for (const std::vector<const Text*>& group : groups) {
    if (Diagnostic note = noteOn(group); !note.message.empty()) all.push_back(std::move(note));
  }
  return all;
}

}  // namespace orrery::syntax::conversion
