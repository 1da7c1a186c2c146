#include "tests/support/simulate.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "tests/support/disk.h"

namespace orrery::tests {
namespace {

std::shared_ptr<syntax::Sources> sourcesWith(const std::string& text, const Options& options) {
  static Disk disk;
  auto sources = std::make_shared<syntax::Sources>(disk);
  sources->setFile(options.file, text);
  return sources;
}

std::string renderAll(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += render(diagnostic);
  return text;
}

}  // namespace

std::vector<double> Result::column(const std::string& name) const {
  if (!run) throw std::runtime_error(messages);
  return run->values({&name, 1}).front();
}

double Result::at(const std::string& name, double time) const {
  const std::vector<double> times = column("time");
  const std::vector<double> values = column(name);
  const double rounding = 1e-12 * (1 + std::abs(time));
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time + rounding) - times.begin());
  if (after > 0 && time - times[after - 1] <= rounding) return values[after - 1];
  if (after == 0 || after == times.size()) throw std::runtime_error("the run has no time " + std::to_string(time));
  return std::lerp(values[after - 1], values[after], (time - times[after - 1]) / (times[after] - times[after - 1]));
}

Result attempt(const std::string& text, const Options& options) {
  Result result;
  result.sources = sourcesWith(text, options);
  Diagnostics diagnostics;
  const service::Request request{.model = options.model, .parameters = options.parameters, .strict = options.strict};
  if (auto compilation = service::compile(*result.sources, request, diagnostics)) {
    const service::Choices choices{options.startTime, options.stopTime, options.interval, options.tolerance,
                                   options.solver};
    result.run = std::make_shared<service::Run>(service::Model(std::move(compilation)), choices,
                                                service::RunOptions{options.quick});
    result.run->simulation().advance();
    for (const Diagnostic& diagnostic : result.run->takeDiagnostics()) diagnostics.add(diagnostic);
  }
  result.diagnostics = diagnostics.all();
  result.messages = renderAll(diagnostics);
  const auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
  if (error != result.diagnostics.end()) result.status = static_cast<int>(error->failure);
  return result;
}

Result simulate(const std::string& text, const Options& options) {
  Result result = attempt(text, options);
  if (result.status != 0) throw std::runtime_error(result.messages);
  return result;
}

std::string dump(const std::string& text, service::Stage stage, const Options& options) {
  const auto sources = sourcesWith(text, options);
  Diagnostics diagnostics;
  const auto compilation = service::compile(*sources, {options.model, options.parameters, stage}, diagnostics);
  if (!compilation) throw std::runtime_error(renderAll(diagnostics));
  return service::dump(*compilation);
}

std::string readFile(const std::string& path) {
  auto text = Disk().read(path);
  if (!text) throw std::runtime_error("cannot read " + path + "; tests run from the project's root");
  return *std::move(text);
}

}  // namespace orrery::tests
