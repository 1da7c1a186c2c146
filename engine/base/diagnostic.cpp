#include "base/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t kLongestQuotedLine = 240;

std::string renderPart(SourceRange range, std::string_view label, const std::string& message) {
  if (!range) return fmt::format("{}: {}\n", label, message);
  const Position at = range.file->position(range.begin);
  std::string text = fmt::format("{}:{}:{}: {}: {}\n", range.file->path(), at.line, at.column, label, message);
  const std::string_view line = range.file->line(at.line);
  if (line.size() > kLongestQuotedLine) return text;
  std::string quoted(line);
  std::replace(quoted.begin(), quoted.end(), '\t', ' ');
  const Position end = range.file->position(range.end);
  const int width = end.line == at.line ? std::max(1, end.column - at.column) : 1;
  return text + fmt::format("  {}\n  {}{}\n", quoted, std::string(at.column - 1, ' '), std::string(width, '^'));
}

std::string_view label(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::string text = renderPart(diagnostic.range, label(diagnostic.severity), diagnostic.message);
  if (!diagnostic.instance.empty()) text += fmt::format("note: in component {}\n", diagnostic.instance);
  for (const Note& note : diagnostic.notes) text += renderPart(note.range, "note", note.message);
  return text;
}

void fail(ErrorCode code, SourceRange range, std::string message, std::vector<Note> notes) {
  throw Error({code, range, std::move(message), std::move(notes)});
}

void fail(ErrorCode code, SourceRange range, const char* message) { fail(code, range, std::string(message)); }

void failWith(ErrorCode code, SourceRange range, fmt::string_view format, fmt::format_args arguments) {
  fail(code, range, fmt::vformat(format, arguments));
}

void unsupported(SourceRange range, const std::string& feature) {
  throw Error({.code = "unsupported",
               .range = range,
               .message = "not supported yet: " + feature,
               .failure = Failure::Unsupported});
}

void failRun(ErrorCode code, SourceRange range, std::string message, std::vector<Note> notes) {
  throw Error({.code = code,
               .range = range,
               .message = std::move(message),
               .notes = std::move(notes),
               .failure = Failure::Run});
}

void failUsage(std::string message) {
  throw Error({.code = "usage", .message = std::move(message), .failure = Failure::Usage});
}

void internalError(const std::string& message, SourceRange range) {
  throw Error(
      {.code = "internal", .range = range, .message = "a bug in Orrery: " + message, .failure = Failure::Internal});
}

bool Diagnostics::drops(Code code, SourceRange range) const {
  return code.has(catalogue::kPedantic) && (!showsPedantic(range) || (code.has(catalogue::kOnlyIfStrict) && !strict_));
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (drops(diagnostic.code, diagnostic.range)) return;
  if (strict_ && diagnostic.code.has(catalogue::kPedantic)) diagnostic.severity = Severity::Error;
  ++timesAdded_;
  const std::size_t hash = std::hash<std::string>()(diagnostic.message) + diagnostic.range.begin;
  for (auto [same, end] = byHash_.equal_range(hash); same != end; ++same) {
    Diagnostic& earlier = all_[same->second];
    if (earlier.range != diagnostic.range || earlier.message != diagnostic.message) continue;
    // What was let pass with a warning may prove fatal later.
    if (diagnostic.severity == Severity::Error && earlier.severity != Severity::Error) earlier = std::move(diagnostic);
    return;
  }
  byHash_.emplace(hash, all_.size());
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::warn(WarningCode code, SourceRange range, std::string message, std::vector<Note> notes,
                       std::vector<Fix> fixes) {
  add({code, range, std::move(message), std::move(notes), std::move(fixes)});
}

void Diagnostics::warn(WarningCode code, SourceRange range, const char* message) {
  if (!drops(code, range)) warn(code, range, std::string(message));
}

void Diagnostics::warnWith(WarningCode code, SourceRange range, fmt::string_view format, fmt::format_args arguments) {
  if (!drops(code, range)) warn(code, range, fmt::vformat(format, arguments));
}

void Diagnostics::note(NoteCode code, SourceRange range, std::string message, std::vector<Note> notes) {
  add({code, range, std::move(message), std::move(notes)});
}

bool Diagnostics::hasErrors() const {
  return std::any_of(all_.begin(), all_.end(), [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

}  // namespace orrery
