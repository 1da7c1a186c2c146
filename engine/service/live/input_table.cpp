#include "service/live/input_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

#include "externals/matrix_files.h"
#include "flat/live/inlets.h"
#include "service/live/settables.h"

namespace orrery::service {
namespace {

bool namesTime(std::string heading) {
  constexpr std::array kHeadings = {"time", "time[s]", "time(s)", "time/s", "t", "t[s]", "t(s)", "t/s"};
  std::erase(heading, ' ');
  for (char& letter : heading) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::count(kHeadings, heading) > 0;
}

class SignalTable {
 public:
  SignalTable(const std::string& path, std::string_view text, const Model& model, Gaps gaps) : model_(model) {
    const std::vector<std::vector<std::string>> lines = externals::readCsvHeadings(path, text);
    if (lines.size() != 1)
      externals::rejectFile(path, "it needs one line of headings: time, and the names of variables or parameters");
    headings_ = lines.front();
    // An input may be called t.
    auto time = std::ranges::find(headings_, "time");
    if (time == headings_.end()) time = std::ranges::find_if(headings_, namesTime);
    if (time == headings_.end()) externals::rejectFile(path, "it needs a column called time, in seconds");
    timeColumn_ = static_cast<int>(time - headings_.begin());
    std::vector<int> booleans;
    for (int column = 0; column < std::ssize(headings_); ++column) {
      if (column == timeColumn_) continue;
      dropUnit(path, headings_[column]);
      const flat::Variable* variable = scalarNamed(headings_[column]);
      if (variable != nullptr && variable->type.scalar == ir::Scalar::Boolean) booleans.push_back(column);
    }
    matrix_ = externals::readCsvMatrix(path, text,
                                       {.ofTable = false, .booleans = booleans, .hasGaps = gaps == Gaps::Skipped});
    if (matrix_.dims[1] != std::ssize(headings_))
      externals::rejectFile(path, fmt::format("the column '{}' has no number in the first row", headings_.back()));
    for (std::set<std::string_view> seen; const std::string& heading : headings_) {
      if (!seen.insert(heading).second)
        externals::rejectFile(path, fmt::format("two columns are called '{}'", heading));
    }
    for (int row = 0; row < rows(); ++row) {
      if (std::isnan(timeOf(row)))
        externals::rejectFile(path, fmt::format("row {} of the numbers has no time", row + 1));
      if (row > 0 && timeOf(row) < timeOf(row - 1))
        externals::rejectFile(path, fmt::format("the time goes back from {} to {}", timeOf(row - 1), timeOf(row)));
    }
  }

  std::vector<Signal> signals() const {
    std::vector<Signal> all;
    for (int column = 0; column < std::ssize(headings_); ++column) {
      if (column == timeColumn_) continue;
      Signal& signal = all.emplace_back(Signal{headings_[column], {}, {}});
      for (int row = 0; row < rows(); ++row) {
        if (std::isnan(cell(row, column))) continue;
        signal.time.push_back(timeOf(row));
        signal.values.push_back(cell(row, column));
      }
      if (signal.time.empty()) failUsage(fmt::format("the column '{}' has no numbers", signal.name));
    }
    return all;
  }

 private:
  int rows() const { return matrix_.dims[0]; }
  double cell(int row, int column) const { return matrix_.numbers[(row * headings_.size()) + column]; }
  double timeOf(int row) const { return cell(row, timeColumn_); }

  const flat::Variable* scalarNamed(const std::string& name) const {
    const auto found = model_.names().find(name);
    return found && found->size() == 1 ? &model_.flat().variables[found->front().variable] : nullptr;
  }

  /// From `force [N]` or `force (N)`. Values are not converted, so it must be the variable's own.
  void dropUnit(const std::string& path, std::string& heading) const {
    if (scalarNamed(heading) != nullptr || !(heading.ends_with(']') || heading.ends_with(')'))) return;
    // The first bracket that follows a whole name, since a unit may have brackets too.
    for (std::size_t open = heading.find_first_of("[(", 1); open != std::string::npos;
         open = heading.find_first_of("[(", open + 1)) {
      const std::string name = heading.substr(0, heading.find_last_not_of(' ', open - 1) + 1);
      const flat::Variable* variable = scalarNamed(name);
      if (variable == nullptr) continue;
      std::string unit = heading.substr(open + 1, heading.size() - open - 2);
      std::erase(unit, ' ');
      const auto isNone = [](const std::string& text) { return text.empty() || text == "1" || text == "-"; };
      if (unit != variable->unit && !(isNone(unit) && isNone(variable->unit.str()))) {
        externals::rejectFile(path,
                              fmt::format("the column '{}' is in {}, but the model gives it {}", name, unit,
                                          variable->unit.empty() ? "no unit" : "the unit " + variable->unit.str()));
      }
      heading = name;
      return;
    }
  }

  const Model& model_;
  std::vector<std::string> headings_;
  int timeColumn_ = 0;
  ir::Value matrix_;
};

/// Adds only what differs from the row before.
void addSignal(const Signal& signal, const Settables& settables, runtime::Change& initial,
               std::map<double, runtime::Change>& changes) {
  const flat::Inlet* input = settables.inlet(signal.name);
  const bool isLinear = input != nullptr && settables.inlet(flat::slopeInlet(input->name)) != nullptr;
  std::map<std::string, double> present;
  const auto set = [&](runtime::Change& change, std::size_t row, std::size_t next) {
    const auto put = [&](const std::string& name, double value) {
      const auto [last, isNew] = present.try_emplace(name, value);
      if (isNew || std::exchange(last->second, value) != value) settables.require(change, name, value);
    };
    put(signal.name, signal.values[row]);
    if (!isLinear) return;
    const double rise = signal.values[next] - signal.values[row];
    const double slope = next > row ? rise / (signal.time[next] - signal.time[row]) : 0;
    put(flat::slopeInlet(input->name), slope);
    if (slope != 0) put(flat::sinceInlet(input->name), signal.time[row]);
  };
  // The first row also holds before its time.
  set(initial, 0, 0);
  for (std::size_t row = 0; row < signal.time.size(); ++row) {
    const std::size_t next = std::min(row + 1, signal.time.size() - 1);
    const double time = signal.time[row];
    if (next > row && signal.time[next] == time) continue;
    set(time <= initial.time ? initial : changes.try_emplace(time, runtime::Change{time}).first->second, row, next);
  }
}

template <class Action>
auto blamingFile(const std::string& path, Action action) {
  try {
    return action();
  } catch (Error& error) {
    Diagnostic& fault = error.diagnostic;
    if (fault.failure == Failure::Usage) fault.message = fmt::format("{}: {}", path, fault.message);
    if (fault.failure == Failure::Run) fault.failure = Failure::Usage;
    throw;
  }
}

}  // namespace

std::vector<Signal> readSignals(const std::string& path, std::string_view text, const Model& model, Gaps gaps) {
  return blamingFile(path, [&] { return SignalTable(path, text, model, gaps).signals(); });
}

runtime::Script scriptOf(const std::vector<Signal>& signals, const Model& model, double startTime) {
  const Settables settables(model);
  runtime::Change initial{startTime};
  std::map<double, runtime::Change> changes;
  for (const Signal& signal : signals) addSignal(signal, settables, initial, changes);
  runtime::Script script{.initial = std::move(initial.values), .changesLead = true};
  for (auto& [time, change] : changes) {
    if (!change.values.empty()) script.changes.push_back(std::move(change));
  }
  const Executable& executable = *model.compilation().executable;
  if (!runtime::meetsAssumptions(executable.model(), script.initial, model.compilation().environment))
    failUsage("the parameters start at values that give the equations another structure; set those values as well");
  return script;
}

runtime::Script readInputTable(const std::string& path, std::string_view text, const Model& model, double startTime) {
  const std::vector<Signal> signals = readSignals(path, text, model, Gaps::Refused);
  return blamingFile(path, [&] { return scriptOf(signals, model, startTime); });
}

}  // namespace orrery::service
