#include "service/editor/unknown_names.h"

#include "service/editor/occurrences.h"

namespace orrery::service::editor {
namespace {

constexpr int kMostUnknownNames = 50;

bool isUnknownName(const Diagnostic& diagnostic) { return diagnostic.code.has(catalogue::kUnknownName); }

/// What the compiler would say, if `use` fails for want of this very name.
template <class Use>
std::optional<Diagnostic> complaintOf(const Occurrence& occurrence, const Use& use) {
  try {
    use();
  } catch (const Error& error) {
    if (isUnknownName(error.diagnostic) && error.diagnostic.range == occurrence.range) return error.diagnostic;
  }
  return std::nullopt;
}

std::optional<Diagnostic> whyUnknown(Navigator& navigator, const Occurrence& occurrence) {
  if (occurrence.instance != nullptr || occurrence.declaration || occurrence.inAnnotation) return std::nullopt;
  const syntax::Part part{occurrence.name, occurrence.range};
  if (Instance* owner = occurrence.owner) {
    // A bus, or a class that stands in for another, may well have more elements in the end.
    const instance::Ancestry* kind = navigator.ancestry(*owner);
    if (kind == nullptr || kind->primitive || kind->expandable || owner->declaration->replaceable) return std::nullopt;
    if (auto complaint = complaintOf(occurrence, [&] { navigator.requireMember(*owner, part); })) return complaint;
    // A component whose own modifiers are wrong has only its class to answer for it.
    return complaintOf(occurrence, [&] { navigator.requireMember(*navigator.classOf(*owner), part); });
  }
  if (occurrence.scope == nullptr || occurrence.name == "Connections") return std::nullopt;
  // Built-in names have no instance: some are known only as functions, and some only as values.
  syntax::Expr use{.kind = syntax::Expr::Kind::Call, .range = part.range, .reference = {false, {part}, part.range}};
  const auto type = [&] { navigator.requireTypable(use, occurrence.scope); };
  if (!complaintOf(occurrence, type)) return std::nullopt;
  use.kind = syntax::Expr::Kind::Reference;
  return complaintOf(occurrence, type);
}

}  // namespace

void addOtherUnknownNames(syntax::Sources& sources, Diagnostics& diagnostics) {
  const SourceRange first = diagnostics.all().back().range;
  if (!isUnknownName(diagnostics.all().back()) || !isUserText(first)) return;
  const syntax::Document* document = sources.document(first.file->path());
  if (document == nullptr || first.file->language().juliaSyntax) return;
  Navigator navigator(sources);
  const auto isOther = [&](Name /*name*/, SourceRange range) { return range != first; };
  int count = 0;
  for (const Occurrence& occurrence : attempt([&] { return occurrences(navigator, *document, isOther); })) {
    std::optional<Diagnostic> complaint = whyUnknown(navigator, occurrence);
    if (!complaint) continue;
    diagnostics.add(*std::move(complaint));
    if (++count == kMostUnknownNames) return;
  }
}

}  // namespace orrery::service::editor
