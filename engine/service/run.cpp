#include "service/run.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/pass.h"
#include "service/csv.h"
#include "service/parts.h"

namespace orrery::service {
namespace {

constexpr std::string_view kTime = "time";

}  // namespace

Run::Run(Model model, const Choices& choices, const RunOptions& options)
    : model_(std::move(model)),
      coversAllDerivatives_(options.quick || options.coverage == Coverage::All),
      // A misspelt name is refused before a long run, even if it is a quick one.
      named_(options.outputs ? select(*options.outputs) : std::vector<Quantity>()),
      simulation_(executable().model(), variants_, options.settings ? *options.settings : settingsFor(choices, options),
                  executable().lower(model_.overrides()), model_.compilation().environment, confirmed(options),
                  options.script) {
  if (options.onlyOutputs && options.outputs) simulation_.keepOnly(readings(named_));
  if (options.maySplit) simulation_.allowParts([this] { return findParts(model_.compilation()); });
  for (const std::string& name : options.outputs.value_or(std::vector<std::string>())) {
    if (!model_.names().hasLiterals(name)) continue;
    if (const std::vector<Quantity> named = select({&name, 1}); named.size() == 1)
      headings_[model_.names().spell(named[0])] = name;
  }
}

runtime::Settings Run::settingsFor(const Choices& choices, const RunOptions& options) const {
  if (!options.onlyOutputs || !options.outputs) return model_.settings(choices);
  return model_.settings(choices, static_cast<int>(named_.size()));
}

std::vector<vm::Reading> Run::readings(std::span<const Quantity> quantities) const {
  std::vector<vm::Reading> all;
  all.reserve(quantities.size());
  for (const Quantity quantity : quantities) {
    const std::optional<vm::Reading> reading = executable().reading(quantity);
    if (!reading) failUsage("the result has no such quantity");
    all.push_back(*reading);
  }
  return all;
}

std::optional<std::vector<vm::Reading>> Run::confirmed(const RunOptions& options) const {
  if (options.quick) return std::nullopt;
  std::vector<Quantity> all = covered(options.coverage.value_or(options.outputs ? Coverage::None : Coverage::Public));
  all.insert(all.end(), named_.begin(), named_.end());
  return readings(all);
}

bool Run::coversDerivative(Quantity derivative) const {
  return coversAllDerivatives_ || std::ranges::find(named_, derivative) != named_.end();
}

std::vector<double> Run::table(std::span<const Quantity> quantities, Rows rows) {
  return simulation_.table(readings(quantities), rows.from, rows.to);
}

Linearization Run::linearize(std::span<const Quantity> inputs, std::span<const Quantity> outputs, std::size_t row,
                             bool steady) {
  std::vector<runtime::Override> parameters;
  for (const Quantity input : inputs) parameters.push_back(executable().overrideOf(input));
  Linearization result{simulation_.linearize(parameters, readings(outputs), row, steady), {}};
  for (const int slot : result.slots) {
    const std::optional<Quantity> state = executable().quantityAt(slot);
    if (!state) internalError("a state has no name");
    result.states.push_back(*state);
  }
  return result;
}

std::vector<std::string> Run::takeOutput() {
  const std::span<const std::string> all = simulation_.printed();
  const auto fresh = all.subspan(std::exchange(linesTaken_, all.size()));
  return {fresh.begin(), fresh.end()};
}

void Run::forget(std::size_t rows) { simulation_.onlyPass().forget(rows, std::exchange(linesTaken_, 0)); }

std::vector<Diagnostic> Run::takeDiagnostics() {
  const std::span<const Diagnostic> all = simulation_.diagnostics();
  const auto fresh = all.subspan(std::exchange(diagnosticsTaken_, all.size()));
  return {fresh.begin(), fresh.end()};
}

Rows Run::existing(Rows rows) const {
  const std::size_t to = std::min(rows.to, simulation_.times().size());
  return {std::min(rows.from, to), to};
}

std::span<const double> Run::times(Rows rows) const {
  const auto [from, to] = existing(rows);
  return simulation_.times().subspan(from, to - from);
}

std::vector<std::vector<double>> Run::values(std::span<const std::string> names, Rows rows) {
  std::vector<Quantity> quantities;
  std::vector<std::size_t> starts = {0};
  for (const std::string& name : names) {
    const std::vector<Quantity> own = select({&name, 1});
    quantities.insert(quantities.end(), own.begin(), own.end());
    starts.push_back(quantities.size());
  }
  const auto time = times(rows);
  const std::vector<double> table = this->table(quantities, rows);
  std::vector<std::vector<double>> result(names.size());
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (names[k] == kTime) {
      result[k].assign(time.begin(), time.end());
      continue;
    }
    const std::size_t count = starts[k + 1] - starts[k];
    result[k].resize(count * time.size());
    for (std::size_t row = 0; row < time.size(); ++row) {
      const double* cells = table.data() + row * quantities.size() + starts[k];
      for (std::size_t element = 0; element < count; ++element) result[k][row * count + element] = cells[element];
    }
  }
  return result;
}

std::vector<Quantity> Run::select(std::span<const std::string> names) const {
  std::vector<Quantity> quantities;
  for (const std::string& name : names) {
    if (name == kTime) continue;
    const auto found = model_.names().find(name);
    if (!found) failUsage(fmt::format("{} has no variable {}", model_.flat().name, name));
    for (const Quantity quantity : *found) {
      if (!executable().has(quantity)) {
        failUsage(fmt::format("there is no result for {}: results hold numbers, and the derivatives of states", name));
      }
      quantities.push_back(quantity);
    }
  }
  return quantities;
}

std::vector<Quantity> Run::covered(Coverage coverage) const {
  if (coverage == Coverage::None) return {};
  const bool all = coverage == Coverage::All;
  std::vector<Quantity> quantities;
  for (int index = -1; const flat::Variable& variable : model_.flat().variables) {
    ++index;
    if ((all ? variable.isHidden : variable.isProtected) || variable.variability <= ir::Variability::Parameter)
      continue;
    const std::int64_t count = ir::elementCount(variable.type.dims);
    for (int element = 0; element < count; ++element) {
      if (executable().has({index, element})) quantities.push_back({index, element});
      if (all && executable().has({index, element, 1})) quantities.push_back({index, element, 1});
    }
  }
  return quantities;
}

std::string Run::csv(std::span<const Quantity> quantities, Rows rows) {
  std::string text;
  if (rows.from == 0) {
    appendQuoted(text, kTime);
    for (const Quantity quantity : quantities) {
      const std::string name = model_.names().spell(quantity);
      appendQuoted(text += ',', headings_.contains(name) ? headings_.at(name) : name);
    }
    text += '\n';
  }
  appendRows(text, times(rows), table(quantities, rows));
  return text;
}

}  // namespace orrery::service
