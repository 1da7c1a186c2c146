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

void fail(std::string code, SourceRange range, std::string message, std::vector<Note> notes) {
  throw Error({Severity::Error, Failure::Model, std::move(code), range, std::move(message), std::move(notes)});
}

void unsupported(SourceRange range, const std::string& feature) {
  throw Error({Severity::Error, Failure::Unsupported, "unsupported", range, "not supported yet: " + feature});
}

void failRun(std::string code, SourceRange range, std::string message, std::vector<Note> notes) {
  throw Error({Severity::Error, Failure::Run, std::move(code), range, std::move(message), std::move(notes)});
}

void failUsage(std::string message) { throw Error({Severity::Error, Failure::Usage, "usage", {}, std::move(message)}); }

void internalError(const std::string& message, SourceRange range) {
  throw Error({Severity::Error, Failure::Internal, "internal", range, "a bug in Orrery: " + message});
}

void Diagnostics::add(Diagnostic diagnostic) {
  const std::size_t hash = std::hash<std::string>()(diagnostic.message) + diagnostic.range.begin;
  for (auto [same, end] = byHash_.equal_range(hash); same != end; ++same) {
    const Diagnostic& earlier = all_[same->second];
    if (earlier.range == diagnostic.range && earlier.message == diagnostic.message) return;
  }
  byHash_.emplace(hash, all_.size());
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::warn(std::string code, SourceRange range, std::string message, std::vector<Note> notes) {
  add({Severity::Warning, Failure::Model, std::move(code), range, std::move(message), std::move(notes)});
}

void Diagnostics::note(std::string code, SourceRange range, std::string message, std::vector<Note> notes) {
  add({Severity::Note, Failure::Model, std::move(code), range, std::move(message), std::move(notes)});
}

bool Diagnostics::hasErrors() const {
  return std::any_of(all_.begin(), all_.end(), [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

}  // namespace orrery
