#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/code.h"
#include "base/source.h"

namespace orrery {

/// Whose fault an error is. The values are the command's exit statuses.
enum class Failure : std::uint8_t { Model = 1, Usage = 2, Run = 3, Unsupported = 4, Internal = 70 };

struct Note {
  SourceRange range;
  std::string message;
};

/// Replacing `range` with `replacement` cures the fault.
struct Fix {
  SourceRange range;
  std::string replacement;
};

struct Diagnostic {
  Code code = {};
  SourceRange range = {};
  std::string message = {};
  std::vector<Note> notes = {};
  std::vector<Fix> fixes = {};
  std::string instance = {};  ///< Path of the component concerned, if any.
  Failure failure = Failure::Model;
  Severity severity = code.severity();
};

/// `path:line:column: error: text`, then the source line and the notes.
std::string render(const Diagnostic& diagnostic);

/// Ends the current stage.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic(std::move(diagnostic)) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

/// The model is wrong, or past a limit.
[[noreturn]] void fail(ErrorCode code, SourceRange range, std::string message, std::vector<Note> notes = {});
// These forms leave the making of the message to one place, which keeps the code of each check small.
[[noreturn]] void fail(ErrorCode code, SourceRange range, const char* message);
[[noreturn]] void failWith(ErrorCode code, SourceRange range, fmt::string_view format, fmt::format_args arguments);
template <class First, class... Rest>
[[noreturn]] void fail(ErrorCode code, SourceRange range, fmt::format_string<const First&, const Rest&...> format,
                       const First& first, const Rest&... rest) {
  failWith(code, range, format, fmt::make_format_args(first, rest...));
}
/// The model is valid, and `feature` ("an external C function") is more than the engine can do.
[[noreturn]] void unsupported(SourceRange range, const std::string& feature);
/// An assertion, an operation or a solver failed during a run.
[[noreturn]] void failRun(ErrorCode code, SourceRange range, std::string message, std::vector<Note> notes = {});
[[noreturn]] void failUsage(std::string message);
/// The engine broke one of its own rules.
[[noreturn]] void internalError(const std::string& message, SourceRange range = {});

/// Collects the messages that do not end a stage. Repeats are dropped.
class Diagnostics {
 public:
  /// Whether a pedantic diagnostic at this place would be kept. Nobody can mend a library, so its own are not.
  static bool showsPedantic(SourceRange range) { return isUserText(range); }
  /// From now on, pedantic diagnostics are errors.
  void beStrict() { strict_ = true; }
  bool isStrict() const { return strict_; }

  void add(Diagnostic diagnostic);
  void warn(WarningCode code, SourceRange range, std::string message, std::vector<Note> notes = {},
            std::vector<Fix> fixes = {});
  void warn(WarningCode code, SourceRange range, const char* message);
  template <class First, class... Rest>
  void warn(WarningCode code, SourceRange range, fmt::format_string<const First&, const Rest&...> format,
            const First& first, const Rest&... rest) {
    warnWith(code, range, format, fmt::make_format_args(first, rest...));
  }
  void note(NoteCode code, SourceRange range, std::string message, std::vector<Note> notes = {});

  const std::vector<Diagnostic>& all() const { return all_; }
  bool hasErrors() const;
  /// How often one has been added and not dropped as pedantic, repeats included.
  int timesAdded() const { return timesAdded_; }

 private:
  void warnWith(WarningCode code, SourceRange range, fmt::string_view format, fmt::format_args arguments);
  bool drops(Code code, SourceRange range) const;

  bool strict_ = false;
  int timesAdded_ = 0;
  std::vector<Diagnostic> all_;
  std::unordered_multimap<std::size_t, std::size_t> byHash_;  ///< Positions in `all_`, by place and message.
};

}  // namespace orrery
