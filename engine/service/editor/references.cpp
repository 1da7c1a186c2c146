#include "service/editor/references.h"

#include <fmt/core.h>

#include <algorithm>

#include "service/editor/occurrences.h"
#include "service/editor/symbols.h"
#include "syntax/julia/tokens.h"
#include "syntax/lexer.h"

namespace orrery::service::editor {
namespace {

std::optional<Occurrence> occurrenceAt(Navigator& navigator, const syntax::Document& document, std::uint32_t offset) {
  const auto found = occurrences(navigator, document, [&](Name, SourceRange range) { return holds(range, offset); });
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Occurrence> userOccurrences(Navigator& navigator, Name wanted) {
  std::vector<Occurrence> all;
  for (const syntax::Document* document : navigator.sources().userDocuments()) {
    const auto found = occurrences(navigator, *document, [&](Name name, SourceRange) { return name == wanted; });
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::vector<Occurrence> sameThing(Navigator& navigator, const Occurrence& one) {
  if (!one.declaration) return {};
  std::vector<Occurrence> all = userOccurrences(navigator, one.name);
  std::erase_if(all, [&](const Occurrence& other) { return other.declaration != one.declaration; });
  return all;
}

/// The value as written, and what it comes to if that is not plain to see.
std::string explainedValue(Navigator& navigator, Instance& component) {
  std::string text = valueOf(navigator, component);
  const auto binding = component.isClass ? std::nullopt : navigator.binding(component);
  if (!binding || !binding->selectors.empty() || component.variability > syntax::Variability::Parameter) return text;
  const auto value = navigator.evaluate(*binding->modification->binding, binding->scope);
  const instance::Ancestry* kind = navigator.ancestry(component);
  if (!value || !value->dims.empty() || kind == nullptr || !kind->primitive) return text;
  const bool isLiteral = text.find_first_not_of("0123456789.e-") == std::string::npos;
  if (isLiteral || (kind->primitive != ir::Scalar::Real && kind->primitive != ir::Scalar::Integer)) return text;
  return value->numbers.empty() ? text : fmt::format("{} = {:.6g}", text, value->asNumber());
}

[[noreturn]] void refuse(SourceRange range, std::string reason) { fail("cannot-rename", range, std::move(reason)); }

bool isJuliaName(const std::string& text) {
  const SourceFile file("name.jl", text);
  const auto tokens = attempt([&] { return syntax::julia::tokenize(file); });
  return tokens.size() == 2 && tokens[0].kind == syntax::julia::Lexeme::Kind::Name && tokens[0].text == text &&
         text != "true" && text != "false";
}

/// Engee text may name an element of the array `a` as `a_2`.
void checkNumbered(Navigator& navigator, const Occurrence& one) {
  if (one.instance == nullptr || one.instance->dimensions.empty()) return;
  const std::string stem = one.name.str() + '_';
  for (const syntax::Document* each : navigator.sources().userDocuments()) {
    const std::string& text = each->source.text();
    if (!each->source.language().numbersElements) continue;
    for (std::size_t at = text.find(stem); at != std::string::npos; at = text.find(stem, at + 1)) {
      const char next = text[at + stem.size()];
      if (next >= '1' && next <= '9')
        refuse(one.range,
               fmt::format("its elements are also named as in '{}{}'; change those by hand first", stem, next));
    }
  }
}

void checkUnused(Navigator& navigator, const std::vector<Occurrence>& renamed, Name name) {
  const std::vector<Occurrence> others = userOccurrences(navigator, name);
  for (const Occurrence& one : renamed) {
    const bool isDeclaration = one.range == one.declaration;
    const auto sharesScope = [&](const Occurrence& other) {
      if (other.scope == nullptr) return false;
      // In an heir or a nested class, the other name could come to mean the renamed thing.
      const Instance* seen = isDeclaration ? navigator.lookup(other.scope, one.name, other.range) : nullptr;
      return other.scope == one.scope || (seen != nullptr && seen->range() == one.declaration);
    };
    const Instance* owner = one.instance != nullptr ? one.instance->parent : nullptr;
    const bool taken =
        std::ranges::any_of(others, sharesScope) ||
        ((one.scope != nullptr || isDeclaration) && navigator.lookup(one.scope, name, one.range) != nullptr) ||
        (owner != nullptr && navigator.member(*one.instance->parent, name) != nullptr);
    if (taken) refuse(one.range, fmt::format("the name '{}' is already in use", name.str()));
  }
}

}  // namespace

std::optional<Hover> hover(Navigator& navigator, const syntax::Document& document, std::uint32_t offset) {
  const std::optional<Occurrence> found = occurrenceAt(navigator, document, offset);
  if (!found) return std::nullopt;
  if (found->literal != nullptr) return Hover{found->range, found->name.str(), found->literal->description};
  if (Instance* instance = found->instance) {
    return Hover{found->range,
                 signatureOf(navigator, *instance),
                 descriptionOf(navigator, *instance),
                 unitOf(navigator, *instance),
                 explainedValue(navigator, *instance),
                 classNameOf(navigator, *instance)};
  }
  const bool isModelica = !document.source.language().juliaSyntax;
  if (found->declaration) return Hover{found->range, found->name.str(), isModelica ? "The index of a loop" : ""};
  for (const Predefined& word : found->isAttribute ? attributes() : predefinedFunctions()) {
    if (found->name == word.name)
      return Hover{found->range, std::string(word.signature), std::string(word.description)};
  }
  return std::nullopt;
}

SourceRange definition(Navigator& navigator, const syntax::Document& document, std::uint32_t offset) {
  const std::optional<Occurrence> found = occurrenceAt(navigator, document, offset);
  if (!found) return {};
  const bool leadsAway = found->instance != nullptr && found->instance->range() != found->range;
  return leadsAway ? found->instance->range() : found->declaration;
}

std::vector<SourceRange> references(Navigator& navigator, const syntax::Document& document, std::uint32_t offset) {
  std::vector<SourceRange> ranges;
  if (const std::optional<Occurrence> found = occurrenceAt(navigator, document, offset)) {
    for (const Occurrence& each : sameThing(navigator, *found)) ranges.push_back(each.range);
  }
  return ranges;
}

std::vector<Fix> rename(Navigator& navigator, const syntax::Document& document, std::uint32_t offset,
                        const std::string& newName) {
  const std::optional<Occurrence> found = occurrenceAt(navigator, document, offset);
  if (!found || !found->declaration) refuse({}, "there is nothing here that can be renamed");
  if (found->name == newName) return {};
  if (found->declaration.file->inLibrary()) {
    refuse(found->range, fmt::format("'{}' belongs to a library, so it cannot be renamed", found->name.str()));
  }
  const auto isJulia = [](const Occurrence& one) { return one.range.file->language().juliaSyntax; };
  const std::vector<Occurrence> all = sameThing(navigator, *found);
  if ((!std::ranges::all_of(all, isJulia) && !syntax::isIdentifier(newName)) ||
      (std::ranges::any_of(all, isJulia) && !isJuliaName(newName))) {
    refuse(found->range, fmt::format("'{}' cannot be a name: use letters, digits and '_', and no keyword", newName));
  }
  if (found->instance != nullptr && (found->instance->inner || found->instance->outer)) {
    refuse(found->range, "'inner' and 'outer' find each other by name, so they cannot be renamed one at a time");
  }
  for (const syntax::Document* each : navigator.sources().userDocuments()) {
    if (!each->errors.empty())
      refuse(each->errors[0].range, "mend the syntax errors first, or some uses may be missed");
  }
  checkNumbered(navigator, *found);
  if (isJulia(*found) && found->instance == nullptr && !userOccurrences(navigator, Name(newName)).empty())
    refuse(found->range, fmt::format("the name '{}' is already in use", newName));
  checkUnused(navigator, all, Name(newName));
  std::vector<Fix> edits;
  edits.reserve(all.size());
  for (const Occurrence& each : all) edits.push_back({each.range, newName});
  return edits;
}

}  // namespace orrery::service::editor
