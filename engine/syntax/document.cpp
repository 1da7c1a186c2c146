#include "syntax/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/julia/lowering.h"
#include "syntax/parser.h"
#include "syntax/path.h"

namespace orrery::syntax {
namespace {

/// Twenty times the largest file of the Modelica Standard Library.
constexpr std::size_t kLargestText = 32U << 20U;

/// Runs one rule of the grammar at `offset`, and throws its first error.
template <class Rule>
auto parseStrictly(Document& document, std::uint32_t offset, const Rule& rule) {
  std::vector<Diagnostic> errors;
  try {
    Parser parser(document, errors, offset);
    auto result = rule(parser);
    if (errors.empty()) return result;
  } catch (const Parser::Abandon&) {  // NOLINT(bugprone-empty-catch): its reason is in `errors`
  }
  throw Error(errors.front());
}

const Language& languageOf(const std::string& path) {
  const std::string ending = extension(path);
  for (const Language* language : {&kModia, &kEngee}) {
    if (ending == language->extension) return *language;
  }
  return kModelica;
}

}  // namespace

Document::Document(const std::string& path, std::string text, bool inLibrary)
    : source(path, std::move(text), inLibrary, languageOf(path)) {}

void Document::parse() {
  const std::string& text = source.text();
  if (text.size() > kLargestText) {
    errors.push_back({.code = "limit",
                      .range = {&source, 0, 0},
                      .message = fmt::format("this file is larger than the limit of {} MB", kLargestText >> 20U)});
    return;
  }
  // Older libraries have stray bytes in their documentation, which their users cannot mend.
  const auto invalid = static_cast<std::uint32_t>(source.inLibrary() ? text.size() : firstInvalidByte(text));
  if (invalid < text.size()) {
    errors.push_back({.code = "encoding",
                      .range = {&source, invalid, invalid},
                      .message = fmt::format("this file is not UTF-8 text (byte 0x{:02X}); save it again as UTF-8",
                                             static_cast<unsigned char>(text[invalid]))});
    return;
  }
  if (source.language().juliaSyntax) return julia::lowerDocument(*this, source.language());
  try {
    Parser parser(*this, errors, 0);
    parser.storedDefinition();
    errorsConfined = !errors.empty() && parser.reportedAll() && confineErrors();
  } catch (const Error& error) {
    errors.push_back(error.diagnostic);  // The stack is full.
  }
}

/// Lays each error on the outermost class around it that is no package. False unless each has one with its own `end`.
bool Document::confineErrors() {
  for (const Diagnostic& error : errors) {
    // A class is made before those inside it.
    const auto around = std::ranges::find_if(classes_, [&](const Class& definition) {
      return definition.restriction != Restriction::Package && definition.nameRange.end <= error.range.begin &&
             error.range.end < definition.range.end;
    });
    if (around == classes_.end() || !around->range.text().ends_with(fmt::format("end {}", around->nameRange.text())))
      return false;
    if (around->fault == nullptr) around->fault = &error;
  }
  return true;
}

const Expr* Document::parseExpression() {
  return parseStrictly(*this, 0, [](Parser& parser) {
    const Expr* result = parser.expression();
    parser.expectEndOfText();
    return result;
  });
}

const Class* Document::parseClass(const SkippedClass& skipped) {
  return parseStrictly(*this, skipped.offset, [&](Parser& parser) { return parser.skippedClass(skipped.depth); });
}

const Class* ClassPointer::get() const {
  if (skipped_ == nullptr) return parsed_;
  if (skipped_->parsed == nullptr) skipped_->parsed = skipped_->document->parseClass(*skipped_);
  return skipped_->parsed;
}

std::span<Document::Entry> Document::index(const Annotation& annotation) {
  if (const std::span<Entry>* known = annotations_.find(annotation.range.begin)) return *known;
  std::vector<Entry>& found = indices_.emplace_back();
  const std::string_view text = std::string_view(source.text()).substr(0, annotation.range.end);
  for (std::uint32_t begin = annotation.range.begin + 1; begin < text.size(); begin = skipBalanced(text, begin) + 1) {
    Token token = scanCode(text, begin);
    while (token.kind == TokenKind::Each || token.kind == TokenKind::Final) token = scanCode(text, token.end);
    found.push_back({text.substr(token.begin, token.end - token.begin), begin});
  }
  return annotations_[annotation.range.begin] = found;
}

const Argument* Document::parsed(Entry& entry) {
  if (entry.parsed == nullptr) {
    entry.parsed =
        &arguments_.emplace_back(parseStrictly(*this, entry.begin, [](Parser& parser) { return parser.argument(); }));
  }
  return entry.parsed;
}

std::vector<const Argument*> Document::entries(const Annotation& annotation, Name name) {
  std::vector<const Argument*> result;
  for (Entry& candidate : index(annotation)) {
    if (name == candidate.name) result.push_back(parsed(candidate));
  }
  return result;
}

const Argument* Document::entry(const Annotation& annotation, std::string_view name) {
  for (Entry& candidate : index(annotation)) {
    if (name == candidate.name) return parsed(candidate);
  }
  return nullptr;
}

bool holdsModels(const std::string& path) {
  return extension(path).empty() || extension(path) == languageOf(path).extension;
}

const Argument* entry(const Annotation& annotation, std::string_view name) {
  return annotation.document != nullptr ? annotation.document->entry(annotation, name) : nullptr;
}

const Argument* entry(const Class& definition, std::string_view name) {
  for (const Annotation& annotation : definition.annotations) {
    if (const Argument* found = entry(annotation, name)) return found;
  }
  return nullptr;
}

const Argument* entry(const Modification& modification, std::string_view name) {
  for (const Argument& argument : modification.arguments) {
    if (argument.name == name) return &argument;
  }
  return nullptr;
}

}  // namespace orrery::syntax
