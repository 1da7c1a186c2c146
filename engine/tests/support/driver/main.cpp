// orrery-dev: the command's `simulate`, `check` and `export` as a native program on the interpreter, for debuggers and
// profilers. `--dump flat|scalar|sorted|program` stops after that stage and prints its output.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "service/explain/explanation.h"
#include "service/run.h"
#include "tests/support/disk.h"

namespace orrery::tests {
namespace {

/// The values of each option. Those under the empty name are the command and its paths.
class Arguments {
 public:
  explicit Arguments(std::span<char*> words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
      const std::string word = words[i];
      const std::size_t equals = word.find('=');
      if (!word.starts_with("--")) {
        values_[""].push_back(word);
      } else if (word == "--quick" || word == "--strict") {
        values_[word.substr(2)].push_back(word);
      } else if (equals != std::string::npos) {
        values_[word.substr(2, equals - 2)].push_back(word.substr(equals + 1));
      } else if (++i < words.size()) {
        values_[word.substr(2)].emplace_back(words[i]);
      }
    }
  }

  const std::vector<std::string>& all(const std::string& option) { return values_[option]; }
  std::string text(const std::string& option) { return all(option).empty() ? "" : all(option).back(); }
  std::optional<double> number(const std::string& option) {
    return all(option).empty() ? std::nullopt : std::optional(std::stod(text(option)));
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

/// Prints the diagnostics and gives the exit status that they call for.
int report(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) fmt::print(stderr, "{}", render(diagnostic));
  const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  return error == diagnostics.end() ? 0 : static_cast<int>(error->failure);
}

void write(const std::string& path, const std::string& text) {
  std::FILE* file = path.empty() ? stdout : std::fopen(path.c_str(), "wb");
  if (file == nullptr) failUsage("cannot write " + path);
  fmt::print(file, "{}", text);
  if (file != stdout) std::fclose(file);
}

double seconds() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

int simulate(const service::Model& model, Arguments& arguments, double began) {
  service::Run run(model,
                   {arguments.number("start-time"), arguments.number("stop-time"), arguments.number("interval"),
                    arguments.number("tolerance"), arguments.text("solver")},
                   {!arguments.all("quick").empty(),
                    arguments.all("variable").empty() ? std::nullopt : std::optional(arguments.all("variable"))});
  const auto quantities = arguments.all("variable").empty() ? run.selectAll() : run.select(arguments.all("variable"));
  const double ready = seconds();
  run.simulation().advance();
  for (const std::string& line : run.takeOutput()) fmt::print(stderr, "{}\n", line);
  const int status = report(run.takeDiagnostics());
  // Unlike the command, it writes the rows of a failed run, which help to find the fault.
  write(arguments.text("output"), run.csv(quantities));
  if (arguments.text("stats").empty()) return status;

  const service::Executable& executable = *model.compilation().executable;
  const runtime::Statistics counts = run.simulation().statistics();
  const runtime::Confirmation verdict =
      run.simulation().confirmation().value_or(runtime::Confirmation{runtime::Doubt::Budget, 1});
  write(
      arguments.text("stats"),
      fmt::format(R"({{"unknowns": {}, "states": {}, "code_bytes": {}, "steps": {}, "events": {}, )"
                  R"("evaluations": {}, "jacobians": {}, "solver": "{}", "passes": {}, "total_evaluations": {}, )"
                  R"("confirmed": {}, "error_estimate": {}, "confirmed_until": {}, "compile_s": {}, "simulate_s": {}}})"
                  "\n",
                  model.unknownCount(), executable.stateCount(), executable.codeBytes(), counts.steps, counts.events,
                  counts.evaluations, counts.jacobians, runtime::solverName(counts.solver), counts.passes,
                  counts.totalEvaluations, verdict.doubt == runtime::Doubt::None, verdict.error, verdict.until,
                  ready - began, seconds() - ready));
  return status;
}

int run(syntax::Sources& sources, Arguments arguments) {
  const double began = seconds();
  const std::vector<std::string>& words = arguments.all("");
  const std::string command = words.empty() ? "" : words.front();
  if (command != "simulate" && command != "check" && command != "explain" && command != "export") {
    failUsage("usage: orrery-dev simulate|check|explain|export [PATH...] [the command's options] [--dump STAGE]");
  }
  for (const std::string& library : arguments.all("library")) sources.addLibrary(library);
  for (const std::string& path : std::span(words).subspan(1)) sources.addPath(path);

  service::Request request{.model = arguments.text("model"), .strict = !arguments.all("strict").empty()};
  for (const std::string& assignment : arguments.all("set")) {
    const std::size_t equals = assignment.find('=');
    request.parameters.push_back({assignment.substr(0, equals), assignment.substr(equals + 1)});
  }
  const std::string stage = command == "export" ? "flat" : arguments.text("dump");
  if (!stage.empty()) request.lastStage = service::stageNamed(stage);

  Diagnostics diagnostics;
  const auto compilation = service::compile(sources, request, diagnostics);
  const int status = report(diagnostics.all());
  if (!compilation) return status;
  if (command == "explain") write(arguments.text("output"), toText(service::explain(*compilation)));
  if (!stage.empty()) write(arguments.text("output"), service::dump(*compilation));
  return stage.empty() && command == "simulate" ? simulate(service::Model(compilation), arguments, began) : 0;
}

}  // namespace
}  // namespace orrery::tests

int main(int argc, char** argv) {
  using namespace orrery;
  tests::Disk disk;
  syntax::Sources sources(disk);
  try {
    return tests::run(sources, tests::Arguments({argv, static_cast<std::size_t>(argc)}));
  } catch (...) {
    return tests::report({service::currentFailure()});
  }
}
