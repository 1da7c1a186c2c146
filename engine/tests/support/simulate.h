#pragma once

#include <memory>
#include <string>
#include <vector>

#include "service/run.h"

/// Model text through the whole engine, for tests. The text is the file `test.mo`, and sees the built-in library.
namespace orrery::tests {

struct Options {
  std::string model = {};  ///< By default the last that can be simulated.
  std::vector<flat::Override> parameters = {};
  std::optional<double> startTime = {};
  std::optional<double> stopTime = {};
  std::optional<double> interval = {};
  std::optional<double> tolerance = {};
  std::string solver = {};
  std::string file = "test.mo";  ///< Its extension chooses the language.
  bool quick = false;
  bool strict = false;
};

/// What compiling and running a model came to.
struct Result {
  /// The value at a time: after any event there, and linear between rows.
  double at(const std::string& name, double time) const;
  double last(const std::string& name) const { return column(name).back(); }
  /// One value for each row. `time` is a name too.
  std::vector<double> column(const std::string& name) const;
  int states() const { return run->model().compilation().executable->stateCount(); }
  runtime::Statistics statistics() const { return run->simulation().statistics(); }
  /// Of a run that is done, and not quick.
  runtime::Confirmation confirmation() const { return run->simulation().confirmation().value(); }
  bool confirmed() const { return confirmation().doubt == runtime::Doubt::None; }

  int status = 0;        ///< The command's exit status.
  std::string messages;  ///< Every diagnostic, as the command prints it.
  std::vector<Diagnostic> diagnostics;
  std::shared_ptr<syntax::Sources> sources;
  std::shared_ptr<service::Run> run;  ///< Null if the model did not compile.
};

/// Compiles and runs, and reports a failure in the result.
Result attempt(const std::string& text, const Options& options = {});
/// The same, but a failure throws the messages, which fails the test.
Result simulate(const std::string& text, const Options& options = {});
/// The output of one stage. A failure throws.
std::string dump(const std::string& text, service::Stage stage, const Options& options = {});
/// The text of a file, by its path from the project's root.
std::string readFile(const std::string& path);

}  // namespace orrery::tests
