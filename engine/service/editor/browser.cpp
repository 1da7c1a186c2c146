#include "service/editor/browser.h"

#include <algorithm>

#include "syntax/package_order.h"
#include "syntax/path.h"

namespace orrery::service::editor {
namespace {

using syntax::Class;
using syntax::Element;

constexpr std::size_t kMostResults = 50;

bool isPublicClass(const Element* element) {
  return element != nullptr && !element->isProtected && attempt([&] { return element->definition != nullptr; });
}

const Element* classIn(syntax::Sources& sources, const Class& parent, Name name) {
  const auto written = std::ranges::find_if(parent.elements, [&](const Element* element) {
    return element->kind == Element::Kind::Class && element->name == name;
  });
  return written != parent.elements.end() ? *written : sources.member(parent, name);
}

std::vector<const Element*> children(syntax::Sources& sources, const Class* parent) {
  std::vector<const Element*> found;
  for (const Name name : parent != nullptr ? syntax::orderedClassNames(sources, *parent) : sources.topLevelNames()) {
    found.push_back(
        attempt([&] { return parent != nullptr ? classIn(sources, *parent, name) : sources.topLevel(name, {}); }));
  }
  std::erase_if(found, [](const Element* element) { return !isPublicClass(element); });
  return found;
}

ClassEntry entryFor(syntax::Sources& sources, const std::string& parent, const Class& definition) {
  return {parent.empty() ? definition.name.str() : parent + "." + definition.name.str(), &definition,
          std::ranges::any_of(definition.elements, isPublicClass) || !sources.memberNames(definition).empty()};
}

/// Lower is better; nothing if a word is missing.
std::optional<std::size_t> rank(const ClassEntry& entry, const std::vector<std::string>& words) {
  const std::string own = syntax::lowerCase(entry.definition->name.str());
  const std::string full = syntax::lowerCase(entry.name);
  const std::string description = syntax::lowerCase(entry.definition->description);
  std::size_t penalty = isBuildingBlock(entry) && entry.definition->restriction != syntax::Restriction::Type ? 0 : 3;
  for (const std::string& word : words) {
    if (own == word) continue;
    if (own.starts_with(word)) {
      penalty += 1;
    } else if (own.find(word) != std::string::npos) {
      penalty += 2;
    } else if (description.find(word) != std::string::npos) {
      penalty += 4;
    } else if (full.find(word) != std::string::npos) {
      penalty += 5;
    } else {
      return std::nullopt;
    }
  }
  // Among equals the short names are the basic classes.
  return (penalty * 1000) + std::min<std::size_t>(entry.name.size(), 999);
}

std::string dialogText(const Element& element, std::string_view name) {
  const syntax::Argument* dialog = attempt([&] { return entry(element.annotation, "Dialog"); });
  const syntax::Argument* found = dialog != nullptr ? entry(dialog->modification, name) : nullptr;
  return found != nullptr && found->modification.binding != nullptr ? found->modification.binding->text : "";
}

Member memberFor(Navigator& navigator, Instance& component, Instance& owner) {
  Member member{.name = component.name.str(),
                .kind = kindOf(navigator, component),
                .className = classNameOf(navigator, component),
                .description = descriptionOf(navigator, component),
                .unit = unitOf(navigator, component),
                .value = valueOf(navigator, component),
                .tab = dialogText(*component.declaration, "tab"),
                .group = dialogText(*component.declaration, "group")};
  const syntax::Argument* given = entry(owner.declaration->modification, member.name);
  member.modified = given != nullptr && given->modification.binding != nullptr;
  member.inherited = component.declaredIn != navigator.body(owner);
  const auto attribute = [&](const char* name) {
    const auto found = navigator.binding(component, name);
    return found ? oneLine(bindingRange(*found->modification).text()) : "";
  };
  member.start = attribute("start");
  member.fixed = attribute("fixed");
  const instance::Ancestry* kind = navigator.ancestry(component);
  if (kind != nullptr && kind->primitive == ir::Scalar::Boolean) member.choices = {"false", "true"};
  for (const syntax::EnumerationLiteral& literal : literalsOf(navigator, component)) {
    member.choices.push_back(member.className + "." + literal.name.str());
  }
  return member;
}

}  // namespace

std::vector<ClassEntry> classesIn(syntax::Sources& sources, const std::string& parent) {
  const Element* package = parent.empty() ? nullptr : sources.find(parent);
  std::vector<ClassEntry> entries;
  if (package == nullptr && !parent.empty()) return entries;
  for (const Element* child : children(sources, package != nullptr ? package->definition : nullptr)) {
    entries.push_back(entryFor(sources, parent, *child->definition));
  }
  return entries;
}

std::vector<ClassEntry> allClasses(syntax::Sources& sources) {
  std::vector<ClassEntry> entries = classesIn(sources, "");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].definition->restriction != syntax::Restriction::Package) continue;
    for (const Element* child : children(sources, entries[i].definition)) {
      entries.push_back(entryFor(sources, entries[i].name, *child->definition));
    }
  }
  return entries;
}

bool isBuildingBlock(const ClassEntry& entry) {
  // The other languages' libraries repeat Modelica's names.
  if (entry.name.starts_with("Modia.") || entry.name.starts_with("EngeePhysicalFoundation.")) return false;
  const auto within = [&](const char* package) { return entry.name.find(package) != std::string::npos; };
  return !entry.definition->partial && !within(".Examples") && !within(".Internal") && !within(".UsersGuide") &&
         !within(".Icons") && !within(".BaseClasses");
}

std::vector<ClassEntry> search(syntax::Sources& sources, const std::string& query) {
  std::vector<std::string> words(1);
  for (const char c : syntax::lowerCase(query)) {
    if (c == ' ' || c == '.') {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  if (words.empty()) return {};
  const std::vector<ClassEntry> all = allClasses(sources);
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const auto found = rank(all[i], words)) ranked.emplace_back(*found, i);
  }
  std::ranges::sort(ranked);
  std::vector<ClassEntry> best;
  for (std::size_t i = 0; i < std::min(ranked.size(), kMostResults); ++i) best.push_back(all[ranked[i].second]);
  return best;
}

ClassDetails describe(Navigator& navigator, const std::string& className, const std::string& component) {
  Instance& described = navigator.model(className, component);
  Instance* type = component.empty() ? &navigator.classNamed(className) : navigator.classOf(described);
  if (type == nullptr) {
    fail("unknown-name", described.range(), "there is no class '" + classNameOf(navigator, described) + "'");
  }
  ClassDetails details{entryFor(navigator.sources(), "", *type->declaration->definition)};
  details.entry.name = instance::Tree::fullName(*type);
  for (const auto& [base, clause] : navigator.bases(*type)) details.bases.push_back(instance::Tree::fullName(*base));
  for (Instance* member : navigator.components(described)) {
    const bool isFixed = member->final && member->variability == syntax::Variability::Parameter;
    if (!member->isProtected && !member->outer && !isFixed) {
      details.members.push_back(memberFor(navigator, *member, described));
    }
  }
  return details;
}

}  // namespace orrery::service::editor
